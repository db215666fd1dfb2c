"""Systems that count successes in a pool of dice."""

import math

from rules.dice import limits
from rules.dice.systems.parts import D6, D10, SUCCESSES, how_many, number, that_hold
from rules.dice.tree import (
    Condition,
    Explode,
    Measure,
    Measured,
    Modifier,
    Number,
    Pool,
    Reroll,
    SystemRoll,
)


def _plain(total: Number, target: Number | None) -> str:
    return "success" if total >= (target or 1) else "failure"


def shadowrun(dice: str) -> SystemRoll:
    """Fifth and sixth editions: a glitch is more than half the dice showing 1."""
    count = number(dice, "dice")

    def outcomes(read: Measured, _total: Number, _target: Number | None) -> list[str]:
        glitch = read["ones"] > count / 2
        return that_hold(
            glitch=glitch and read["hits"], critical_glitch=glitch and not read["hits"]
        )

    return SystemRoll(
        f"{count}d6, hits on 5 and 6",
        [Pool(count, D6, success=Condition(">=", 5))],
        {"hits": how_many((5, 6)), "ones": how_many((1,))},
        lambda read: read["hits"],
        (0, count),
        outcomes,
        ("hit", "hits"),
    )


def chronicles(dice: str, again: str = "10", rote: str = "") -> SystemRoll:
    """Five successes are exceptional. With no dice, a chance die: 10 succeeds, 1 is dramatic."""
    count, least = (
        number(dice, "dice", 0, limits.CHRONICLES_DICE),
        number(again, "rolling again", 8, 10),
    )
    if not count:
        return SystemRoll(
            "a chance die",
            [Pool(1, D10, success=Condition("=", 10))],
            {"face": Measure((0,))},
            lambda read: int(read["face"] == 10),
            (0, 1),
            lambda read, total, target: [
                "dramatic failure" if read["face"] == 1 else _plain(total, target)
            ],
            SUCCESSES,
        )
    rerolls: tuple[Modifier, ...] = (Reroll(Condition("<", 8), once=True),) if rote else ()
    explode = Explode(Condition(">=", least), "repeatedly")
    return SystemRoll(
        f"{count}d10, 8 or more succeeds, {least}-again" + (", rote" if rote else ""),
        [Pool(count, D10, (*rerolls, explode), Condition(">=", 8))],
        {"successes": Measure((0,))},
        lambda read: read["successes"],
        (0, math.inf),
        lambda _, total, target: [
            "exceptional success" if total >= max(5, target or 0) else _plain(total, target)
        ],
        SUCCESSES,
    )


def _botching(reading: str, pool: Pool, worth: Measure, bounds: tuple[int, int]) -> SystemRoll:
    """A botch is a 1 on a roll in which no die succeeds at all."""
    assert pool.success
    succeeding = range(pool.success.number, 11)
    return SystemRoll(
        reading,
        [pool],
        {
            "total": worth,
            "any": how_many(succeeding, matters_up_to=1),
            "ones": how_many((1,), matters_up_to=1),
        },
        lambda read: read["total"],
        bounds,
        lambda read, total, target: [
            "botch" if read["ones"] and not read["any"] and total < 1 else _plain(total, target)
        ],
        SUCCESSES,
    )


def world_of_darkness(dice: str, difficulty: str = "6") -> SystemRoll:
    """The twentieth anniversary rules."""
    count, least = number(dice, "dice"), number(difficulty, "the difficulty", 2, 10)
    pool = Pool(count, D10, success=Condition(">=", least), failure=Condition("=", 1))
    reading = f"{count}d10 at difficulty {least}, less the 1s"
    return _botching(reading, pool, Measure((0,), pool.score), (-count, count))


def exalted(dice: str, target: str = "7") -> SystemRoll:
    count, least = number(dice, "dice"), number(target, "the target number", 2, 10)
    pool = Pool(count, D10, success=Condition(">=", least))
    worth = Measure((0,), lambda face: (face >= least) + (face == 10))
    reading = f"{count}d10, {least} or more succeeds, 10s twice"
    return _botching(reading, pool, worth, (0, 2 * count))


def vampire(dice: str, hunger: str = "0") -> SystemRoll:
    """Each pair of 10s is four successes. Hunger makes a critical messy, a failure bestial."""
    count = number(dice, "dice")
    hungry, succeeds = min(number(hunger, "hunger", 0, 5), count), Condition(">=", 6)

    def outcomes(read: Measured, total: Number, target: Number | None) -> list[str]:
        if total < (target or 1):
            return ["bestial failure" if read["hungry ones"] else "failure"]
        won = (
            "success"
            if read["tens"] < 2
            else "messy critical"
            if read["hungry tens"]
            else "critical"
        )
        # With no difficulty typed, only the table knows whether these successes are enough.
        return [won, *that_hold(bestial_if_too_few=read["hungry ones"] and target is None)]

    return SystemRoll(
        f"{count}d10 with {hungry} hunger, 6 or more succeeds",
        [
            Pool(count - hungry, D10, success=succeeds),
            Pool(hungry, D10, success=succeeds, label="hunger"),
        ],
        {
            "successes": how_many(range(6, 11), 0, 1),
            "tens": how_many((10,), 0, 1),
            "hungry tens": how_many((10,), 1, matters_up_to=1),
            "hungry ones": how_many((1,), 1, matters_up_to=1),
        },
        lambda read: read["successes"] + read["tens"] // 2 * 2,
        (0, count + count // 2 * 2),
        outcomes,
        SUCCESSES,
    )


def year_zero(dice: str, stress: str = "0") -> SystemRoll:
    """Each 6 succeeds, and a 1 on a stress die calls for a panic roll."""
    count, stressed, six = number(dice, "dice"), number(stress, "stress", 0, 10), Condition("=", 6)
    return SystemRoll(
        f"{count}d6{f' and {stressed} stress' * bool(stressed)}, 6s succeed",
        [Pool(count, D6, success=six), Pool(stressed, D6, success=six, label="stress")],
        {"sixes": how_many((6,), 0, 1), "banes": how_many((1,), 1, matters_up_to=1)},
        lambda read: read["sixes"],
        (0, count + stressed),
        lambda read, total, target: [_plain(total, target), *that_hold(panic=read["banes"])],
        SUCCESSES,
    )
