"""Who meets whom, and in which seats."""

import subprocess
import sys
from collections import Counter
from dataclasses import replace
from itertools import combinations

import pytest

from bot.community.leagues import bracket
from bot.community.leagues.grouping import table_sizes
from bot.community.leagues.pairing import Plan, best_seed, next_round
from tests.community.leagues.seasons import all_tables, played, season


def meetings(tables):
    return Counter(pair for table in tables for pair in combinations(sorted(table), 2))


def byes(tables):
    return Counter(table[0] for table in tables if len(table) == 1)


def worst_seat_imbalance(tables):
    """How far anyone's count of first seats is from their fair share."""
    excess = Counter()
    for table in (each for each in tables if each[1:]):
        for seat, player in enumerate(table):
            excess[player] += (seat == 0) - 1 / len(table)
    return round(max(map(abs, excess.values())), 6)


def can_avoid_repeats(players, met, rested):
    """By trying everything. None stands for the bye."""
    if not players:
        return True
    first, *rest = players
    return any(
        (first not in rested if other is None else not met[first, other])
        and can_avoid_repeats([each for each in rest if each != other], met, rested)
        for other in rest
    )


@pytest.mark.parametrize("size", [*range(2, 18), 33, 64])
def test_in_a_round_robin_all_meet_once_and_seats_are_balanced(size):
    tables = all_tables(Plan("round-robin", size))
    assert meetings(tables) == Counter(combinations(range(size), 2))
    assert byes(tables) == Counter(range(size) if size % 2 else ())
    assert worst_seat_imbalance(tables) <= 0.5


@pytest.mark.parametrize(
    ("size", "table_size"), [(3, 3), (4, 3), (7, 3), (10, 4), (13, 5), (22, 4)]
)
def test_at_larger_tables_a_round_robin_goes_on_until_all_have_met(size, table_size):
    plan = Plan("round-robin", size, table_size)
    rounds = [tables for tables, _, _ in season(plan)]
    tables = [table for each in rounds for table in each]
    assert set(meetings(tables)) == set(combinations(range(size), 2))
    assert len(rounds) <= 2 * plan.rounds + 1
    assert not byes(tables)
    assert worst_seat_imbalance(tables) <= 1.5


@pytest.mark.parametrize(("size", "table_size"), [(9, 3), (16, 4)])
def test_where_all_can_meet_just_once_they_do(size, table_size):
    plan = Plan("round-robin", size, table_size)
    assert set(meetings(all_tables(replace(plan, seed=best_seed(plan)))).values()) == {1}


@pytest.mark.parametrize("seed", range(40))
def test_a_swiss_repeats_no_pairing_while_it_can_avoid_that(seed):
    size = 4 + seed % 7
    plan = Plan("swiss", size, swiss_rounds=size - 1)
    for tables, before, out in season(plan, seed, leaving=0.2):
        earlier = [pairing.players for pairing in before]
        present = sorted(set(range(size)) - out)
        assert sorted(player for table in tables for player in table) == present
        if can_avoid_repeats(
            present + [None] * (len(present) % 2), meetings(earlier), byes(earlier)
        ):
            assert not meetings(tables) & meetings(earlier)
            assert not byes(tables) & byes(earlier)


@pytest.mark.parametrize("size", [*range(5, 25), 37, 64])
def test_a_swiss_of_the_usual_length_has_no_repeat_one_bye_each_and_balanced_seats(size):
    tables = all_tables(Plan("swiss", size), size)
    assert set(meetings(tables).values()) == {1}
    assert set(byes(tables).values()) == ({1} if size % 2 else set())
    assert worst_seat_imbalance(tables) <= 1


def test_a_swiss_starts_with_the_top_half_against_the_bottom_and_then_pairs_equals():
    first, second, *_ = (each for each, _, _ in season(Plan("swiss", 9), favourites_win=True))
    assert first == [[0, 4], [5, 1], [2, 6], [7, 3], [8]]
    assert sum(set(table) <= {0, 1, 2, 3, 8} for table in second) == 2


@pytest.mark.parametrize(("size", "table_size"), [(16, 4), (18, 3), (29, 4), (64, 4), (64, 3)])
def test_a_swiss_at_larger_tables_seats_everyone_without_repeats(size, table_size):
    tables = all_tables(Plan("swiss", size, table_size, swiss_rounds=3), size)
    assert Counter(p for table in tables for p in table) == dict.fromkeys(range(size), 3)
    assert set(meetings(tables).values()) == {1}
    assert worst_seat_imbalance(tables) <= 1.25


def test_tables_are_as_even_as_the_game_allows():
    assert table_sizes(10, 2, 4) == [4, 3, 3]
    assert table_sizes(5, 3, 4) == [4]
    assert table_sizes(7, 2, 2) == [2, 2, 2]


@pytest.mark.parametrize("kind", ["swiss", "round-robin"])
def test_byes_go_round_where_a_game_allows_no_smaller_table(kind):
    rested = byes(all_tables(Plan(kind, 7, 3, least=3), rounds=3))
    assert list(rested.values()) == [1, 1, 1]


def test_a_bracket_keeps_the_top_seeds_apart_and_gives_them_the_byes():
    assert bracket.first_round(8, 2) == [[0, 7], [3, 4], [1, 6], [2, 5]]
    assert bracket.first_round(6, 2) == [[0], [3, 4], [1], [2, 5]]


@pytest.mark.parametrize("table_size", [2, 3, 4, 6])
def test_a_knock_out_of_any_size_narrows_to_a_final_of_the_top_seeds(table_size):
    for size in range(table_size, 65, 1 if table_size < 6 else 29):
        plan = Plan("knock-out", size, table_size)
        rounds = [tables for tables, _, _ in season(plan, favourites_win=True)]
        assert sorted(player for table in rounds[0] for player in table) == list(range(size))
        assert all(0 < len(table) <= table_size for each in rounds for table in each)
        assert not byes(table for each in rounds[1:] for table in each)
        (final,) = rounds[-1]
        assert (len(rounds), sorted(final)) == (plan.rounds, list(range(len(final))))


def test_a_league_that_all_but_one_have_left_is_over():
    assert next_round(Plan("swiss", 4), [played(1, [0, 1]), played(1, [2, 3])], {0, 1, 2}) == []


def test_the_bot_starts_without_the_matching_library():
    program = "import sys, bot.app; sys.exit('networkx' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0
