"""Games that the first release saved at the steps whose rules have changed since."""

import gzip
import json
import random
from pathlib import Path

import pytest

from rules import Match
from rules.export import verify
from tests.playing import random_move

RELEASED = Path(__file__).parents[2] / "released"
SAVED = json.loads(gzip.decompress((RELEASED / "mid-step-1.json.gz").read_bytes()))


def loaded(name):
    return Match.load(json.dumps(SAVED[name]["dump"]).encode())


@pytest.mark.parametrize("name", SAVED)
def test_it_offers_the_same_moves_and_plays_on(name):
    match, rng = loaded(name), random.Random(1)
    assert match.moves(match.waiting()[0]) == SAVED[name]["moves"]
    for _ in range(30):
        if seats := match.waiting():
            match.play(seats[0], random_move(match, seats[0], rng))
    assert Match.load(match.dump()).options.keys() == match.game.options.keys()


@pytest.mark.parametrize(("step", "taxed"), [("last-cards", True), ("combat", False)])
def test_a_clan_is_known_to_have_been_taxed_or_not(step, taxed):
    assert loaded(f"border-reivers {step}").position.state.turn.taxed == taxed


def test_an_export_with_an_answer_that_is_no_longer_given_passes_and_says_what_was_checked():
    verdict = verify(gzip.decompress((RELEASED / "unsafe-counter-1.json.gz").read_bytes()))
    assert not verdict.misfit
    assert "replays up to input 108 of 120" in verdict.findings[-2]
    assert "were not checked" in verdict.findings[-1]
