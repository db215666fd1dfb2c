"""The board in words."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from rules.games.border_reivers import forces, island
from rules.games.border_reivers.state import FORTS, At
from rules.games.border_reivers.wording import armies_in_words, forces_in_words
from rules.record import counted, listed, title, who


def board(at: At) -> str:
    state = at.state
    lines = [_heading(at), ""]
    for seat in range(at.players):
        lines += [_standing(at, seat), *(f"  {line}" for line in _holdings(at, seat))]
    lines += ["", "Tiles and costs (F forest, M mine)."]
    lines.append("Each joins those beside it; ^ also joins the one below, v the one above.")
    for _, row in groupby(state.land, key=lambda tile: tile[0]):
        lines.append(" ".join(_tile(at, tile) for tile in row))
    if state.mountains:
        lines.append(f"Mountains: {', '.join(state.mountains)}")
    if state.forts:
        forts = (f"{tile} {FORTS[level]}" for tile, level in state.forts.items())
        lines.append(f"Forts: {', '.join(forts)}")
    return "\n".join(lines)


def summary(at: At) -> str:
    clans = [
        f"{who(seat)} has {at.state.clans[seat].gold} gold, "
        f"{counted(len(forces.cities(at, seat)), 'city', 'cities')}, "
        f"{counted(len(forces.towns(at, seat)), 'town')} and "
        f"{armies_in_words(len(forces.regulars(at, seat)))}."
        for seat in at.seats
    ]
    return " ".join([f"An island of {len(at.state.land)} triangular tiles.", _heading(at), *clans])


def hand(at: At, seat: int) -> str:
    clans = at.state.clans
    if seat in at.out or not at.state.turn.round:
        return ""
    spare = armies_in_words(forces.spare_armies(at, seat))
    lines = [f"{clans[seat].gold} gold, +{forces.next_tax(at, seat)} a turn. {spare} in stock."]
    for card, copies in Counter(clans[seat].hand).items():
        number = f" ×{copies}" if copies > 1 else ""
        lines.append(f"{title(card)}{number}: {at.data.cards[card].brief}.")
    for rival in at.seats:
        known = [title(card) for card in dict.fromkeys(clans[rival].hand) if card]
        if rival != seat and known:
            lines.append(f"{who(rival)} holds {listed(known)}.")
    return "\n".join(lines)


def _heading(at: At) -> str:
    stage = f"Round {at.state.turn.round}" if at.state.turn.round else "Setting up"
    return f"{stage}. Start a turn with {at.data.figures.winning_gold} gold to win."


def _standing(at: At, seat: int) -> str:
    clan = at.state.clans[seat]
    if seat in at.out:
        return f"{who(seat)}: out"
    cards = counted(len(clan.hand), "card")
    return f"{who(seat)}: {clan.gold} gold (+{forces.next_tax(at, seat)}), {cards}"


def _holdings(at: At, seat: int) -> Iterator[str]:
    for tile in at.state.land:
        armies, settlement = forces.armies(at, seat, tile), forces.settlement_of(at, seat, tile)
        if armies or settlement:
            cards = {army.card for army in armies if army.card}
            notes = [*sorted(cards), *(settlement.buildings if settlement else ())]
            aside = f" ({', '.join(map(title, notes))})" if notes else ""
            yield f"{tile}: {forces_in_words(at, seat, tile)}{aside}"


def _tile(at: At, tile: str) -> str:
    terrain = at.data.terrain[at.state.land[tile]]
    letter = {"plains": "", "forest": "F", "hills": "M"}[terrain.kind]
    return f"{tile}{'^' if island.points_up(tile) else 'v'}{letter}{terrain.cost}"
