"""The board, the pieces and a turn."""

from collections import Counter

import pytest

from rules import GAMES, Match
from rules.picker import Pick, Picker
from tests.playing import play_all, said
from tests.rules.games.armadora.staging import A1_TO_B2, WHOLE_POOL, crowd, places, refused, table

MINES = ["d1", "b2", "f2", "h2", "a4", "e4", "c5", "g5"]


def test_it_is_for_two_to_four_and_basic_by_default():
    assert GAMES["armadora"].player_counts == (2, 3, 4)
    match = Match.start("armadora", 4, seed=b"defaults")
    assert match.options == {"rules": "basic", "teams": "on", "gold": "random"}


def test_eight_by_five_less_the_mines_leaves_32_squares_and_67_lines():
    match = table()
    assert places(match, "warrior") == {c + r for c in "abcdefgh" for r in "12345"} - set(MINES)
    assert len(places(match, "palisade")) == 67


def test_the_piles_are_dealt_at_random_one_to_a_mine():
    deals = [Match.start("armadora", 2, seed=b"%d" % n).view(None).board.gold for n in range(6)]
    for gold in deals:
        assert list(gold) == MINES
        assert sorted(gold.values()) == [3, 4, 4, 5, 5, 6, 6, 7]
    assert len({tuple(gold.values()) for gold in deals}) == 6


def test_the_piles_can_be_set_in_any_order_but_not_changed():
    gold = table(gold="7,6,6,5,5,4,3,4").view(None).board.gold
    assert gold == dict(zip(MINES, [7, 6, 6, 5, 5, 4, 3, 4], strict=True))
    with pytest.raises(ValueError, match="gold can be"):
        table(gold="7,7,6,5,5,4,3,3")


@pytest.mark.parametrize(
    ("players", "army"),
    [
        (2, {1: 11, 2: 2, 3: 1, 4: 1, 5: 1}),
        (3, {1: 7, 2: 2, 3: 1, 4: 1}),
        (4, {1: 5, 2: 1, 3: 1, 4: 1}),
    ],
)
def test_the_army_depends_on_the_number_of_players(players, army):
    match = table(players)
    for seat in range(players):
        assert Counter(match.view(seat).board.camps[seat].reserve) == army


def test_play_goes_clockwise():
    match = table(3)
    order = [play_all(match, f"warrior 1 a{row}").waiting() for row in (1, 2, 3)]
    assert order == [(1,), (2,), (0,)]


def test_only_its_owner_sees_a_warrior_placed_or_unplayed():
    match = play_all(table(4), "warrior 4 c4")
    assert match.view(0).board.warriors["c4"].value == 4
    assert "strength 4" in said(match, 0)
    for other in (1, 2, None):  # seat 2 is the partner
        board = match.view(other).board
        assert board.warriors["c4"].value == 0
        assert board.camps[0].reserve == [0] * 7
        assert "strength" not in said(match, other)


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("warrior 1 d1", "d1 is a mine"),
        ("warrior 1 a1", "already stands on a1"),
        ("warrior 5 a2", "no warrior of strength 5 left"),
        ("warrior 1 i1", "no square i1"),
        ("palisade c4-d4", "already a palisade"),
        ("palisade a1-b2", "share a side"),
        ("palisade a1-c1", "share a side"),
        ("palisade a5-a6", "no square a6"),
        ("reinforce a1", "no reinforcement"),
        ("extra palisade a1-a2", "advanced rules"),
        ("faction elf", "advanced rules"),
    ],
)
def test_a_refusal_names_the_rule(move, reason):
    match = play_all(table(), "warrior 5 a1", "palisade c4-d4", "done")
    assert reason in refused(match, move)


def test_a_turn_may_be_two_palisades_that_do_not_touch():
    match = play_all(table(), "palisade a1-a2")
    assert match.waiting() == (0,)
    assert play_all(match, "palisade g4-h4").waiting() == (1,)
    assert match.view(None).board.palisades == ["a1-a2", "g4-h4"]


def test_a_turn_may_be_one_palisade_but_not_a_palisade_and_a_warrior():
    match = play_all(table(), "palisade a1-a2")
    assert "build a second" in refused(match, "warrior 1 c4")
    assert "build a second" in refused(match, "pass")
    assert play_all(match, "done").waiting() == (1,)


def test_no_territory_may_be_under_four_squares():
    match = table(walls="a1-b1 a2-b2 a3-b3")
    assert "of 3 squares" in refused(match, "palisade a3-a4")
    assert "of 1 square;" in refused(match, "palisade a1-a2")


def test_the_second_palisade_obeys_the_least_size_too():
    assert "of 1 square" in refused(play_all(table(), "palisade a1-b1"), "palisade a1-a2")


@pytest.mark.parametrize(
    ("walls", "last"),
    [("b1-c1 b2-c2 a2-a3", "b2-b3"), ("a2-a3 b2-b3 c2-c3 d2-d3 a3-a4 b3-b4 c3-c4 d3-d4", "d3-e3")],
    ids=["a mine counts as a square", "a territory needs no mine"],
)
def test_four_squares_make_a_territory(walls, last):
    assert "splits a territory" in said(play_all(table(walls=walls), f"palisade {last}"))


def test_a_palisade_may_stand_inside_a_territory_that_it_does_not_split():
    match = play_all(table(walls=A1_TO_B2), "palisade a1-b1")
    assert "splits" not in said(match)
    assert "of 2 squares" in refused(match, "palisade a2-b2")


def test_all_players_share_35_palisades_and_the_last_one_ends_the_turn():
    *built, last = WHOLE_POOL.split()
    match = play_all(table(walls=" ".join(built)), f"palisade {last}")
    assert match.waiting() == (1,)
    assert "All 35 palisades" in refused(match, "palisade d1-e1")
    assert len(places(match, "warrior")) == 32


def test_a_player_with_no_warriors_can_still_build():
    match = table()
    match.position.state.camps[1].reserve.clear()
    assert play_all(match, "warrior 1 a1").waiting() == (1,)
    assert {move.split()[0] for move in match.moves(1)} == {"palisade", "pass"}
    assert match.view(1).prompt == "Build one or two palisades or pass."


def test_a_pass_is_for_good_and_the_panel_asks_first():
    match = table(3)
    assert "no more turns" in " ".join(Picker(match.view(0)).preview("pass").lines)
    play_all(match, "pass", "warrior 1 a1", "warrior 1 a2")
    assert match.waiting() == (1,)


def test_a_phone_shows_which_lines_each_closed_menu_holds():
    page = Picker(table().view(0)).page(Pick(("palisade",)))
    assert [section.menu[:7] for section in page.sections] == ["a1-a2 …", "c3-d3 …", "f1-g1 …"]


def test_the_game_goes_on_until_everyone_has_passed():
    match = play_all(table(), "pass", "warrior 1 a1", "warrior 1 a2")
    assert match.waiting() == (1,)
    assert play_all(match, "pass").outcome().ending == "all passed"


def test_a_player_with_no_legal_move_passes_automatically():
    match = table(walls=WHOLE_POOL)
    match.position.state.camps[1].reserve.clear()
    assert play_all(match, "warrior 1 a1").waiting() == (0,)
    assert "has no move left" in said(match)


def test_with_three_players_one_warrior_stays_unplayed():
    match = play_all(crowd(table(3, walls=WHOLE_POOL), but=["h5"]), "pass", "warrior 4 h5")
    assert match.outcome()
    assert sum(len(camp.reserve) for camp in match.view(None).board.camps) == 1


def marked(match):
    return [camp.marks for camp in match.view(None).board.camps]


def test_the_turns_since_a_players_own_are_marked():
    match = play_all(table(3), "warrior 1 a1", "palisade c4-d4", "palisade c4-c5", "warrior 1 a2")
    assert marked(match) == [[], ["c4-d4", "c4-c5"], ["a2"]]


def test_the_last_turn_is_marked_when_one_player_plays_on_alone():
    match = play_all(table(), "pass", "warrior 1 a1", "warrior 1 a2")
    assert marked(match) == [[], ["a2"]]
