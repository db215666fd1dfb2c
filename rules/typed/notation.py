"""Reading a typed move forgivingly, and saying why it cannot be played."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from enum import IntEnum
from itertools import islice

from rapidfuzz import fuzz, process

from rules.errors import AmbiguousMove, IllegalMove, MalformedMove, OutOfTurn
from rules.record import listed, who
from rules.referee import pending
from rules.sampling import sample_position
from rules.steps import Words
from rules.view import AnyView

_ATOM = re.compile(r"[^\W\d_]+|\d+")
_TWO_PLACES = re.compile(r"([a-z]+\d+)-([a-z]+\d+)")
_LONGEST_MOVE = 12  # words, before a free field begins
_LONGEST_TYPED = 200  # characters; more is no move, and need not be compared with each
_NEAR_MISSES = 5


class _Fit(IntEnum):
    NONE = 0
    BEGUN = 1
    ABBREVIATED = 2
    EXACT = 3


def read(view: AnyView, text: str) -> tuple[str, str | None]:
    """The legal move that `text` means, and what was typed after it for its free field."""
    if not view.moves:
        raise refuse(view, text)
    at = sample_position(view)
    step, seat = pending(at), view.seat or 0
    found = find(view.moves, text, lambda move: bool(step.field(at, seat, tuple(move.split()))))
    if found is None:
        raise refuse(view, text)
    return found


def find(
    moves: Sequence[str], text: str, has_field: Callable[[str], bool]
) -> tuple[str, str | None] | None:
    """Like `read`, among any moves; None where none fits."""
    text = text.strip()
    if (literal := " ".join(_plain(text).rstrip(".").split())) in moves:
        return literal, None
    spelt = _by_spelling(moves)
    whole = spelt.get(_run_together(_atoms(text)), [])
    gaps = islice(re.finditer(r"(?<=[\w:,.])\s+", text[:_LONGEST_TYPED]), _LONGEST_MOVE)
    for gap in reversed(list(gaps)):
        head = spelt.get(_run_together(_atoms(text[: gap.start()])), [])
        fitting = [move for move in head if has_field(move) and (not whole or move in whole)]
        if len(fitting) == 1:
            return fitting[0], text[gap.end() :].lstrip()
    move = _only_fit(moves, _atoms(text)) if len(text) <= _LONGEST_TYPED else None
    return None if move is None else (move, None)


def first_move(text: str) -> tuple[str, str]:
    """The first of several moves with `;` between them, and the rest."""
    first, _, rest = text.partition(";")
    return first.strip(), rest.lstrip("; \t\n")


def complete(moves: Sequence[str], text: str, limit: int) -> list[str]:
    """The moves to suggest while `text` is being typed, likeliest first."""
    text = text[:_LONGEST_TYPED]
    typed, starts = _atoms(text), set(re.findall("[a-z0-9]+", _plain(text)))
    if not starts:
        return _spread(moves, limit)
    fits = {move: (_fit(typed, move.split()), _fit(typed, move.split()[1:])) for move in moves}
    begun = sorted((move for move in moves if any(fits[move])), key=fits.__getitem__, reverse=True)
    containing = [move for move in moves if _has_starts(move, starts)]
    return list(dict.fromkeys(begun + containing))[:limit] or _near(moves, text, limit)


def refuse(view: AnyView, text: str) -> IllegalMove:
    """The error for a move that is not legal, worked out from the view alone."""
    if view.outcome:
        return OutOfTurn("The game is over.")
    if view.seat is None or view.seat not in view.waiting:
        awaited = listed(map(who, view.waiting))
        return OutOfTurn(f"It is not your turn: the game is waiting for {awaited}.")
    words = _words(text)
    if not words:
        return MalformedMove("That names no move.", _spread(view.moves, _NEAR_MISSES))
    verbs = {verb for move in view.moves if (verb := move.split()[0]).startswith(words[0])}
    if len(verbs) == 1:
        words = (*verbs, *words[1:])
    at = sample_position(view)
    reason = pending(at).refusal(at, view.seat, words) or "That is not a legal move now."
    return IllegalMove(reason, _near(view.moves, " ".join(words), _NEAR_MISSES))


def _has_starts(move: str, starts: set[str]) -> bool:
    parts = f" {move.replace('-', ' ')}"
    return all(f" {start}" in parts for start in starts)


def _by_spelling(moves: Sequence[str]) -> dict[str, list[str]]:
    """The moves by what they come to when typed in full."""
    spelt: dict[str, list[str]] = {}
    for move in moves:
        for spelling in dict.fromkeys(map(_in_full, _spellings(move.split()))):
            spelt.setdefault(spelling, []).append(move)
    return spelt


def _only_fit(moves: Sequence[str], typed: Words) -> str | None:
    if not typed:
        return None
    for first_word in (0, 1):  # the verb may be left out: `c4-d4`
        fits = {move: _fit(typed, move.split()[first_word:]) for move in moves}
        # `pa` begins `palisade` too, so it must not play `pass`.
        found = [move for move in moves if fits[move] is _Fit.EXACT] or [
            move for move in moves if fits[move]
        ]
        if len(found) > 1:
            raise AmbiguousMove("That fits more than one move.", _spread(found, _NEAR_MISSES))
        if found and fits[found[0]] is _Fit.BEGUN:
            raise AmbiguousMove("That is only the start of a move.", found)
        if found:
            return found[0]
    return None


def _fit(typed: Words, words: Sequence[str]) -> _Fit:
    return max(_fit_spelling(typed, spelling) for spelling in _spellings(words))


def _spellings(words: Sequence[str]) -> Iterator[Sequence[str]]:
    """The words, and the same with a pair of places the other way round."""
    yield words
    for index, word in enumerate(words):
        if pair := _TWO_PLACES.fullmatch(word):
            yield [*words[:index], f"{pair[2]}-{pair[1]}", *words[index + 1 :]]


def _fit_spelling(typed: Words, words: Sequence[str]) -> _Fit:
    return _Fit.EXACT if _run_together(typed) == _in_full(words) else _fit_short(typed, words)


def _fit_short(typed: Words, words: Sequence[str]) -> _Fit:
    """Names may be cut short, to a start or to their first parts. Numbers and places may not."""
    if not words or not typed:
        return _Fit.NONE if typed else _Fit.BEGUN if words else _Fit.ABBREVIATED
    atoms = _ATOM.findall(words[0])
    is_name = all(atom.isalpha() for atom in atoms)
    best = _Fit.NONE
    for length, (given, atom) in enumerate(zip(typed, atoms, strict=False), start=1):
        if given != atom and not (is_name and atom.startswith(given)):
            break
        if is_name or length == len(atoms):
            best = max(best, _fit_short(typed[length:], words[1:]))
        elif length == len(typed):
            best = max(best, _Fit.BEGUN)
    return best


def _in_full(words: Sequence[str]) -> str:
    return _run_together(_ATOM.findall(" ".join(words)))


def _run_together(atoms: Sequence[str]) -> str:
    return "".join(f"{atom} " if atom.isdigit() else atom for atom in atoms)


def _plain(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.casefold())
    kept = "".join(char for char in letters if not unicodedata.combining(char) and char not in "'’")
    return re.sub("[‐-―−]", "-", kept)


def _atoms(text: str) -> Words:
    return tuple(_ATOM.findall(_plain(text)))


def _words(text: str) -> Words:
    # Long or foreign digits would trip a rule's `int(word)`.
    plain = re.sub(r"(\d{9})\d+", r"\1", _plain(text))
    return tuple(re.findall(r"[a-z0-9]+(?:-[a-z0-9]+)*", plain))


def _near(moves: Sequence[str], text: str, limit: int) -> list[str]:
    found = process.extract(_plain(text), moves, scorer=fuzz.ratio, limit=limit, score_cutoff=45)
    return [move for move, _, _ in found] or _spread(moves, limit)


def _spread(moves: Sequence[str], limit: int) -> list[str]:
    """A few moves that show every kind there is."""
    by_verb: dict[str, list[str]] = {}
    for move in moves:
        by_verb.setdefault(move.split()[0], []).append(move)
    rank = {move: index for kind in by_verb.values() for index, move in enumerate(kind)}
    chosen = set(sorted(moves, key=rank.__getitem__)[:limit])
    return [move for move in moves if move in chosen]
