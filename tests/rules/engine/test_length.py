"""What each game says of its length, against self-play."""

from statistics import mean

import pytest

from rules import GAMES, length
from rules.computer.selfplay import Series, play_game


def modes():
    """Each game at its smallest and largest, and with each option that changes its length."""
    for key, game in GAMES.items():
        usual = game.lobby_options({})
        counts = [count for count in game.player_counts if length.turns(game, count, usual)]
        if counts:
            changed = [usual | {k: v} for k, each in game.options.items() for v in each.choices]
            tried = [(counts[0], usual), (counts[-1], usual), *((counts[0], o) for o in changed)]
            distinct = {length.turns(game, *mode): mode for mode in reversed(tried)}
            for turns, mode in distinct.items():
                if turns:
                    yield pytest.param(game, *mode, id=f"{key}-{mode[0]}-{turns}")


@pytest.mark.parametrize(("game", "players", "options"), list(modes()))
def test_a_stated_length_is_within_a_half_of_self_plays(game, players, options, long_run):
    if players > min(game.player_counts) and not long_run:
        pytest.skip("Large tables are played with --long.")
    series, played = Series(game.key, players, game.full_options(players, options)), []
    while sum(played) < (400 if long_run else 60):
        played.append(play_game(series, len(played) + 1).hand_overs)
    assert 2 / 3 < length.turns(game, players, options) / mean(played) < 3 / 2, played


@pytest.mark.parametrize(
    "key", ["armadora", "battlelore", "border-reivers", "51st-state", "north-river"]
)
def test_a_refereed_game_states_its_length(key):
    assert length.turns(GAMES[key], 2, {})


def test_only_a_long_game_has_a_short_form():
    river = GAMES["north-river"]
    assert length.short_form(river, 2, {})[1:] == ("tiles", "24")
    assert length.short_form(river, 2, {"tiles": "24"}) is None
    assert length.short_form(GAMES["battlelore"], 2, {"scenario": "campaign"}) is None
    assert length.short_form(GAMES["freeform"], 2, {}) is None
