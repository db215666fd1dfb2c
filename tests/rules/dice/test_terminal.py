"""`turnkeeper roll` and `turnkeeper odds`."""

from typer.testing import CliRunner

from bot.cli import app
from rules import Chance
from rules.dice import parse


def run(*words):
    return CliRunner().invoke(app, words)


def test_roll_takes_unquoted_words_and_a_minus():
    result = run("roll", "4d6kh3", "-2", "for", "luck", "--seed", "a")
    shown = parse("4d6kh3-2").roll(Chance(b"a")).shown()
    assert result.output == f"for luck\n{shown}\nRead as: 4d6 (keep the highest 3) minus 2\n"


def test_faces_and_labels_stay_text():
    assert "[red]" in run("roll", "d{red,red}").output
    assert "[/]" in run("roll", "d{[/],[/]}").output


def test_a_refusal_fails_with_its_cause():
    result = run("roll", "2d6>=7")
    assert result.exit_code == 1
    assert "Try “(2d6)>=7”" in result.output


def test_odds_print_the_figures_and_save_the_chart(tmp_path):
    result = run("odds", "2d6", "--at-least", "8", "--chart", str(tmp_path / "odds.png"))
    assert "Mean: 7\nRange: 2 to 12\nAt least 8: 41.67%" in result.output
    assert " 7  16.67% " in result.output
    assert (tmp_path / "odds.png").read_bytes().startswith(b"\x89PNG")


def test_a_target_must_be_a_number():
    assert "limit for a target" in run("odds", "2d6", "--at-least", "nan").output
