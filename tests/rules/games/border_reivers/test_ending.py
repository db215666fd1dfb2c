"""Winning, being beaten, and conceding."""

import pytest

from rules.game import ASK
from rules.games.border_reivers.state import TOWER
from tests.playing import said
from tests.rules.games.border_reivers.staging import (
    BLUE,
    GREEN,
    ORANGE,
    armies,
    gold,
    hand,
    moves,
    play,
    settlement,
    state,
    table,
)


def test_forty_gold_wins_only_at_the_start_of_a_turn():
    match = play(table("c2 city 1", "c10 city 1", gold=[37], hands=["spies"]), "end")
    assert not match.outcome()
    outcome = play(match, "end").outcome()
    assert (outcome.winners, outcome.ending, outcome.scores) == ((BLUE,), "gold", (40, 3))
    assert outcome.lines[0] == "⟦0⟧: 40 gold, 1 city, 0 towns and 1 army. Held Spies."


def test_thirty_nine_is_not_enough_and_gold_has_no_ceiling():
    match = play(table("c2 city 1", "c10 city 1", gold=[36]), "end", "end")
    assert not match.outcome()
    assert play(match, "roll", "end", "roll", "end").outcome().scores == (42, 6)


def test_a_burning_can_snatch_the_win_away():
    match = table("c3 1", "c10 city, c4 town", gold=[0, 41])
    assert not play(match, "move c3 c4 1", "end", "burn").outcome()


def test_the_last_clan_with_an_army_or_city_has_conquered():
    match = table("c3 1", "c4 1, c10 town", gold=[0, 30])
    outcome = play(match, "move c3 c4 1", "end", "fight c4 out", dice=[6, 4]).outcome()
    assert (outcome.winners, outcome.ending) == ((BLUE,), "conquest")


def test_a_beaten_clan_is_looted_first_and_then_leaves_with_its_towns_and_cards():
    match = table("c3 1", "c4 city, d9 town", "a4 city 1", gold=[0, 9], hands=["", "ambush"])
    play(match, "move c3 c4 1", "end", "fight c4 out", "burn", dice=[6, 4])
    assert (gold(match)[BLUE], settlement(match, "d9"), hand(match, ORANGE)) == (6, None, [])
    assert (match.position.out, match.waiting()) == ([ORANGE], (GREEN,))


def test_a_cards_army_does_not_keep_a_clan_in_the_game_even_in_its_own_turn():
    match = table("c3 1", "c4 1", "a4 city 1", hands=["insurrection"], muster=True)
    play(match, "play insurrection a4", "move c3 c4 1", "end", "fight c4 out", dice=[1, 4])
    assert (match.position.out, match.waiting()) == ([BLUE], (ORANGE,))
    assert armies(match, "a4") == {GREEN: 1}


def test_rebels_disperse_when_their_victim_is_beaten_elsewhere():
    match = table("c3 1", "c4 1, d9 town", "a4 city 1", hands=["insurrection"], muster=True)
    play(match, "play insurrection d9", "move c3 c4 1", "end", "fight c4 out", dice=[6, 4])
    assert (armies(match, "d9"), match.waiting()) == ({}, (GREEN,))


def test_the_last_two_falling_together_draw():
    match = play(table("c3 1", "c4 1"), "move c3 c4 1", "end", "fight c4 out", dice=[1, 1])
    assert (match.outcome().winners, match.outcome().ending) == ((BLUE, ORANGE), "mutual ruin")


def test_the_last_player_not_to_concede_wins():
    match = table("c2 city 1", "d9 city 1", "a4 city 1")
    match.resign(BLUE)
    assert (match.waiting(), settlement(match, "c2"), armies(match, "c2")) == ((ORANGE,), None, {})
    match.resign(GREEN)
    assert match.outcome().winners == (ORANGE,)


def test_a_raider_goes_home_when_its_victim_concedes():
    match = table("c2 city 1", "d9 city 1", "a4 city 1", hands=["reiving-party"])
    play(match, "play reiving-party a4").resign(GREEN)
    assert (armies(match, "a4"), hand(match, BLUE)) == ({}, ["reiving-party"])


def test_an_ambush_goes_home_when_its_victim_concedes():
    match = table("c2 city 1", "c4 1", "a4 city 1", hands=["ambush"], muster=True)
    play(match, "play ambush c4").resign(ORANGE)
    assert (armies(match, "c4"), hand(match, BLUE)) == ({}, ["ambush"])


@pytest.mark.parametrize(("leaver", "next_up"), [(BLUE, ORANGE), (ORANGE, GREEN), (GREEN, BLUE)])
def test_a_battle_stops_only_if_one_of_its_sides_concedes(leaver, next_up):
    match = table("c3 2", "c4 town 1", "a4 city 1", hands=["", "militia"])
    play(match, "move c3 c4 2", "end", "fight c4 once", dice=[4, 4]).resign(leaver)
    assert match.waiting() == (next_up,)
    assert bool(state(match).battle) == (leaver == GREEN)
    assert hand(match, ORANGE) == ["militia"] * (leaver == BLUE)


def test_militia_still_take_their_loss_when_a_bystander_concedes():
    match = table("c2 city, c3 1", "c4 town 1", "a4 city 1", hands=["", "militia"])
    match.set_order(ORANGE, "losses", ASK)
    play(match, "move c3 c4 1", "end", "fight c4 out", dice=[1, 1]).resign(GREEN)
    assert moves(match) == ["lose militia", "lose army"]


def test_a_siege_ends_when_the_defender_concedes():
    hands, forts = ["siege-engines", "ambush"], {"c4": TOWER}
    match = table("c3 1", "c4 1", "a4 city 1", hands=hands, forts=forts, ask=True)
    play(match, "move c3 c4 1", "end", "play siege-engines c4").resign(ORANGE)
    assert (match.waiting(), state(match).battle) == ((GREEN,), None)


def test_a_spy_keeps_the_card_when_the_target_concedes():
    match = table(
        "c2 city 1", "d9 city", "a4 city", gold=[1], hands=["spies", "ambush"], muster=True
    )
    play(match, "play spies orange").resign(ORANGE)
    assert (hand(match, BLUE), moves(match)[-1]) == (["spies"], "roll")


def test_a_bystander_who_concedes_stops_neither_a_spy_nor_an_ambush():
    hands = ["spies ambush", "militia"]
    match = table("c2 city 1", "c4 1", "a4 city 1", hands=hands, muster=True)
    play(match, "play ambush c4", "play spies orange").resign(GREEN)
    assert (moves(match), armies(match, "c4")) == (["keep", "discard"], {BLUE: 1, ORANGE: 1})


def test_a_clan_beaten_in_its_own_turn_is_not_taxed():
    match = table("c3 1", "c4 1", "a4 city 1")
    assert "collects" not in said(play(match, "move c3 c4 1", "end", "fight c4 out", dice=[1, 4]))


def test_a_beaten_clan_is_out_although_its_conqueror_concedes_over_the_spoils():
    match = table("c3 1", "c4 city", "a4 city 1")
    play(match, "move c3 c4 1", "end", "fight c4 out", dice=[6, 4]).resign(BLUE)
    assert match.outcome().winners == (GREEN,)
