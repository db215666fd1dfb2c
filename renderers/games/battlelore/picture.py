"""The battlefield from the ground up."""

import math

from PIL.Image import Image

from renderers.games.battlelore import choosing, footer, land, sprites, text
from renderers.games.battlelore.land import Table
from renderers.kit import frame, marks, shapes
from renderers.kit.colours import GOLD, INK, MUTED, PAPER, WHITE, darker, lighter
from renderers.kit.painter import ghost, paste
from renderers.kit.pieces import plaque
from renderers.kit.text import READABLE, Style, write
from renderers.kit.zoom import Zoom
from renderers.scene import OVERVIEW, Scene
from rules.games.battlelore.board.hexes import DAQAN, POINTS, SEATS, UTHUK, Section, columns
from rules.games.battlelore.cards.effects import Terrain
from rules.games.battlelore.setup import armies
from rules.games.battlelore.state import TENT, At, Board, Mark, Unit, is_dash

_COUNTER = 88
_FIELD = (frame.MARGIN, land.TOP - 8, frame.WIDTH - frame.MARGIN, land.BOTTOM)


def draw(scene: Scene[Board], at: At) -> Image:
    """`at` fits the scene's view, and only what that view shows is drawn from it."""
    state, seat = at.state, scene.view.seat
    table = Table(seat or DAQAN)
    picture = frame.table(footer.bottom(scene), land.sky(state.night))
    _ground(picture, scene, at, table)
    for index in (1, 2):
        paste(picture, land.divider(), (frame.MARGIN + 4 * land.ACROSS * index, land.TOP), "mt")
    choosing.underlay(picture, scene, at, table)
    trail = [] if scene.picked else state.marks
    _trail(picture, table, [mark for mark in trail if mark.kind != "attack"])
    for unit in state.units.values():
        _unit(picture, at, table, unit)
    drafted = [] if seat is None else _draft(picture, at, table, seat)
    _trail(picture, table, [mark for mark in trail if mark.kind == "attack"])
    choosing.arrows(picture, scene, table)
    framed = [] if scene.focus == OVERVIEW else choosing.framed(scene, at)
    # The margin shows who stands next to each hex on offer.
    zoom = Zoom.onto([table.centre(place) for place in framed], _FIELD, 1.5 * land.ROW)
    zoom.enlarge(picture)
    marked = {*choosing.offered(scene, at), *choosing.picked(scene)}
    _labels(picture, at, table, zoom, marked, {*state.units, *drafted})
    choosing.overlay(picture, scene, at, table, zoom)
    frame.title_bar(picture, "BattleLore", frame.status(scene), text.time_of_day(at))
    _sections(picture, table, zoom)
    footer.draw(picture, scene, at)
    return picture


def _ground(picture: Image, scene: Scene[Board], at: At, table: Table) -> None:
    state, seat = at.state, scene.view.seat
    terrain: dict[str, Terrain] = dict(state.terrain)
    banners = dict(state.banners)
    shades = dict.fromkeys(state.exits, sprites.COLOURS[DAQAN])
    offers = [] if seat is None else state.camps[seat].offers
    for key in offers:
        if key in scene.picked or len(offers) == 1:
            terrain |= at.data.scenarios[key].laid_out()
            banners |= at.data.scenarios[key].banners
    for owner in (UTHUK,) if is_dash(at) else SEATS:
        if state.terrain and not state.round and not state.camps[owner].hand:
            shades |= dict.fromkeys(armies.deployment_map(at, owner).zone, sprites.COLOURS[owner])
    paste(picture, land.meadow(state.night), (0, land.MEADOW_TOP), "lt")
    for place in POINTS:
        if place in terrain or place in shades:
            ground, centre = terrain.get(place, "plains"), table.centre(place)
            tile = land.tile(ground, land.variant(centre), state.night, shades.get(place, ""))
            paste(picture, tile, centre)
    for place in state.exits:
        x, y = table.centre(place)
        write(
            picture,
            "EXIT",
            (x, y + 14),
            Style(READABLE, WHITE, outline=darker(sprites.COLOURS[DAQAN])),
        )
    for place, points in banners.items():
        x, y = table.centre(place)
        paste(picture, land.halo(), (x, y))
        if place not in state.units:
            paste(picture, sprites.banner(70, points), (x + 2, y + 20))


def _sections(picture: Image, table: Table, zoom: Zoom) -> None:
    """Each section's name, under as much of it as is in view."""
    names: tuple[Section, ...] = ("left", "centre", "right")
    for index, section in enumerate(names):
        start, end = (
            zoom.place((frame.MARGIN + 4 * land.ACROSS * edge, 0))[0] for edge in (index, index + 1)
        )
        start, end = max(start, _FIELD[0]), min(end, _FIELD[2])
        if end - start >= 2 * land.ACROSS:
            label = f"{section.title()} {columns(section, table.seat)}"
            write(picture, label, ((start + end) / 2, land.BOTTOM + 22), Style(READABLE, MUTED))


def _labels(
    picture: Image, at: At, table: Table, zoom: Zoom, marked: set[str], taken: set[str]
) -> None:
    """Every hex's name. Those of a choice are left to `choosing`."""
    state = at.state
    quiet = Style(READABLE, "#a9b6e6" if state.night else "#465c29", "regular")
    for place in POINTS:
        x, y = table.centre(place)
        spot = zoom.place((x, y - (land.TAG_RISE if place in taken else land.NAME_RISE)))
        if place in marked or not zoom.shows(spot):
            continue
        if place in taken:
            paste(picture, plaque(place.upper()), spot)
        elif place in state.terrain or place in state.exits or not state.round:
            write(picture, place.upper(), spot, Style(READABLE, PAPER, outline=INK))
        else:
            write(picture, place.upper(), spot, quiet)


def _unit(picture: Image, at: At, table: Table, unit: Unit) -> None:
    (x, y), state, kind = table.centre(unit.place), at.state, at.data.units[unit.kind]
    rim = GOLD if unit.number in state.turn.orders and not at.outcome else ""
    paste(picture, sprites.counter(unit.kind, unit.seat, _COUNTER, rim), (x, y))
    paste(picture, sprites.figures(unit.health, kind.health), (x, y + 31))
    if unit.place in state.terrain:
        paste(picture, land.chip(state.terrain[unit.place]), (x - 38, y - 8))
    if unit.place in state.banners:
        paste(picture, sprites.banner(46, state.banners[unit.place]), (x + 44, y - 10))
    if unit.poisoned:
        paste(picture, sprites.poison(34), (x - 39, y + 20))
    if unit.stunned:
        paste(picture, sprites.stun(44), (x + 22, y + 2))
    if kind.faction == "neutral":
        paste(picture, sprites.owner_mark(unit.seat == state.first, 24), (x + 37, y + 16))


def _draft(picture: Image, at: At, table: Table, seat: int) -> list[str]:
    """The viewer's secret army, faint until deployment begins. Gives the hexes that it is on."""
    draft = at.state.camps[seat].draft
    if not draft:
        return []
    places = draft.places or armies.suggested(at, seat, draft)
    for place, piece in places.items():
        sprite = land.tent(_COUNTER) if piece == TENT else sprites.counter(piece, seat, _COUNTER)
        paste(picture, sprite if draft.places else ghost(sprite, 0.8), table.centre(place))
    return list(places)


def _trail(picture: Image, table: Table, trail: list[Mark]) -> None:
    """Moves in the mover's colour, retreats in white and attacks in gold."""
    for mark in dict.fromkeys(trail):
        start, end = table.centre(mark.start), table.centre(mark.end)
        if mark.kind == "fall":
            paste(picture, sprites.fallen(mark.seat, 58), (end[0], end[1] + 4))
            continue
        length = math.dist(start, end)
        if mark.kind == "attack":
            # To one side, so that a counter's arrow lies beside it.
            aside = (start[1] - end[1]) * 13 / length, (end[0] - start[0]) * 13 / length
            start, end = shapes.moved((start, end), *aside)
            tail, colour, width = 30, GOLD, 9
        elif mark.kind == "move":
            tail, colour, width = 0, lighter(sprites.COLOURS[mark.seat], 0.25), 12
        else:
            tail, colour, width = 0, WHITE, 9
        head = shapes.between(end, start, (26 if tail else 38) / length)
        marks.arrow(picture, shapes.between(start, end, tail / length), head, colour, width)
