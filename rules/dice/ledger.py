"""The file that reveals a secret with every roll made from it, and the check of that file."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Literal

import msgspec

from rules.chance import SECRET_BYTES, Chance, Draw, commitment
from rules.dice import limits
from rules.dice.errors import DiceError
from rules.dice.parsing.faces import Sets
from rules.dice.parsing.parser import Dice, parse, parse_as_first_release
from rules.dice.showing import Roll
from rules.files.errors import Uncheckable
from rules.files.reading import Document, opened
from rules.record import counted

KIND = "turnkeeper-rolls"
VERSION = 1

# These bounds are far beyond any real file. They keep a made-up one from stalling the check.
_Short = Annotated[str, msgspec.Meta(max_length=200)]
_Text = Annotated[str, msgspec.Meta(max_length=10_000)]
_Faces = Annotated[tuple[_Text, ...], msgspec.Meta(min_length=1, max_length=10_000)]
_MOST_ROLLS = 200_000


class FailedCheck(ValueError):
    """The file cannot be read, or does not hold what its secret gives."""


class UncheckableRolls(FailedCheck, Uncheckable):
    """The file cannot be read, which says nothing against its rolls."""


class Entry(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """One roll. `saved` and `sets` hold what the names in its request stood for at the time.

    A roll that passed the limit of draws has no results. One whose author asked to be forgotten
    has only its draws.
    """

    number: int
    draws: Annotated[tuple[Draw, ...], msgspec.Meta(max_length=2 * limits.DRAWS)]
    request: _Text = ""
    results: tuple[str, ...] = ()
    saved: dict[str, _Text] = {}
    sets: dict[str, _Faces] = {}


class Ledger(msgspec.Struct, frozen=True, kw_only=True):
    """`secret` is in hexadecimal, and `count` is the number of the last roll."""

    kind: Literal["turnkeeper-rolls"] = "turnkeeper-rolls"
    version: int = VERSION
    commitment: _Short
    secret: _Short
    scope: _Short
    salt: _Short
    count: int
    rolls: Annotated[tuple[Entry, ...], msgspec.Meta(max_length=_MOST_ROLLS)]

    def dump(self) -> bytes:
        """JSON with a roll on each line, so that people can read it too."""
        head = msgspec.json.encode(msgspec.structs.replace(self, rolls=()))
        rolls = b",\n".join(map(msgspec.json.encode, self.rolls))
        return head.removesuffix(b"]}") + b"\n" + rolls + b"\n]}\n"


class _Version(msgspec.Struct):
    version: int


def chance_for(secret: bytes, scope: str, salt: str, number: int) -> Chance:
    return Chance(secret + salt.encode(), scope, number)


def enter(dice: Dice, chance: Chance, number: int) -> tuple[Entry, Roll | DiceError]:
    """Roll, and write it down.

    A roll that fails still uses up its number, since the failure tells something of its draws.
    """
    outcome: Roll | DiceError
    try:
        outcome = dice.roll(chance)
        results = tuple(outcome.verdicts)
    except DiceError as error:
        outcome, results = error, ()
    return Entry(number, tuple(chance.draws), dice.text, results, dice.saved, dice.sets), outcome


def verify(data: bytes | Document) -> str:
    """Check the hash, the count and every face. Say what was found, or raise FailedCheck."""
    try:
        ledger = _load(opened(data))
    except Uncheckable as error:
        raise UncheckableRolls(str(error)) from None
    try:
        secret = bytes.fromhex(ledger.secret)
    except ValueError:
        raise UncheckableRolls("The file is damaged: its secret is not hexadecimal.") from None
    if len(secret) != SECRET_BYTES or commitment(secret) != ledger.commitment:
        raise FailedCheck("The secret does not match the commitment.")
    for number, entry in enumerate(ledger.rolls, 1):
        if entry.number > number:
            raise FailedCheck(f"Roll {number} was left out.")
        if entry.number < number:
            raise FailedCheck(f"Roll {entry.number} is repeated or out of order.")
        _check_either_way(entry, partial(chance_for, secret, ledger.scope, ledger.salt, number))
    if ledger.count > len(ledger.rolls):
        raise FailedCheck(f"Roll {len(ledger.rolls) + 1} was left out.")
    if ledger.count < len(ledger.rolls):
        raise FailedCheck(f"The file counts {ledger.count} rolls but holds {len(ledger.rolls)}.")
    erased = sum(not entry.request for entry in ledger.rolls)
    return (
        f"Checked {counted(ledger.count, 'roll')}: every face follows from the secret, "
        "and the count is unbroken."
        + (f" The text of {erased} was erased, so only their faces were checked." if erased else "")
        + f"\nCompare the commitment, and the last roll's number, with what was posted in chat:"
        f"\n{ledger.commitment}"
    )


def _load(document: Document) -> Ledger:
    if document.kind != KIND:
        raise Uncheckable("This is not a file of Turnkeeper rolls.")
    if (written := document.decoded(_Version).version) != VERSION:
        raise Uncheckable(
            f"This file is version {written}, and this release reads version {VERSION}. "
            "Check it with a newer Turnkeeper."
        )
    return document.decoded(Ledger)


def _check_either_way(entry: Entry, chance: Callable[[], Chance]) -> None:
    """An entry does not say which release read it, and one secret can span an upgrade."""
    try:
        _check(entry, chance(), parse)
    except FailedCheck as failure:
        try:
            _check(entry, chance(), parse_as_first_release)
        except FailedCheck:
            raise failure from None


def _check(entry: Entry, chance: Chance, read: Callable[[str, dict[str, str], Sets], Dice]) -> None:
    altered = f"Roll {entry.number} was altered"
    if entry.request:
        try:
            dice = read(entry.request, entry.saved, entry.sets)
        except DiceError as error:
            raise FailedCheck(f"{altered}: its request cannot be read. {error.cause}") from None
        results = enter(dice, chance, entry.number)[0].results
    elif entry.draws and all(1 <= sides <= limits.SIDES for sides, _ in entry.draws):
        results = ()
        for sides, _ in entry.draws:
            chance.die(sides)
    else:
        raise FailedCheck(f"{altered}: it has no possible dice.")
    for place, (listed, true) in enumerate(zip(entry.draws, chance.draws, strict=False), 1):
        if listed != true:
            raise FailedCheck(
                f"{altered}: die {place} is listed as {listed[1]} on a d{listed[0]}, "
                f"but the secret gives {true[1]} on a d{true[0]}."
            )
    if len(entry.draws) != len(chance.draws):
        raise FailedCheck(f"{altered}: it lists {len(entry.draws)} dice, not {len(chance.draws)}.")
    if entry.results != results:
        raise FailedCheck(f"{altered}: its dice give {'; '.join(results) or 'no result'}.")
