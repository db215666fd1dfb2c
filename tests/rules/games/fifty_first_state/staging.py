"""Setting up a table for a test. Every player also holds a Skyscraper, so nobody must pass."""

import pytest

from rules import GAMES, IllegalMove, Match
from rules.games.fifty_first_state.action_phase.go import Go, NextGo, skip_to
from rules.games.fifty_first_state.goods import pieces
from rules.games.fifty_first_state.production import Produce
from rules.games.fifty_first_state.rounds import Count, Store
from rules.games.fifty_first_state.state import Player, Site

GAME = GAMES["51st-state"]
BOX = GAME.data
FACTIONS = ("new-york", "mutants", "merchants", "appalachians")
NEW_ERA = {"edition": "new-era"}
WINTER = {"winter": "on"}


def site(card, tokens=(), **goods):
    return Site(card, card, list(tokens), goods)


def player(hand="", sites=(), goods="", leaders=(), **rest):
    """`goods` has a word for each piece. `sites` and `leaders` are names, or a list of `site`."""

    def built(cards):
        return [site(card) for card in cards.split()] if isinstance(cards, str) else list(cards)

    return Player(
        faction=rest.pop("faction", ""),
        hand=[*hand.split(), "skyscraper"],
        sites=built(sites),
        leaders=built(leaders),
        goods={good: goods.split().count(good) for good in goods.split()},
        **rest,
    )


def table(*players, options=None, discard="", first=0):
    """The Action phase of round 1. Seat 0 is New York and seat 1 the Mutants, unless named."""
    players = [*players, player()] if len(players) == 1 else list(players)
    match = Match.start(GAME.key, len(players), options, seed=b"staged")
    state = match.position.state
    free = (name for name in FACTIONS if all(p.faction != name for p in players))
    state.deck += [*state.display, *(card for p in state.players for card in p.hand)]
    state.players, state.discard, state.display = players, discard.split(), []
    for each in players:
        each.faction = each.faction or next(free)
        built = [site.card for site in (*each.sites, *each.leaders)]
        for card in (*each.hand, *each.spoils, *each.agreements, *built):
            if card in state.deck:
                state.deck.remove(card)
    state.deck = [card for card in state.deck if card not in state.discard]
    state.phase, state.first = "action", first
    match.position.steps[:] = [Count(), NextGo(first), Go(first)]
    return match


def act(match, *moves, seat=0):
    """One seat plays these moves as if the others did nothing between them. Returns its state."""
    for move in moves:
        if seat not in match.waiting():
            assert skip_to(match.position, seat)
        match.play(seat, move)
    return match.position.state.players[seat]


def refused(match, move, reason, seat=0):
    with pytest.raises(IllegalMove, match=reason):
        act(match, move, seat=seat)


def produce(match, spoils="cash"):
    """Run a Production phase. Returns seat 0's state."""
    at = match.position
    order = at.seats_after(at.state.first - 1)
    # A step that awaits nobody, so that setting an order runs what lies under it.
    at.steps[:] = [Count(), NextGo(order[-1]), *map(Produce, reversed(order)), Store(1)]
    match.set_order(0, "spoils", spoils)
    return at.state.players[0]


def end_round(match):
    while not match.outcome() and match.position.state.phase == "action":
        match.play(match.waiting()[0], "pass")
    return match.position.state.players[0]


def end_lookout(match):
    while match.position.state.phase == "lookout":
        seat = match.waiting()[0]
        match.play(seat, match.moves(seat)[0])


def held(holder):
    """A player's or a card's goods, as a word for each piece in alphabetical order."""
    return " ".join(pieces(holder.goods))


def starting(match, start, seat=0):
    return [move for move in match.moves(seat) if move.startswith(start)]
