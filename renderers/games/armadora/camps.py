"""Below the board: the pool of palisades, the teams, and what each player has left."""

from PIL.Image import Image

from renderers.games.armadora import land, results, sprites
from renderers.kit import frame
from renderers.kit.colours import GOLD, INK, MUTED, PAPER, WHITE, darker, lighter, seat_colour
from renderers.kit.painter import paste
from renderers.kit.pieces import coin, emblem, panel, plaque
from renderers.kit.shapes import Box
from renderers.kit.text import READABLE, Style, write
from renderers.scene import Scene
from rules.games.armadora.data import Layout
from rules.games.armadora.scoring import sides
from rules.games.armadora.state import Board, Camp
from rules.record import counted

_STRIP, _PLATE = 80, 160
HEIGHT = _STRIP + _PLATE + frame.MARGIN


def reinforcement() -> Image:
    return plaque("+1", PAPER)


def draw(picture: Image, scene: Scene[Board], layout: Layout, explain_marks: bool) -> None:
    view, top = scene.view, picture.height - HEIGHT
    _pool(picture, layout.palisades - len(view.board.palisades), top + 34)
    _teams(picture, scene, top + 34)
    if explain_marks:
        _key(picture, top + 34)
    for seat, box in enumerate(frame.row(view.players, top + _STRIP, _PLATE)):
        camp, gold = view.board.camps[seat], results.gold(view, seat)
        space = frame.plate(
            picture,
            scene,
            seat,
            box,
            "" if gold is None else str(gold),
            note="passed" if camp.passed and not view.outcome else "",
            icon=sprites.warrior(seat, camp.faction, 58),
        )
        if gold is not None:
            _takings(picture, results.piles(view, layout, seat), space)
        elif not view.outcome:
            _tokens(picture, camp, scene.names[seat], space)
            _unplayed_warriors(picture, seat, camp, space)


def _pool(picture: Image, left: int, y: int) -> None:
    paste(picture, sprites.palisade(land.SIDE, False), (frame.MARGIN + 80, y + 4))
    words = f"{counted(left, 'palisade')} left" if left else "No palisades left"
    write(picture, words, (frame.MARGIN + 174, y), Style(READABLE), "lm")


def _key(picture: Image, y: int) -> None:
    x = frame.WIDTH // 2 - 70
    for size, edge, thickness in ((36, WHITE, 8), (32, GOLD, 4)):
        paste(picture, panel(size, size, "#00000000", edge, size // 3, thickness), (x + 12, y))
    write(picture, "just played", (x + 42, y), Style(28, MUTED, "regular"), "lm")


def _takings(picture: Image, piles: list[int], space: Box) -> None:
    left, top, right, bottom = space
    size = min(64, (right - left) // max(1, len(piles)))
    for i, pile in enumerate(piles):
        paste(picture, coin(size, str(pile)), (left + i * size, (top + bottom) / 2), "lm")


def _teams(picture: Image, scene: Scene[Board], y: int) -> None:
    teams = sides(scene.view.players, scene.view.options)
    if len(teams) == scene.view.players:
        return
    x = frame.WIDTH - frame.MARGIN
    for team, before in zip(reversed(teams), ("against", "Teams:"), strict=True):
        for seat in reversed(team):
            paste(picture, emblem(seat, 42), (x, y), "rm")
            x -= 42
        x -= 20 + write(picture, before, (x - 10, y), Style(28, MUTED, "regular"), "rm")


def _tokens(picture: Image, camp: Camp, name: str, space: Box) -> None:
    left, top, right, _ = space
    tokens = [reinforcement()] * camp.reinforcement
    tokens += [sprites.power(camp.faction, 40)] * camp.powers
    for token in tokens:
        paste(picture, token, (right, top + 20), "rm")
        right -= token.width + 2
    faction, count = camp.faction.title(), len(camp.reserve)
    words = counted(count, "warrior") if faction in ("", name) else f"{faction} · {count} left"
    write(picture, words, (left, top + 20), Style(32, GOLD, "regular"), "lm", right - left)


def _unplayed_warriors(picture: Image, seat: int, camp: Camp, space: Box) -> None:
    """A tile for each unplayed warrior, showing its value if the viewer may know it."""
    left, _, right, bottom = space
    step = min(33, (right - left - 30) / max(1, len(camp.reserve) - 1))
    colour = seat_colour(seat)
    back = panel(30, 42, darker(colour, 0.15), lighter(colour, 0.3), 6, 2)
    for i, value in enumerate(camp.reserve):
        at = (left + 15 + step * i, bottom - 25)
        paste(picture, panel(30, 42, PAPER, colour, 6, 2) if value else back, at)
        if value:
            write(picture, str(value), at, Style(READABLE, INK))
