import pytest

from renderers import render
from rules import Match


@pytest.fixture(scope="module")
def view():
    return Match.start("armadora", 2, seed=b"names").view(None)


@pytest.mark.parametrize("name", ["棋士", "🎲", "", "  ", "Ann 棋士", "\u200b", "★_★"])
def test_a_name_that_the_font_cannot_draw_gives_way_to_the_seats(view, name):
    assert render(view, [name]) == render(view)


@pytest.mark.parametrize(
    ("name", "drawn"),
    [("Ann 🎲", "Ann"), ("𝓐nn", "Ann"), ("Ann\nLee", "Ann Lee"), ("W" * 99, "W" * 19 + "…")],
)
def test_ornaments_and_excess_are_dropped(view, name, drawn):
    assert render(view, [name]) == render(view, [drawn]) != render(view)


@pytest.mark.parametrize("name", ["Zoë", "@everyone", "**_"])
def test_other_names_are_drawn(view, name):
    assert render(view, [name]) != render(view)
