"""The whole picture: the table, and beside it the players and the stack."""

from collections import Counter

from PIL import Image

from renderers.games.north_river import framing, goods, land
from renderers.games.north_river.framing import Framing
from renderers.games.north_river.marking import Marking, marking
from renderers.games.north_river.text import in_hand
from renderers.games.north_river.tiles import FELT, WARNING, Pane, face
from renderers.kit import frame
from renderers.kit.cache import cached
from renderers.kit.colours import GOLD, INK, MUTED, PLATE, WHITE
from renderers.kit.painter import Painter, ghost, paste
from renderers.kit.pieces import coin, panel
from renderers.kit.shapes import CENTRE, ellipse
from renderers.kit.shapes import Box as Bounds
from renderers.kit.text import READABLE, Style, write
from renderers.scene import OVERVIEW, Scene
from rules.games.north_river import scoring
from rules.games.north_river.data import Box
from rules.games.north_river.grid import Cell, table_of
from rules.games.north_river.state import Player, State

_WIDTH = frame.WIDTH - 2 * frame.MARGIN
_TOP = frame.TITLE_HEIGHT + 4
_GAP = 14
_STACK_HEIGHT, _PLATE_HEIGHT = 72, 106
_FOOTER = _STACK_HEIGHT + _PLATE_HEIGHT + 2 * _GAP + frame.MARGIN
_LEAST_HEIGHT = 440
# Held tiles that would overlap by more than this are shown as one pile.
_LEAST_FANNED = 10
_MOST_HEIGHT = frame.WIDTH - _TOP - _FOOTER
# A tile of this size shows its goods on a phone.
_COMFORTABLE = 96
_FIGURES = Style(READABLE)


def draw(box: Box, scene: Scene[State]) -> Image.Image:
    state, marks = scene.view.board, marking(box, scene)
    shown, closer = _framing(scene, marks)
    height = max(_LEAST_HEIGHT, shown.height)
    bottom = _TOP + height
    picture = frame.table(bottom + _FOOTER)
    frame.title_bar(picture, "North River", frame.status(scene), _detail(state, shown, closer))
    _felt(picture, height)
    _panes(picture, state, shown, marks, _TOP + (height - shown.height) // 2)
    if not state.tiles and not marks.laying:
        _bare_table(picture, box, scene, _TOP + height // 2)
    _supplies(picture, box, scene, bottom + _GAP)
    _players(picture, box, scene, bottom + _STACK_HEIGHT + 2 * _GAP + 4)
    return picture


def cells_in_play(state: State) -> list[Cell]:
    """The tiles and, while more may be laid, the spaces around them."""
    table = table_of(state.tiles)
    spaces = [space.cell for space in table.spaces.values()] if state.laying else []
    return [*table.numbers, *spaces] or [(0, 0)]


def is_crowded(state: State) -> bool:
    """Whether the panel should offer closer looks, and zoom to a picked tile."""
    whole = framing.around(cells_in_play(state))
    return framing.sized((whole,), _WIDTH, _MOST_HEIGHT).size < _COMFORTABLE


def _framing(scene: Scene[State], marks: Marking) -> tuple[Framing, bool]:
    """What to show, and whether that is only a part of the table."""
    state = scene.view.board
    tiles = {str(number): cell for cell, number in table_of(state.tiles).numbers.items()}
    whole = framing.around(cells_in_play(state))
    cells = [*tiles.values(), *marks.spaces, *filter(None, [marks.picked])] or [(0, 0)]
    if centre := tiles.get(scene.focus):
        return framing.sized((framing.close_up(centre, whole),), _WIDTH, _MOST_HEIGHT), True
    shown = framing.fit(cells, _WIDTH, _MOST_HEIGHT)
    if marks.concerns and scene.focus != OVERVIEW and is_crowded(state):
        part = framing.covering(marks.concerns, framing.around(cells))
        closer = framing.sized((framing.around(part),), _WIDTH, _MOST_HEIGHT)
        if closer.size > shown.size:
            return closer, True
    return shown, False


def _panes(picture: Image.Image, state: State, shown: Framing, marks: Marking, top: int) -> None:
    x, y = (frame.WIDTH - shown.width) // 2, top
    for window in shown.windows:
        pane = Pane(state, window, shown.size).draw(marks)
        paste(picture, pane, (x, y), "lt")
        x, y = (x, y + pane.height) if shown.stacked else (x + pane.width, y)


def _detail(state: State, shown: Framing, closer: bool) -> str:
    if closer:
        return "a closer look"
    if shown.windows[1:]:
        return f"one table, in {len(shown.windows)} strips"
    return "" if state.tiles_left else "last round of tiles" if state.laying else "no more tiles"


def _felt(picture: Image.Image, height: int) -> None:
    left, right, radius = frame.MARGIN, frame.MARGIN + _WIDTH, 16
    corner = panel(2 * radius, 2 * radius, FELT, radius=radius)
    for x in (left + radius, right - radius):
        for y in (_TOP + radius, _TOP + height - radius):
            paste(picture, corner, (x, y))
    picture.paste(FELT, (left + radius, _TOP, right - radius, _TOP + height))
    picture.paste(FELT, (left, _TOP + radius, right, _TOP + height - radius))


def _bare_table(picture: Image.Image, box: Box, scene: Scene[State], y: int) -> None:
    x = frame.WIDTH / 2
    if step := in_hand(scene.view):
        kind = box.terrains[step.terrain]
        tile = face(step.terrain, 200, False, ((kind.animal, 1), (kind.herb, 1)))
        paste(picture, tile, (x, y))
    write(picture, "The first tile goes in the centre", (x, y + 150), Style(READABLE, MUTED))


def _supplies(picture: Image.Image, box: Box, scene: Scene[State], top: int) -> None:
    state, left, y = scene.view.board, frame.MARGIN, top + _STACK_HEIGHT / 2
    paste(picture, panel(_WIDTH, _STACK_HEIGHT), (left, top), "lt")
    if state.tiles_left or in_hand(scene.view):
        _stack(picture, box, scene, y)
    else:
        for index, (name, recipe) in enumerate(box.recipes.items()):
            paste(picture, goods.sprite(name, 54), (left + 50 + index * 130, y))
            write(picture, str(recipe.points), (left + 84 + index * 130, y), _FIGURES, "lm")
    paste(picture, land.road(52, upright=False), (left + 950, y))
    write(picture, str(state.roads_left), (left + 984, y), _FIGURES, "lm")
    paste(picture, coin(38), (left + 1074, y))
    write(picture, "bank", (left + 1096, y + 2), Style(26, MUTED, "regular"), "lm")
    write(picture, str(state.bank), (left + 1156, y), _FIGURES, "lm")


def _stack(picture: Image.Image, box: Box, scene: Scene[State], y: float) -> None:
    """What is left of each terrain, with opposites side by side, and the tile in hand."""
    state, x = scene.view.board, frame.MARGIN + 18
    write(picture, "Stack", (x, y + 2), Style(24, MUTED, "regular"), "lm")
    write(picture, str(state.tiles_left), (x + 68, y), _FIGURES, "lm")
    for index, (terrain, count) in enumerate(state.stack.items()):
        middle = x + 156 + index // 2 * 164 + index % 2 * 82
        paste(picture, _counted_tile(terrain, 56, str(count), spent=not count), (middle, y))
        if index % 2:
            paste(picture, _no_touching(), (middle - 41, y))
    if step := in_hand(scene.view):
        paste(picture, panel(268, _STACK_HEIGHT, PLATE, GOLD), (x + 628, y), "lm")
        paste(picture, land.terrain(step.terrain, 56), (x + 668, y))
        paste(picture, goods.sprite(box.terrains[step.terrain].animal, 34), (x + 660, y + 8))
        write(picture, f"Lay {step.terrain}", (x + 704, y), Style(READABLE, GOLD), "lm", 180)


def _players(picture: Image.Image, box: Box, scene: Scene[State], top: int) -> None:
    state = scene.view.board
    boxes = frame.row(scene.view.players, top, _PLATE_HEIGHT)
    for seat, score in enumerate(scoring.scores(box, state)):
        # Five or six plates have no room for the score beside the name.
        beside = scene.view.players < 5
        left, upper, right, lower = frame.plate(
            picture, scene, seat, boxes[seat], str(score) * beside
        )
        if not beside:
            right -= write(
                picture, str(score), (right, (upper + lower) / 2), Style(READABLE, GOLD), "rm"
            )
        _holdings(picture, state.players[seat], (left, upper, right, lower))


def _holdings(picture: Image.Image, player: Player, space: Bounds) -> None:
    left, top, right, bottom = space
    y, held = (top + bottom) / 2, Counter(player.held)
    paste(picture, coin(46, str(player.coins)), (left, y), "lm")
    step = min(40, (right - left - 50 - 36) / max(1, len(held) - 1))
    if held and step < _LEAST_FANNED:
        held = Counter({player.held[-1]: len(player.held)})
    for index, (terrain, count) in enumerate(held.items()):
        tile = _counted_tile(terrain, 36, str(count) if count > 1 else "", spent=False)
        paste(picture, tile, (left + 50 + index * step, y), "lm")


@cached
def _no_touching() -> Image.Image:
    art = Painter(22)
    art.stroke(ellipse(CENTRE, 0.4), WARNING, 0.15, closed=True)
    art.stroke([(0.22, 0.22), (0.78, 0.78)], WARNING, 0.15)
    return art.finish()


@cached
def _counted_tile(terrain: str, size: int, count: str, spent: bool) -> Image.Image:
    tile = land.terrain(terrain, size).copy()
    write(tile, count, (size * 0.45, size * 0.6), Style(round(size * 0.66), WHITE, outline=INK))
    return ghost(tile, 0.3) if spent else tile
