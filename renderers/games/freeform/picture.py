"""The whole picture: the map, the cards on the table and the turn order, as far as each is used."""

from PIL.Image import Image

from renderers.games.freeform import cards, maps, order, text
from renderers.kit import frame
from renderers.kit.colours import GOLD
from renderers.kit.painter import paste
from renderers.kit.text import READABLE, Style, paragraph
from renderers.scene import Scene
from rules.games.freeform.state import TABLE, Board
from rules.games.freeform.turns import SealedOrders
from rules.view import View

_TOP = frame.TITLE_HEIGHT + 14
_GAP = 14
_INNER = frame.WIDTH - 2 * frame.MARGIN
_ORDER, _MAP, _CARDS = "order", "map", "cards"


def focuses(view: View[Board]) -> dict[str, str]:
    board = view.board
    if board.map:
        closer = {_MAP: "The map", **maps.parts(board.map.grid), _ORDER: "Turn order and counters"}
        return closer | ({_CARDS: "Cards on the table"} if board.cards.decks else {})
    is_crowded = len(board.table.order) > order.FEW or len(board.cards.played) > cards.FEW
    if board.cards.decks and is_crowded:
        return {_CARDS: "Cards on the table", _ORDER: "Turn order and counters"}
    return {}


def draw(scene: Scene[Board]) -> Image:
    parts, y = _parts(scene), _TOP
    picture = frame.table(_TOP + _height(parts) - _GAP + frame.MARGIN)
    sealing = "sealed orders" if SealedOrders() in scene.view.steps else ""
    frame.title_bar(picture, f"Round {scene.view.board.table.round}", _headline(scene), sealing)
    for part in parts:
        paste(picture, part, (frame.WIDTH / 2, y), "mt")
        y += part.height + _GAP
    return picture


def _parts(scene: Scene[Board]) -> list[Image]:
    """From top to bottom. The map gets the room that the others can spare."""
    board, room = scene.view.board, frame.WIDTH - _TOP - frame.MARGIN
    focus = scene.focus if scene.focus in focuses(scene.view) else ""
    if board.map and (focus not in ("", _ORDER, _CARDS) or (not focus and maps.is_asked(scene))):
        return [maps.draw(scene, board.map, room)]
    if focus == _CARDS:
        return [cards.draw_table(scene, room)]
    parts = []
    if facts := text.drawable(text.facts(scene.view, TABLE)):
        parts.append(paragraph(facts, Style(READABLE + 2, GOLD), _INNER, 100))
    if board.cards.decks and not focus:
        parts.append(cards.draw_table(scene, 190 if board.map else 560))
    if board.map and not focus:
        spared = order.height_of(min(len(board.table.order), 2 if board.cards.decks else 6))
        parts.insert(0, maps.draw(scene, board.map, room - _height(parts) - spared - _GAP))
    is_alone = bool(focus) or not (board.map or board.cards.decks)
    return [*parts, order.draw(scene, room - _height(parts), whole=is_alone)]


def _height(parts: list[Image]) -> int:
    return sum(part.height + _GAP for part in parts)


def _headline(scene: Scene[Board]) -> str:
    view = scene.view
    if view.outcome and len(view.outcome.winners) > 2:
        return f"{len(view.outcome.winners)} players share the win"
    up = [figure for figure in view.board.table.order if text.is_up(view, figure)]
    return f"{order.name_of(scene, up[0])} to play" if len(up) == 1 else frame.status(scene)
