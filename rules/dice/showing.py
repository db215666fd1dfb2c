"""A roll as lines of text, die by die, in the markup of wherever it is shown."""

from collections.abc import Callable
from dataclasses import dataclass

from msgspec import Struct

from rules.dice.reading import figure
from rules.dice.roller import Handful, Result, SystemHandful, Thrown
from rules.dice.tree import (
    Constant,
    Group,
    Node,
    Number,
    Operation,
    Pool,
    RolledCount,
    Selection,
    SystemTest,
    evaluate,
    final_test,
    system_test,
    terms,
)
from rules.record import counted

_SIGNS = {"*": "×", "/": "÷", "-": "−", ">=": "≥", "<=": "≤"}
# How many dice of a pool to list, tried in turn until the lines fit.
_DETAIL = (200, 60, 20, 6)


@dataclass(frozen=True)
class Markup:
    """`escape` makes typed words safe. The rest are templates."""

    escape: Callable[[str], str] = str
    total: str = "{}"
    struck: str = "~{}~"
    success: str = "{}✓"
    failure: str = "{}✗"
    pool: str = "[{}]"
    line: str = "{}  ←  {}"


PLAIN = Markup()


class Roll(Struct, frozen=True):
    results: tuple[Result, ...]

    @property
    def totals(self) -> list[Number]:
        """One a repeat. A test is 1 or 0, and dice that are tallied add nothing."""
        return [result.total for result in self.results]

    @property
    def verdicts(self) -> list[str]:
        """Each repeat's outcome in words: `14`, `3 successes`, `17: pass` or `2 hit, 1 flag`."""
        return [_verdict(result) for result in self.results]

    def shown(self, markup: Markup = PLAIN, room: int = 2000) -> str:
        """A line a repeat. To fit the room it lists fewer dice, then none; totals always stay."""
        totals = [markup.total.format(markup.escape(verdict)) for verdict in self.verdicts]
        for most in _DETAIL:
            text = "\n".join(
                markup.line.format(total, _Working(result, markup, most).of(result.tree))
                + (f" · {markup.escape(result.comment)}" if result.comment else "")
                for total, result in zip(totals, self.results, strict=True)
            )
            if len(text) <= room:
                return text
        return "\n".join(totals)


def _total_of(node: Node, thrown: list[Handful | SystemHandful]) -> Number:
    """What a part of the roll came to, given the dice from its first on."""
    dice = iter(thrown)
    return evaluate(node, lambda _: next(dice).total)


def _verdict(result: Result) -> str:
    tree = result.tree
    test = final_test(tree)
    total = _total_of(test.left, result.thrown) if test else result.total
    passed = [] if not test else ["pass" if result.total else "fail"]
    if len(result.handfuls) < len(result.thrown) and (tested := system_test(tree)):
        return _system_verdict(tested, result, total, passed)
    if passed:
        return f"{figure(total)}: {passed[0]}"
    parts = [f"{count} {_times(word)}" for word, count in result.tally.items()]
    summed = [term for term in terms(tree) if not (isinstance(term, Pool) and term.tallied)]
    if not summed:
        only_one = sum(result.tally.values()) == 1
        return next(iter(result.tally)) if only_one else ", ".join(parts)
    total_words = figure(result.total)
    first = summed[0]
    if isinstance(first, Pool) and first.success and isinstance(result.total, int):
        if first.die.words and len(summed) == 1:
            total_words += f" {_times(first.die.words[first.die.faces.index(1)])}"
        elif all(handful.pool.success for handful in result.handfuls):
            total_words = counted(result.total, "success", "successes")
    return ", ".join([total_words, *parts])


def _system_verdict(tested: SystemTest, result: Result, total: Number, passed: list[str]) -> str:
    system = tested.system
    measured = next(each.measured for each in result.thrown if isinstance(each, SystemHandful))
    names = system.outcomes(measured, total, tested.target)
    if system.details:
        names = system.details(measured, total)
    # A count of successes says that much by itself.
    implied = (
        ("success", "failure")
        if passed
        else ("success",) * bool(system.unit and not system.details)
    )
    said = [*passed, *(name for name in names if name not in implied)]
    unit = f" {system.unit[total != 1]}" if system.unit else ""
    return f"{figure(total)}{unit}" + (f": {', '.join(said)}" if said else "")


def _times(word: str) -> str:
    """A face that starts with a digit must not run into its count."""
    return f"× {word}" if word[0].isdigit() else word


class _Working:
    """The roll's arithmetic with each pool replaced by its dice."""

    def __init__(self, result: Result, markup: Markup, most: int) -> None:
        self._thrown = list(result.thrown)
        self._markup, self._most = markup, most

    def of(self, node: Node) -> str:
        if isinstance(node, Operation):
            return f"{self.of(node.left)} {_SIGNS.get(node.sign, node.sign)} {self.of(node.right)}"
        if isinstance(node, Constant):
            text = figure(node.value)
        elif isinstance(node, Group):
            inner = self.of(node.inner)
            text = f"−{inner}" if node.function == "-" else f"{node.function}({inner})"
        elif isinstance(node, Selection):
            text = self._selection(node)
        elif isinstance(node, RolledCount):
            text = f"{self.of(node.count)} dice: {self.of(node.pool)}"
        else:
            text = self._dice(self._thrown.pop(0))
        return f"{text} {self._markup.escape(node.label)}" if node.label else text

    def _selection(self, node: Selection) -> str:
        totals, texts = [], []
        for member in node.members:
            totals.append(_total_of(member, self._thrown))
            texts.append(self.of(member))
        kept = node.kept(totals)
        shown = (
            f"{text} = " + ("{}" if place in kept else self._markup.struck).format(figure(total))
            for place, (text, total) in enumerate(zip(texts, totals, strict=True))
        )
        return "{" + ", ".join(shown) + "}"

    def _dice(self, thrown: Handful | SystemHandful) -> str:
        if isinstance(thrown, Handful):
            return self._handful(thrown)
        named = ((self._handful(each), each.pool.label) for each in thrown.handfuls if each.dice)
        return " ".join(f"{dice} {label}".strip() for dice, label in named)

    def _handful(self, handful: Handful) -> str:
        dice = [self._die(die, handful.pool) for die in handful.dice[: self._most]]
        if unlisted := len(handful.dice) - len(dice):
            dice.append(f"… {unlisted} more")
        return self._markup.pool.format(", ".join(dice))

    def _die(self, die: Thrown, pool: Pool) -> str:
        markup = self._markup
        text = markup.escape(die.word) or str(die.value)
        if pool.die.name == "dF" and die.value == 1:
            text = "+1"
        if die.parts:
            parts = die.parts if len(die.parts) <= self._most else (sum(die.parts),)
            text = f"{'!+'.join(map(str, parts))}→{text}"
        if die.exploded and len(die.parts) < 2:
            text += "!"
        if not die.counts:
            return markup.struck.format(text) + ("↻" if die.rerolled else "")
        score = pool.score(die.value) if pool.success else 0
        return (markup.success if score > 0 else markup.failure if score else "{}").format(text)
