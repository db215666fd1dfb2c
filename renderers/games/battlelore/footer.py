"""Below the battlefield: the two camps, their goals, and a hand or a key to the units."""

from PIL.Image import Image

from renderers.games.battlelore import cards, land, sprites, text
from renderers.kit import frame
from renderers.kit.cards import picked
from renderers.kit.colours import GOLD, MUTED, PAPER, PLATE, WHITE, darker, mix
from renderers.kit.painter import paste
from renderers.kit.pieces import panel
from renderers.kit.shapes import Box
from renderers.kit.text import READABLE, Style, paragraph, write
from renderers.scene import WITHOUT_CARDS, Scene
from rules.games.battlelore.board import field
from rules.games.battlelore.board.hexes import DAQAN, SEATS, UTHUK
from rules.games.battlelore.state import At, Board, is_dash

_PLATES, _PLATE_HEIGHT = land.BOTTOM + 48, 68
_GOALS, _GOAL_HEIGHT = _PLATES + _PLATE_HEIGHT + 6, 44
_STRIP = _GOALS + 2 * _GOAL_HEIGHT + 6
_STRIP_HEIGHT = 136
_GAP = 8


def bottom(scene: Scene[Board]) -> int:
    return _STRIP + 14 + (0 if scene.focus == WITHOUT_CARDS else _STRIP_HEIGHT)


def draw(picture: Image, scene: Scene[Board], at: At) -> None:
    for seat, box in zip(SEATS, frame.row(2, _PLATES, _PLATE_HEIGHT), strict=True):
        _camp(picture, scene, at, seat, box)
        _goal(picture, at, seat)
    if scene.focus == WITHOUT_CARDS:
        return
    viewer = scene.view.seat
    wants_key = viewer is None or (scene.choosing and not scene.focus and at.state.turn.orders)
    if viewer is not None and not wants_key and (names := _hand(at, viewer)):
        _strip(picture, names, scene.picked)
    else:
        _key(picture, at)


def _badge(seat: int, size: int) -> Image:
    return sprites.counter("citadel-guard" if seat == DAQAN else "chaos-lord", seat, size)


def _camp(picture: Image, scene: Scene[Board], at: At, seat: int, box: Box) -> None:
    (left, top, right, bottom), camp, view = box, at.state.camps[seat], scene.view
    is_lit = seat in (view.outcome.winners if view.outcome else view.waiting)
    colour, y = sprites.COLOURS[seat], (top + bottom) / 2
    plate = panel(right - left, bottom - top, mix(PLATE, colour, 0.3), GOLD if is_lit else colour)
    paste(picture, plate, (left, top), "lt")
    paste(picture, _badge(seat, 54), (left + 36, y))
    x = right - 14
    if seat == DAQAN or not is_dash(at):
        x -= write(picture, f"/{field.points_to_win(at)} VP", (x, y + 4), Style(32, MUTED), "rm")
        x -= write(picture, str(camp.points), (x, y), Style(48, GOLD), "rm") + 14
    paste(picture, sprites.gem(60, str(camp.lore)), (x, y), "rm")
    paste(picture, sprites.card_back(len(camp.lore_hand)), (x - 66, y), "rm")
    x -= 114
    if is_dash(at) and at.state.night == (seat == UTHUK):
        paste(picture, sprites.sky(at.state.night, 46), (x, y), "rm")
        x -= 52
    write(picture, scene.names[seat], (left + 70, y), Style(READABLE), "lm", x - left - 74)


def _goal(picture: Image, at: At, seat: int) -> None:
    if aim := text.goal(at, seat, briefly=True):
        y, width = _GOALS + (seat + 0.5) * _GOAL_HEIGHT, frame.WIDTH - 2 * frame.MARGIN - 48
        paste(picture, _badge(seat, 42), (frame.MARGIN, y), "lm")
        write(picture, aim, (frame.MARGIN + 48, y), Style(READABLE, PAPER, "regular"), "lm", width)


def _hand(at: At, seat: int) -> list[tuple[str, str, str]]:
    """Each card's key, name and colour."""
    camp, box, colour = at.state.camps[seat], at.data, darker(sprites.COLOURS[seat], 0.15)
    lore = ((key, box.lore[key]) for key in camp.lore_hand)
    return [
        *((key, box.scenarios[key].name, colour) for key in camp.offers),
        *((key, box.commands[key].name, colour) for key in camp.hand),
        *((key, f"{c.name} ({c.cost})", cards.lore_colour(c, camp.lore)) for key, c in lore),
    ]


def _strip(picture: Image, hand: list[tuple[str, str, str]], chosen: tuple[str, ...]) -> None:
    """The hand by name, where it has no picture of its own."""
    step = min(300, (frame.WIDTH - 2 * frame.MARGIN + _GAP) // len(hand))
    for index, (key, name, colour) in enumerate(hand):
        face = panel(step - _GAP, _STRIP_HEIGHT, colour, PAPER, 12).copy()
        words = paragraph(name, Style(READABLE, WHITE), face.width - 12, _STRIP_HEIGHT, "m")
        paste(face, words, (face.width / 2, face.height / 2))
        corner = (frame.MARGIN + index * step, _STRIP)
        paste(picture, picked(face) if key in chosen else face, corner, "lt")


def _key(picture: Image, at: At) -> None:
    """The kinds of unit on the field, in two rows."""
    fielded = {unit.kind for unit in at.state.units.values()}
    kinds = [key for key in at.data.units if key in fielded or not fielded]
    columns = max(4, -(-len(kinds) // 2))
    step = (frame.WIDTH - 2 * frame.MARGIN) // columns
    for index, key in enumerate(kinds):
        kind = at.data.units[key]
        x = frame.MARGIN + index % columns * step
        y = _STRIP + (index // columns + 0.5) * _STRIP_HEIGHT / 2
        paste(picture, sprites.counter(key, cards.seat_of(kind.faction), 60), (x, y), "lm")
        write(picture, kind.short, (x + 60, y), Style(READABLE, MUTED, "regular"), "lm", step - 62)
