"""Each game system's rules, on dice that come up as the test says."""

import pytest

from rules.dice import parse
from tests.rules.dice.throwing import thrown


@pytest.mark.parametrize(
    ("text", "faces", "verdict"),
    [
        ("sw8", (3, 2), "3: failure"),
        ("sw8+1", (3, 2), "4: success"),
        ("sw8", (2, 6, 6, 1), "13: success with 2 raises"),
        ("sw8>=6", (8, 1, 2), "9: pass"),
        ("sw8+5", (1, 1), "6: critical failure (two 1s)"),
        ("sr4", (1, 1, 5, 6), "2 hits"),
        ("sr4", (1, 1, 1, 5), "1 hit: glitch"),
        ("sr3", (1, 1, 4), "0 hits: critical glitch"),
        ("2cod", (10, 7, 9), "2 successes"),
        ("2cod9", (9, 7, 10, 9, 9, 8), "5 successes: exceptional success"),
        ("2codr", (8, 2, 9), "2 successes"),
        ("0cod", (9,), "0 successes: failure"),
        ("0cod", (1,), "0 successes: dramatic failure"),
        ("3wod7", (7, 1, 1), "-1 successes: failure"),
        ("3wod7", (6, 1, 2), "-1 successes: botch"),
        ("ex3", (10, 7, 1), "3 successes"),
        ("ex2t8", (7, 1), "0 successes: botch"),
        ("vtm4h1", (10, 10, 10, 2), "5 successes: critical"),
        ("vtm3h1", (10, 2, 10), "4 successes: messy critical"),
        ("vtm3h1", (5, 2, 1), "0 successes: bestial failure"),
        ("vtm3h1", (1, 2, 2), "0 successes: failure"),
        ("vtm3h1", (6, 2, 1), "1 success: bestial if too few"),
        ("vtm3h1>=2", (6, 2, 1), "1 success: fail, bestial failure"),
        ("2yz", (1, 5), "0 successes: failure"),
        ("alien2s1", (6, 5, 1), "1 success: panic"),
        ("fitd2", (3, 1), "3: failure"),
        ("fitd2", (4, 1), "4: partial success"),
        ("fitd2", (6, 5), "6: success"),
        ("fitd2", (6, 6), "6: critical success"),
        ("fitd0", (6, 6), "6: success"),
        ("pbta", (3, 3), "6: miss"),
        ("pbta+1", (3, 3), "7: weak hit"),
        ("pbta+4", (3, 3), "10: strong hit"),
        ("dheart+2", (5, 4), "11: with Hope"),
        ("dheart+d6", (4, 5, 3), "12: with Fear"),
        ("dheart", (1, 1), "2: critical success"),
        # The first side of each of these dice is 0.
        ("coc60", (1, 2), "1: critical success"),
        ("coc60", (2, 3), "12: extreme success"),
        ("coc60", (4, 1), "30: hard success"),
        ("coc60", (7, 1), "60: regular success"),
        ("coc50", (10, 7), "96: failure"),
        ("coc49", (10, 7), "96: fumble"),
        ("coc60b1", (1, 10, 1), "90: failure"),
        ("coc60p1", (1, 10, 1), "100: fumble"),
        ("iron+2", (5, 9, 3), "5: miss"),
        ("iron+2", (4, 9, 3), "5: weak hit"),
        ("iron+2", (4, 4, 3), "5: strong hit, match"),
        ("iron+5", (10, 1, 6), "11: weak hit"),
        ("gen1y1r", (12, 12), "0 successes: failure, 1 Triumph, 1 Despair"),
        ("gen2g1p", (4, 8, 8), "1 success: success, 1 advantage"),
        ("gen1b1k", (3, 5), "1 success: success, 1 threat"),
    ],
)
def test_the_outcome_is_named_in_the_games_words(text, faces, verdict):
    assert thrown(text, *faces).verdicts == [verdict]


@pytest.mark.parametrize(
    ("text", "chances"),
    [
        ("sw8", {"critical failure (two 1s)": 1 / 48, "failure": 3 / 16 - 1 / 48}),
        ("sr2", {"critical glitch": 1 / 36}),
        ("fitd2", {"failure": 9 / 36, "success": 10 / 36, "critical success": 1 / 36}),
        ("dheart+d6", {"with Hope": 11 / 24, "critical success": 1 / 12}),
        ("pbta+1", {"miss": 10 / 36, "strong hit": 10 / 36}),
        ("3wod7", {"botch": 0.6**3 - 0.5**3}),
        ("vtm2h1", {"messy critical": 0.01, "bestial failure": 0.05}),
        ("coc45", {"fumble": 0.05, "extreme success": 0.08, "regular success": 0.23}),
        ("gen2y", {"Triumph": 1 - (11 / 12) ** 2, "failure": (4 / 12) ** 2}),
    ],
)
def test_each_outcome_has_its_exact_chance(text, chances):
    found = dict(parse(text).odds().outcomes)
    assert {name: found[name] for name in chances} == pytest.approx(chances)


@pytest.mark.parametrize("text", ["25cod8", "vtm50h5", "gen5y5g5r5p"])
def test_the_largest_rolls_still_have_exact_odds(text):
    odds = parse(text).odds()
    assert (odds.exact, bool(odds.outcomes)) == (True, True)
