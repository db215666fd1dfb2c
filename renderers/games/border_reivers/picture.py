"""The island, from the ground up."""

import math
from itertools import pairwise

from PIL.Image import Image

from renderers.games.border_reivers import clans, land, pieces, sprites
from renderers.games.border_reivers.land import Layout
from renderers.kit import frame, marks, shapes, terrain
from renderers.kit.colours import INK, PAPER, Colour, lighter, seat_colour
from renderers.kit.marks import Mark
from renderers.kit.painter import paste
from renderers.kit.pieces import plaque
from renderers.kit.text import READABLE, Style, write
from renderers.kit.zoom import Zoom
from renderers.scene import OVERVIEW, Scene
from rules.games.border_reivers import actions, forces, island
from rules.games.border_reivers.state import At, Board
from rules.picker import MOST_OFFERS
from rules.record import title

_TIP = 0.37
_NAME = (-0.24, -0.175)
# The sea narrows below the corner, so the longest name goes first.
_BY_LENGTH = ("training-camp", "guildhouses", "market")


def draw(scene: Scene[Board], at: At) -> Image:
    state, plan = at.state, land.chart(island.map_of(at))
    picture = land.ground(plan.layout, plan.bottom + clans.HEIGHT).convert("RGB")
    for tile, face in state.land.items():
        row, column = island.place(tile)
        variant = (row * row + column // 2) % land.VARIANTS
        up = island.points_up(tile)
        sprite = land.tile(at.data.terrain[face], plan.side, plan.height, up, variant)
        stencil = land.stencil(plan.side, plan.height, up)
        paste(picture, sprite, shapes.bounds(plan.corners(tile))[:2], "lt", stencil)

    offered, picked = _places(at, scene.offered), _places(at, scene.picked)
    if offered or picked:
        _outline_choices(picture, plan, offered, picked)
    else:
        _last_turns(picture, plan, at)
    for border in (*state.mountains, *(place for place in picked if "-" in place)):
        _mountains(picture, plan, border)
    _planned_march(picture, plan, scene, at)
    for tile in state.land:
        pieces.draw(picture, plan, at, tile)
    if not offered and not picked:
        _battles(picture, plan, at)
    zoom = _zoom(plan, scene, offered, picked)
    zoom.enlarge(picture)
    # Moves are made by name and cost, so no piece may cover them.
    marches = _marches(scene, at)
    taken = {*state.settlements, *state.forts, *(army.tile for army in state.armies)}
    for tile in state.land:
        if tile in marches and tile not in taken:
            _cost(picture, plan, zoom, at, tile, None)
            _goal(picture, plan, zoom, tile, marches[tile])
        else:
            _name(picture, plan, zoom, at, tile, tile in offered)
            _cost(picture, plan, zoom, at, tile, marches.get(tile))
    for border in offered if len(offered) <= MOST_OFFERS else ():
        if "-" in border:
            paste(picture, marks.tag(border), zoom.place(shapes.between(*plan.ends(border))))
    stage = f"Round {state.turn.round}" if state.turn.round else "Set-up"
    if marches:
        stage = "Yellow: the whole march"
    frame.title_bar(picture, "Border Reivers", frame.status(scene), stage)
    if zoom.factor == 1:
        _key(picture, plan, at)
    clans.draw(picture, scene, at)
    return picture


def _places(at: At, words: tuple[str, ...]) -> list[str]:
    """The words that name a tile or a border."""
    named = (word.removeprefix("via-") for word in words)
    return [place for place in named if place.split("-")[0] in at.state.land]


def _zoom(plan: Layout, scene: Scene[Board], offered: list[str], picked: list[str]) -> Zoom:
    """Once a tile is picked, the picture closes in on it and on what may follow."""
    places = [*picked, *offered] if picked and scene.focus != OVERVIEW else []
    tiles = [tile for place in places for tile in place.split("-")]
    sea = (frame.MARGIN // 2, frame.TITLE_HEIGHT, frame.WIDTH - frame.MARGIN // 2, plan.bottom)
    return Zoom.onto([corner for tile in tiles for corner in plan.corners(tile)], sea, 24)


def _marches(scene: Scene[Board], at: At) -> dict[str, tuple[int, Colour]]:
    """What the whole way to each goal of a march costs, in red where it ends at an enemy."""
    match scene.picked, scene.view.seat:
        case ("move", start), int(seat):
            hostile = forces.hostile(at, seat)
            return {
                goal: (cost, sprites.BLOOD if goal in hostile else Mark.PICKED.value)
                for goal, ((cost, _), *_) in actions.routes(at, seat, start).items()
            }
    return {}


def _name(picture: Image, plan: Layout, zoom: Zoom, at: At, tile: str, is_offered: bool) -> None:
    spot, size = zoom.place(plan.spot(tile, *_NAME)), _print_size(plan, zoom)
    if is_offered:
        paste(picture, marks.tag(tile, size=size), spot)
    elif zoom.shows(spot, size):
        is_forest = at.data.terrain[at.state.land[tile]].kind == "forest"
        ink, rim = (PAPER, "#1f3d26") if is_forest else (INK, "#f8f0dc90")
        write(picture, tile, spot, Style(size, ink, outline=rim))


def _cost(
    picture: Image, plan: Layout, zoom: Zoom, at: At, tile: str, march: tuple[int, Colour] | None
) -> None:
    spot, size = zoom.place(plan.spot(tile, 0, _TIP)), _print_size(plan, zoom)
    if march:
        paste(picture, plaque(str(march[0]), march[1], INK, size + 6), spot)
    elif zoom.shows(spot, size):
        paste(picture, sprites.cost_tag(at.data.terrain[at.state.land[tile]].cost, size), spot)


def _goal(picture: Image, plan: Layout, zoom: Zoom, tile: str, march: tuple[int, Colour]) -> None:
    """An empty tile has room for its name and the march's cost side by side."""
    (x, y), size = zoom.place(plan.spot(tile)), _print_size(plan, zoom) + 6
    name, cost = marks.tag(tile, size=size), plaque(str(march[0]), march[1], INK, size)
    joint = x + (name.width - cost.width) / 2
    paste(picture, name, (joint, y), "rm")
    paste(picture, cost, (joint, y), "lm")


def _print_size(plan: Layout, zoom: Zoom) -> int:
    """Readable on any of the game's maps; on a far larger one, as large as a tile allows."""
    side = plan.side * zoom.factor
    return min(max(READABLE, round(side * 0.135)), round(side * 0.25))


def _mountains(picture: Image, plan: Layout, border: str) -> None:
    one, other = plan.ends(border)
    for share, size in ((0.14, 0.18), (0.32, 0.22), (0.5, 0.28), (0.7, 0.22), (0.88, 0.18)):
        x, y = shapes.between(one, other, share)
        paste(picture, terrain.mountain(round(plan.side * size)), (x, y - plan.side * 0.05))


def _last_turns(picture: Image, plan: Layout, at: At) -> None:
    """Each clan's latest turn: where it built or played a card, and how it marched."""
    deeds = [clan.deeds for clan in at.state.clans]
    worked = {tile: seat_colour(seat) for seat, done in enumerate(deeds) for tile in done.works}
    fought = {tile: sprites.BLOOD for done in deeds for tile in done.battles}
    for tile, colour in (worked | fought).items():
        marks.mark(picture, plan.outline(tile), Mark.LAST, colour)
    for done in deeds:
        for march in done.marches:
            colour = seat_colour(march.seat)
            _trail(picture, plan, march.path, lighter(colour, 0.6) if march.retreat else colour)


def _trail(picture: Image, plan: Layout, path: tuple[str, ...], colour: Colour) -> None:
    for one, other in pairwise(map(plan.spot, path)):
        # The gaps at each end are those of a single step, however far a retreat goes.
        steps = max(1, round(math.dist(one, other) * math.sqrt(3) / plan.side))
        start = shapes.between(one, other, 0.12 / steps)
        end = shapes.between(one, other, 1 - 0.28 / steps)
        marks.arrow(picture, start, end, colour, 13)


def _battles(picture: Image, plan: Layout, at: At) -> None:
    fought = [tile for clan in at.state.clans for tile in clan.deeds.battles]
    for tile in dict.fromkeys(fought):
        paste(picture, sprites.swords(round(plan.side * 0.18)), plan.spot(tile, 0.17, 0.17))


def _outline_choices(picture: Image, plan: Layout, offered: list[str], picked: list[str]) -> None:
    for places, kind in ((offered, Mark.OFFERED), (picked, Mark.PICKED)):
        for place in places:
            marks.mark(picture, plan.ends(place) if "-" in place else plan.outline(place), kind)


def _planned_march(picture: Image, plan: Layout, scene: Scene[Board], at: At) -> None:
    match scene.picked, scene.view.seat:
        case ("move", start, goal, *rest), int(seat):
            ways = [path for _, path in actions.routes(at, seat, start).get(goal, ())]
            detours = [path for path in ways if f"via-{path[-2]}" in rest]
            for path in (detours or ways)[:1]:
                _trail(picture, plan, path, Mark.PICKED.value)


def _key(picture: Image, plan: Layout, at: At) -> None:
    """Out at sea: the buildings in play at the top, and the other signs at the bottom."""
    built = {name for held in at.state.settlements.values() for name in held.buildings}
    entries = [
        (frame.TITLE_HEIGHT + 36 + 40 * index, sprites.building(name, 34), title(name))
        for index, name in enumerate(name for name in _BY_LENGTH if name in built)
    ]
    entries.append((plan.bottom - 36, sprites.cost_tag(2, 30), "Cost to enter"))
    if any(clan.deeds.battles for clan in at.state.clans):
        entries.append((plan.bottom - 78, sprites.swords(36), "Battle"))
    for y, sign, meaning in entries:
        paste(picture, sign, (frame.MARGIN + 18, y))
        write(picture, meaning, (frame.MARGIN + 42, y), Style(28, PAPER), "lm")
