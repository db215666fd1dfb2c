"""`check_contract` for each game, a test to each of its parts. `--long` samples far more."""

import pytest

from rules import GAMES
from tests.rules.engine.stated_secrets import stated_secrets
from turnkeeper.testing import contract
from turnkeeper.testing.secrecy import check_secrecy


def modes():
    for key in GAMES:
        for index, (players, options) in enumerate(contract.modes_to_check(key)):
            name = "-".join([key, str(players), *options.values()])
            yield pytest.param(key, players, options, index, id=name)


@pytest.mark.parametrize(("key", "players", "options", "index"), list(modes()))
def test_a_random_game_keeps_the_contract(key, players, options, index, long_run):
    contract.check_random_game(key, players, options, index, long=long_run)


@pytest.mark.parametrize("key", [key for key, game in GAMES.items() if game.refereed])
def test_a_random_game_ends(key):
    contract.check_that_it_ends(key)


@pytest.mark.parametrize("key", GAMES)
def test_the_rest_play_on_whenever_a_seat_resigns(key, long_run):
    contract.check_resigning(key, long=long_run)


@pytest.mark.parametrize("key", GAMES)
def test_a_changed_secret_shows_to_nobody_else(key, long_run):
    check_secrecy(key, stated_secrets(key), long=long_run)


@pytest.mark.parametrize("key", GAMES)
def test_help_fits_a_phone(key):
    contract.check_help(key)
