"""Systems that compare one die, or a sum, with a number."""

import math

from rules.dice.errors import DiceError
from rules.dice.systems.parts import D6, D10, D12, how_many, number, that_hold
from rules.dice.tree import (
    Condition,
    Die,
    Explode,
    Keep,
    Measure,
    Measured,
    Number,
    Pool,
    SystemRoll,
)
from rules.record import counted

_TENS = Die("d00", range(0, 100, 10), symbols=tuple(f"{n}0" for n in range(10)))
_UNITS = Die("d10", range(10))


def savage_worlds(sides: str) -> SystemRoll:
    """4 succeeds, each 4 more is a raise, and a 1 on both dice fails whatever is added."""
    if sides not in ("4", "6", "8", "10", "12"):
        raise DiceError("a trait die has 4, 6, 8, 10 or 12 sides.")

    def acing(die: Die, label: str = "") -> Pool:
        return Pool(1, die, (Explode(Condition("=", die.highest), "compounding"),), label=label)

    def outcomes(read: Measured, total: Number, target: Number | None) -> list[str]:
        if read["better"] == 1:
            return ["critical failure (two 1s)"]
        raises = (total - (target or 4)) // 4
        return [
            "failure"
            if raises < 0
            else f"success with {counted(raises, 'raise')}"
            if raises
            else "success"
        ]

    return SystemRoll(
        f"the better of a d{sides} and the wild d6, both exploding",
        [acing(Die(f"d{sides}", range(1, int(sides) + 1))), acing(D6, "wild")],
        {"better": Measure((0, 1), combine=max)},
        lambda read: read["better"],
        (1, math.inf),
        outcomes,
    )


def forged_in_the_dark(dice: str) -> SystemRoll:
    """Two 6s are a critical, but never with no dice."""
    count = number(dice, "dice", 0)

    def outcomes(read: Measured, total: Number, _target: Number | None) -> list[str]:
        if read["sixes"] >= 2:
            return ["critical success"]
        return ["success" if total >= 6 else "partial success" if total >= 4 else "failure"]

    return SystemRoll(
        f"{f'the highest of {count}d6' if count else 'the lower of 2d6'}",
        [Pool(count, D6) if count else Pool(2, D6, (Keep(keeps=True, highest=False, count=1),))],
        {"highest": Measure((0,), combine=max), "sixes": how_many((6,), matters_up_to=2)},
        lambda read: read["highest"],
        (1, 6),
        outcomes,
    )


def apocalypse() -> SystemRoll:
    return SystemRoll(
        "2d6",
        [Pool(2, D6)],
        {"sum": Measure((0,))},
        lambda read: read["sum"],
        (2, 12),
        lambda _, total, __: [
            "strong hit" if total >= 10 else "weak hit" if total >= 7 else "miss"
        ],
    )


def daggerheart() -> SystemRoll:
    def outcomes(read: Measured, _total: Number, _target: Number | None) -> list[str]:
        lead = read["hope"] - read["fear"]
        return ["with Hope" if lead > 0 else "with Fear" if lead else "critical success"]

    return SystemRoll(
        "a Hope d12 and a Fear d12",
        [Pool(1, D12, label="Hope"), Pool(1, D12, label="Fear")],
        {"hope": Measure((0,)), "fear": Measure((1,))},
        lambda read: read["hope"] + read["fear"],
        (2, 24),
        outcomes,
    )


def cthulhu(skill: str, kind: str = "", extra: str = "1") -> SystemRoll:
    """Seventh edition. A bonus or penalty die is another tens die, and 00 with 0 is 100."""
    value, more = number(skill, "a skill", 1, 999), number(extra, "extra dice", 1, 2) if kind else 0

    def total(read: Measured) -> int:
        if read["units"]:
            return read["highest" if kind == "p" else "lowest"] + read["units"]
        if kind == "p":
            return read["highest"] if read["lowest"] else 100
        return read["lowest but 00"]

    def outcomes(_read: Measured, rolled: Number, _target: Number | None) -> list[str]:
        if rolled >= (96 if value < 50 else 100):
            return ["fumble"]
        levels = (
            (1, "critical"),
            (value // 5, "extreme"),
            (value // 2, "hard"),
            (value, "regular"),
        )
        return [next((f"{name} success" for most, name in levels if rolled <= most), "failure")]

    dice = {"b": "bonus", "p": "penalty"}.get(kind)
    return SystemRoll(
        f"d100 against {value}"
        + (f", with {counted(more, f'{dice} die', f'{dice} dice')}" if dice else ""),
        [Pool(1 + more, _TENS, label="tens"), Pool(1, _UNITS, label="units")],
        {
            "lowest": Measure((0,), combine=min),
            "lowest but 00": Measure((0,), lambda tens: tens or 100, min),
            "highest": Measure((0,), combine=max),
            "units": Measure((1,)),
        },
        total,
        (1, 100),
        outcomes,
    )


def ironsworn() -> SystemRoll:
    """The action score, which counts as 10 at most, must beat each challenge die."""

    def outcomes(read: Measured, total: Number, _target: Number | None) -> list[str]:
        beaten = sum(min(total, 10) > read[die] for die in ("lower", "higher"))
        return [
            ("miss", "weak hit", "strong hit")[beaten],
            *that_hold(match=read["lower"] == read["higher"]),
        ]

    return SystemRoll(
        "an action d6 against two challenge d10s",
        [Pool(2, D10, label="challenge"), Pool(1, D6)],
        {
            "lower": Measure((0,), combine=min),
            "higher": Measure((0,), combine=max),
            "action": Measure((1,)),
        },
        lambda read: read["action"],
        (1, 6),
        outcomes,
    )
