"""Marking the move that is being chosen: units, destinations, and targets with their odds."""

from itertools import pairwise

from msgspec.structs import replace
from PIL.Image import Image

from renderers.games.battlelore.land import NAME_RISE, TAG_RISE, Table
from renderers.kit import marks, shapes
from renderers.kit.marks import Mark
from renderers.kit.painter import paste
from renderers.kit.pieces import plaque
from renderers.kit.zoom import Zoom
from renderers.scene import Scene
from rules.games.battlelore import orders
from rules.games.battlelore.board.hexes import POINTS
from rules.games.battlelore.cards import lore
from rules.games.battlelore.combat import attacks, dice
from rules.games.battlelore.state import At, Board, Unit
from rules.record import percent


def picked(scene: Scene[Board]) -> list[str]:
    return [word for word in scene.picked if word in POINTS]


def offered(scene: Scene[Board], at: At) -> list[str]:
    """The hexes on offer; before a verb is picked, the units that have something to do."""
    match scene.picked:
        case ("card", key) if key in at.data.commands:
            seat = scene.view.seat or 0
            card = at.data.commands[orders.resolved(at, seat, key) or key]
            return [unit.place for unit in orders.eligible(at, seat, card)]
        case () if scene.choosing:
            moves = (move.split() for move in scene.view.moves)
            starts = (words[1] for words in moves if words[1:] and words[0] != "place")
            return [word for word in dict.fromkeys(starts) if word in POINTS]
    return [word for word in scene.offered if word in POINTS]


def underlay(picture: Image, scene: Scene[Board], at: At, table: Table) -> None:
    for place in offered(scene, at):
        marks.mark(picture, table.outline(place), Mark.OFFERED)
    for place in picked(scene):
        marks.mark(picture, table.outline(place), Mark.PICKED)


def framed(scene: Scene[Board], at: At) -> list[str]:
    """The hexes that a closer picture has to show; none for a choice about the whole field."""
    places = picked(scene)
    if scene.choosing and not scene.picked:
        fights = (
            move.split() for move in scene.view.moves if move.startswith(("attack", "sortie"))
        )
        return [word for words in fights for word in words if word in POINTS]
    return [*places, *offered(scene, at)] if places else []


def arrows(picture: Image, scene: Scene[Board], table: Table) -> None:
    for start, end in pairwise(map(table.centre, picked(scene))):
        ends = shapes.between(start, end, 0.25), shapes.between(start, end, 0.8)
        marks.arrow(picture, *ends, Mark.PICKED.value)


def overlay(picture: Image, scene: Scene[Board], at: At, table: Table, zoom: Zoom) -> None:
    places, attacker = picked(scene), _attacker(scene, at)
    draft = at.state.camps[scene.view.seat or 0].draft
    for place in dict.fromkeys([*offered(scene, at), *places]):
        (x, y), unit = table.centre(place), at.state.units.get(place)
        kind = Mark.PICKED if place in places else Mark.OFFERED
        rise = TAG_RISE if unit or (draft and place in draft.places) else NAME_RISE
        paste(picture, marks.tag(place.upper(), kind), zoom.place((x, y - rise)))
        if attacker and unit and unit.seat != attacker.seat:
            card = next((word for word in scene.picked if word in at.data.lore), "")
            strike = lore.strike_of(at, card)
            count = attacks.dice(at, attacker, unit, strike.dice)
            chance = percent(dice.kill_chance(at, attacker, unit, strike))
            short = chance.replace("under ", "<").replace("over ", ">")
            left, top = zoom.place((x, y + 21))
            paste(picture, plaque(f"{count}d {short}", "#ffd9c9"), (left, top), "mb")


def _attacker(scene: Scene[Board], at: At) -> Unit | None:
    """The unit whose target is being chosen, on the hex from which it would attack."""
    match scene.picked:
        case ("attack", start, *_) if start in at.state.units:
            return at.state.units[start]
        case ("sortie", start, place, *_) if start in at.state.units:
            return replace(at.state.units[start], place=place)
        case ("lore", key, start, place, *_) if at.data.lore[key].effect.timing == "loss":
            return replace(at.state.units[start], place=place)
    return None
