"""What holds for any text, and for any roll."""

import math
from collections import Counter

from hypothesis import assume, example, given, settings
from hypothesis import strategies as st

from rules import Chance
from rules.dice import DiceError, parse
from rules.dice.bounds import bounds

PIECES = (
    *"0126d dfx!ekrt%+-*/()<>=#[]{},.²−≥é",
    *("d6", "4d6", "d20", "10", "kh", "dl", "ro", "rr", "xo", "cs", "min", "ma", "adv", " dis"),
    *("floor(", "//", "d{a,b}", "coin", "hit", "loop", "3x ", "9" * 20, "=a"),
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
    st.sampled_from(["{}", "{}", "{}-{}", "({})*2+1", "floor({}/2)", "({})>={}", "-{}//3"]),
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
def test_rolls_agree_with_the_odds(text):
    dice, chance, rolls = read(text), Chance(text.encode()), 1000
    odds = dice.odds()
    seen = Counter(dice.roll(chance).totals[0] for _ in range(rolls))
    low, high = bounds(dice.tree)
    assert low <= min(seen) <= max(seen) <= high
    assert low <= odds.chances[0][0] <= odds.chances[-1][0] <= high
    if odds.exact:
        assert set(seen) <= {total for total, _ in odds.chances}
    # By the Dvoretzky-Kiefer-Wolfowitz bound, true odds fail this once in 30,000 times.
    for target in seen:
        share = sum(count for total, count in seen.items() if total >= target) / rolls
        assert abs(share - odds.at_least(target)) < 2.35 / math.sqrt(rolls)
