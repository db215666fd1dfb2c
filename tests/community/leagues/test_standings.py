"""Points, tie-breaks and their pictures."""

from fractions import Fraction
from io import BytesIO

import pytest
from PIL import Image

from bot.community.leagues.pairing import Plan
from bot.community.leagues.season import Season
from bot.community.leagues.standings import standings
from bot.messages.card import MOST_CHARACTERS, Card
from bot.messages.league import cards
from bot.messages.league.standings import add_standings
from bot.store.community.leagues import League, Member
from tests.community.leagues.seasons import played, season


def order(kind, size, *pairings):
    return [row.player for row in standings(kind, size, pairings)]


def points(kind, size, *pairings):
    return {row.player: row.points for row in standings(kind, size, pairings)}


def test_a_win_is_one_point_and_a_draw_a_half():
    games = played(1, [0, 1]), played(1, [2, 3], 0, 0)
    assert points("swiss", 4, *games) == {0: 1, 1: 0, 2: 0.5, 3: 0.5}


def test_a_larger_table_gives_even_steps_and_partners_win_together():
    third = Fraction(1, 3)
    assert points("swiss", 4, played(1, range(4))) == {0: 1, 1: 2 * third, 2: third, 3: 0}
    teams = played(1, range(4), 0, 1, 0, 1, teams=[[0, 2], [1, 3]])
    assert points("swiss", 4, teams) == {0: 1, 1: 0, 2: 1, 3: 0}


def test_a_bye_scores_in_a_swiss_alone_and_two_forfeits_are_no_draw():
    games = played(1, [0]), played(1, [1, 2], forfeits=[1, 2])
    assert points("swiss", 3, *games) == {0: 1, 1: 0, 2: 0}
    assert points("round-robin", 3, *games) == {0: 0, 1: 0, 2: 0}


def test_a_round_robin_breaks_a_tie_by_the_game_between_those_tied():
    wins = [1, 0], [0, 2], [0, 3], [1, 2], [3, 1], [2, 3]
    assert order("round-robin", 4, *(played(1, each) for each in wins)) == [1, 0, 2, 3]
    wins = [0, 1], [2, 0], [0, 3], [1, 2], [1, 3], [3, 2]
    assert order("round-robin", 4, *(played(1, each) for each in wins)) == [0, 1, 3, 2]


def test_a_swiss_breaks_a_tie_by_opponents_then_those_beaten_then_seed():
    wins = [0, 4], [1, 2], [2, 3]
    assert order("swiss", 5, *(played(1, each) for each in wins)) == [1, 2, 0, 3, 4]


def running(kind, size, table_size=2, rounds=2, name="{:*<32}".format):
    *_, (_, pairings, _) = season(Plan(kind, size, table_size), rounds=rounds + 1)
    league = League(
        guild_id=1,
        channel_id=1,
        parent_id=1,
        name="Winter Cup",
        game="armadora",
        format=kind,
        table_size=table_size,
        pace="1 day",
        opened_at=0,
        status="running",
        size=size,
        round=pairings[-1].round,
    )
    members = [Member(league_id=0, user_id=n, name=name(n), player=n) for n in range(size)]
    return Season(league, None, members, pairings)


@pytest.mark.parametrize(
    ("kind", "size", "table_size"),
    [
        *(("swiss", size, 2) for size in (4, 16, 17, 64)),
        *(("knock-out", size, 2) for size in (3, 16, 17, 64)),
        *(("knock-out", size, table_size) for size, table_size in ((19, 3), (64, 4), (23, 4))),
    ],
)
async def test_a_picture_is_no_taller_than_wide(kind, size, table_size):
    card = Card()
    await add_standings(card, running(kind, size, table_size), picture=True, page=1)
    (file,) = card.files()
    width, height = Image.open(BytesIO(file.fp.read())).size
    assert width == 1280 >= height


@pytest.mark.parametrize("kind", ["swiss", "knock-out"])
async def test_the_text_of_64_long_names_fits_a_message(kind):
    full = running(kind, 64)
    text = (await cards.standings_card(full, 0, {}, picture=False)).all_text
    games = cards.games_card(full, 1, dict.fromkeys(range(32), 10**18)).all_text
    assert all(f" {n}*" in text for n in range(64))
    assert len(text) <= MOST_CHARACTERS
    assert len(games) <= MOST_CHARACTERS
