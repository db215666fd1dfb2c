"""The benchmark of automatic answers finds them, and can tell a bad one from a good one."""

from benchmarks import automatic
from rules.game import ASK
from tests.rules.games.border_reivers.staging import ORANGE, play, table


def test_it_finds_the_answers_of_standing_orders_and_the_ways_to_pay():
    kinds = automatic.answers("51st-state", 1)
    assert {"cash: cash", "go: way to pay"} <= kinds.keys()
    assert all(a.move in a.view.moves and a.move not in a.others for a in kinds["cash: cash"])


def test_an_answer_that_throws_the_game_away_is_beaten_and_the_other_is_not():
    match = table("c2 city, c3 5", "c4 1", gold=(0, 40))
    match.set_order(ORANGE, "retreat", ASK)
    play(match, "move c3 c4 5", "end", "fight c4 out", dice=[2, 4])

    def beaten(move, other):
        return automatic.judged([automatic.Answer("", match.view(ORANGE), move, (other,))])[1]

    assert beaten("stand", "retreat c5")
    assert not beaten("retreat c5", "stand")
