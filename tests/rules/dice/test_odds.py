"""Exact odds, simulations and their chart."""

from io import BytesIO

import pytest
from PIL import Image

from renderers.odds import chart_of, describe_odds, render_odds
from rules.dice import parse


def test_everyday_odds_are_exact():
    odds = parse("2d6").odds()
    assert odds.method == "Exact odds"
    assert odds.summary(8) == [("Mean", "7"), ("Range", "2 to 12"), ("At least 8", "41.67%")]


def test_only_what_is_certain_reads_as_certain():
    odds = parse("20d6").odds()
    said = [odds.chance_in_words(target) for target in (20, 21, 120, 121)]
    assert said == ["100%", "over 99.99%", "under 0.01%", "0%"]


def test_a_simulation_says_so_and_keeps_the_exact_mean_and_range():
    odds = parse("501d6").odds()
    assert odds.method.startswith(f"Simulated with {odds.rolls:,} rolls")
    assert (odds.mean, odds.minimum, odds.maximum) == (1753.5, 501, 3006)
    # Half lie above the middle, and 15.87% more than a standard deviation (38.2) above it.
    assert odds.at_least(1754) == pytest.approx(0.5, abs=0.01)
    assert odds.at_least(1792) == pytest.approx(0.16, abs=0.01)
    assert odds.chance_in_words(3000).startswith("under about")


def test_a_simulated_mean_says_that_it_is_rough():
    assert parse("1000d1000kh500").odds().summary()[0][1].startswith("about 375")


def test_dice_with_words_have_odds_for_each_face():
    odds = parse("2d{hit,hit,miss,flag}+d{hit,miss}").odds()
    assert (odds.subject, odds.at_least(3)) == ("hit", 1 / 8)
    assert [(face.word, face.mean, face.at_least_one) for face in odds.faces] == [
        ("hit", 1.5, 7 / 8),
        ("miss", 1, 23 / 32),
        ("flag", 0.5, 7 / 16),
    ]


def test_the_chart_marks_the_totals_that_reach_the_target():
    bars = chart_of(parse("2d6*10").odds(), 110).bars
    assert [bar.label for bar in bars] == [str(total) for total in range(20, 121, 10)]
    assert [bar.label for bar in bars if bar.reached] == ["110", "120"]


def test_a_wide_chart_groups_totals_and_says_so():
    chart = chart_of(parse("d1000").odds())
    assert "in steps of 10" in chart.caption
    assert sum(bar.chance for bar in chart.bars) == pytest.approx(1, abs=0.002)


@pytest.mark.parametrize(
    "text", ["1d1", "d1-1", "3d6!", "10-d6!", "d20/d20", "d20>=15", "3d{🗡,盾}", "d{1,1000000}"]
)
def test_any_odds_can_be_drawn(text):
    odds = parse(text).odds()
    assert Image.open(BytesIO(render_odds(text, odds))).size == (1280, 800)
    assert "tallest bar" in describe_odds(odds)
