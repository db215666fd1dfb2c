"""From typed text to dice that are ready to roll."""

import re
from collections.abc import Mapping
from types import MappingProxyType

from msgspec import Struct

from rules.chance import Chance
from rules.dice import limits
from rules.dice.errors import DiceError
from rules.dice.odds import Odds, odds_of
from rules.dice.parsing.commands import rolls_in, unwrapped
from rules.dice.parsing.faces import Sets
from rules.dice.parsing.grammar import build_tree
from rules.dice.parsing.modifiers import COMPARISON, dice_left
from rules.dice.parsing.names import Names
from rules.dice.parsing.patterns import NAME
from rules.dice.parsing.scanner import Scanner
from rules.dice.parsing.sizes import check_limits
from rules.dice.parsing.spelling import check_printable, plain
from rules.dice.reading import reading
from rules.dice.roller import Roller
from rules.dice.showing import Roll
from rules.dice.tree import Node, Pool, terms

EXAMPLES = ("d20+5", "4d6kh3", "3d{hit,hit,miss}")
_SIGNED_D20 = re.compile(r"([-+]) *1?d(?:20|%|100)\b")
_CRITICAL_MARKS = re.compile(rf" ?(?:c[sf](?:{COMPARISON})?[0-9]+)+")
_NONE_SAVED: Mapping[str, str] = MappingProxyType({})


class Part(Struct, frozen=True):
    """One of a command's rolls. `notation` is its text without its comment."""

    notation: str
    tree: Node
    repeat: int
    comment: str

    @property
    def reading(self) -> str:
        words = reading(self.tree)
        if sign := _SIGNED_D20.match(self.notation.lower()):
            edge = "advantage, type adv" if sign[1] == "+" else "disadvantage, type dis"
            words += f" (a leading {sign[1]} is only a sign: for {edge})"
        return words if self.repeat == 1 else f"{self.repeat} rolls of {words}"

    def odds(self) -> Odds:
        """The odds of one repeat."""
        return odds_of(self.tree)


class Dice(Struct, frozen=True):
    """A command that has been read. `saved` and `sets` hold what its names stood for."""

    text: str
    parts: tuple[Part, ...]
    saved: dict[str, str]
    sets: dict[str, tuple[str, ...]]

    @property
    def notation(self) -> str:
        return "; ".join(part.notation for part in self.parts)

    @property
    def comment(self) -> str:
        return "; ".join(part.comment for part in self.parts if part.comment)

    @property
    def reading(self) -> str:
        return "; ".join(part.reading for part in self.parts)

    @property
    def repeat(self) -> int:
        """How many totals it gives."""
        return sum([part.repeat for part in self.parts])

    def roll(self, chance: Chance) -> Roll:
        """DiceError only if explosions or rerolls, against the odds, pass the limit of draws."""
        roller, several = Roller(chance.die), len(self.parts) > 1
        results = [
            roller.result(part.tree, part.comment if several else "")
            for part in self.parts
            for _ in range(part.repeat)
        ]
        return Roll(tuple(results))

    def odds(self) -> Odds:
        """The odds of one repeat of the first roll."""
        return self.parts[0].odds()


def parse(text: str, saved: Mapping[str, str] = _NONE_SAVED, sets: Sets | None = None) -> Dice:
    """Read a roll, or raise DiceError.

    `saved` maps lower-case names to rolls. `sets` replaces the built-in and the games' named dice.
    """
    try:
        return _read(text, Names(saved, sets))
    except DiceError as error:
        error.text, error.spellings = text, _spellings(text, error, saved, sets) or EXAMPLES
        raise


def parse_as_first_release(text: str, saved: Mapping[str, str], sets: Sets) -> Dice:
    """For checking old rolls: words were comments, and a comparison after a modifier a test."""
    return _read(text, Names(saved, sets, first_release=True))


def _spellings(
    text: str, error: DiceError, saved: Mapping[str, str], sets: Sets | None, slips: int = 3
) -> tuple[str, ...]:
    """The error's fixes that work, once any further slips are put right too."""
    (start, end), found = error.span, list[str]()
    for spelling in dict.fromkeys((text[:start] + fix + text[end:]).strip() for fix in error.fixes):
        try:
            _read(spelling, Names(saved, sets))
            found.append(spelling)
        except DiceError as further:
            # An error within the fix shows that the fix is no good.
            fixed = range(start, end + len(spelling) - len(text))
            if slips > 1 and further.span[0] not in fixed:
                found += _spellings(spelling, further, saved, sets, slips - 1)[:1]
    return tuple(dict.fromkeys(found))


def name_for_saving(typed: str) -> str:
    """The name in lower case, or DiceError if it could not be told from notation."""
    name = plain(typed).strip().lower()
    if not re.fullmatch(NAME, name) or len(name) > limits.NAME_LENGTH:
        raise DiceError(
            f"A name is one word of up to {limits.NAME_LENGTH} letters, digits and underscores "
            "that starts with a letter, such as sneak_attack."
        )
    try:
        is_free = bool(_read(name, Names({name: "d6"}, None)).saved)
    except DiceError:
        is_free = False
    if not is_free or name in ("floor", "ceil", "d", "x"):
        raise DiceError(f"“{name}” would be read as dice notation. Choose another name.")
    return name


def _read(text: str, names: Names) -> Dice:
    if len(text) > limits.CHARACTERS:
        raise DiceError(f"The limit is {limits.CHARACTERS} characters; this has {len(text):,}.")
    check_printable(text)
    names.characters = len(text)
    parts = _parts(text, names)
    check_limits([(part.tree, part.repeat) for part in parts])
    return Dice(text, tuple(parts), names.used_saved, names.used_sets)


def _parts(text: str, names: Names) -> list[Part]:
    text = unwrapped(text, names.saved)
    if ";" in text and not names.first_release:
        rolls = rolls_in(text, names.starts_a_roll)
        return [
            part for roll in rolls for part in _one_or_saved(unwrapped(roll, names.saved), names)
        ]
    return _one_or_saved(text, names)


def _one_or_saved(text: str, names: Names) -> list[Part]:
    """One roll, unless it is just the name of a saved roll that has several."""
    name = plain(text).strip().lower() if names.saved else ""
    if names.has_several(name):
        saved = names.spend(name, (0, len(text)))
        try:
            return _parts(saved, names)
        except DiceError as error:
            raise DiceError(error.cause, (0, len(text))) from None
    scanned = Scanner(text, names)
    tree = build_tree(scanned.tokens)
    if "cs" in text.lower() and not names.first_release:
        _refuse_critical_marks(tree, text)
    return [Part(scanned.notation, tree, scanned.repeat, scanned.comment)]


def _refuse_critical_marks(tree: Node, text: str) -> None:
    added = terms(tree)
    counting = [term for term in added if isinstance(term, Pool) and term.success]
    marks = _CRITICAL_MARKS.search(plain(text))
    if marks and len(counting) < len(added) and any(dice_left(pool) == 1 for pool in counting):
        cause = "In Roll20 this only marks a critical, and in Foundry it counts a success."
        raise DiceError(cause, marks.span(), [""])
