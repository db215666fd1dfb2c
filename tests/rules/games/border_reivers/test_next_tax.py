"""The "+N a turn" that the board shows."""

import re

from renderers import describe
from rules.games.border_reivers.state import Army
from tests.rules.games.border_reivers.staging import BLUE, ORANGE, gold, play, state, table


def shown(match, seat):
    return int(re.findall(r"gold \(\+(\d+)\)", describe(match.view(None)))[seat])


def test_a_mine_counts_from_the_turn_after_it_is_entered():
    match = play(table("c2 city, b5 1", "c10 city 1", hands=["spies"]), "move b5 b6 1")
    assert shown(match, BLUE) == 3
    play(match, "end")
    assert (gold(match)[BLUE], shown(match, BLUE)) == (3, 6)


def test_a_mine_under_attack_counts_for_its_holder_alone():
    match = play(table("c2 city, b5 1", "c10 city, b6 1"), "move b5 b6 1")
    assert (shown(match, BLUE), shown(match, ORANGE)) == (3, 6)


def test_a_mine_just_won_counts_once_this_turns_tax_is_in():
    match = table("c2 city, b5 2", "c10 city, b6 1", hands=["spies"])
    play(match, "move b5 b6 2", "end", "fight b6 out", dice=[6, 4])
    assert (match.waiting(), gold(match)[BLUE], shown(match, BLUE)) == ((BLUE,), 3, 6)


def test_a_settlement_that_holds_a_raider_counts_for_nothing():
    match = table("c2 city market, c4 town, c3 1", "c10 city 1")
    state(match).armies.append(Army(ORANGE, "c2", "reiving-party"))
    assert shown(match, BLUE) == 1
    assert gold(play(match, "end"))[BLUE] == 1
