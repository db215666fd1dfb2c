"""A hint: the computer's move and the runner-up, each with a reason in the game's terms.

A reason is measured. The move and a few others are played on positions that fit the view, and it
names those of the game's `aims` in which the move did better than the others.
"""

import time
from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import NamedTuple

from rules.aims import Aim
from rules.chance import Chance
from rules.computer import evaluation
from rules.computer.player import rank_moves, seed_of
from rules.picker import Picker
from rules.referee import AnyPlay, legal_moves
from rules.sampling import sample_position
from rules.strategy import Candidate, Clock
from rules.view import AnyView

_OTHER_MOVES, _MOST_REASONS = 5, 2
_LEAST_SAMPLES, _MOST_SAMPLES = 2, 24
_LONGEST_GO = 40
# A loss avoided is a reason only if it is this large, by the aim's weight.
_WORTH_KEEPING = 0.75
# For each way of trying the moves: alone, and with the rest of the go.
_SECONDS_OF_SAMPLES = 0.25


class Advice(NamedTuple):
    """A move, what the panel calls it, and a plain sentence on why to play it."""

    move: str
    name: str
    reason: str


class Hint(NamedTuple):
    best: Advice
    runner_up: Advice | None


class _Result(NamedTuple):
    """An aim after a move: its mean over the samples, and whether that is all that it can be."""

    amount: float
    certain: bool


def hint(view: AnyView, seconds: float = 1.0, clock: Clock = time.monotonic) -> Hint:
    best, *others = rank_moves(view, seconds, clock=clock)
    if len(view.moves) == 1:
        return Hint(Advice(best.move, name_of(view, best.move), "It is your only move."), None)
    rest = [move for move in view.moves if move != best.move]
    second = others[0] if others else rank_moves(view, 0, among=rest)[0]
    reason = reason_for(view, best, rest, clock) or (
        "Nothing that you could count sets it apart yet, but it came out best of the moves that "
        "I weighed."
    )
    its_reason = reason_for(view, second, [m for m in rest if m != second.move], clock)
    return Hint(
        Advice(best.move, name_of(view, best.move), reason),
        Advice(second.move, name_of(view, second.move), its_reason),
    )


def name_of(view: AnyView, move: str) -> str:
    return Picker(view).tree.name(move)


def reason_for(
    view: AnyView, candidate: Candidate, others: Sequence[str], clock: Clock = time.monotonic
) -> str:
    """What the move does better than the `others`; empty if it is nothing that has a name."""
    assert view.seat is not None
    at = sample_position(view)
    before = at.game.aims(at, view.seat)
    tried = [(move,) for move in Chance(seed_of(view)).shuffled(others)[:_OTHER_MOVES]]
    fallback = ""
    for whole_go in (False, True):
        lines = [(candidate.move, *candidate.then), *tried]
        own, *rest = _results(view, before, lines, whole_go, clock)
        lead = "With the rest of the go well played, it" if whole_go else "It"
        if gains := list(_gains(before, own, rest, others)):
            return _sentence(lead, gains)
        # What other moves bring as well is a poor reason, but still a true one.
        if not whole_go and others[1:] and (gains := list(_gains(before, own, [], others))):
            fallback = _sentence(lead, gains)
    return fallback


def _sentence(lead: str, gains: Sequence[tuple[float, str]]) -> str:
    ranked = sorted(gains, reverse=True)[:_MOST_REASONS]
    clauses = [words for worth, words in ranked if worth >= ranked[0][0] / 3]
    return f"{lead} {', and '.join(clauses)}."


def _gains(
    before: Sequence[Aim],
    own: dict[str, _Result],
    rest: Sequence[dict[str, _Result]],
    others: Sequence[str],
) -> Iterator[tuple[float, str]]:
    """Each aim in which the move beats the median of the `rest`: by how much, and in words."""
    for aim in (aim for aim in before if aim.name in own):
        now, then = _Result(aim.amount, not aim.estimated), own[aim.name]
        results = [each[aim.name] for each in rest if aim.name in each]
        results.sort(key=lambda result: result.amount, reverse=aim.weight < 0)
        usual = results[len(results) // 2] if results else now
        if not _is_better(aim, then, usual):
            continue
        worth = aim.weight * (then.amount - usual.amount)
        if _is_better(aim, then, now):
            old, new = _figures(now, then)
            yield worth, f"{'raises' if aim.weight > 0 else 'cuts'} {aim.name} from {old} to {new}"
        elif worth >= _WORTH_KEEPING or len(others) == 1:
            kept, lost = _figures(then, usual)
            rival = f"“{others[0]}” leaves" if len(others) == 1 else "a typical move leaves"
            yield worth / 2, f"leaves {aim.name} at {kept} ({rival} {lost})"


def _is_better(aim: Aim, result: _Result, than: _Result) -> bool:
    """By enough to show, and to be more than the samples' luck."""
    gap = result.amount - than.amount
    return gap * aim.weight > 0 and abs(gap) >= (0.15 if result.certain else 0.4)


def _figures(one: _Result, other: _Result) -> list[str]:
    """Estimates are whole numbers, unless that would blur the difference."""
    places = 0 if abs(one.amount - other.amount) >= 2 else 1
    return [
        f"{each.amount:g}" if each.certain else f"about {round(each.amount, places) + 0:g}"
        for each in (one, other)
    ]


def _results(
    view: AnyView,
    aims: Sequence[Aim],
    lines: Sequence[Sequence[str]],
    whole_go: bool,
    clock: Clock,
) -> list[dict[str, _Result]]:
    """The aims after each line, all tried on the same samples. One that lapses is left out."""
    assert view.seat is not None
    seed, deadline = seed_of(view), clock() + _SECONDS_OF_SAMPLES
    found: list[list[dict[str, float]]] = [[] for _ in lines]
    lucky = [False] * len(lines)
    for number in range(_MOST_SAMPLES):
        for index, line in enumerate(lines):
            play = sample_position(view, Chance(seed, "reason", number))
            _play_out(play, view.seat, line, _LONGEST_GO if whole_go else 1)
            found[index].append({aim.name: aim.amount for aim in play.game.aims(play, view.seat)})
            lucky[index] |= play.irreversible
        if number + 1 >= _LEAST_SAMPLES and (clock() > deadline or not any(lucky)):
            break
    return [
        {
            aim.name: _result(aim, samples, is_lucky)
            for aim in aims
            if all(aim.name in sample for sample in samples)
        }
        for samples, is_lucky in zip(found, lucky, strict=True)
    ]


def _result(aim: Aim, samples: Sequence[dict[str, float]], lucky: bool) -> _Result:
    amounts = [sample[aim.name] for sample in samples]
    # After a draw or a secret, a few samples may agree by chance.
    steady = len(set(amounts)) == 1 and (not lucky or len(samples) == _MOST_SAMPLES)
    return _Result(fmean(amounts), steady and not aim.estimated)


def _play_out(play: AnyPlay, seat: int, line: Sequence[str], most_moves: int) -> None:
    """The line as far as the dice allow, and then the best-rated moves until the go is over."""
    planned = list(line)
    for _ in range(most_moves):
        if not (moves := legal_moves(play, seat)):
            return
        if not planned or planned[0] not in moves:
            rated = evaluation.ratings(play, seat, moves, Chance(b"trial"))
            planned = evaluation.ranked(moves, rated)[:1]
        evaluation.advance(play, seat, planned.pop(0))
