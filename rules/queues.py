"""Choosing moves ahead of one's go, on a scratch position made from one's own view."""

from msgspec.structs import replace

from rules.game import ASK
from rules.referee import AnyPlay, Referee, legal_moves, pending, waiting
from rules.sampling import sample_position, view_of
from rules.view import AnyView

LONGEST_QUEUE = 20


def plan(view: AnyView) -> AnyView | None:
    """The view from which the seat's next queued move is chosen; None if it can queue no more."""
    seat = view.seat
    if seat is None or view.outcome or seat in view.out or seat in view.waiting:
        return None
    if len(view.queue) >= LONGEST_QUEUE:
        return None
    play = sample_position(view)
    # The seat's own standing orders will answer in the real game too. Nobody else's are known.
    asking = dict.fromkeys(play.game.orders, ASK)
    orders = [view.orders if other == seat else asking for other in range(view.players)]
    for queued in view.queue:
        if not _reach_go(play, seat) or queued.move not in legal_moves(play, seat):
            return None
        Referee(play, orders).move(seat, queued.move)
    if not _reach_go(play, seat):
        return None
    ahead, step = view_of(play, seat, view.orders, view.queue), pending(play)
    # A queue keeps no typed text.
    moves = tuple(move for move in ahead.moves if not step.field(play, seat, tuple(move.split())))
    return replace(ahead, moves=moves) if moves else None


def why_not(view: AnyView) -> str:
    """Why `plan` has nothing for this view."""
    if view.seat in view.waiting:
        return "It is your go now, so play the move itself."
    if len(view.queue) >= LONGEST_QUEUE:
        return f"Your queue is full: the most is {LONGEST_QUEUE} moves."
    if view.queue:
        return "Nothing can follow a pass, a draw or a move that is no longer legal in your queue."
    return "No move can be queued now."


def _reach_go(play: AnyPlay, seat: int) -> bool:
    # Past a draw the scratch position shows cards that the seat will not really get.
    if play.irreversible:
        return False
    if seat not in waiting(play) and not play.game.next_go(play, seat):
        return False
    return not play.irreversible and seat in waiting(play) and pending(play).queueable
