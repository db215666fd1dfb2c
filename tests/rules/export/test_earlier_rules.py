"""Exports of games that were played under an earlier version of the rules."""

import gzip
import json
from pathlib import Path

import pytest

from rules.export import verify
from tests.rules.export.logbook import Logbook

RELEASED = Path(__file__).parents[2] / "released"


def verdict_on(file):
    return verify(json.dumps(file).encode())


def earlier(rules):
    book = Logbook(rules=rules).play("warrior 5 a1", "warrior 1 b1", "pass", "pass")
    return book.json() | {"rules_version": 1}


@pytest.mark.parametrize("key", ["armadora", "border-reivers", "battlelore", "north-river"])
def test_a_released_game_that_meets_no_changed_rule_is_replayed_to_its_result(key):
    verdict = verify(gzip.decompress((RELEASED / f"format-1/{key}.json.gz").read_bytes()))
    assert not verdict.misfit
    assert any(line.endswith("to the same result.") for line in verdict.findings)


def test_a_replay_under_later_rules_says_so():
    assert verdict_on(earlier("advanced")).findings[-2:] == (
        "The game had version 1 of the rules, and this release has version 2.",
        "All 5 inputs replay under this release's rules, to the same result.",
    )


def test_where_the_rules_part_ways_the_rest_is_said_to_be_unchecked():
    file = earlier("advanced")
    file["log"][2]["move"] = "warrior 1 a1"
    verdict = verdict_on(file)
    assert not verdict.misfit
    assert "up to input 2 of 5. Input 3 ('warrior 1 a1') is not allowed" in verdict.findings[-2]
    assert verdict.findings[-1].startswith("The later moves and the result were not checked")


def test_another_result_under_later_rules_is_not_confirmed():
    file = earlier("advanced")
    file["result"]["scores"] = [39, 0]
    verdict = verdict_on(file)
    assert not verdict.misfit
    assert "the moves lead to (40, 0)" in verdict.findings[-2]
    assert verdict.findings[-1].startswith("The result was not confirmed")


def test_a_mode_that_no_change_touched_is_checked_in_full():
    file = earlier("basic")
    file["result"]["scores"] = [39, 0]
    assert "gives the scores" in verdict_on(file).misfit


def test_earlier_rules_excuse_no_false_draw():
    file = earlier("advanced")
    file["log"][0]["draws"][7] = [1, 2]
    assert "but the seed gives 1" in verdict_on(file).misfit
