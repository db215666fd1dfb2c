"""What the emblems stand for: a key under the board, and a sheet of unit cards."""

from PIL.Image import Image

from renderers.battlelore import sprites
from renderers.battlelore.text import aim
from renderers.kit import frame
from renderers.kit.colours import GOLD, MUTED, PAPER
from renderers.kit.painter import paste
from renderers.kit.pieces import panel
from renderers.kit.text import Style, paragraph, write
from rules.battlelore import glossary
from rules.battlelore.box import FACTIONS, Box
from rules.battlelore.hexes import SEATS
from rules.battlelore.state import At

KEY_HEIGHT = 96

_CARD_HEIGHT = 182


def _counter(box: Box, key: str, size: int) -> Image:
    faction = box.units[key].faction
    return sprites.counter(key, None if faction == "neutral" else FACTIONS.index(faction), size)


def key(picture: Image, box: Box, top: int) -> None:
    step = (frame.WIDTH - 2 * frame.MARGIN) / len(box.units)
    for index, (name, kind) in enumerate(box.units.items()):
        x = frame.MARGIN + (index + 0.5) * step
        paste(picture, _counter(box, name, 64), (x, top + 32))
        write(picture, kind.short, (x, top + 79), Style(22, MUTED), width=round(step) - 8)


def sheet(at: At) -> Image:
    box = at.data
    *slots, last = frame.row(len(box.units) + 1, frame.TITLE_HEIGHT, _CARD_HEIGHT, columns=2)
    picture = frame.table(last[3] + frame.MARGIN // 2)
    frame.title_bar(picture, "BattleLore", "Unit cards")
    for (name, kind), (left, top, right, _) in zip(box.units.items(), slots, strict=True):
        paste(picture, panel(right - left, _CARD_HEIGHT), (left, top), "lt")
        paste(picture, _counter(box, name, 76), (left + 44, top + 42))
        write(picture, kind.name, (left + 88, top + 24), Style(30), "lm")
        write(
            picture,
            f"{kind.troop}, {kind.cost} points",
            (right - 14, top + 24),
            Style(23, MUTED),
            "rm",
        )
        write(picture, glossary.figures(kind), (left + 88, top + 58), Style(26, GOLD), "lm")
        rules = " ".join(f"{name}: {text}" for name, text in glossary.abilities(box, kind).items())
        text = paragraph(rules, Style(22, PAPER, "regular"), right - left - 24, _CARD_HEIGHT - 76)
        paste(picture, text, (left + 12, top + 76), "lt")
    aims = (f"{FACTIONS[seat].title()}: {aim(at, seat)}" for seat in SEATS if aim(at, seat))
    text = paragraph("\n".join(aims), Style(25, GOLD, "regular"), last[2] - last[0], _CARD_HEIGHT)
    paste(picture, text, (last[0], last[1]), "lt")
    return picture
