"""One seat's finished game, looked back at. It is judged from that seat's views alone."""

import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from rules.computer import win_chance
from rules.computer.advice import Advice, name_of, reason_for
from rules.computer.player import rank_moves
from rules.errors import IllegalMove
from rules.inputs import enter_for_seat
from rules.match import Match
from rules.record import Record
from rules.strategy import Candidate, Clock
from rules.view import AnyView

SECONDS = 20.0
_MOST_SLOWDOWN = 3
MOST_MISTAKES = 3
# A smaller loss in the chance of winning is within the computer's own error.
NOTABLE = 0.03
# Every choice gets a glance, in this part of the time. The worst few then get a long look.
_FOR_GLANCES, _LONGEST_GLANCE, _SUSPECTS = 0.6, 0.2, 6


class Choice(NamedTuple):
    """A move, and all that its player knew when they chose it."""

    view: AnyView
    move: str


class Mistake(NamedTuple):
    """The costliest move of the go that began at hand-over `turn`."""

    turn: int
    view: AnyView
    played: Advice
    better: Advice
    # What it took off the chance of winning, from 0 to 1.
    cost: float


class Verdict(NamedTuple):
    mistakes: list[Mistake]
    # How many goes there was time for.
    goes_weighed: int


class _Loss(NamedTuple):
    cost: float
    choice: Choice
    better: Candidate


def chance_then(view: AnyView) -> float:
    """The chance of winning that the view's own seat could have worked out."""
    assert view.seat is not None
    return 0.0 if view.seat in view.out and not view.outcome else win_chance(view, view.seat)


def chances_over(views: Mapping[int, AnyView], seconds: float, clock: Clock) -> dict[int, float]:
    """`chance_then` by turn. If time runs out, the turns that it has are still evenly apart."""
    turns, stop, found = sorted(views), clock() + seconds, {}
    # The ends, and then every 64th, every 32nd and so on.
    between = sorted(range(1, len(turns) - 1), key=lambda index: -(index & -index))
    for count, index in enumerate((0, -1, *between)):
        if count > 1 and clock() > stop:
            break
        found[turns[index]] = chance_then(views[turns[index]])
    return found


def choices_from(
    match: Match, records: Iterable[tuple[Record, bool]], seat: int
) -> Iterator[Choice]:
    """Play records again, each with whether it stands, and give the seat's real choices.

    It stops where the match no longer follows them, as under a rule that was since corrected.
    """
    for record, stands in records:
        given = record.input
        chose = stands and given.kind == "move" and given.seat == seat
        view = match.view(seat) if chose else None
        try:
            again = enter_for_seat(match, given)
        except IllegalMove:
            return
        if view and len(view.moves) > 1:
            yield Choice(view, given.move)
        if again.draws != record.draws:
            return


def patient_clock() -> Clock:
    """CPU time, so that a busy host judges as well as a quiet one, until it has waited long."""
    cpu, wall = time.process_time(), time.monotonic()
    return lambda: max(time.process_time() - cpu, (time.monotonic() - wall) / _MOST_SLOWDOWN)


def costliest_goes(goes: Mapping[int, Sequence[Choice]], seconds: float, clock: Clock) -> Verdict:
    """The worst of the goes, which are keyed by turn, worst first. It takes about `seconds`."""
    stop = clock() + seconds * _FOR_GLANCES
    # The latest first: if time runs out, they are the likeliest to have decided the game.
    left = [(turn, choice) for turn, choices in goes.items() for choice in choices]
    suspects: dict[int, _Loss] = {}
    while left and (remaining := stop - clock()) > 0:
        share = min(_LONGEST_GLANCE, remaining / len(left))
        turn, choice = left.pop()
        loss = _loss(choice, share, clock)
        if loss and (turn not in suspects or loss.cost > suspects[turn].cost):
            suspects[turn] = loss
    weighed = len(goes) - len({turn for turn, _ in left})

    # The largest of many quick estimates are too large, so only the second ones are reported.
    look = seconds * (1 - _FOR_GLANCES) / _SUSPECTS
    worst = sorted(suspects, key=lambda turn: -suspects[turn].cost)[:_SUSPECTS]
    again = {turn: _loss(suspects[turn].choice, look, clock) for turn in worst}
    notable = [(turn, loss) for turn, loss in again.items() if loss and loss.cost >= NOTABLE]
    notable.sort(key=lambda each: -each[1].cost)
    return Verdict([_mistake(*each, clock) for each in notable[:MOST_MISTAKES]], weighed)


def _loss(choice: Choice, seconds: float, clock: Clock) -> _Loss | None:
    """None if the computer finds nothing better, or cannot compare the two moves."""
    best = rank_moves(choice.view, seconds / 2, clock=clock)[0]
    if best.move == choice.move:
        return None
    pair = rank_moves(choice.view, seconds / 2, among=(best.move, choice.move), clock=clock)
    values = {candidate.move: candidate.value for candidate in pair}
    if len(values) < 2 or values[best.move] <= values[choice.move]:
        return None
    return _Loss(values[best.move] - values[choice.move], choice, best)


def _mistake(turn: int, loss: _Loss, clock: Clock) -> Mistake:
    (view, move), better = loss.choice, loss.better.move
    reason = reason_for(view, loss.better, [move], clock)
    played = Advice(move, name_of(view, move), "")
    return Mistake(turn, view, played, Advice(better, name_of(view, better), reason), loss.cost)
