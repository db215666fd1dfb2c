"""Leaving the game, and winning it."""

from collections.abc import Iterator

from rules.games.border_reivers import forces, hands
from rules.games.border_reivers.state import Acting, Army, At
from rules.games.border_reivers.wording import armies_in_words
from rules.record import counted, listed, title, who


def win_by_gold(play: Acting, seat: int) -> None:
    play.say(f"{who(seat)} begins a turn with {play.state.clans[seat].gold} gold, and wins.")
    play.finish([seat], "gold", _standings(play))


def remove_the_beaten(play: Acting) -> None:
    """A clan with no army and no city is out. If the last ones fall together, they draw."""
    beaten = [seat for seat in play.seats if forces.is_beaten(play, seat)]
    if beaten == play.seats:
        play.say(f"{listed(map(who, beaten))} have destroyed each other: it is a draw.")
        play.finish(beaten, "mutual ruin", _standings(play))
        return
    for seat in beaten:
        play.say(f"{who(seat)} has no army and no city left, and is out.")
        play.dismiss(seat)
        withdraw(play, seat)
    if len(play.seats) == 1:
        play.say(f"{who(play.seats[0])} has conquered the island.")
        play.finish(play.seats, "conquest", _standings(play))


def withdraw(play: Acting, seat: int) -> None:
    """Clear a clan's pieces and cards away. If it was their turn, the turn is over."""
    state = play.state
    state.armies = [army for army in state.armies if army.seat != seat]
    state.settlements = {t: held for t, held in state.settlements.items() if held.seat != seat}
    state.clans[seat].hand, state.clans[seat].known = [], {}
    for army in list(state.armies):
        if army.card and _has_no_target(play, army):
            hands.send_home(play, army)
    if state.turn.round and seat == state.turn.seat:
        # The step at the bottom of the stack starts the next turn.
        del play.steps[1:]


def _has_no_target(at: At, army: Army) -> bool:
    """Whether a card's army has nobody left to rob or to fight. A battle dismisses its own."""
    if army.card == "reiving-party":
        return army.tile not in at.state.settlements
    fighting = at.state.battle is not None and at.state.battle.tile == army.tile
    return not fighting and army.tile not in forces.hostile(at, army.seat)


def _standings(at: At) -> Iterator[str]:
    for seat, clan in enumerate(at.state.clans):
        holdings = (
            f"{clan.gold} gold",
            counted(len(forces.cities(at, seat)), "city", "cities"),
            counted(len(forces.towns(at, seat)), "town"),
            armies_in_words(len(forces.regulars(at, seat))),
        )
        cards = f" Held {listed(map(title, sorted(clan.hand)))}." if clan.hand else ""
        yield f"{who(seat)}: {'out of the game' if seat in at.out else listed(holdings)}.{cards}"
