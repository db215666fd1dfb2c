"""Training a network, and playing by one."""

from types import SimpleNamespace

import msgspec
import numpy as np
import pytest
from typer.testing import CliRunner

from bot.cli import app
from rules.computer.training import Episode, _forward, _Learner
from rules.network import Network
from rules.strategy import Fit


def test_a_network_adds_its_active_units_to_a_weighted_sum():
    weights = {"a": 2, "bias": 1, "1: b": 1, "1: bias": -3, "1: output": 10}
    network = Network(["a", "b"], weights)
    assert (network.log_odds([1, 2]), network.log_odds([1, 5])) == (3, 23)


def test_it_learns_what_no_weighted_sum_could_and_plays_by_the_same_numbers():
    rng = np.random.default_rng(1)
    rows = rng.choice([-1.0, 1.0], (1000, 1, 2))
    episodes = [Episode(row, np.array([1.0]), float(row[0, 0] == row[0, 1])) for row in rows]
    learner = _Learner(SimpleNamespace(by_hand=Network("ab", {}), hidden_units=8), rng)
    for _ in range(3):
        learner.fit(episodes)
    network = Network("ab", learner.weights())
    assert network.log_odds([1, 1]) > 1 > -1 > network.log_odds([1, -1])
    chance = _forward(learner._mean, np.array([[1.0, 1.0]]))[0][0]
    assert network.log_odds([1, 1]) == pytest.approx(np.log(chance / (1 - chance)), abs=0.01)


def test_the_command_trains_a_network_and_records_itself(tmp_path):
    words = ["fit", "border-reivers", "--games", "5", "--seed", "x"]
    result = CliRunner().invoke(app, [*words, "--to", str(tmp_path / "weights.json")])
    assert result.exit_code == 0, result.output
    fit = msgspec.json.decode((tmp_path / "weights.json").read_bytes(), type=Fit)
    assert fit.command == " ".join(["turnkeeper", *words])
    assert fit.weights["1: output"]
