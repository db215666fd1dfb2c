"""The last picture: who took each territory, and by what strength."""

from PIL import Image

from renderers.games.armadora import land
from renderers.kit import terrain
from renderers.kit.cache import cached
from renderers.kit.colours import GOLD, INK, MUTED, Colour, lighter, mix, seat_colour
from renderers.kit.painter import paste
from renderers.kit.pieces import emblem, panel
from renderers.kit.text import Style, label
from rules.games.armadora import scoring
from rules.games.armadora.data import Layout
from rules.games.armadora.scoring import Contest, Side
from rules.games.armadora.state import Board
from rules.view import View

_NOBODYS = "#a9a59c"
_EMBLEM = 36


def is_counted(view: View[Board]) -> bool:
    """Whether the gold decided the game, and not a resignation or an agreement."""
    return view.outcome is not None and view.outcome.ending == "all passed"


def gold(view: View[Board], seat: int) -> int | None:
    """The seat's score, unless it has no bearing on the verdict."""
    has_score = view.outcome and is_counted(view) and seat not in view.out
    return view.outcome.scores[seat] if view.outcome and has_score else None


def lands(view: View[Board], layout: Layout) -> dict[str, land.Land]:
    """A territory takes the colour of who took its gold; a shared one is chequered."""
    looks = {}
    for contest in _contests(view, layout):
        tints = [_tint(side) for side in contest.takers if contest.share] or [_NOBODYS]
        for square in contest.squares:
            soil = tints[(ord(square[0]) + int(square[1:])) % len(tints)]
            looks[square] = land.Land(soil, terrain.tree, mix(soil, INK, 0.15))
    return looks


def draw(picture: Image.Image, view: View[Board], layout: Layout) -> None:
    """A banner on each territory's first mine."""
    for contest in _contests(view, layout):
        if contest.gold:
            x, y = land.centre(next(s for s in contest.squares if s in view.board.gold))
            totals = tuple(sorted(contest.strengths.values(), reverse=True))
            paste(picture, _banner(contest.takers, contest.share, totals), (x, y - 78), "mt")


def beaten(view: View[Board], layout: Layout) -> set[str]:
    """The squares whose warriors took no gold."""
    warriors = view.board.warriors
    return {
        square
        for contest in _contests(view, layout)
        for square in contest.squares
        if square in warriors
        and not (contest.share and any(warriors[square].seat in side for side in contest.takers))
    }


def piles(view: View[Board], layout: Layout, seat: int) -> list[int]:
    """What the seat's side took from each territory, in the order that breaks a tie."""
    won = (c for c in _contests(view, layout) if any(seat in side for side in c.takers))
    return sorted((contest.share for contest in won if contest.share), reverse=True)


def _contests(view: View[Board], layout: Layout) -> list[Contest]:
    return scoring.contests(layout, view.board, scoring.sides(view.players, view.options))


def _tint(side: Side) -> Colour:
    return lighter(seat_colour(side[0]), 0.55)


@cached
def _banner(takers: tuple[Side, ...], share: int, totals: tuple[int, ...]) -> Image.Image:
    seats = [seat for side in takers for seat in side]
    prize = label(f"+{share}", Style(38, GOLD)) if seats else label("nobody", Style(28, MUTED))
    fight = label(" : ".join(map(str, totals)), Style(32)) if len(totals) > 1 else None
    step = _EMBLEM - 4 if len(seats) < 3 else _EMBLEM // 2
    headline = (len(seats) - 1) * step + _EMBLEM + prize.width if seats else prize.width
    width = max(headline, fight.width if fight else 0) + 18
    banner = panel(width, 80 if fight else 48, INK, GOLD if seats else MUTED, 12, 2).copy()
    left = (width - headline) / 2
    for i, seat in enumerate(seats):
        paste(banner, emblem(seat, _EMBLEM), (left + i * step, 24), "lm")
    paste(banner, prize, (left + headline, 24), "rm")
    if fight:
        paste(banner, fight, (width / 2, 59))
    return banner
