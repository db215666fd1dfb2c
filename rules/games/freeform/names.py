"""The names that players give to things, and their words in moves."""

import re
import unicodedata
from collections.abc import Container, Mapping
from itertools import count

from rules.errors import IllegalMove
from rules.games.freeform.state import TABLE, At
from rules.record import listed
from rules.steps import Word
from rules.typed.writing import one_line

_LONGEST_KEY = 30
_ALL = ("all", "everyone")


def folded(text: str) -> str:
    """For comparing names: lower case, with no accents, and hyphens between the words."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    kept = "".join(c for c in letters if not unicodedata.combining(c) and c not in "'’")
    return "-".join(re.findall(r"[^\W_]+", kept)) or kept.strip()


def new_key(name: str, taken: Container[str], fallback: str) -> str:
    """A move's words are ASCII, so a name in another script is keyed by `fallback`."""
    stem = "-".join(re.findall("[a-z0-9]+", folded(name)[:_LONGEST_KEY])) or fallback
    keys = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    return next(key for key in keys if key not in taken)


def checked_name(at: At, typed: str, what: str) -> str:
    name, longest = one_line(typed).strip(" :,"), at.data.longest_name
    if not name:
        raise IllegalMove(f"Give the {what} a name.")
    if len(name) > longest:
        raise IllegalMove(f"That {what}'s name has {len(name)} characters; the most is {longest}.")
    return name


def key_named(typed: str, names: Mapping[str, str]) -> str | None:
    """Among names by key: the one that was typed in full, or else the only one that it begins."""
    wanted = folded(typed)
    if wanted in names:
        return wanted
    spelt = {key: folded(name) for key, name in names.items()}
    exact = [key for key, name in spelt.items() if name == wanted]
    begun = [key for key, name in spelt.items() if len(wanted) > 1 and name.startswith(wanted)]
    return exact[0] if exact else begun[0] if len(begun) == 1 else None


def keys_named(typed: str, names: Mapping[str, str], what: str) -> list[str]:
    """`all`, or names with commas or spaces between them."""
    if folded(typed) in _ALL:
        return list(names)
    found: list[str | None] = []
    for piece in typed.split(","):
        whole = key_named(piece, names)
        found += [whole] if whole else [key_named(word, names) for word in piece.split()]
    if not found or None in found:
        known = listed(names.values(), "or")
        raise IllegalMove(f"“{one_line(typed)[:60]}” names no {what} here. There is {known}.")
    return list(dict.fromkeys(filter(None, found)))


def picked_owners(at: At, text: str, offered: list[str]) -> tuple[list[str], str]:
    """Splits `2, ogre: hp 7` into the owners, if any are named, and the rest."""
    picks, colon, rest = text.partition(":")
    if not colon or "#" in picks:
        return [], text
    if folded(picks) in _ALL:
        return [key for key in offered if key != TABLE], rest.strip()
    names = {key: at.state.name_of(key) for key in offered}
    return keys_named(picks, names, "one that you can choose"), rest.strip()


def as_choices(at: At, keys: list[str]) -> dict[str, Word]:
    return {key: Word(at.state.name_of(key)) for key in keys}
