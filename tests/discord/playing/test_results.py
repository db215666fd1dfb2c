"""The line under a final post's verdict never denies it."""

import pytest

from bot.messages.playing.results import scores_line
from rules.record import AGREED_DRAW, Outcome


@pytest.mark.parametrize(
    ("winners", "ending", "out", "line"),
    [
        ((1,), "gold", (), "B 9 · A 2"),
        ((0, 1), AGREED_DRAW, (), "A · B"),
        ((), "called off", (), "A · B"),
        ((0,), "conquest", (1,), "A 2 · B out"),
        ((0,), "rout", (), "A 2 · B 9\n-# Not won on points: rout."),
    ],
)
def test_scores_show_only_where_they_decided(winners, ending, out, line):
    assert scores_line(Outcome(winners, (2, 9), ending), "AB", out, resigned=()) == line
