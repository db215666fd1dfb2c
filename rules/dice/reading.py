"""A tree in plain words, so that whoever meant something else sees it at once."""

from fractions import Fraction

from rules.dice.tree import (
    COMPARISONS,
    Clamp,
    Condition,
    Constant,
    Group,
    Keep,
    Modifier,
    Node,
    Number,
    Pool,
    Reroll,
    RolledCount,
    Selection,
    SystemRoll,
)

_OPERATORS = {
    "+": "plus",
    "-": "minus",
    "*": "times",
    "/": "divided by",
    "//": "divided, rounding down, by",
    "<": "is under",
    "<=": "is at most",
    "=": "is exactly",
    ">=": "is at least",
    ">": "is over",
}
_GROUPS = {"": "({})", "-": "minus {}", "floor": "({}) rounded down", "ceil": "({}) rounded up"}
_CONDITIONS = {
    "<": "anything under {}",
    "<=": "{} or less",
    "=": "{}s",
    ">=": "{} or more",
    ">": "anything over {}",
}
_EXPLOSIONS = {
    "repeatedly": "explode on {}",
    "once": "explode once on {}",
    "compounding": "explode on {}, adding into the same die",
}


def figure(number: Number) -> str:
    """A number as people write it: `7`, `3.5`, or `≈2.333` where the decimals go on."""
    if number.denominator == 1:
        return str(number.numerator)
    size = abs(Fraction(number))
    if size < Fraction(1, 1000):
        return f"≈{float(number):.3g}"
    thousandths = round(size * 1000)
    digits = f"{thousandths // 1000}.{thousandths % 1000:03}".rstrip("0").rstrip(".")
    rough = "" if thousandths == size * 1000 else "≈"
    return f"{rough}{'-' if number < 0 else ''}{digits}"


def reading(node: Node, alone: bool = True) -> str:
    if isinstance(node, Pool):
        words = _pool(node, alone)
    elif isinstance(node, Constant):
        words = figure(node.value)
    elif isinstance(node, Group):
        words = _GROUPS[node.function].format(reading(node.inner, node.function != "-"))
    elif isinstance(node, SystemRoll):
        words = f"{node.title} ({node.reading})"
    elif isinstance(node, RolledCount):
        words = _pool(node.pool, alone, reading(node.count))
    elif isinstance(node, Selection):
        members = "; ".join(reading(member) for member in node.members)
        words = f"{{{members}}} ({', then '.join(map(_modifier, node.keeps)) or 'add them'})"
    else:
        words = f"{reading(node.left, False)} {_OPERATORS[node.sign]} {reading(node.right, False)}"
        return f"pass if the total of {words}" if node.sign in COMPARISONS else words
    return f"{words} [{node.label}]" if node.label else words


def _pool(pool: Pool, alone: bool, count: str = "") -> str:
    steps = [_modifier(step) for step in pool.modifiers]
    if pool.tallied:
        steps.append("tally the faces")
    elif pool.die.words:
        steps.append(f"count each {pool.die.words[pool.die.faces.index(1)]}")
    elif pool.success:
        less = f", less one for {_condition(pool.failure)}" if pool.failure else ""
        steps.append(f"count dice showing {_condition(pool.success)}{less}")
    dice = f"{count or pool.count}{pool.die.name}"
    if not steps:
        return dice
    return f"{dice}, {', then '.join(steps)}" if alone else f"{dice} ({', then '.join(steps)})"


def _condition(when: Condition) -> str:
    return _CONDITIONS[when.sign].format(when.number)


def _modifier(step: Modifier) -> str:
    if isinstance(step, Keep):
        which = f"{'keep' if step.keeps else 'drop'} the {'highest' if step.highest else 'lowest'}"
        return which if step.count == 1 else f"{which} {step.count}"
    if isinstance(step, Clamp):
        return f"treat each die as at {'least' if step.floor else 'most'} {step.number}"
    if isinstance(step, Reroll):
        return f"reroll {_condition(step.when)} {'once' if step.once else 'repeatedly'}"
    return _EXPLOSIONS[step.style].format(_condition(step.when))
