"""What holds for any text, and for any roll."""

import math
import re
from collections import Counter

import pytest
from hypothesis import assume, example, given, settings
from hypothesis import strategies as st

from rules import Chance
from rules.dice import DiceError, parse
from rules.dice.bounds import bounds
from rules.dice.parsing.parser import EXAMPLES
from rules.dice.systems import SYSTEMS

PIECES = (
    *"0126d dfx!ekrt%+-*/()<>=#[]{},.²−≥é",
    *("d6", "4d6", "d20", "10", "kh", "dl", "ro", "rr", "xo", "cs", "min", "ma", "adv", " dis"),
    *("floor(", "//", "d{a,b}", "coin", "hit", "loop", "3x ", "9" * 20, "=a"),
    *(
        ";",
        "max(",
        "[[",
        "]]",
        "sw8",
        "5cod",
        " best 3",
        " fire",
        " ie",
        "w6",
        "/r ",
        ")d6",
        "cs>=5",
    ),
)
SAVED = {"hit": "d20r1+2 adv", "loop": "loop"}
TEXTS = st.one_of(
    st.text(),
    st.lists(st.sampled_from(PIECES), max_size=10).map("".join),
    st.lists(st.sampled_from(PIECES), max_size=5).map(lambda rest: "4d6" + "".join(rest)),
)

MODIFIERS = ("kh2", "kl1", "dl1", "dh1", "!", "!!", "xo", "e1", "r1", "rr<3", "mi3", "ma3", "cs>=3")
TERMS = st.builds(
    "{}d{}{}".format,
    st.integers(1, 4),
    st.sampled_from(["4", "6", "F", "{1,1,3,7}"]),
    st.lists(st.sampled_from(MODIFIERS), max_size=3, unique=True).map("".join),
)
ROLLS = st.builds(
    str.format,
    st.sampled_from(["{}", "{}", "{}-{}", "({})*2+1", "floor({}/2)", "({})>={}", "-{}//3"])
    | st.sampled_from(["max({},{})", "{{{},{},d8}}dl1", "(d3-1)d4+{}", "(d2+2)d4kl2-{}"]),
    TERMS,
    TERMS,
)


def read(text):
    try:
        return parse(text)
    except DiceError:
        return assume(False)


@settings(max_examples=600)
@given(TEXTS)
@example("d6" + "+1" * 249)
@example("d6" + "/3" * 249)
@example("d6 " + "r" * 490 + "z")
@example("d6 \ud800")
@example("d6*" + "9" * 497)
@example("d6min" + "9" * 490)
@example("d6/0." + "0" * 490 + "1")
def test_any_text_rolls_or_is_refused_with_spellings_that_work(text):
    try:
        dice, spellings = parse(text, SAVED), ()
    except DiceError as error:
        dice, spellings = None, error.spellings
    if dice:
        assert dice.reading
        assert dice.roll(Chance(b"seed")).shown()
    else:
        assert spellings
        assert all(parse(spelling, SAVED) for spelling in spellings)


@settings(max_examples=60)
@given(ROLLS)
@example("4d6!kh3")
@example("3d6xodl1")
@example("6d4kh3!")
@example("3d6r1!mi3cs>=3")
@example("3d6!!kl2")
@example("(d3-1)d4!+1")
@example("{d6,d8,2d4}kh2")
def test_rolls_agree_with_the_odds(text):
    dice, chance, rolls = read(text), Chance(text.encode()), 1000
    odds = dice.odds()
    seen = Counter(dice.roll(chance).totals[0] for _ in range(rolls))
    low, high = bounds(dice.parts[0].tree)
    assert low <= min(seen) <= max(seen) <= high
    assert low <= odds.chances[0][0] <= odds.chances[-1][0] <= high
    if odds.exact:
        assert set(seen) <= {total for total, _ in odds.chances}
    # By the Dvoretzky-Kiefer-Wolfowitz bound, true odds fail this once in 30,000 times.
    for target in seen:
        share = sum(count for total, count in seen.items() if total >= target) / rolls
        assert abs(share - odds.at_least(target)) < 2.35 / math.sqrt(rolls)


@pytest.mark.parametrize(
    "text",
    [*(system.example for system in SYSTEMS), "0cod", "3cod8r", "fitd0", "coc40b1", "coc70p2"],
)
def test_a_system_rolls_as_its_odds_say(text):
    dice, chance, rolls = parse(text), Chance(text.encode()), 600
    odds, (low, high) = dice.odds(), bounds(dice.parts[0].tree)
    assert odds.exact
    assert odds.outcomes
    assert low == odds.chances[0][0]
    assert high in (odds.chances[-1][0], math.inf)
    seen = Counter(dice.roll(chance).totals[0] for _ in range(rolls))
    for target in seen:
        share = sum(count for total, count in seen.items() if total >= target) / rolls
        assert abs(share - odds.at_least(target)) < 2.35 / math.sqrt(rolls)


# Each die and number is different, so that it can be looked for in an offer.
TYPED_TERMS = ("2d4", "1d6", "3d8", "d10", "7", "13")
GLUE = ("+", " + ", " ", " and ", " fire ", " fire + ", " vs AC + ", ", ", " plus ", " x", " - ")
ENDINGS = ("", " adv", " sneak adv", " kh1", " damage", " kj2", "!", " !", "r2", " drop lowest")


@settings(max_examples=400)
@given(
    st.sampled_from(["d20", "attack d20", "2d20"]),
    st.lists(st.sampled_from(TYPED_TERMS), unique=True, max_size=3),
    st.lists(st.sampled_from(GLUE), min_size=3, max_size=3),
    st.sampled_from(ENDINGS),
)
@example("d20", ["1d6"], [" fire "] * 3, "")
@example("d20", ["7"], [" "] * 3, "")
@example("attack d20", [], [" "] * 3, " !")
@example("d20", ["2d4", "7"], ["+"] * 3, "!")
@example("d20", ["1d6", "3d8"], ["+", " ", " "], " adv")
def test_no_offer_loses_a_die_or_a_modifier(first, terms, glue, ending):
    text = first + "".join(map(str.__add__, glue, terms)) + ending
    try:
        parse(text)
        offers = ()
    except DiceError as error:
        offers = set(error.spellings) - set(EXAMPLES)
    for offer in offers:
        rolled = re.sub(r"\[.*?\]", "", parse(offer).reading)
        # A bare number after words is part of them, as in `DC 15`.
        numbers = [t for g, t in zip(glue, terms, strict=False) if g.strip()[-1:] in "+-xs"]
        assert all(term in rolled for term in terms if "d" in term or term in numbers), offer
        assert "adv" not in ending or "highest" in rolled, offer
        assert ending not in (" kh1", " kj2", "r2") or re.search("keep|reroll", rolled), offer
        assert "!" not in ending or "explode" in rolled, offer
