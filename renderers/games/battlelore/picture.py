"""The battlefield from the ground up, with the two camps and the viewer's hand below it."""

import math

from PIL.Image import Image

from renderers.games.battlelore import cards, choosing, land, reference, sprites, text
from renderers.games.battlelore.land import Table
from renderers.kit import frame, marks, shapes
from renderers.kit.colours import GOLD, INK, MUTED, PAPER, PLATE, TABLE, WHITE, darker, lighter, mix
from renderers.kit.painter import ghost, paste
from renderers.kit.pieces import badge, panel
from renderers.kit.shapes import Box
from renderers.kit.text import Style, write
from renderers.scene import Scene
from rules.games.battlelore.board import field
from rules.games.battlelore.board.hexes import DAQAN, POINTS, SEATS, UTHUK, Section, columns
from rules.games.battlelore.cards.effects import Terrain
from rules.games.battlelore.data import FACTIONS
from rules.games.battlelore.setup import armies
from rules.games.battlelore.state import TENT, At, Board, Mark, Unit, is_dash

_COUNTER = 88
_PLATES, _PLATE_HEIGHT = land.BOTTOM + 42, 92
_BELOW = _PLATES + _PLATE_HEIGHT + 10
_NIGHT_SKY = "#0b0e24"


def draw(scene: Scene[Board], at: At) -> Image:
    """`at` fits the scene's view, and only what that view shows is drawn from it."""
    state, seat = at.state, scene.view.seat
    table = Table(seat or DAQAN)
    has_cards = seat is not None and bool(state.camps[seat].hand or state.camps[seat].offers)
    height = _BELOW + (cards.HEIGHT if has_cards else reference.KEY_HEIGHT) + 14
    picture = frame.table(height, _NIGHT_SKY if state.night else TABLE)
    frame.title_bar(picture, "BattleLore", frame.status(scene), text.time_of_day(at))
    _ground(picture, scene, at, table)
    _sections(picture, table)
    choosing.underlay(picture, scene, at, table)
    trail = [] if scene.picked else state.marks
    _trail(picture, table, [mark for mark in trail if mark.kind != "attack"])
    for unit in state.units.values():
        _unit(picture, at, table, unit)
    if seat is not None:
        _draft(picture, at, table, seat)
    _trail(picture, table, [mark for mark in trail if mark.kind == "attack"])
    _labels(picture, at, table)
    choosing.overlay(picture, scene, at, table)
    for owner, box in zip(SEATS, frame.row(2, _PLATES, _PLATE_HEIGHT), strict=True):
        _camp(picture, scene, at, owner, box)
    if seat is not None and has_cards:
        cards.draw(picture, at, seat, _BELOW, scene.picked)
    else:
        reference.key(picture, at.data, _BELOW)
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
    for place, (across, down) in POINTS.items():
        variant = (across * across + 3 * down + across * down) % 5 % 3
        tile = land.tile(terrain.get(place, "plains"), variant, state.night, shades.get(place, ""))
        paste(picture, tile, table.centre(place))
    for place in state.exits:
        x, y = table.centre(place)
        write(picture, "EXIT", (x, y + 6), Style(28, WHITE, outline=darker(sprites.COLOURS[DAQAN])))
    for place, points in banners.items():
        x, y = table.centre(place)
        paste(picture, land.halo(), (x, y))
        if place not in state.units:
            paste(picture, sprites.banner(70, points), (x + 2, y + 8))


def _sections(picture: Image, table: Table) -> None:
    names: tuple[Section, ...] = ("left", "centre", "right")
    for index, section in enumerate(names):
        x = frame.MARGIN + 4 * land.ACROSS * index
        if index:
            paste(picture, land.divider(), (x, land.TOP), "mt")
        mine = f"{FACTIONS[table.seat].title()}'s {section}" if index != 1 else "Centre"
        theirs = f", {FACTIONS[1 - table.seat].title()}'s {names[2 - index]}" * (index != 1)
        label = f"{columns(section, table.seat)}: {mine}{theirs}"
        write(picture, label, (x + 2 * land.ACROSS, land.BOTTOM + 18), Style(25, MUTED), width=400)


def _labels(picture: Image, at: At, table: Table) -> None:
    state = at.state
    quiet = Style(22, "#a9b6e6" if state.night else "#42562a")
    for place in POINTS:
        x, y = table.centre(place)
        if place in state.units:
            paste(picture, badge(place.upper(), 30, INK), (x, y - 41))
        elif place in state.terrain or place in state.exits or not state.round:
            write(picture, place.upper(), (x, y - land.NAME_RISE), Style(22, PAPER, outline=INK))
        else:
            write(picture, place.upper(), (x, y - land.NAME_RISE), quiet)


def _unit(picture: Image, at: At, table: Table, unit: Unit) -> None:
    (x, y), state, kind = table.centre(unit.place), at.state, at.data.units[unit.kind]
    rim = GOLD if unit.number in state.turn.orders and not at.outcome else ""
    paste(picture, sprites.counter(unit.kind, unit.seat, _COUNTER, rim), (x, y))
    paste(picture, sprites.figures(unit.health, kind.health), (x, y + 35))
    if unit.place in state.terrain:
        paste(picture, land.chip(state.terrain[unit.place]), (x - 36, y - 20))
    if unit.place in state.banners:
        paste(picture, sprites.banner(46, state.banners[unit.place]), (x + 42, y - 22))
    if unit.poisoned:
        paste(picture, sprites.poison(34), (x - 39, y + 14))
    if unit.stunned:
        paste(picture, sprites.stun(44), (x + 22, y + 2))
    if kind.faction == "neutral":
        paste(picture, sprites.owner_mark(unit.seat == state.first, 24), (x + 37, y + 16))


def _draft(picture: Image, at: At, table: Table, seat: int) -> None:
    """The viewer's secret army: faint where it would stand, until deployment begins."""
    if draft := at.state.camps[seat].draft:
        for place, piece in (draft.places or armies.suggested(at, seat, draft)).items():
            sprite = (
                land.tent(_COUNTER) if piece == TENT else sprites.counter(piece, seat, _COUNTER)
            )
            paste(picture, sprite if draft.places else ghost(sprite, 0.8), table.centre(place))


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


def _camp(picture: Image, scene: Scene[Board], at: At, seat: int, box: Box) -> None:
    (left, top, right, bottom), camp, view = box, at.state.camps[seat], scene.view
    is_lit = seat in (view.outcome.winners if view.outcome else view.waiting)
    colour, y = sprites.COLOURS[seat], top + 32
    plate = panel(right - left, bottom - top, mix(PLATE, colour, 0.3), GOLD if is_lit else colour)
    paste(picture, plate, (left, top), "lt")
    leader = "citadel-guard" if seat == DAQAN else "chaos-lord"
    paste(picture, sprites.counter(leader, seat, 54), (left + 36, y))
    x = right - 14
    if seat == DAQAN or not is_dash(at):
        x -= write(picture, f"/{field.points_to_win(at)} VP", (x, y + 5), Style(24, MUTED), "rm")
        x -= write(picture, str(camp.points), (x, y), Style(46, GOLD), "rm") + 18
    x -= write(picture, "lore", (x, y + 5), Style(24, MUTED), "rm") + 2
    paste(picture, sprites.gem(48, str(camp.lore)), (x, y), "rm")
    paste(picture, sprites.card_back(len(camp.lore_hand)), (x - 60, y), "rm")
    x -= 104
    if is_dash(at) and at.state.night == (seat == UTHUK):
        paste(picture, sprites.sky(at.state.night, 46), (x, y), "rm")
        x -= 52
    write(picture, scene.names[seat], (left + 70, y), Style(32), "lm", x - left - 74)
    aim = Style(24, PAPER, "regular")
    write(
        picture,
        text.goal(at, seat, briefly=True),
        (left + 14, bottom - 19),
        aim,
        "lm",
        right - left - 26,
    )
