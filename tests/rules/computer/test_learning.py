"""Fitting weights and tuning ratings, and the commands that do so."""

import json
import math
import random
from types import SimpleNamespace

import pytest
from typer.testing import CliRunner

from bot.cli import app
from rules import GAMES
from rules.computer import fitting, tuning
from rules.computer.fitting import Example
from rules.computer.selfplay import Series


@pytest.mark.parametrize("sides", [2, 3])
def test_a_fit_finds_the_weights_that_made_the_results(sides):
    rng, games = random.Random(sides), []
    for _ in range(1500):
        measures = [{"gold": rng.gauss(0, 10), "luck": rng.random()} for _ in range(sides)]
        odds = [math.exp(0.1 * each["gold"]) for each in measures]
        (winner,) = rng.choices(range(sides), odds)
        games.append([Example(measures, [side == winner for side in range(sides)])])
    fit = fitting.fit(games)
    assert fit.weights["gold"] == pytest.approx(0.1, abs=0.02)
    assert abs(fit.weights["luck"]) < 0.3
    assert fit.loss < 0.9 * fit.loss_of_guessing == pytest.approx(0.9 * math.log(sides), abs=0.001)


def test_tuning_raises_a_number_that_wins_and_leaves_the_games_own_as_it_was(monkeypatch):
    stones, numbers = GAMES["stones"], SimpleNamespace(values={"greed": 1.0})

    def rate_moves(at, seat, moves):
        wanted = at.state.stones % 4 if numbers.values["greed"] > 1 else 1
        return [move == f"take {wanted}" for move in moves]

    monkeypatch.setattr(stones, "rate_moves", rate_moves)
    monkeypatch.setattr(stones, "scores", lambda at: [s in last(at) for s in (0, 1)])

    def last(at):
        return at.outcome.winners if at.outcome else ()

    series = Series("stones", 2, stones.full_options(2, {}))
    assert tuning.tune(numbers, series, range(30))["greed"] > 1.1
    assert numbers.values == {"greed": 1.0}


@pytest.mark.parametrize(("command", "games"), [("fit", "5"), ("tune", "2")])
def test_the_commands_write_the_numbers_that_ship_and_how_they_were_made(command, games, tmp_path):
    path = tmp_path / "numbers.json"
    result = CliRunner().invoke(app, [command, "armadora", "--games", games, "--to", str(path)])
    assert result.exit_code == 0
    written, game = json.loads(path.read_text()), GAMES["armadora"]
    shipped = game.weights if command == "fit" else game.tuning
    assert written["weights"].keys() == shipped.values.keys()
    assert written["command"].startswith(f"turnkeeper {command} armadora --games {games}")


@pytest.mark.parametrize("command", ["fit", "tune"])
def test_a_game_without_such_numbers_is_refused(command):
    result = CliRunner().invoke(app, [command, "freeform"])
    assert result.exit_code == 2
    assert "armadora" in result.output
