"""From typed text to dice that are ready to roll."""

import math
import re
from collections.abc import Mapping
from types import MappingProxyType

from msgspec import Struct

from rules.chance import Chance
from rules.dice import limits
from rules.dice.errors import DiceError
from rules.dice.faces import Sets
from rules.dice.grammar import build_tree
from rules.dice.odds import Odds, odds_of
from rules.dice.reading import reading
from rules.dice.roller import Roller, expected_draws
from rules.dice.scanner import NAME, Names, Scanner
from rules.dice.showing import Roll
from rules.dice.spelling import check_printable, plain
from rules.dice.tree import Node, Pool, pools, terms

EXAMPLES = ("d20+5", "4d6kh3", "3d{hit,hit,miss}")
_NONE_SAVED: Mapping[str, str] = MappingProxyType({})


class Dice(Struct, frozen=True):
    """A roll that has been read.

    `notation` is the text without its comment. `saved` and `sets` hold what its names stood for.
    """

    text: str
    notation: str
    tree: Node
    repeat: int
    comment: str
    saved: dict[str, str]
    sets: dict[str, tuple[str, ...]]

    @property
    def reading(self) -> str:
        words = reading(self.tree)
        return words if self.repeat == 1 else f"{self.repeat} rolls of {words}"

    def roll(self, chance: Chance) -> Roll:
        """DiceError only if explosions or rerolls, against the odds, pass the limit of draws."""
        roller = Roller(chance.die)
        return Roll(self.tree, tuple([roller.result(self.tree) for _ in range(self.repeat)]))

    def odds(self) -> Odds:
        """The odds of one repeat."""
        return odds_of(self.tree)


def parse(text: str, saved: Mapping[str, str] = _NONE_SAVED, sets: Sets | None = None) -> Dice:
    """Read a roll, or raise DiceError.

    `saved` maps lower-case names to rolls. `sets` replaces the built-in and the games' named dice.
    """
    try:
        return _read(text, saved, sets)
    except DiceError as error:
        start, end = error.span
        mended = dict.fromkeys((text[:start] + fix + text[end:]).strip() for fix in error.fixes)
        error.text = text
        error.spellings = tuple(each for each in mended if _works(each, saved, sets)) or EXAMPLES
        raise


def name_for_saving(typed: str) -> str:
    """The name in lower case, or DiceError if it could not be told from notation."""
    name = plain(typed).strip().lower()
    if not re.fullmatch(NAME, name) or len(name) > limits.NAME_LENGTH:
        raise DiceError(
            f"A name is one word of up to {limits.NAME_LENGTH} letters, digits and underscores "
            "that starts with a letter, such as sneak_attack."
        )
    try:
        is_free = bool(_read(name, {name: "d6"}, None).saved)
    except DiceError:
        is_free = False
    if not is_free or name in ("floor", "ceil", "d", "x"):
        raise DiceError(f"“{name}” would be read as dice notation. Choose another name.")
    return name


def _works(text: str, saved: Mapping[str, str], sets: Sets | None) -> bool:
    try:
        _read(text, saved, sets)
    except DiceError:
        return False
    return True


def _read(text: str, saved: Mapping[str, str], sets: Sets | None) -> Dice:
    if len(text) > limits.CHARACTERS:
        raise DiceError(f"The limit is {limits.CHARACTERS} characters; this has {len(text):,}.")
    check_printable(text)
    names = Names(saved, sets, characters=len(text))
    scanned = Scanner(text, names)
    tree = build_tree(scanned.tokens)
    _check_whole(tree, scanned.repeat)
    return Dice(
        text,
        scanned.notation,
        tree,
        scanned.repeat,
        scanned.comment,
        names.used_saved,
        names.used_sets,
    )


def _check_whole(tree: Node, repeat: int) -> None:
    found = pools(tree)
    if not found:
        raise DiceError("No dice found.")
    if (dice := sum([pool.count for pool in found])) > limits.DICE:
        raise DiceError(f"The limit is {limits.DICE:,} dice; this has {dice:,}.")
    if (draws := repeat * sum(map(expected_draws, found))) > limits.DRAWS:
        raise DiceError(
            f"The limit is {limits.DRAWS:,} draws; this needs about {math.ceil(draws):,}."
        )
    if tallied := [pool for pool in found if pool.tallied]:
        _check_tallies(tree, tallied, repeat)


def _check_tallies(tree: Node, tallied: list[Pool], repeat: int) -> None:
    if len(tallied) != sum(isinstance(term, Pool) and term.tallied for term in terms(tree)):
        face = tallied[0].die.words[0]
        raise DiceError(
            f"Dice with words can only be added. Put “={face}” after them to count that face."
        )
    words = {word for pool in tallied for word in pool.die.words}
    longest = sorted(map(len, words), reverse=True)[: sum(pool.count for pool in tallied)]
    if repeat * sum(length + len("99 , ") for length in longest) > limits.TALLY_CHARACTERS:
        raise DiceError(
            f"The limit for tallies is {limits.TALLY_CHARACTERS} characters. "
            "Use fewer repeats or fewer faces."
        )
