"""A game that the first release played, with each ruling that has changed since."""

from pathlib import Path

from rules import Match
from rules.export import verify

FILES = Path(__file__).with_name("first_release")


def test_its_export_replays_to_the_same_result():
    verdict = verify((FILES / "export.json").read_bytes())
    assert (verdict.misfit, "to the same result" in verdict.findings[-1]) == ("", True)


def test_it_goes_on_and_can_have_cards_counters_and_a_map():
    match = Match.load((FILES / "in_play.json").read_bytes())
    for move in ("add pack standard", "deal", "add counter", "add map", "move m1"):
        match.play_aside(0, move)
    board = Match.load(match.dump()).view(1).board
    assert (len(board.cards.hand(1)), board.tokens["m1"].cell, board.table.round) == (1, "a1", 2)
