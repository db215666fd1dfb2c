"""A knock-out's bracket. A large one shows two rounds, as two halves side by side."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from PIL import Image, ImageDraw

from renderers.kit import frame
from renderers.kit.colours import GOLD, INK, MUTED, PAPER, PLATE, mix
from renderers.kit.painter import paste
from renderers.kit.pieces import panel
from renderers.kit.png import encode
from renderers.kit.text import Style, write
from renderers.league.heading import HEIGHT, Heading, headed, name_of

# The most players of a round from which the whole rest of the bracket is shown.
MOST_IN_FULL = 18
_ROOM, _LABELS, _GAP, _TALLEST_ROW = 1090, 50, 30, 84
_LINE, _BOX = "#66737f", mix(PLATE, MUTED, 0.08)


@dataclass(frozen=True)
class Entry:
    name: str
    seed: int
    won: bool = False
    lost: bool = False


@dataclass(frozen=True)
class Tie:
    """A table, with None for each player still to come, and the earlier tables that lead to it."""

    entries: Sequence[Entry | None]
    feeders: Sequence[int] = ()


@dataclass(frozen=True)
class Round:
    title: str
    ties: Sequence[Tie]


def bracket_picture(heading: Heading, rounds: Sequence[Round]) -> bytes:
    """`rounds` runs from the first that is to be shown to the final."""
    in_full = sum(len(tie.entries) for tie in rounds[0].ties) <= MOST_IN_FULL
    shown = rounds if in_full else rounds[:2]
    last = range(len(shown[-1].ties))
    middle = (len(last) + 1) // 2
    halves = [_leading_to(shown, part) for part in (last[:middle], last[middle:]) if part]
    # In rows, with part of one between tables.
    depth = max(sum(_rows(shown[0].ties[n]) for n in half[0]) for half in halves)
    step = int(min(_ROOM / depth, _TALLEST_ROW))
    columns = len(shown) * len(halves)
    width = (frame.WIDTH - 2 * frame.MARGIN + _GAP) // columns - _GAP
    picture = headed(heading, _LABELS + round(depth * step))
    for side, half in enumerate(halves):
        places = range(columns - 1, 0, -1) if side else range(columns)
        lefts = [frame.MARGIN + column * (width + _GAP) for column in places]
        _draw_half(picture, shown, half, lefts, (width, step))
    return encode(picture)


def _rows(tie: Tie) -> float:
    return len(tie.entries) + 0.4


def _leading_to(rounds: Sequence[Round], last: Sequence[int]) -> list[list[int]]:
    """For each round, the tables that lead to these of the last one."""
    tables = [list(last)]
    for later in reversed(rounds[1:]):
        tables.insert(0, [n for table in tables[0] for n in later.ties[table].feeders])
    return tables


def _draw_half(
    picture: Image.Image,
    rounds: Sequence[Round],
    tables: Sequence[Sequence[int]],
    lefts: Sequence[int],
    row: tuple[int, int],
) -> None:
    (width, step), pen = row, ImageDraw.Draw(picture)
    top: float = HEIGHT + _LABELS
    before: dict[int, float] = {}
    for column, (each, numbers, left) in enumerate(zip(rounds, tables, lefts, strict=False)):
        write(picture, each.title, (left + width / 2, HEIGHT + 22), Style(32, MUTED, "regular"))
        heights = {}
        for number in numbers:
            tie = each.ties[number]
            if column == 0:
                heights[number], top = top + step * _rows(tie) / 2, top + step * _rows(tie)
                continue
            y = heights[number] = fmean(before[n] for n in tie.feeders)
            between = (left + lefts[column - 1] + width) / 2
            start, end = lefts[column - 1] + width / 2, left + width / 2
            for n in tie.feeders:
                pen.line(
                    [(start, before[n]), (between, before[n]), (between, y), (end, y)], _LINE, 3
                )
        for number, y in before.items():
            box = _box(rounds[column - 1].ties[number], row, is_final=False)
            paste(picture, box, (lefts[column - 1], y), "lm")
        before = heights
    for number, y in before.items():
        box = _box(rounds[-1].ties[number], row, is_final=len(rounds[-1].ties) == 1)
        paste(picture, box, (lefts[len(rounds) - 1], y), "lm")


def _box(tie: Tie, row: tuple[int, int], *, is_final: bool) -> Image.Image:
    width, step = row
    size = min(round(step * 0.95), 44 if width > 350 else 36)
    box = panel(width, step * len(tie.entries), _BOX, radius=8).copy()
    for index, entry in enumerate(tie.entries):
        y = (index + 0.5) * step
        if index:
            ImageDraw.Draw(box).line([(0, index * step), (width, index * step)], PLATE, 2)
        if entry is None:
            continue
        if entry.won:  # marked by a bar as well as by colour
            paste(box, panel(width if is_final else 9, step, GOLD, radius=4), (0, y), "lm")
        crowned = entry.won and is_final
        colour = INK if crowned else GOLD if entry.won else MUTED if entry.lost else PAPER
        small = Style(min(size, 26), INK if crowned else MUTED, "regular")
        write(box, str(entry.seed), (46, y), small, "rm")
        style = Style(size, colour, "regular" if entry.lost else "bold")
        write(box, name_of(entry.name, entry.seed), (54, y), style, "lm", width - 60)
    return box
