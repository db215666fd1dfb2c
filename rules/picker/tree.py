"""A seat's legal moves as a tree of words, on a scratch position."""

from collections.abc import Sequence
from functools import cached_property

from rules.chance import Chance
from rules.picker.page import Preview
from rules.picker.picks import digest
from rules.referee import AnyDecision, AnyPlay, Referee, pending, waiting
from rules.sampling import fork
from rules.steps import Field, Word, Words


class MoveTree:
    """A *path* is a move's words as they are asked for, and a *start* is any beginning of one."""

    def __init__(
        self, at: AnyPlay, seat: int, step: AnyDecision, moves: Sequence[str], aside: bool = False
    ) -> None:
        self.at, self.seat, self.step, self.moves, self._aside = at, seat, step, moves, aside
        if step.shortcuts.by_name:
            moves = sorted(moves, key=_in_natural_order)
        self.paths = {move: step.asked_as(tuple(move.split())) for move in moves}
        self._move_at = {path: move for move, path in self.paths.items()}
        self._below: dict[Words, list[str]] = {}
        for move, path in self.paths.items():
            for length in range(len(path) + 1):
                self._below.setdefault(path[:length], []).append(move)
        self._words: dict[Words, Word] = {}
        self._tried: dict[str, tuple[Preview, AnyPlay]] = {}

    def only(self, moves: Sequence[str]) -> "MoveTree":
        return MoveTree(self.at, self.seat, self.step, moves, self._aside)

    @cached_property
    def starts(self) -> dict[str, Words]:
        """Each start by its digest. Words in the order of the notation, as a hint has them and
        as older buttons do, lead to the start that all their moves share.
        """
        shared: dict[Words, Words] = {}
        for move, path in self.paths.items():
            if (words := tuple(move.split())) != path:
                for length in range(1, len(words) + 1):
                    shared[words[:length]] = _common(shared.get(words[:length], path), path)
        shared |= {start: start for start in self._below}
        return {digest(" ".join(words)): start for words, start in shared.items()}

    def move_at(self, start: Words) -> str | None:
        return self._move_at.get(start)

    def below(self, start: Words) -> list[str]:
        return self._below.get(start, [])

    def next_words(self, start: Words) -> list[str]:
        paths = (self.paths[move] for move in self.below(start))
        return list(dict.fromkeys(path[len(start)] for path in paths if path != start))

    def filled(self, start: Words) -> Words:
        """The start, and each further word that has no alternative."""
        while start not in self._move_at and len(following := self.next_words(start)) == 1:
            start = (*start, following[0])
        return start

    def is_variant(self, move: str) -> bool:
        """Whether the move is another one with more words, as an attack with a card."""
        path = self.paths[move]
        return any(path[:length] in self._move_at for length in range(1, len(path)))

    def word(self, start: Words) -> Word:
        """How the start's last word is offered."""
        if start not in self._words:
            self._words[start] = self.step.word(self.at, self.seat, start[:-1], start[-1])
        return self._words[start]

    def words(self, start: Words, after: int = 0) -> list[Word]:
        return [self.word(start[: length + 1]) for length in range(after, len(start))]

    def label(self, start: Words, after: int = 0) -> str:
        """Only the last word keeps what follows its " · ", or the words would get lost."""
        *earlier, last = [word.label for word in self.words(start, after)]
        first, *rest = [*(label.partition(" · ")[0] for label in earlier), last]
        return f"{first}: {', '.join(rest)}" if rest else first

    def name(self, move: str) -> str:
        own = self.step.move_name(self.at, self.seat, tuple(move.split()))
        return own or self.label(self.paths[move])

    def question(self, start: Words) -> str:
        return self.step.question(self.at, self.seat, start)

    def field(self, move: str) -> Field | None:
        return self.step.field(self.at, self.seat, tuple(move.split()))

    def preview(self, move: str) -> Preview:
        return self._try(move)[0]

    def after(self, move: str) -> "MoveTree | None":
        """The seat's next choice, where nothing that it cannot foresee comes between."""
        preview, play = self._try(move)
        if preview.final or pending(play).standing_order(play, self.seat):
            return None
        return MoveTree(play, self.seat, pending(play), pending(play).moves(play, self.seat))

    def _try(self, move: str) -> tuple[Preview, AnyPlay]:
        """Play a legal move on a copy, and keep what needed no luck or secret."""
        if move in self._tried:
            return self._tried[move]
        seat, field, words = self.seat, self.field(move), tuple(move.split())
        note = self.step.preview(self.at, seat, words)
        if self._aside:
            return Preview((note,) if note else (), True, True, field), self.at
        play = fork(self.at, Chance(b"preview"))
        referee = Referee(play)
        referee.carry_out(seat, move)
        certain = [] if field else play.transcript.events[: play.transcript.foreseeable]
        referee.settle()
        goes_on = seat in waiting(play) and referee.movers == {seat} and not referee.drafts_closed
        final = play.irreversible or play.transcript.announced or not goes_on
        lines = tuple(filter(None, (*(event.seen_by(seat) for event in certain), note)))
        warns = bool(note) and words[0] not in self.step.shortcuts.odds_in_name
        self._tried[move] = Preview(lines, final, warns or bool(field), field), play
        return self._tried[move]


def _in_natural_order(move: str) -> list[tuple[int, str]]:
    return [(len(word) if word.isdigit() else 0, word) for word in move.split()]


def _common(one: Words, other: Words) -> Words:
    while one != other[: len(one)]:
        one = one[:-1]
    return one
