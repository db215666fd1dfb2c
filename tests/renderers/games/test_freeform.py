import random
from io import BytesIO

import pytest
from PIL import Image

from renderers import RENDERERS, describe, describe_cards, render
from renderers.scene import CARDS
from tests.rules.games.freeform.full_table import full_table, take_a_turn

RENDERER = RENDERERS["freeform"]


@pytest.fixture(scope="module")
def match():
    match = full_table()
    match.play_aside(0, "draw deck-2", "75")
    match.play_aside(0, "turn-up deck-3", "75")
    return match


@pytest.mark.parametrize("focus", ["", "m13", "order", "cards", CARDS])
def test_a_full_table_fits_each_picture(match, focus):
    assert focus in ("", CARDS, *RENDERER.focuses(match.view(0)))
    png = render(match.view(0), focus=focus)
    width, height = Image.open(BytesIO(png)).size
    assert (height <= width, len(png) < 400_000) == (True, True)


def test_a_full_table_fits_the_text_board_and_the_lists_of_moves(match):
    view = match.view(0)
    assert len(describe(view, ["W" * 32] * 12)) <= 3000
    assert len(RENDERER.hand(view)) <= 1200
    assert max(len(view.moves), len(match.asides(0))) < 650


def test_the_hand_is_drawn_unless_something_else_is_being_chosen(match):
    assert describe_cards(match.view(1), ["give"], []).count("\n") == 4
    assert (
        describe_cards(match.view(1), ["move"], [])
        == describe_cards(match.view(None), [], [])
        == ""
    )


def test_the_saved_table_does_not_grow_with_its_turns():
    match, rng, sizes = full_table(), random.Random(1), []
    for _ in range(2):
        for _ in range(24):
            take_a_turn(match, rng)
        match.close_undo()
        sizes.append(len(match.dump()))
    assert sizes[1] < 1.01 * sizes[0]
