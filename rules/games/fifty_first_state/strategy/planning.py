"""Planning the rest of a round with a beam search. A round's points come from chains of actions."""

import math
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import cache
from heapq import nlargest
from itertools import count
from operator import itemgetter
from typing import cast

from rules.computer import evaluation
from rules.games.fifty_first_state.action_phase.followups import Discard, Keep
from rules.games.fifty_first_state.action_phase.go import Go
from rules.games.fifty_first_state.action_phase.paying import Pieces
from rules.games.fifty_first_state.lookout import Pick
from rules.games.fifty_first_state.scoring import score
from rules.games.fifty_first_state.state import At, is_winter
from rules.games.fifty_first_state.strategy.draft import Draft, Stage
from rules.games.fifty_first_state.strategy.sequels import Sequels
from rules.games.fifty_first_state.strategy.worth import price_of, rounds_left
from rules.referee import AnyPlay, legal_moves, waiting
from rules.strategy import Candidate, OutOfTime, Thought, candidates_from

_WIDTHS = (2, 8, 24, 80, 300, 1000)
_NARROW = 3
_MOST_ACTIONS, _MOST_SAMPLES = 30, 200
# Half-made plans are compared by their value and a part of what they still have to spend.
_UNSPENT, _UNPLAYED_CARD, _UNUSED_REDEVELOPMENT = 0.8, 0.3, 0.8
_EFFORT = 0.01
_CHECK_EVERY = 64
# A player within this many VP of the goal may reach it in this round.
_IN_REACH = 20
# The VP of a late round, and the part of their best round that opponents are expected to find.
_PACE, _RIVALS_FIND = 10, 0.85
# The VP that multiply a seat's odds by e, with no round to come and for each that is.
_VP_FOR_ODDS, _MORE_A_ROUND = 2.0, 0.7

# What is to be gained by each first move; and whether the beam was wide enough for everything.
Plans = tuple[dict[str, float], bool]


def think(thought: Thought) -> list[Candidate] | None:
    at = cast(AnyPlay, thought.sample(0))
    chance = at.game.evaluate(at, thought.seat)
    if isinstance(at.steps[-1], Go):
        values = _plan_go(at, thought)
    elif isinstance(at.steps[-1], Pick | Keep | Discard):
        values = _plan_after_each(thought)
    else:
        values = {move: -0.1 * rank for rank, move in enumerate(thought.moves)}
    scale = _VP_FOR_ODDS + _MORE_A_ROUND * rounds_left(at)
    return candidates_from(values, chance, scale)


def _plan_go(at: At, thought: Thought) -> dict[str, float]:
    sequels = Sequels(at, thought.seat, _rounds_to_come(at, thought.seat, thought.check_time))
    offers = sequels.offers.all()
    firsts = {move: sequels.first(offers[move]) for move in thought.moves if move != "pass"}
    values = {"pass": sequels.prices.kept(sequels.start)} if "pass" in thought.moves else {}

    def search(moves: Iterable[str], width: int) -> bool:
        starts = [(move, firsts[move]) for move in moves if move in firsts]
        found, complete = _beam(sequels, starts, width, thought.check_time)
        for move, value in found.items():
            values[move] = max(value, values.get(move, value))
        return complete

    search(firsts, _WIDTHS[0])
    with suppress(OutOfTime):
        for width in _WIDTHS[1:]:
            complete = search(firsts, width)
            # Plans that meet keep only one first move, so the runners-up get a beam of their own.
            if complete or width > _WIDTHS[2] or len(thought.moves) == 2:
                for move in nlargest(4, values, key=values.__getitem__):
                    search([move], width // 4)
            if complete:
                break
    return values


def _plan_after_each(thought: Thought) -> dict[str, float]:
    """Value each card by the round that it allows, in samples of what else the hand may get."""
    totals = dict.fromkeys(thought.moves, 0.0)
    for number in count():
        try:
            values = [_round_after(thought, number, move) for move in totals]
        except OutOfTime:
            if not number:
                raise
            break
        for move, value in zip(totals, values, strict=True):
            totals[move] += (value - totals[move]) / (number + 1)
        if number == _MOST_SAMPLES:
            break
    return totals


def _round_after(thought: Thought, number: int, move: str) -> float:
    play, me = cast(AnyPlay, thought.sample(number)), thought.seat
    left, round_ = rounds_left(play) - (play.state.phase == "lookout"), play.state.round
    evaluation.advance(play, me, move)
    while not play.outcome and play.state.round == round_ and not isinstance(play.steps[-1], Go):
        seat = waiting(play)[0]
        moves = legal_moves(play, seat)
        rated = evaluation.ratings(play, seat, moves, play.chance)
        evaluation.advance(play, seat, evaluation.ranked(moves, rated)[0])
    return score(play.state.players[me]) + _best_round(play, me, left, thought.check_time)


def _best_round(at: At, seat: int, left: float, check_time: Callable[[], None]) -> float:
    sequels = Sequels(at, seat, left)
    start = Draft(sequels.prices, sequels.start, sequels.start.goods)
    return _beam(sequels, [("", start)], _NARROW, check_time)[0][""]


def _rounds_to_come(at: At, seat: int, check_time: Callable[[], None]) -> float:
    """0 if this round should be the last, going by the VP that each player can still make."""
    goal = at.data.rules.goal[at.options["edition"]]
    players = {other: at.state.players[other] for other in at.seats}
    if is_winter(at) or max(map(score, players.values())) < goal - _IN_REACH:
        return rounds_left(at)
    final: dict[int, float] = {other: score(player) for other, player in players.items()}
    for other, player in players.items():
        if not player.passed and final[other] >= goal - _IN_REACH:
            found = 1 if other == seat else _RIVALS_FIND
            final[other] += found * _best_round(at, other, 0, check_time)
    if (gap := goal - max(final.values())) <= 0:
        return 0
    # A rival who seems just short may yet get there.
    rivals_gap = goal - max(final[other] for other in final if other != seat)
    if rivals_gap < 3 and not all(p.passed for other, p in players.items() if other != seat):
        return 0.6
    return max(1, min(rounds_left(at) + 1, gap / _PACE + 0.4))


def _beam(
    sequels: Sequels,
    starts: Sequence[tuple[str, Draft]],
    width: int,
    check_time: Callable[[], None],
) -> Plans:
    """The best plan for each first move, keeping the `width` most promising at each depth."""
    best: dict[str, float] = {}
    seen: dict[Stage, float] = {}
    unspent, kept, complete = cache(_unspent), sequels.prices.kept, True
    drafts = [(move, 0.0, draft) for move, draft in starts]
    for depth in range(_MOST_ACTIONS):
        level: dict[Stage, tuple[float, str, float, Stage]] = {}
        for index, (move, before, draft) in enumerate(drafts):
            if index % _CHECK_EVERY == _CHECK_EVERY - 1:
                check_time()
            stage, value = draft.stage(), before + draft.value - _EFFORT
            if depth and value <= seen.get(stage, -math.inf) + 1e-9:
                continue
            seen[stage] = value
            if (final := value + kept(stage)) > best.get(move, -math.inf):
                best[move] = final
            promise = final + unspent(stage.goods) + _UNPLAYED_CARD * len(stage.hand)
            promise += _UNUSED_REDEVELOPMENT * ("redevelop" not in stage.done)
            if stage not in level or promise > level[stage][0]:
                level[stage] = (promise, move, value, stage)
        complete &= len(level) <= width
        drafts = []
        for _, move, value, stage in nlargest(width, level.values(), key=itemgetter(0)):
            check_time()
            drafts += [(move, value, draft) for draft in sequels.after(stage)]
        if not drafts:
            break
    return best, complete


def _unspent(goods: Pieces) -> float:
    return _UNSPENT * sum(map(price_of, goods))
