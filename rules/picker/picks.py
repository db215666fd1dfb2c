"""How far the choice of a move has come, and the short keys that controls carry for that."""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass

from rules.steps import Words

# The keys of so many picks fit a control's id.
MOST_AT_ONCE = 5

_KEY = re.compile(r"(?P<digest>[0-9a-f]{10})(?P<group>\d{0,3})(s(?P<list>\d))?(?P<whole>w?)")
_BETWEEN_PICKS, _BETWEEN_MOVES = "~", "."


@dataclass(frozen=True)
class Pick:
    """The words chosen so far. Groups and shortlists are counted from 1."""

    words: Words = ()
    # The group of next words that is open.
    group: int = 0
    # The shortlist that the choice is kept to.
    shortlist: int = 0
    # The words are the move, although a longer one begins with them.
    whole: bool = False
    # The keys of picks that were made in the same menu, and wait for their turn.
    later: tuple[str, ...] = ()

    @property
    def key(self) -> str:
        """A short name that `Picker.find` knows for as long as such a move is legal."""
        shortlist = f"s{self.shortlist}" if self.shortlist else ""
        own = f"{digest(' '.join(self.words))}{self.group or ''}{shortlist}{'w' * self.whole}"
        return key_of_picks([own, *self.later])


def digest(words: str) -> str:
    return hashlib.blake2s(words.encode(), digest_size=5).hexdigest()


def key_of_picks(keys: Sequence[str]) -> str:
    """One key for all that was picked in a menu."""
    return _BETWEEN_PICKS.join(keys[:MOST_AT_ONCE])


def key_after_move(key: str) -> str:
    """Where the choosing goes on once the key's first pick has been played."""
    return key.partition(_BETWEEN_PICKS)[2]


def key_of_run(moves: Sequence[str]) -> str:
    """The key of a button that plays these moves in turn."""
    return _BETWEEN_MOVES.join(map(digest, moves))


def keys_in_run(key: str) -> list[str]:
    return key.partition(_BETWEEN_PICKS)[0].split(_BETWEEN_MOVES)


def move_with_key(moves: Sequence[str], key: str) -> str | None:
    """The whole move that a key names. Unlike a page, it needs no scratch position."""
    return next((move for move in moves if digest(move) == key[:10]), None)


def read_key(key: str, starts: dict[str, Words]) -> Pick | None:
    """The key's first pick that is among `starts`, by digest, with those of the rest that are."""
    parts = (_KEY.fullmatch(part) for part in key.split(_BETWEEN_PICKS))
    known = [part for part in parts if part and part["digest"] in starts]
    if not known:
        return None
    first, *later = known
    return Pick(
        starts[first["digest"]],
        int(first["group"] or 0),
        int(first["list"] or 0),
        bool(first["whole"]),
        tuple(part[0] for part in later),
    )
