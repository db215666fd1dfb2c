"""Choosing moves ahead of one's go, on a scratch position made from one's own view."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

import msgspec
from msgspec.structs import replace

from rules.catalogue import game_of
from rules.chance import Chance
from rules.errors import IllegalMove
from rules.game import ASK
from rules.referee import AnyPlay, Referee, legal_moves, pending, waiting, why_worse
from rules.sampling import fork, sample_position, view_of
from rules.steps import Decision, QueueRules
from rules.typed import notation
from rules.view import AnyView, Queued

LONGEST_QUEUE = 20


def next_go(view: AnyView) -> AnyView | None:
    """The seat's go after its queue, if nobody else moved; None if it can queue no more."""
    at = _position_ahead(view)
    return view_of(at, view.seat, view.orders, view.queue) if at else None


def plan(view: AnyView) -> AnyView | None:
    """The view from which the seat's next queued move is chosen; None if it can queue no more."""
    seat, at = view.seat, _position_ahead(view)
    if seat is None or at is None:
        return None
    ahead, step = view_of(at, seat, view.orders, view.queue), pending(at)
    moves = tuple(
        move
        for move in ahead.moves
        # A queue keeps no typed text.
        if step.queue_rules.allows(words := tuple(move.split())) and not step.field(at, seat, words)
    )
    prompt = step.queue_rules.prompt or ahead.prompt
    return replace(ahead, moves=moves, prompt=prompt) if moves else None


def as_queued(ahead: AnyView, move: str) -> Queued:
    """One of a plan's moves, with what its player accepts by queueing it."""
    assert ahead.seat is not None
    at, words = sample_position(ahead), tuple(move.split())
    step = pending(at)
    cost, terms = step.cost(at, ahead.seat, words), step.queue_rules.terms(at, ahead.seat, words)
    return Queued(move, cost, terms)


def refuse(view: AnyView, ahead: AnyView, typed: str) -> IllegalMove:
    """Why the view's plan, `ahead`, lacks this move."""
    if (whole := next_go(view)) and typed in whole.moves:
        return IllegalMove(pending(sample_position(ahead)).queue_rules.not_allowed)
    return notation.refuse(ahead, typed)


def why_spoilt(view: AnyView, queued: Queued) -> str:
    """What the moves in the seat's queue have done to one that was picked along with them."""
    seat, at = view.seat, _position_ahead(view)
    if seat is None or at is None:
        return why_not(view)
    if queued.move not in legal_moves(at, seat):
        return pending(at).refusal(at, seat, tuple(queued.move.split())) or "It would be illegal."
    return why_worse(at, seat, queued)


def promise(ahead: AnyView) -> str:
    """When the moves of this plan are played, and when they are not."""
    return pending(sample_position(ahead)).queue_rules.promise


def terms_in_words(view: AnyView, queued: Queued) -> str:
    return next(filter(None, (rules.in_words(queued.terms) for rules in _rules_of(view))), "")


def why_not(view: AnyView) -> str:
    """Why `plan` has nothing for this view."""
    if view.seat in view.waiting:
        return "It is your go now, so play the move itself."
    if len(view.queue) >= LONGEST_QUEUE:
        return f"Your queue is full: the most is {LONGEST_QUEUE} moves."
    if view.queue:
        return "Nothing can follow a pass, a draw or a move that is no longer legal in your queue."
    return next((rules.too_early for rules in _rules_of(view)), QueueRules.too_early)


@dataclass(frozen=True)
class _Seen:
    """A view without its queue, as the key of a cache."""

    encoded: bytes
    view: AnyView = field(compare=False)


def _position_ahead(view: AnyView) -> AnyPlay | None:
    """It is shared, so only look at it."""
    seat = view.seat
    if seat is None or view.outcome or seat in view.out or seat in view.waiting:
        return None
    if len(view.queue) >= LONGEST_QUEUE or not _rules_of(view):
        return None
    bare = replace(view, queue=())
    moves = tuple(queued.move for queued in view.queue)
    return _after(_Seen(msgspec.json.encode(bare), bare), seat, moves)


def _rules_of(view: AnyView) -> list[QueueRules[Any, Any]]:
    decisions = (step for step in game_of(view).steps if issubclass(step, Decision))
    return [step.queue_rules for step in decisions if step.queueable]


@lru_cache(maxsize=2 * LONGEST_QUEUE)
def _after(seen: _Seen, seat: int, moves: tuple[str, ...]) -> AnyPlay | None:
    """Cached, so that adding to a queue does not play all of it again."""
    view = seen.view
    if not moves:
        play = sample_position(view)
        return play if _reach_go(play, seat) else None
    before = _after(seen, seat, moves[:-1])
    if before is None:
        return None
    if moves[-1] not in legal_moves(before, seat):
        skipped = pending(before).queue_rules.why_skip(before, seat, tuple(moves[-1].split()))
        return before if skipped else None
    play = fork(before, Chance(b"imagined"))
    # The seat's own standing orders will answer in the real game too. Nobody else's are known.
    asking = dict.fromkeys(play.game.orders, ASK)
    orders = [view.orders if other == seat else asking for other in range(view.players)]
    Referee(play, orders).move(seat, moves[-1])
    return play if _reach_go(play, seat) else None


def _reach_go(play: AnyPlay, seat: int) -> bool:
    # Past a draw the scratch position shows cards that the seat will not really get.
    if play.irreversible:
        return False
    if seat not in waiting(play) and not play.game.next_go(play, seat):
        return False
    return not play.irreversible and seat in waiting(play) and pending(play).queueable
