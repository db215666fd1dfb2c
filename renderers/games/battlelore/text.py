"""The battlefield and a player's cards in words."""

from collections import Counter

from rules.games.battlelore import wording
from rules.games.battlelore.board import field
from rules.games.battlelore.board.hexes import DAQAN, SEATS, UTHUK
from rules.games.battlelore.board.units import kind_of
from rules.games.battlelore.setup.muster import roster
from rules.games.battlelore.state import At, Unit, is_dash
from rules.record import counted, who, with_copies


def time_of_day(at: At) -> str:
    if not at.state.round:
        return "Setting up"
    light = (", night" if at.state.night else ", day") if is_dash(at) else ""
    return f"Round {at.state.round}{light}"


def goal(at: At, seat: int, briefly: bool = False) -> str:
    """How the seat scores, besides banners."""
    if is_dash(at):
        aims = {
            DAQAN: "1 VP for each unit out by a blue exit, and each Razorwing slain.",
            UTHUK: f"Wins if Daqan's VP and units add up to less than {field.points_to_win(at)}.",
        }
        return aims[seat]
    key = at.state.camps[seat].scenario
    if not key:
        return ""
    card = at.data.scenarios[key]
    return card.goal.text() if briefly else wording.scenario_text(card)


def lore_cards(at: At, seat: int | None) -> dict[str, str]:
    """The text of each lore card in the seat's hand, by its name and cost."""
    cards = [] if seat is None else [at.data.lore[key] for key in at.state.camps[seat].lore_hand]
    return {f"{card.name} ({card.cost} lore)": wording.lore_text(card) for card in cards}


def _places(places: list[str]) -> str:
    return " ".join(sorted(place.upper() for place in places))


def _unit(at: At, unit: Unit) -> str:
    kind, state = kind_of(at, unit), at.state
    notes = [
        *[state.terrain_at(unit.place)] * (unit.place in state.terrain),
        *["banner"] * (unit.place in state.banners),
        *["poisoned"] * unit.poisoned,
        *["stunned"] * unit.stunned,
        *["ordered"] * (unit.number in state.turn.orders),
    ]
    return f" {unit.place.upper()} {kind.short} {unit.health}/{kind.health} {', '.join(notes)}"


def board(at: At, viewer: int | None) -> str:
    state = at.state
    lines = [
        f"{time_of_day(at)}. {field.points_to_win(at)} VP to win.",
        "Daqan's edge is row 9 and its left is A-D.",
        "Uthuk's edge is row 1 and its left is I-L.",
    ]
    for seat, camp in enumerate(state.camps):
        lines += [
            "",
            f"{who(seat)}, from row {9 if seat == DAQAN else 1}: {camp.points} VP, "
            f"{camp.lore} lore, {counted(len(camp.lore_hand), 'lore card')}",
            *filter(None, [goal(at, seat)]),
            *sorted(_unit(at, unit).rstrip() for unit in state.army(seat)),
        ]
        if camp.draft and seat == viewer:
            places = sorted(camp.draft.places.items())
            lines += [f" {place.upper()} {roster(at, [piece])}" for place, piece in places]
    features = {
        terrain.title(): [place for place in state.terrain if state.terrain[place] == terrain]
        for terrain in at.data.terrain
    } | {"Banners": list(state.banners), "Exits": state.exits}
    ground = (f"{name}: {_places(places)}" for name, places in features.items() if places)
    held = (f"{title}: {text}" for title, text in lore_cards(at, viewer).items())
    return "\n".join([*lines, "", *ground, "", *held]).rstrip()


def summary(at: At) -> str:
    sides = [
        f"{who(seat)} has {at.state.camps[seat].points} VP, "
        f"{counted(len(at.state.army(seat)), 'unit')} and "
        f"{counted(len(field.banners_held(at, seat)), 'banner')}"
        for seat in SEATS
    ]
    return f"A battlefield of hexes. {time_of_day(at)}. {'; '.join(sides)}."


def hand(at: At, seat: int) -> str:
    """Names only: a card's text is on its face, and on its button."""
    camp, box = at.state.camps[seat], at.data
    has_points = seat == DAQAN or not is_dash(at)
    points = f"{camp.points} of {field.points_to_win(at)} VP, " if has_points else ""
    cards = {
        "Commands": [box.commands[key].name for key in camp.hand],
        "Lore cards": [f"{box.lore[key].name} ({box.lore[key].cost})" for key in camp.lore_hand],
    }
    lines = [f"{kind}: {with_copies(Counter(names))}" for kind, names in cards.items() if names]
    return "\n".join([f"You have {points}{camp.lore} lore.", *lines])
