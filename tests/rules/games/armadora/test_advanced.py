"""Factions, powers and reinforcements."""

import pytest

from tests.playing import play_all, said
from tests.rules.games.armadora.staging import (
    A1_TO_B2,
    A1_TO_D2,
    WHOLE_POOL,
    crowd,
    passed_out,
    places,
    refused,
    table,
)

FULL_CORNER = {"walls": A1_TO_B2, "armies": ["a1=1 a2=1", "b1=3"]}


def camp(match, seat):
    return match.view(None).board.camps[seat]


def seen(match, seat, square):
    return match.view(seat).board.warriors[square].value


@pytest.mark.parametrize(
    ("faction", "tokens"), [("orc", 1), ("goblin", 1), ("elf", 2), ("mage", 2)]
)
def test_a_faction_brings_its_power_tokens_face_up(faction, tokens):
    match = play_all(table(rules="advanced"), f"faction {faction}")
    assert (camp(match, 0).powers, camp(match, 0).reinforcement) == (tokens, True)
    assert match.waiting() == (0,)
    assert "already" in refused(match, "faction orc")


def test_each_picks_on_their_own_first_turn_and_no_two_alike():
    match = play_all(table(rules="advanced"), "faction elf", "warrior 1 a1")
    assert places(match, "faction") == {"orc", "goblin", "mage"}
    assert "taken" in refused(match, "faction elf")


def test_just_playing_takes_the_first_free_faction():
    match = play_all(table(rules="advanced"), "faction orc", "warrior 1 a1", "warrior 1 a2")
    assert (camp(match, 1).faction, camp(match, 1).powers) == ("goblin", 1)


def test_the_last_of_four_is_given_the_faction_that_is_left():
    match = play_all(table(4, rules="advanced"), "warrior 1 a1", "warrior 1 a2", "warrior 1 a3")
    assert camp(match, 3).faction == "mage"


def test_the_basic_game_has_no_powers_or_reinforcements():
    assert {move.split()[0] for move in table(**FULL_CORNER).moves(0)} == {
        *("warrior", "palisade", "pass")
    }


def test_a_faction_has_only_its_own_power():
    match = table(factions="orc elf", armies=["a1=1", "a2=1"])
    for move in ("extra warrior 1 c4", "arrow a2", "look a2"):
        assert "The Orc's power is" in refused(match, move)


def test_a_power_comes_before_the_action():
    match = play_all(table(factions="orc elf"), "palisade a1-a2")
    assert not places(match, "extra")


def test_only_one_power_a_turn_and_an_action_must_follow():
    match = play_all(table(factions="mage orc", armies=["", "a1=1 a2=1"]), "look a1")
    assert "only one power a turn" in refused(match, "look a2")
    assert "not a pass" in refused(match, "pass")
    assert play_all(match, "warrior 1 c4").waiting() == (1,)


def test_a_power_is_not_offered_when_no_action_could_follow():
    match = table(factions="orc mage", walls=WHOLE_POOL)
    match.position.state.camps[1].reserve.clear()
    play_all(match, "warrior 1 a1")
    assert (camp(match, 1).passed, camp(match, 1).powers) == (True, 2)


def test_the_turn_ends_if_the_power_used_up_the_last_action():
    match = table(factions="goblin orc", walls=WHOLE_POOL)
    match.position.state.camps[0].reserve[:] = [5]
    assert play_all(match, "extra warrior 5 a1").waiting() == (1,)
    assert not camp(match, 0).passed


def test_the_orc_builds_three_palisades_in_one_turn_once():
    match = table(factions="orc elf")
    play_all(match, "extra palisade a1-a2", "palisade c4-d4", "palisade g4-h4", "pass")
    assert len(match.view(None).board.palisades) == 3
    assert "no power token left" in refused(match, "extra palisade b1-b2")


def test_the_orcs_palisade_obeys_the_least_size_and_the_pool():
    assert "least is 4" in refused(table(factions="orc", walls="a1-b1"), "extra palisade a1-a2")
    assert "All 35" in refused(table(factions="orc", walls=WHOLE_POOL), "extra palisade d1-e1")


def test_the_goblins_extra_warrior_is_face_up_and_from_the_reserve():
    match = play_all(table(factions="goblin orc"), "extra warrior 5 a1")
    assert "no warrior of strength 5" in refused(match, "warrior 5 a2")
    play_all(match, "warrior 4 a2")
    assert (seen(match, 1, "a1"), seen(match, None, "a1"), seen(match, 1, "a2")) == (5, 5, 0)
    assert camp(match, 0).powers == 0


def test_the_goblin_needs_a_free_square():
    match = table(factions="goblin orc", armies=["", "a1=1"])
    assert "is a mine" in refused(match, "extra warrior 1 d1")
    assert "already stands" in refused(match, "extra warrior 1 a1")


def test_the_mage_alone_learns_a_value_and_keeps_it():
    match = play_all(table(4, factions="mage orc elf goblin", armies=["", "a1=4"]), "look a1")
    assert "it is a 4" in said(match, 0)
    assert said(match, 2).endswith("warrior on a1.")
    play_all(match, "warrior 1 c4", "pass", "pass", "pass")
    assert [seen(match, seat, "a1") for seat in (0, 2, 3, None)] == [4, 0, 0, 0]
    assert match.view(None).board.warriors["a1"].seen_by == [0]
    assert "already know" in refused(match, "look a1")


def test_the_mage_cannot_waste_a_look_on_a_warrior_that_lies_face_up():
    match = play_all(table(factions="goblin mage"), "extra warrior 5 a1", "warrior 1 a2")
    assert places(match, "look") == {"a2"}


def test_a_look_cannot_be_taken_back():
    assert not play_all(table(factions="mage orc", armies=["", "a1=4"]), "look a1").can_undo(0)


def test_the_mage_looks_twice_in_a_game():
    match = table(factions="mage orc", armies=["", "a1=1 a2=1 a3=1"])
    play_all(match, "look a1", "warrior 1 c1", "pass", "look a2", "warrior 1 c2")
    assert "no power token left" in refused(match, "look a3")


@pytest.mark.parametrize(("faction", "verb"), [("mage", "look"), ("elf", "arrow")])
def test_powers_are_aimed_at_opponents_never_a_partner(faction, verb):
    armies = ["a1=1", "a2=1", "a3=1", "h5=1"]
    assert places(table(4, factions=faction, armies=armies), verb) == {"a2", "h5"}
    alone = table(4, factions=faction, armies=armies, teams="off")
    assert places(alone, verb) == {"a2", "a3", "h5"}


def test_an_arrow_takes_one_from_a_warrior_at_scoring():
    match = table(factions="elf orc", armies=["a1=2", "h5=3"])
    play_all(match, "arrow h5", "palisade c4-d4", "done")
    assert seen(match, 0, "h5") == 0
    assert passed_out(match).scores == (20, 20)


def test_the_elf_shoots_only_in_a_territory_where_it_has_a_warrior():
    match = table(factions="elf orc", walls=A1_TO_B2, armies=["a1=1", "a2=1 h5=1"])
    assert places(match, "arrow") == {"a2"}


def test_the_elf_needs_its_own_warrior_even_on_an_undivided_board():
    match = table(4, factions="elf", armies=["", "a2=1", "a3=1"])
    assert "warrior of your own" in refused(match, "arrow a2")


def test_no_arrow_flies_in_a_full_territory():
    assert "full territory" in refused(table(factions="elf orc", **FULL_CORNER), "arrow b1")


def test_the_same_warrior_can_be_shot_twice_on_different_turns():
    match = table(factions="elf orc", armies=["a1=2", "h5=3"])
    play_all(match, "arrow h5", "palisade c4-d4", "done", "pass")
    play_all(match, "arrow h5", "palisade c3-d3", "done")
    assert "no power token left" in refused(match, "arrow h5")
    assert passed_out(match).scores == (40, 0)


def test_a_value_stops_at_nought():
    match = table(factions="elf orc", armies=["a1=2", "h5=1 h4=2"])
    play_all(match, "arrow h5", "palisade c4-d4", "done", "pass")
    play_all(match, "arrow h5", "palisade c3-d3", "done")
    assert passed_out(match).scores == (20, 20)


def test_a_total_of_nought_wins_nothing():
    match = table(factions="elf orc", walls="b1-c1 b2-c2 a2-a3", armies=["h5=1", "a1=1"])
    play_all(match, "arrow a1", "palisade b2-b3", "done")
    assert passed_out(match).scores == (36, 0)


def test_a_reinforcement_is_the_turns_action_adds_one_and_wins_the_tie():
    match = play_all(table(factions="orc elf", **FULL_CORNER), "reinforce a1")
    assert match.waiting() == (1,)
    assert passed_out(match).scores == (4, 0)


def test_a_reinforcement_wins_no_tie_that_its_owner_is_not_in():
    match = table(3, factions="orc elf mage", walls=A1_TO_B2, armies=["a1=1", "a2=3", "b1=3"])
    assert passed_out(play_all(match, "reinforce a1")).scores == (0, 2, 2)


def test_a_reinforcement_wins_the_tie_for_the_team():
    match = table(4, factions="orc", walls=A1_TO_B2, armies=["a1=1", "a2=3", "b1=1"])
    assert passed_out(play_all(match, "reinforce a1")).scores == (4, 0, 4, 0)


def test_a_reinforcement_needs_a_full_territory():
    match = table(factions="orc elf", walls=A1_TO_B2, armies=["a1=1", "b1=3"])
    assert "full territory" in refused(match, "reinforce a1")


def test_a_reinforcement_goes_on_ones_own_warrior_not_a_partners():
    match = table(4, factions="orc", walls=A1_TO_B2, armies=["a1=1", "a2=1", "b1=1"])
    assert places(match, "reinforce") == {"a1"}
    assert "reinforce" in match.view(0).prompt


def test_one_reinforcement_a_territory():
    match = play_all(table(factions="orc elf", **FULL_CORNER), "reinforce a1")
    assert "already has a reinforcement" in refused(match, "reinforce b1")


def test_one_reinforcement_a_player():
    match = play_all(crowd(table(factions="orc elf", walls=A1_TO_B2)), "reinforce a1", "pass")
    assert not places(match, "reinforce")


def test_a_reinforcement_may_follow_a_power():
    match = table(factions="goblin elf", walls=A1_TO_B2, armies=["a1=1", "b1=3"])
    assert passed_out(play_all(match, "extra warrior 1 a2", "reinforce a2")).scores == (4, 0)


@pytest.mark.parametrize(("arrows", "gold"), [(1, 4), (2, 0)])
def test_arrows_and_a_reinforcement_are_added_up_before_stopping_at_zero(arrows, gold):
    match = table(factions="orc elf", walls=A1_TO_B2, armies=["a1=1 a2=1", "b1=2"])
    match.position.state.warriors["a1"].arrows = arrows
    assert passed_out(play_all(match, "reinforce a1")).scores == (gold, 4 - gold)


def test_a_full_territory_may_be_split_and_the_reinforcement_stays_with_its_warrior():
    armies = ["a1=1 a2=1 c1=1 c2=1", "b1=3 d2=2"]
    match = table(factions="orc elf", walls=A1_TO_D2, armies=armies)
    play_all(match, "reinforce a1", "palisade b1-c1", "palisade b2-c2", "pass")
    assert places(match, "reinforce") == {"d2"}
    # On the left, 3 to 3 and the reinforcement takes 4. On the right, 2 to 2 divides 3.
    assert passed_out(match).scores == (4 + 1, 1)
