"""What a player may muster, the ready armies, and a suggested deployment."""

from collections import Counter

from rules.games.battlelore.board.hexes import DAQAN, UTHUK
from rules.games.battlelore.data import FACTIONS, RAZORWING, Army, Box, Map
from rules.games.battlelore.state import TENT, At, Draft, is_dash


def deployment_map(at: At, seat: int) -> Map:
    """The map that gives the seat's deployment hexes."""
    return at.data.dash if is_dash(at) else at.data.scenarios[at.state.camps[seat].scenario]


def unspent(at: At, seat: int, draft: Draft) -> int:
    limits, units = at.data.limits, at.data.units
    points = limits.muster_with_tent if draft.tent else limits.muster
    spent = sum(units[kind].cost for kind in pieces(at, seat, draft) if kind != TENT)
    return (at.data.dash.muster if is_dash(at) else points) - spent


def unspent_lore(at: At, seat: int, draft: Draft) -> int:
    most = at.data.dash.unspent_lore if is_dash(at) else at.data.limits.unspent_lore
    return min(most, unspent(at, seat, draft))


def pieces(at: At, seat: int, draft: Draft) -> list[str]:
    """All that is to be deployed."""
    return [*draft.units, *[RAZORWING] * at.state.camps[seat].razorwings, *[TENT] * draft.tent]


def why_not(at: At, seat: int, draft: Draft, key: str) -> str:
    """Why one more such unit cannot be mustered; empty if it can."""
    kind = at.data.units[key]
    if is_dash(at) and (key == RAZORWING or kind.troop == "legend"):
        return "Razorwings and Legends cannot be mustered in this scenario."
    if kind.faction != FACTIONS[seat]:
        return f"The {kind.name} is not of your faction."
    preset = sum(unit.kind == key for unit in at.state.army(seat))
    if draft.units.count(key) + preset >= kind.most:
        return f"The box has figures for only {kind.most} of those."
    if kind.cost > (left := unspent(at, seat, draft)):
        return f"The {kind.name} costs {kind.cost}, and you have {left} left."
    if len(pieces(at, seat, draft)) >= len(deployment_map(at, seat).zone):
        return "Every deployment hex is taken."
    return ""


def ready_armies(at: At, seat: int) -> dict[str, Army]:
    return {key: army for key, army in at.data.armies.items() if army.faction == FACTIONS[seat]}


def drafted(at: At, seat: int, army: Army) -> Draft:
    """As much of a ready army as the seat's points and the scenario allow."""
    draft = Draft(tent=army.tent and not is_dash(at))
    for key in army.units:
        if not why_not(at, seat, draft, key):
            draft.units.append(key)
    return draft


def suggested(at: At, seat: int, draft: Draft) -> dict[str, str]:
    """Archers behind, the rest in front, and the tent on open ground at the back."""
    layout, places = deployment_map(at, seat), {}
    if draft.tent:
        places[next(p for p in reversed(layout.zone) if p not in at.state.terrain)] = TENT
    for key in pieces(at, seat, draft):
        if key != TENT:
            behind = at.data.units[key].range > 1
            liked = (*layout.rear, *layout.front) if behind else layout.zone
            places[next(p for p in liked if p not in places and allows(at, key, p))] = key
    return places


def allows(at: At, piece: str, place: str) -> bool:
    """Whether a deployment hex's terrain allows the piece."""
    if piece == TENT:
        return place not in at.state.terrain
    is_massive = "massive" in at.data.units[piece].abilities
    return not (is_massive and at.state.terrain_at(place) == "building")


def own_lore(box: Box, seat: int, dash: bool) -> list[str]:
    """The seat's lore deck before it is customised."""
    banned = box.dash.banned if dash and seat == DAQAN else ""
    return [key for key in box.lore_deck(FACTIONS[seat]) if key != banned]


def neutral_lore(box: Box, seat: int, dash: bool, razorwings: int) -> list[str]:
    """The cards that the seat may swap in: a set for each drafted unit."""
    return box.lore_deck("neutral") * (seat == UTHUK if dash else razorwings)


def possible_lore(box: Box, seat: int, dash: bool, razorwings: int) -> list[str]:
    """Every card that the seat's deck may hold, for all that its opponent knows."""
    return own_lore(box, seat, dash) + neutral_lore(box, seat, dash, razorwings)


def swaps(at: At, seat: int) -> list[tuple[str, str]]:
    """Each card that can go into the deck, with each that it can replace. A swap can be undone."""
    box, camp, limits = at.data, at.state.camps[seat], at.data.limits
    neutral = neutral_lore(box, seat, is_dash(at), camp.razorwings)
    deck = Counter(camp.lore_deck)
    spare = Counter(neutral + own_lore(box, seat, is_dash(at))) - deck
    swapped = sum(key in neutral for key in camp.lore_deck)
    return [
        (new, old)
        for new in spare
        for old in deck
        if new != old
        and deck[new] < limits.copies
        and swapped + (new in neutral) - (old in neutral) <= limits.swaps
    ]
