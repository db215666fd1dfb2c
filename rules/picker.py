"""Choosing a move a word at a time. Buttons and menus are made from these pages."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

from rules.chance import Chance
from rules.referee import AnyDecision, Referee, pending, waiting
from rules.sampling import fork, sample_position
from rules.steps import Field, Word, Words
from rules.view import AnyView

MOST_OFFERS = 25


@dataclass(frozen=True)
class Pick:
    """The words chosen so far, and which group of next words is open, counted from 1."""

    words: Words = ()
    group: int = 0

    @property
    def key(self) -> str:
        """A short name that `Picker.find` knows for as long as such a move is legal."""
        return f"{_digest(' '.join(self.words))}{self.group or ''}"


@dataclass(frozen=True)
class Offer:
    label: str
    detail: str
    pick: Pick


@dataclass(frozen=True)
class Page:
    """One stage of choosing. `move` is set where the words so far make a whole move."""

    pick: Pick
    trail: tuple[str, ...]
    question: str
    offers: tuple[Offer, ...]
    next_words: Words
    move: str | None
    back: Pick | None


@dataclass(frozen=True)
class Preview:
    """What a move will do, as far as its player can know."""

    lines: tuple[str, ...]
    needs_confirming: bool
    field: Field | None


class Picker:
    """Offers the view's moves or, with `aside`, the moves that are open all along."""

    def __init__(self, view: AnyView, aside: bool = False) -> None:
        self._at = at = sample_position(view)
        self._seat = seat = view.seat or 0
        self._aside = aside
        self._step: AnyDecision | None = None
        self.moves: Sequence[str] = ()
        if not aside and view.moves:
            self._step, self.moves = pending(at), view.moves
        elif aside and not view.outcome and view.seat in at.seats:
            step = at.game.aside(at)
            if step and seat in step.awaits(at):
                self._step, self.moves = step, step.moves(at, seat)
        self._split = [tuple(move.split()) for move in self.moves]

    def find(self, key: str) -> Pick | None:
        if not key:
            return None
        digest, group = key[:10], key[10:]
        starts = {words[:length] for words in self._split for length in range(len(words) + 1)}
        found = next((words for words in starts if _digest(" ".join(words)) == digest), None)
        return None if found is None else Pick(found, int(group) if group.isdecimal() else 0)

    def page(self, pick: Pick | None = None) -> Page:
        """The page after `pick`, with every word that has no alternative filled in."""
        assert self._step, "there is no move to pick"
        pick = pick or Pick()
        words = self._filled(pick.words)
        labelled = {word: self._word(words, word) for word in self._next_words(words)}
        groups = _grouped(labelled)
        group = pick.group if 0 < pick.group <= len(groups) else 0
        if groups and not group:
            shown = list(labelled)
            offers = [
                _group_offer(name, members, labelled, Pick(words, number))
                for number, (name, members) in enumerate(groups, start=1)
            ]
        else:
            shown = groups[group - 1][1] if group else list(labelled)
            offers = [_offer(labelled[word], (*words, word)) for word in shown]
        return Page(
            pick=Pick(words, group),
            trail=tuple(self._word(words[:index], word).label for index, word in enumerate(words)),
            question=self._step.question(self._at, self._seat, words) if offers else "",
            offers=tuple(offers),
            next_words=tuple(shown),
            move=" ".join(words) if words in self._split else None,
            back=Pick(words) if group else self._before(words),
        )

    def field(self, move: str) -> Field | None:
        assert self._step
        return self._step.field(self._at, self._seat, tuple(move.split()))

    def preview(self, move: str) -> Preview:
        """Try a legal move on a scratch position, and keep what needed no luck or secret."""
        assert self._step
        seat, field = self._seat, self.field(move)
        note = self._step.preview(self._at, seat, tuple(move.split()))
        if self._aside:
            return Preview((note,) if note else (), True, field)
        play = fork(self._at, Chance(b"preview"))
        referee = Referee(play)
        referee.carry_out(seat, move)
        certain = [] if field else play.transcript.events[: play.transcript.foreseeable]
        referee.settle()
        goes_on = seat in waiting(play) and referee.movers == {seat} and not referee.drafts_closed
        final = play.irreversible or play.transcript.announced or not goes_on
        lines = tuple(filter(None, (*(event.seen_by(seat) for event in certain), note)))
        return Preview(lines, final or bool(note or field), field)

    def _word(self, picked: Words, word: str) -> Word:
        assert self._step
        return self._step.word(self._at, self._seat, picked, word)

    def _next_words(self, picked: Words) -> list[str]:
        depth = len(picked)
        longer = (words for words in self._split if len(words) > depth and words[:depth] == picked)
        return list(dict.fromkeys(words[depth] for words in longer))

    def _filled(self, picked: Words) -> Words:
        while picked not in self._split and len(following := self._next_words(picked)) == 1:
            picked = (*picked, following[0])
        return picked

    def _before(self, picked: Words) -> Pick | None:
        """The last point at which there was a choice."""
        for length in reversed(range(len(picked))):
            if self._filled(picked[:length]) != picked:
                return Pick(picked[:length])
        return None


def move_with_key(moves: Sequence[str], key: str) -> str | None:
    """The whole move that a pick's key names. Unlike a page, it needs no scratch position."""
    return next((move for move in moves if _digest(move) == key[:10]), None)


def _digest(words: str) -> str:
    return hashlib.blake2s(words.encode(), digest_size=5).hexdigest()


def _offer(word: Word, words: Words) -> Offer:
    return Offer(word.label, word.detail, Pick(words))


def _group_offer(name: str, members: list[str], labelled: dict[str, Word], pick: Pick) -> Offer:
    if len(members) == 1:
        return _offer(labelled[members[0]], (*pick.words, members[0]))
    return Offer(name, "", pick)


def _grouped(labelled: dict[str, Word]) -> list[tuple[str, list[str]]]:
    """Named groups that each fit one menu; none where all the words do."""
    if len(labelled) <= MOST_OFFERS:
        return []
    named: dict[str, list[str]] = {}
    for word, offered in labelled.items():
        named.setdefault(offered.group, []).append(word)
    groups = [group for name, words in named.items() for group in _cut(name, words, labelled)]
    return groups if len(groups) <= MOST_OFFERS else _cut("", list(labelled), labelled)


def _cut(name: str, words: list[str], labelled: dict[str, Word]) -> list[tuple[str, list[str]]]:
    if name and len(words) <= MOST_OFFERS:
        return [(name, words)]
    size = ceil(len(words) / ceil(len(words) / MOST_OFFERS))
    runs = (words[start : start + size] for start in range(0, len(words), size))
    return [(f"{labelled[run[0]].label} … {labelled[run[-1]].label}", run) for run in runs]
