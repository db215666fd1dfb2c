"""The board, from the ground up."""

from collections.abc import Mapping, Sequence

from PIL.Image import Image

from renderers.games.armadora import camps, land, results, sprites
from renderers.kit import frame, marks
from renderers.kit.colours import Colour, seat_colour
from renderers.kit.marks import Mark
from renderers.kit.painter import ghost, paste
from renderers.kit.pieces import plaque
from renderers.scene import Scene
from rules.games.armadora import grid
from rules.games.armadora.data import Layout
from rules.games.armadora.state import Board, Warrior
from rules.picker import MOST_OFFERS

_COUNTER, _MINE = 120, 134


def draw(scene: Scene[Board], layout: Layout) -> Image:
    view = scene.view
    picture = land.surround(layout, land.bottom(layout) + camps.HEIGHT).convert("RGB")
    recent = _board(picture, scene, layout)
    picture = _fitted(picture, layout)
    detail = "Advanced rules" if view.options["rules"] == "advanced" else ""
    if view.outcome:
        detail = view.outcome.ending.capitalize()
    frame.title_bar(picture, "Armadöra", frame.status(scene), detail)
    camps.draw(picture, scene, layout, explain_marks=recent)
    return picture


def _fitted(drawn: Image, layout: Layout) -> Image:
    """A board of another size is centred, and reduced if it would not fit."""
    top = frame.TITLE_HEIGHT
    width, height = land.width(layout), land.bottom(layout) - top
    share = min(1, frame.WIDTH / width, (frame.WIDTH - top - camps.HEIGHT) / height)
    if (width, share) == (frame.WIDTH, 1):
        return drawn
    size = (round(width * share), round(height * share))
    picture = frame.table(top + size[1] + camps.HEIGHT)
    board = drawn.crop((0, top, width, top + height)).resize(size)
    paste(picture, board, (frame.WIDTH / 2, top), "mt")
    return picture


def _board(picture: Image, scene: Scene[Board], layout: Layout) -> bool:
    """Says whether it marked any last turns."""
    view, board = scene.view, scene.view.board
    places = {*grid.squares(layout), *grid.lines(layout)}
    offered = [word for word in scene.offered if word in places]
    picked = [word for word in scene.picked if word in places]

    counted = results.is_counted(view)
    looks = results.lands(view, layout) if counted else land.lands(layout, board.palisades)
    for square, look in looks.items():
        empty = square not in board.gold and square not in board.warriors
        paste(
            picture, land.tile(square, look, empty and square not in offered), land.centre(square)
        )
    recent = {} if view.outcome or offered or picked else _last_turns(board)
    marked = {place: (Mark.LAST, colour) for place, colour in recent.items()}
    marked |= dict.fromkeys(picked, (Mark.PICKED, Mark.PICKED.value))
    paints = recent | dict.fromkeys(picked, seat_colour(view.seat or 0))
    # A line's mark lies under its palisade; a square's lies over the palisades around it.
    _marks(picture, marked, grid.lines(layout))
    _palisades(picture, [*board.palisades, *(place for place in picked if "-" in place)], paints)
    _marks(picture, marked, grid.squares(layout))
    for square, gold in board.gold.items():
        paste(picture, sprites.mine(gold, _MINE), land.centre(square))
    beaten = results.beaten(view, layout) if counted else ()
    for square, warrior in (board.warriors | _about_to_be_placed(scene)).items():
        _warrior(picture, scene, square, warrior, square in beaten)
    if counted:
        results.draw(picture, view, layout)
    _choices(picture, board, offered, picked)
    return bool(recent)


def _last_turns(board: Board) -> dict[str, Colour]:
    """Everything done since the awaited player's own last turn, in the colour of who did it."""
    return {
        place: seat_colour(seat) for seat, camp in enumerate(board.camps) for place in camp.marks
    }


def _marks(
    picture: Image, marked: Mapping[str, tuple[Mark, Colour]], places: Sequence[str]
) -> None:
    for place in places:
        if place in marked:
            marks.mark(picture, land.outline(place), *marked[place])


def _palisades(picture: Image, lines: Sequence[str], paints: Mapping[str, Colour]) -> None:
    for line in sorted(lines, key=lambda line: land.centre(line)[::-1]):
        stakes = sprites.palisade(land.SIDE, land.is_upright(line), paints.get(line))
        paste(picture, stakes, land.centre(line))


def _about_to_be_placed(scene: Scene[Board]) -> dict[str, Warrior]:
    match scene.picked, scene.view.seat:
        case (*power, "warrior", value, square), int(seat):
            return {square: Warrior(seat, int(value), face_up=bool(power))}
    return {}


def _warrior(
    picture: Image, scene: Scene[Board], square: str, warrior: Warrior, beaten: bool
) -> None:
    x, y = land.centre(square)
    faction = scene.view.board.camps[warrior.seat].faction
    counter = sprites.warrior(warrior.seat, faction, _COUNTER)
    paste(picture, ghost(counter, 0.55) if beaten else counter, (x, y - 2))
    over = bool(scene.view.outcome)
    if warrior.value:
        figure = sprites.strength(warrior.value, 60, warrior.face_up or over)
        paste(picture, figure, (x + 34, y + 29))
    if warrior.arrows:
        paste(picture, plaque(f"−{warrior.arrows}", "#c22a1e"), (x - 34, y + 36))
    if warrior.reinforced:
        paste(picture, camps.reinforcement(), (x + 36, y - 42))
    if warrior.seen_by and not over:
        paste(picture, sprites.power("mage", 46), (x - 42, y - 42))


def _choices(picture: Image, board: Board, offered: Sequence[str], picked: Sequence[str]) -> None:
    """Each place bears its name, but many lines at once would hide the board with theirs."""
    is_crowded = len(offered) > MOST_OFFERS
    for place in offered:
        marks.mark(picture, land.ends(place) if "-" in place else land.outline(place), Mark.OFFERED)
    for place in (*offered, *picked):
        x, y = land.centre(place)
        kind = Mark.PICKED if place in picked else Mark.OFFERED
        if "-" in place and is_crowded and place not in picked:
            continue
        if "-" in place:
            # Above the figures on coins and warriors, and clear of a palisade that is being built.
            lift = 30 if land.is_upright(place) else 48 * (place in picked)
            paste(picture, marks.tag(place, kind), (x, y - lift))
        elif place in board.warriors or place in picked:
            paste(picture, marks.tag(place, kind), (x, y - 60))
        else:
            paste(picture, marks.tag(place, kind, 44), (x, y))
