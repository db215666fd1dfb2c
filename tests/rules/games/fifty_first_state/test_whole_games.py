"""Whole games: a recorded one, random ones that must lose no card, and the computer's."""

import random
from collections import Counter
from pathlib import Path

import pytest

from rules import Match
from rules.computer import choose
from rules.games.fifty_first_state.action_phase.followups import Spent
from tests.playing import random_move
from tests.rules.games.fifty_first_state.staging import (
    BOX,
    GAME,
    NEW_ERA,
    WINTER,
    player,
    site,
    table,
)


def test_a_recorded_game_for_three():
    match = Match.start(GAME.key, 3, seed=b"fixture")
    for line in (Path(__file__).parent / "game.txt").read_text().splitlines():
        match.play(int(line[0]), line[2:])
    outcome = match.outcome()
    assert (outcome.scores, outcome.winners) == ((32, 32, 28), (0,))
    assert (
        outcome.lines[0]
        == "⟦0⟧: 6 Locations + 16 VP on the Base + 5 on Locations + 5 on Leaders = 32"
    )


def cards_on_the_table(at):
    state = at.state
    cards = [*state.deck, *state.discard, *state.display, *state.frozen, *state.boxed]
    cards += [stack.top for stack in state.stacks if stack.top]
    cards += [step.card for step in at.steps if isinstance(step, Spent)]
    for each in state.players:
        cards += [*each.hand, *each.looking, *each.spoils, *each.agreements, *each.ruins]
        cards += [site.card for site in (*each.sites, *each.leaders)]
    return Counter(cards)


@pytest.mark.parametrize(("players", "options"), [(2, {}), (4, NEW_ERA), (6, NEW_ERA | WINTER)])
def test_random_play_loses_no_card_and_breaks_no_limit(players, options):
    match, rng = Match.start(GAME.key, players, options, seed=b"limits"), random.Random(players)
    while not match.outcome():
        (seat,) = match.waiting()
        match.play(seat, random_move(match, seat, rng))
        assert cards_on_the_table(match.position) == BOX.cards_in(match.options)
        for each in match.position.state.players:
            assert max(len(each.spoils) + len(each.agreements), len(each.deals)) <= 3
            assert all(len(site.tokens) <= 3 for site in each.sites)
            assert all(count > 0 for count in each.goods.values())
            assert Counter(each.shown) <= Counter(each.hand)


@pytest.mark.parametrize("options", [{}, NEW_ERA | WINTER])
def test_the_computer_beats_random_play(options):
    match, rng = Match.start(GAME.key, 2, options, seed=b"duel"), random.Random(1)
    while not match.outcome():
        (seat,) = match.waiting()
        match.play(seat, random_move(match, 1, rng) if seat else choose(match.view(0), 0))
    assert match.outcome().winners == (0,)


def test_the_computer_gathers_what_its_best_move_lacks():
    me = player(sites="gun-shop", goods="weapon worker worker worker")
    assert choose(table(me).view(0), 0) == "gather weapon"


def test_the_computer_passes_when_nothing_is_worth_doing():
    assert choose(table(player(goods="worker worker", agreements=["pub"])).view(0), 0) == "pass"


def test_the_evaluation_prefers_a_location_that_can_still_score():
    fresh = table(player(sites="market", vp=3)).position
    spent = table(player(sites=[site("market", [1, 1, 1])])).position
    assert GAME.evaluate(fresh, 0) > GAME.evaluate(spent, 0) > 0.5 > GAME.evaluate(spent, 1)
