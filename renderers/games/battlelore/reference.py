"""Pictures of cards alone: those that bear on a choice, and those that are looked up."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from PIL.Image import Image

from renderers.games.battlelore import cards, land, sprites
from renderers.games.battlelore.text import goal
from renderers.kit.cards import picked, portrait, sheet, text_card
from renderers.scene import Scene
from rules.games.battlelore import glossary, wording
from rules.games.battlelore.board.hexes import DAQAN, SEATS
from rules.games.battlelore.data import FACTIONS, Box
from rules.games.battlelore.state import At, Board

_UNITS_ON_A_PAGE = 4


@dataclass(frozen=True)
class Shown:
    """A card in words, and the way to draw it."""

    key: str
    words: str
    face: Callable[[], Image]


def for_choice(scene: Scene[Board], at: At) -> list[Shown]:
    """The cards of the picked units, or those being chosen from, or else the viewer's hand."""
    seat, units = scene.view.seat, at.state.units
    if seat is None or scene.view.outcome:
        return []
    camp = at.state.camps[seat]
    hand = [*camp.offers, *camp.hand, *camp.lore_hand]
    keys = [word for word in scene.picked if word in hand or word in at.data.units]
    if not scene.choosing:
        keys = hand
    elif not scene.picked:
        named = {word for move in scene.view.moves for word in move.split()}
        # The choice of a command card is the time to plan the turn's lore.
        keys = hand if named & set(camp.hand) else [key for key in hand if key in named]
    elif scene.picked[0] == "swap":
        keys = list(scene.picked[1:])
    on_offer = [word for word in scene.offered if scene.picked and _is_card(at.data, word)]
    shown = [_shown(at, seat, key) for key in (*keys, *on_offer)]
    chosen = dict.fromkeys((units[w].kind, units[w].seat) for w in scene.picked if w in units)
    return shown + [_shown(at, owner, kind) for kind, owner in chosen]


def _is_card(box: Box, key: str) -> bool:
    return any(key in table for table in (box.commands, box.lore, box.scenarios, box.units))


def _shown(at: At, seat: int, key: str) -> Shown:
    box = at.data
    if command := box.commands.get(key):
        words = f"{command.name}: {wording.command_text(command, seat)}"
        return Shown(key, words, partial(cards.command, command, seat))
    if lore := box.lore.get(key):
        words = f"{lore.name} ({lore.cost} lore): {wording.lore_text(lore)}"
        return Shown(key, words, partial(cards.lore, lore, at.state.camps[seat].lore))
    if scenario := box.scenarios.get(key):
        words = f"{scenario.name}: {wording.scenario_text(scenario)}"
        return Shown(key, words, partial(cards.scenario, scenario, seat))
    words = f"{box.units[key].name}: {glossary.profile(box, box.units[key])}"
    return Shown(key, words, partial(cards.unit, box, key, seat))


def choice_sheet(scene: Scene[Board], at: At) -> Image:
    shown = for_choice(scene, at)
    faces = [picked(each.face()) if each.key in scene.picked else each.face() for each in shown]
    has_units = any(each.key in at.data.units for each in shown)
    tokens = at.state.camps[scene.view.seat or DAQAN].lore
    return sheet("Unit cards" if has_units else f"Your cards. You have {tokens} lore.", faces)


def unit_pages(box: Box) -> dict[str, list[str]]:
    """The kinds of unit that each focus shows."""
    keys = list(box.units)
    return {
        f"units{start or ''}": keys[start : start + _UNITS_ON_A_PAGE]
        for start in range(0, len(keys), _UNITS_ON_A_PAGE)
    }


def unit_cards(box: Box, keys: list[str]) -> Image:
    return sheet("Unit cards", [cards.unit(box, key) for key in keys])


def goals_and_lore(at: At, viewer: int | None) -> Image:
    faces = list(_goals(at))
    if viewer is not None:
        camp = at.state.camps[viewer]
        faces += [_shown(at, viewer, key).face() for key in camp.lore_hand]
    return sheet("Goals and lore cards", faces)


def _goals(at: At) -> Iterator[Image]:
    for seat in SEATS:
        faction, key = FACTIONS[seat].title(), at.state.camps[seat].scenario
        name = f"{faction}: {at.data.scenarios[key].name}" if key else faction
        text = goal(at, seat) or "Not yet revealed."
        yield text_card(name, text, sprites.COLOURS[seat], cards.HALF)


def entry(box: Box, name: str) -> Image | None:
    for scenario in box.scenarios.values():
        if scenario.name == name:
            return sheet(
                "Scenario card", [cards.scenario(scenario, FACTIONS.index(scenario.faction))]
            )
    for lore in box.lore.values():
        if lore.name == name:
            return sheet("Lore card", [cards.lore(lore, lore.cost, cards.WIDE)])
    for command in box.commands.values():
        if command.name == name:
            return sheet(
                "Command card, as Daqan holds it", [cards.command(command, DAQAN, cards.HALF)]
            )
    for ground in box.terrain:
        if ground.title() == name:
            tile = land.tile(ground, 0, False)
            return portrait(name, tile.resize((tile.width * 2, tile.height * 2)))
    keys = [key for key, kind in box.units.items() if kind.name == name]
    return unit_cards(box, keys) if keys else None
