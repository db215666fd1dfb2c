"""Each answer that the referee gives for a player, set against the moves that they had instead."""

import random
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from statistics import fmean, stdev
from typing import Any

from benchmarks.figures import Figure
from rules import GAMES, Chance, Match
from rules.computer import evaluation
from rules.games.fifty_first_state.action_phase.go import Go
from rules.games.fifty_first_state.action_phase.offers import Offers
from rules.referee import AnyPlay, Referee, legal_moves, pending, waiting
from rules.sampling import fork, sample_position, view_of
from rules.view import AnyView

# Players and options, taken in turn.
MODES: Mapping[str, list[tuple[int, dict[str, str]]]] = {
    "armadora": [(2, {}), (4, {"rules": "advanced"})],
    "north-river": [(2, {"tiles": "24"})],
    "border-reivers": [(2, {}), (3, {})],
    "battlelore": [(2, {"scenario": name}) for name in ("dash", "skirmish", "campaign")],
    "51st-state": [(2, {}), (3, {"edition": "new-era", "winter": "on"})],
}
GAMES_PLAYED = 100
POSITIONS = 30
ALTERNATIVES = 2
HORIZON = 50
FIRST_TRIES, SECOND_TRIES = 3, 24
# A loss, in chance of winning, is clear if it is this large and three standard errors from 0.
CLEAR_ON_AVERAGE, CLEAR_ONCE = 0.01, 0.1


@dataclass(frozen=True)
class Answer:
    """The `move` that was made for the seat of this view, and the `others` open to it."""

    kind: str
    view: AnyView
    move: str
    others: tuple[str, ...]


class _Watcher(Referee):
    """Notes each move that is made unasked although there was another."""

    def __init__(self, play: AnyPlay, found: list[Answer]) -> None:
        super().__init__(play, orders=[{}] * play.players)
        self._found = found

    def carry_out(self, seat: int, move: str, *rest: Any) -> None:
        # An input's first move is the player's own.
        if self.movers and (others := [m for m in legal_moves(self.play, seat) if m != move]):
            step = type(pending(self.play)).__struct_config__.tag
            kind = f"{step}: {move.split()[0]}"
            self._found.append(Answer(kind, view_of(self.play, seat), move, tuple(others)))
        super().carry_out(seat, move, *rest)


def answers(key: str, games: int) -> dict[str, list[Answer]]:
    """All that is answered automatically in so many computer games, by kind."""
    found: list[Answer] = []
    for number in range(games):
        players, options = MODES[key][number % len(MODES[key])]
        seed = f"automatic {number}".encode()
        play = fork(Match.start(key, players, options, seed=seed).position, Chance(seed))
        while not play.outcome:
            seat, move = _next_move(play)
            found += _payments(play, seat, move)
            _Watcher(play, found).move(seat, move)
    by_kind = defaultdict(list)
    for answer in found:
        by_kind[answer.kind].append(answer)
    return dict(sorted(by_kind.items()))


def _payments(at: AnyPlay, seat: int, move: str) -> Iterator[Answer]:
    """A 51st State action that names no way to pay has one chosen for it."""
    if isinstance(pending(at), Go):
        offers = Offers(at, seat).of(move.split()[0])
        bare, *others = (m for m, offer in offers.items() if offer.names == offers[move].names)
        if others:
            yield Answer("go: way to pay", view_of(at, seat), bare, tuple(others))


def _next_move(play: AnyPlay) -> tuple[int, str]:
    seat = waiting(play)[0]
    moves, chance = legal_moves(play, seat), Chance(b"ties")
    return seat, evaluation.best(moves, evaluation.ratings(play, seat, moves, chance), chance)


def _played_on(view: AnyView, move: str, luck: int) -> float:
    """The seat's prospects some moves later. The same `luck` deals the same unseen cards."""
    assert view.seat is not None
    play = sample_position(view, Chance(b"played on", number=luck))
    evaluation.advance(play, view.seat, move)
    for _ in range(HORIZON):
        if not play.outcome:
            evaluation.advance(play, *_next_move(play))
    return evaluation.worth(play, view.seat)


def losses(answer: Answer, others: list[str], lucks: range) -> dict[str, list[float]]:
    """By how much each of the `others` beats the answer, for each luck."""
    own = [_played_on(answer.view, answer.move, luck) for luck in lucks]
    return {
        other: [_played_on(answer.view, other, luck) - own[i] for i, luck in enumerate(lucks)]
        for other in others
    }


def is_clear(lost: list[float], least: float) -> bool:
    return len(lost) > 1 and fmean(lost) >= max(least, 3 * stdev(lost) / len(lost) ** 0.5)


def judged(found: list[Answer]) -> tuple[list[float], list[tuple[Answer, str, float]]]:
    """The mean loss at each of a sample of positions, and the single answers clearly beaten."""
    rng, means, beaten = random.Random(1), [], []
    for place, answer in enumerate(rng.sample(found, min(POSITIONS, len(found)))):
        others = rng.sample(answer.others, min(ALTERNATIVES, len(answer.others)))
        lucks = range(100 * place, 100 * (place + 1))
        first = losses(answer, others, lucks[:FIRST_TRIES])
        means.append(fmean(fmean(lost) for lost in first.values()))
        best = max(others, key=lambda other: fmean(first[other]))
        # The best of a few tries flatters itself, so it must win again with fresh luck.
        if fmean(first[best]) >= CLEAR_ONCE:
            again = losses(answer, [best], lucks[-SECOND_TRIES:])[best]
            if is_clear(again, CLEAR_ONCE):
                beaten.append((answer, best, fmean(again)))
    return means, beaten


def figures(keys: Iterable[str] = MODES) -> Iterator[Figure]:
    for key in keys:
        kinds, worse = answers(key, GAMES_PLAYED), 0
        for kind, found in kinds.items():
            means, beaten = judged(found)
            worse += is_clear(means, CLEAR_ON_AVERAGE)
            error = 100 * stdev(means) / len(means) ** 0.5 if len(means) > 1 else 0
            detail = f"± {error:.1f}, at {len(means)} of {len(found)}; beaten at {len(beaten)}"
            detail += "".join(f"; {a.move} by {b}, {100 * gap:.0f}" for a, b, gap in beaten)
            yield Figure(f"  {kind}, points ahead", round(-100 * fmean(means), 2), detail=detail)
        name = f"{GAMES[key].title}: kinds that are clearly worse"
        yield Figure(name, worse, most=0, detail=f"of {len(kinds)} with an alternative")
