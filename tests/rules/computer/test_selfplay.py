import json

import pytest
from typer.testing import CliRunner

from bot.cli import app
from rules.computer import tally
from rules.computer.player import Skill
from rules.computer.selfplay import Series, Stuck, play_game, replay
from tests.rules.computer import stones


def series(twist="none", players=2, **settings):
    return Series("stones", players, {"stones": "7", "twist": twist}, **settings)


def run(*arguments):
    result = CliRunner().invoke(app, ["selfplay", *map(str, arguments)])
    return result, " ".join(result.output.replace("│", " ").split())


def test_a_game_is_counted():
    played = play_game(series(), 1)
    assert (played.moves, played.hand_overs, played.waits) == (7, 6, 0)
    assert (played.wins, played.ending) == ([1, 0], "last stone")
    assert tally.never_used(series(), [played]) == ["take 2", "take 3"]


def test_a_question_out_of_turn_is_a_wait():
    assert play_game(series("nods"), 1).waits == 6


def test_queues_save_hand_overs():
    played = play_game(series(queues=True), 1)
    assert played.wins == [1, 0]
    assert played.hand_overs == 1


def test_partners_each_count_a_whole_win():
    played = play_game(series(players=4), 1)
    assert (played.wins, played.fair_share) == ([0, 0, 1, 1], 0.5)


def test_the_contender_takes_each_seat_in_turn():
    duel = series(rivals=Skill())
    rates = tally.wins_of_contender(duel, [play_game(duel, number) for number in range(1, 6)])
    assert {name: (won.wins, won.games) for name, won in rates.items()} == {
        "all seats": (3, 5),
        "seat 0": (3, 3),
        "seat 1": (0, 2),
    }


def test_a_seed_repeats_its_games_and_another_does_not():
    def games(seed):
        return [play_game(series(seed=seed, skill=Skill(aimless=True)), n) for n in range(1, 9)]

    assert games("a") == games("a") != games("b")


@pytest.mark.parametrize(
    ("wins", "games", "interval"), [(81, 263, (0.2553, 0.3662)), (0, 20, (0, 0.1611))]
)
def test_intervals_match_newcombes_published_examples(wins, games, interval):
    assert tally.WinRate(games, wins).interval == pytest.approx(interval, abs=1e-4)


@pytest.mark.parametrize(
    ("twist", "problem", "error"),
    [
        ("crash", "KeyError: 'three'", KeyError),
        ("dead-end", "Dead end: seat 0", Stuck),
        ("endless", "Endless game: not over after 50 moves", Stuck),
    ],
)
def test_a_failure_replays(twist, problem, error):
    failure = play_game(series(twist, most_moves=50), 1)
    assert failure.problem.startswith(problem)
    with pytest.raises(error):
        replay(failure)


def test_the_report():
    result, text = run("stones", "--games", 4)
    assert result.exit_code == 0
    assert "0 4 4 100.0% 51.0%–100.0% 2.00 (1.02–2.00)" in text
    assert "right 4 0 0.0%" in text
    assert "Hand-overs 6.0 6 6 6" in text
    assert "last stone 4 100.0%" in text
    assert "Never used: take 2, take 3" in text


def test_more_processes_play_the_same_games():
    assert run("armadora", "--games", 3, "--jobs", 2)[1] == run("armadora", "--games", 3)[1]


def test_a_crash_is_saved_and_replays_until_it_is_fixed(tmp_path, monkeypatch):
    result, text = run("stones", "--games", 1, "--option", "twist=crash", "--failures", tmp_path)
    (saved,) = tmp_path.iterdir()
    assert result.exit_code == 1
    assert f"turnkeeper selfplay {saved}" in text
    assert isinstance(run(saved)[0].exception, KeyError)

    monkeypatch.setattr(stones, "break_down", lambda: None)
    assert "The fault is gone" in run(saved)[1]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["chess"], "not 'chess'"),
        (["freeform"], "Computers can play"),
        (["armadora", "--players", 9], "is for 2, 3 or 4 players"),
        (["armadora", "--option", "rules"], "KEY=VALUE"),
        (["armadora", "--option", "rules=easy"], "basic or advanced"),
        (["armadora", "--against", "nan"], "a number of seconds"),
        (["armadora", "--seconds", 1, "--strength", "easy"], "not both"),
        (["missing.json"], "cannot be read"),
    ],
)
def test_bad_arguments_name_the_cause(arguments, message):
    result, text = run(*arguments)
    assert result.exit_code == 2
    assert message in text


def test_the_report_as_one_object():
    report = json.loads(run("stones", "--games", 4, "--json")[0].stdout)
    # Play, and a green button.
    assert (report["trips_per_go"], report["hand_overs"], report["ended"]) == (2, 6, 4)
    assert report["wins_by_seat"]["0"]["rate"] == 1
