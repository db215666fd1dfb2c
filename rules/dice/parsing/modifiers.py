"""What each modifier means on given dice, and which are ambiguous, impossible or endless."""

import re
from collections.abc import Sequence
from typing import Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from rules.dice import limits
from rules.dice.bounds import bounds
from rules.dice.errors import DiceError, Span
from rules.dice.tree import (
    Clamp,
    Condition,
    Constant,
    Die,
    Explode,
    Group,
    Keep,
    Modifier,
    Node,
    Operation,
    Pool,
    Reroll,
    children,
    pools,
)
from rules.record import counted

COMPARISON = r"[<>=]=?|[≤≥]"
_TARGET = rf"(?:(?:{COMPARISON})-?)?[0-9]+"
# Without a number, a modifier must not be the start of a word: the k of kj3 keeps nothing.
_ENDS = r"(?=[^a-z%{]|$|k[hl0-9]|[dp][hl]|d[0-9]|r[or0-9]|m[ia]|cs|t[0-9]|adv|dis)"
MODIFIER = re.compile(
    rf"(?:k[hl]?|d[hl]?|p[hl])(?:[0-9]+|{_ENDS})"
    rf"|(?:min?|max?|t)[0-9]+|(?:cs|f){_TARGET}"
    rf"|!!?(?:{_TARGET})?|(?:xo?|e|r[or]?)(?:{_TARGET}|{_ENDS})"
)
_PARTS = re.compile(rf"([a-z!]+)({COMPARISON})?(-?[0-9]+)?")
_SIGNS = {"≥": ">=", "≤": "<=", "==": "="}
_KEEPS = {
    **dict.fromkeys(("k", "kh"), (True, True)),
    "kl": (True, False),
    **dict.fromkeys(("dh", "ph"), (False, True)),
    **dict.fromkeys(("d", "dl", "pl"), (False, False)),
}
_EXPLOSIONS: dict[str, Literal["repeatedly", "once", "compounding"]] = {
    "!": "repeatedly",
    "x": "repeatedly",
    "e": "repeatedly",
    "xo": "once",
    "!!": "compounding",
}
_COMMON_DICE = (4, 6, 8, 10, 12, 20, 100)


def sign_of(typed: str) -> str:
    return _SIGNS.get(typed, typed)


class Start(Struct):
    """Dice before their modifiers. `edge` is `adv` or `dis`, which may be typed much later."""

    count: int
    die: Die
    edge: str = ""
    # For `(1d4)d6`, the count's tree and the most that it gives. `count` is then the least.
    rolled_count: tuple[Node, int] | None = None


class Mark(Struct, frozen=True):
    """A modifier as typed. A bare comparison has no `word`, and the dice before it as `text`."""

    word: str
    sign: str
    number: int | None
    span: Span
    text: str = ""
    spaced: bool = False

    @classmethod
    def of(cls, found: re.Match[str], spaced: bool) -> Self:
        word, sign, digits = _PARTS.findall(found[0])[0]
        if word in ("k", "d") and re.match(COMPARISON, found.string[found.end() :]) and not digits:
            cause = "Dice are kept or dropped by how many, not by what they show."
            raise DiceError(cause, found.span(), ["kh1", "cs"])
        return cls(word, sign_of(sign), int(digits) if digits else None, found.span(), "", spaced)

    def moved_to(self, span: Span) -> Self:
        return replace(self, span=span)

    def condition(self, default: int) -> Condition:
        return Condition(self.sign or "=", default if self.number is None else self.number)


def build_pool(start: Start, span: Span, marks: Sequence[Mark]) -> Pool:
    if not 1 <= start.count <= limits.DICE:
        fix = f"{min(max(start.count, 1), limits.DICE)}{start.die.name}"
        raise DiceError(f"The limit is 1 to {limits.DICE:,} dice.", span, [fix])
    pool = Pool(start.count, start.die)
    # Failures come after successes, in whichever order they were typed.
    for mark in sorted(marks, key=lambda mark: mark.word == "f") if len(marks) > 1 else marks:
        if len(pool.modifiers) == limits.MODIFIERS:
            raise DiceError(f"The limit is {limits.MODIFIERS} modifiers a term.", mark.span)
        pool = _with_face(pool, mark) if pool.die.words else _with_mark(pool, mark)
    return _with_edge(pool, start.edge) if start.edge else pool


def counted_start(count: Node, die: Die, span: Span) -> Start:
    """Dice whose number is worked out: `(2+3)d6`, `(1d4)d6`."""
    least, most = bounds(count)
    if not pools(count) and least == int(least):
        return Start(int(least), die)
    if not _is_whole(count) or least < 0 or die.words:
        raise DiceError("A count of numbered dice must be whole, and never below zero.", span)
    if most > limits.DICE:
        raise DiceError(f"The limit is {limits.DICE:,} dice, and this count could be more.", span)
    return Start(max(int(least), 1), die, rolled_count=(count, int(most)))


def _is_whole(node: Node) -> bool:
    if isinstance(node, Constant):
        return node.value.denominator == 1
    if isinstance(node, Group) and node.function in ("floor", "ceil"):
        return True
    if isinstance(node, Operation) and node.sign in ("/", "//"):
        return node.sign == "//"
    return all(map(_is_whole, children(node)))


def group_keeps(members: int, marks: Sequence[Mark]) -> tuple[Keep, ...]:
    """What follows `{…}`. It keeps or drops whole rolls, so they stand for the dice of a pool."""
    pool = Pool(members, Die("", ()))
    for mark in marks:
        if mark.word not in _KEEPS:
            raise DiceError("A group can only keep or drop its rolls.", mark.span)
        if members == 1:
            cause = "This group has one roll, so there is nothing to choose. Commas part rolls."
            raise DiceError(cause, mark.span)
        pool = replace(pool, modifiers=(*pool.modifiers, _keep(pool, mark)))
    return tuple(step for step in pool.modifiers if isinstance(step, Keep))


def dice_left(pool: Pool) -> int:
    """How many of the first dice are kept."""
    dice = pool.count
    for step in pool.modifiers:
        dice = len(range(dice)[step.kept(dice)]) if isinstance(step, Keep) else dice
    return dice


def counts_dice(pool: Pool, when: Condition) -> bool:
    """Whether a comparison after modifiers counts dice: there are several, and it parts them."""
    compounds = any(isinstance(s, Explode) and s.style == "compounding" for s in pool.modifiers)
    reachable = 0 < pool.die.share(when) < 1 or (compounds and when.sign[0] == ">")
    return pool.success is None and dice_left(pool) > 1 and reachable


def _with_edge(pool: Pool, edge: str) -> Pool:
    """Both d20s are rerolled and floored as typed, but only the one that is kept explodes."""
    steps = pool.modifiers
    at = next((i for i, step in enumerate(steps) if isinstance(step, Explode | Keep)), len(steps))
    keep = Keep(keeps=True, highest=edge == "adv", count=1)
    return replace(pool, count=2, modifiers=(*steps[:at], keep, *steps[at:]))


def _with_face(pool: Pool, mark: Mark) -> Pool:
    if mark.word != "face" or pool.success:
        cause = "Dice with words take no modifier but the one face to count."
        fix = f"{mark.text if not mark.word else ''}={pool.die.words[0]}"
        raise DiceError(cause, mark.span, [fix])
    return replace(pool, die=pool.die.counting(mark.text), success=Condition("=", 1))


def _with_mark(pool: Pool, mark: Mark) -> Pool:
    modifier: Modifier
    if mark.number is not None and abs(mark.number) > limits.MAGNITUDE // limits.DRAWS:
        raise DiceError("This number is past the limit for a modifier.", mark.span)
    if mark.word in ("", "cs", "t"):
        return replace(pool, success=_success(pool, mark))
    if mark.word == "f":
        return replace(pool, failure=_failure(pool, mark))
    if mark.word in _KEEPS:
        modifier = _keep(pool, mark)
    elif mark.word in _EXPLOSIONS:
        modifier = _explode(pool, mark)
    elif mark.word[0] == "r":
        modifier = _reroll(pool, mark)
    else:
        modifier = Clamp(mark.word.startswith("mi"), mark.number or 0)
    return replace(pool, modifiers=(*pool.modifiers, modifier))


def _keep(pool: Pool, mark: Mark) -> Keep:
    keep = Keep(*_KEEPS[mark.word], count=1 if mark.number is None else mark.number)
    dice, may_grow = pool.count, False
    for earlier in pool.modifiers:
        if isinstance(earlier, Keep):
            dice = len(range(dice)[earlier.kept(dice)])
            may_grow = may_grow and not earlier.keeps
        elif isinstance(earlier, Explode):
            may_grow = earlier.style != "compounding"
    if mark.word == "d" and mark.spaced and keep.count in _COMMON_DICE:
        cause = "This could drop dice, or be another die with its operator missing."
        raise DiceError(cause, mark.span, [f"+d{keep.count}", f"dl{keep.count}"])
    most = dice if keep.keeps else dice - 1
    if keep.count < 1 or (keep.count > most and not (keep.keeps and may_grow)):
        verb = "keep" if keep.keeps else "drop"
        cause = f"You cannot {verb} {keep.count} of {counted(dice, 'die', 'dice')}."
        # What looks like a die is not offered as a smaller one.
        is_a_die = mark.word == "d" and keep.count in _COMMON_DICE
        raise DiceError(cause, mark.span, [] if is_a_die else [f"{mark.word}{max(dice - 1, 1)}"])
    return keep


def _explode(pool: Pool, mark: Mark) -> Explode:
    number = mark.number
    if mark.word == "x" and number is not None and not mark.sign:
        cause = f"This could multiply by {number} or explode on {number}."
        raise DiceError(cause, mark.span, [f"*{number}", f"!{number}"])
    if mark.word == "!" and mark.sign == "=":
        cause = f"This could mean “is not {number}” or explode on {number}."
        raise DiceError(cause, mark.span, [f"!{number}"])
    if any(isinstance(earlier, Explode) for earlier in pool.modifiers):
        raise DiceError("Dice can explode in only one way.", mark.span)
    explode = Explode(mark.condition(pool.die.highest), _EXPLOSIONS[mark.word])
    _check_possible(pool, explode.when, mark, ["!"])
    if explode.style != "once" and pool.die.share(explode.when) == 1:
        raise DiceError("Every face explodes, so the roll would never end.", mark.span, ["!"])
    return explode


def _reroll(pool: Pool, mark: Mark) -> Reroll:
    reroll = Reroll(mark.condition(pool.die.lowest), once=mark.word != "rr")
    number = reroll.when.number
    _check_possible(pool, reroll.when, mark, [f"{mark.word}1"])
    if mark.word == "r" and not mark.sign and number != pool.die.lowest:
        cause = f"This could reroll {number} or less once, {number}s once, or {number}s repeatedly."
        raise DiceError(cause, mark.span, [f"ro<={number}", f"ro{number}", f"rr{number}"])
    if not reroll.once and pool.die.share(reroll.when) == 1:
        cause = "Every face is rerolled, so the roll would never end."
        raise DiceError(cause, mark.span, ["rr1"])
    return reroll


def _success(pool: Pool, mark: Mark) -> Condition:
    if pool.success:
        raise DiceError("Successes can be counted in only one way.", mark.span)
    number = mark.number or 0
    when = Condition(">=", number) if mark.word == "t" else mark.condition(number)
    if mark.word == "cs" and not mark.sign and number != pool.die.highest:
        cause = f"This could count {number} or more, or exactly {number}."
        raise DiceError(cause, mark.span, [f"cs>={number}", f"cs={number}"])
    if not mark.word and (share := pool.die.share(when)) in (0, 1) and not counts_dice(pool, when):
        cause = (
            f"This counts dice one by one, and {'every' if share else 'no'} single "
            f"{pool.die.name} is {when.sign}{number}. Brackets test the total."
        )
        raise DiceError(cause, mark.span, [f"({mark.text}){when.sign}{number}"])
    _check_possible(pool, when, mark, [f"cs>={pool.die.highest}"])
    return when


def _failure(pool: Pool, mark: Mark) -> Condition:
    when = mark.condition(pool.die.lowest)
    if pool.success is None or pool.failure:
        cause = "Failures are subtracted once, after the successes are given."
        raise DiceError(cause, mark.span, [f"cs>={pool.die.highest}f1"])
    if not mark.sign and when.number != pool.die.lowest:
        cause = f"This could subtract for {when.number} or less, or for exactly {when.number}."
        raise DiceError(cause, mark.span, [f"f<={when.number}", f"f={when.number}"])
    _check_possible(pool, when, mark, ["f1"])
    return when


def _check_possible(pool: Pool, when: Condition, mark: Mark, fixes: list[str]) -> None:
    """A condition that no die can meet is a slip. Floors, caps and compounding add values."""
    for earlier in pool.modifiers:
        if isinstance(earlier, Clamp) and when.holds(earlier.number):
            return
        if isinstance(earlier, Explode) and earlier.style == "compounding":
            return
    if not pool.die.share(when):
        shown = f"{'' if when.sign == '=' else when.sign}{when.number}"
        raise DiceError(f"No face of a {pool.die.name} is {shown}.", mark.span, fixes)
