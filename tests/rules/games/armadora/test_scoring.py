"""The end of the game: territories, ties and teams."""

from tests.rules.games.armadora.staging import (
    A1_TO_B2,
    A1_TO_D2,
    A4_TO_B5,
    G1_TO_H2,
    G4_TO_H5,
    passed_out,
    table,
)


def test_all_warriors_are_turned_up():
    match = table(armies=["a1=3", "a2=5"])
    passed_out(match)
    assert [warrior.value for warrior in match.view(None).board.warriors.values()] == [3, 5]


def test_the_highest_total_takes_all_the_gold_of_a_territory():
    outcome = passed_out(table(walls=A1_TO_D2, armies=["a1=1 a2=1 b1=1", "c1=2 c2=2"]))
    assert (outcome.scores, outcome.winners) == ((0, 3 + 4), (1,))


def test_a_board_without_palisades_is_one_territory():
    assert passed_out(table(armies=["a1=1"])).scores == (40, 0)


def test_a_gap_in_the_fence_joins_two_territories():
    walls = A1_TO_B2.removesuffix(" b2-b3")
    assert passed_out(table(walls=walls, armies=["a1=1", "h5=2"])).scores == (0, 40)


def test_squares_do_not_join_across_a_corner():
    # b2 touches c3 at a corner, between two palisades.
    assert passed_out(table(walls=A1_TO_B2, armies=["a1=1", "c3=5"])).scores == (4, 36)


def test_gold_with_no_warriors_goes_to_nobody():
    assert passed_out(table(walls=A1_TO_B2, armies=["a1=1"])).scores == (4, 0)


def test_those_level_on_top_divide_the_gold_and_the_remainder_is_lost():
    match = table(3, walls=G4_TO_H5, armies=["g4=2", "h4=1", "h5=2"])
    assert passed_out(match).scores == (3, 0, 3)


def test_a_tie_divides_the_territorys_total_not_each_mine():
    match = table(walls=A1_TO_D2, armies=["a1=1", "a2=1"], gold="3,5,4,4,5,6,6,7")
    assert passed_out(match).scores == (4, 4)


def test_level_on_gold_the_biggest_pile_wins_and_a_pile_is_a_territorys_take():
    # Two mines of 3 and 4 in one territory make a pile of 7, so 7+5 beats 6+6.
    walls = f"{A1_TO_D2} {G1_TO_H2} {A4_TO_B5} {G4_TO_H5}"
    match = table(walls=walls, armies=["a5=1 h5=1", "a1=1 h1=1"], gold="3,4,4,5,6,5,7,6")
    outcome = passed_out(match)
    assert (outcome.scores, outcome.winners) == ((12, 12), (1,))
    assert "biggest piles decide" in outcome.lines[-1]


def test_the_first_difference_between_the_piles_decides():
    # 6+5+2 beats 6+4+3. The 2 is half of a tie with the third player.
    rows = [f"{column}{row}-{column}{row + 1}" for column in "abcdefgh" for row in (1, 2, 4)]
    walls = " ".join([*rows, "d2-e2", "d3-e3", "d4-e4", "d5-e5"])
    armies = ["a1=1 a2=1 a3=1", "h3=1 a5=1 h5=1", "h4=1"]
    match = table(3, walls=walls, armies=armies, gold="6,4,5,7,3,4,6,5")
    outcome = passed_out(match)
    assert (outcome.scores, outcome.winners) == ((13, 13, 2), (1,))


def test_level_on_every_pile_the_win_is_shared():
    outcome = passed_out(table(walls=f"{G1_TO_H2} {A4_TO_B5}", armies=["h1=1", "a5=1"]))
    assert (outcome.scores, outcome.winners) == ((5, 5), (0, 1))
    assert "shared" in outcome.lines[-1]


def test_partners_sit_opposite_add_their_warriors_and_share_a_score():
    outcome = passed_out(table(4, armies=["a1=2", "a2=3", "a3=2"]))
    assert (outcome.scores, outcome.winners) == ((40, 0, 40, 0), (0, 2))


def test_a_tie_is_divided_between_teams_not_players():
    match = table(4, walls=G4_TO_H5, armies=["g4=1", "h4=2", "h5=1"])
    assert passed_out(match).scores == (3, 3, 3, 3)


def test_four_can_play_each_for_themselves():
    outcome = passed_out(table(4, armies=["a1=2", "a2=3", "a3=2"], teams="off"))
    assert (outcome.scores, outcome.winners) == ((0, 40, 0, 0), (1,))


def test_three_never_play_in_teams():
    assert passed_out(table(3, armies=["a1=2", "a2=3", "a3=2"], teams="on")).scores == (0, 40, 0)


def test_a_resigned_players_warriors_still_count_but_cannot_win():
    match = table(3, walls=A1_TO_B2, armies=["c3=4", "c4=1", "a1=1"])
    match.resign(0)
    outcome = passed_out(match)
    assert (outcome.scores, outcome.winners) == ((36, 0, 4), (2,))


def test_a_resigned_players_warriors_can_win_it_for_the_partner_alone():
    match = table(4, armies=["a1=4", "a2=1"])
    match.resign(0)
    outcome = passed_out(match)
    assert (outcome.scores, outcome.winners) == ((40, 0, 40, 0), (2,))


def test_a_resigned_player_is_no_part_of_a_tie_break():
    match = table(3, walls=f"{G1_TO_H2} {A4_TO_B5}", armies=["h1=1", "a5=1"])
    match.resign(0)
    outcome = passed_out(match)
    assert outcome.winners == (1,)
    assert not any("Level" in line for line in outcome.lines)
