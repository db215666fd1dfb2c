"""What happens to each die, and how it is shown."""

from fractions import Fraction

import pytest

from rules import GAMES, Chance
from rules.dice import DiceError, named_sets, parse
from tests.rules.dice.throwing import Loaded, thrown


@pytest.mark.parametrize(
    ("text", "faces", "shown"),
    [
        ("4d6kh3", (3, 1, 6, 1), "10  ←  [3, ~1~, 6, 1]"),
        ("4d6dl1dh1", (2, 2, 2, 2), "4  ←  [~2~, 2, 2, ~2~]"),
        ("1d6r1", (1, 1), "1  ←  [~1~↻, 1]"),
        ("1d6rr1", (1, 1, 4), "4  ←  [~1~↻, ~1~↻, 4]"),
        ("2d6!", (6, 6, 6, 1, 2), "21  ←  [6!, 6!, 1, 6!, 2]"),
        ("1d6xo", (6, 6), "12  ←  [6!, 6]"),
        ("2d6!!kh1", (6, 5, 2), "8  ←  [6!+2→8, ~5~]"),
        ("2d6min2", (1, 5), "7  ←  [1→2, 5]"),
        ("3d10>=8f1", (8, 1, 9), "1 success  ←  [8✓, 1✗, 9✓]"),
        ("3dF", (1, 2, 3), "0  ←  [-1, 0, +1]"),
        ("1d20+5>=15", (10,), "15: pass  ←  [10] + 5 ≥ 15"),
        ("1d20>15", (15,), "15: fail  ←  [15] > 15"),
        ("2d6[fire]-1d4[cold]", (1, 2, 4), "-1  ←  [1, 2] fire − [4] cold"),
        ("3d{hit,Hit,miss,flag}", (4, 1, 2), "2 hit, 1 flag  ←  [flag, hit, hit]"),
        ("d{hit,miss}+d{flag,hit}+d6", (1, 2, 5), "5, 2 hit  ←  [hit] + [hit] + [5]"),
        ("2d{big hit,miss}=big hit", (1, 2), "1 big hit  ←  [big hit✓, miss]"),
        ("coin", (2,), "tails  ←  [tails]"),
        ("2 coins", (2, 2), "2 tails  ←  [tails, tails]"),
    ],
)
def test_each_die_is_shown_with_what_happened_to_it(text, faces, shown):
    assert thrown(text, *faces).shown() == shown


def test_modifiers_apply_in_the_order_typed():
    assert thrown("3d4kh1!", 4, 4, 1, 3).totals == [7]
    assert thrown("3d4!kh1", 4, 4, 1, 3, 2).totals == [4]


def test_with_advantage_only_the_better_die_explodes():
    assert thrown("d20! adv", 20, 20, 3).totals == [23]


def test_division_keeps_the_fraction():
    roll = thrown("1d6/3", 1)
    assert (roll.totals, roll.verdicts) == ([Fraction(1, 3)], ["≈0.333"])


def test_dice_that_keep_exploding_stop_at_the_limit():
    with pytest.raises(DiceError, match="10,000 draws"):
        parse("1d2!").roll(Loaded([2] * 10_000))


@pytest.mark.parametrize("room", [2000, 300, 0])
def test_a_long_result_loses_detail_and_never_a_total(room):
    roll = parse("20x 400d100").roll(Chance(b"seed"))
    shown = roll.shown(room=room)
    assert [int(line.split()[0]) for line in shown.splitlines()] == roll.totals
    assert len(shown) <= max(room, 20 * len("20000\n"))


def test_a_game_offers_its_dice_by_name(monkeypatch):
    offered = {"Siege": ("ram", "ladder"), "coin": ("gold", "lead")}
    monkeypatch.setattr(GAMES["armadora"], "dice", lambda: offered)
    for text in ("2d{siege}", "2dsiege", "2 Siege"):
        assert thrown(text, 1, 2).verdicts == ["1 ram, 1 ladder"]
    assert thrown("d{coin}", 1).verdicts == ["heads"]
    assert thrown("d{armadora-coin}", 1).verdicts == ["gold"]


@pytest.mark.parametrize("name", named_sets())
def test_every_named_set_can_be_rolled(name):
    assert len(parse(f"4d{{{name}}}").roll(Chance(b"seed")).results[0].handfuls[0].dice) == 4
