"""Choosing moves ahead of one's go, on a scratch position made from one's own view."""

from rules.referee import AnyPlay, Referee, legal_moves, pending, waiting
from rules.view import AnyView
from rules.worlds import imagine, view_of

LONGEST_QUEUE = 20


def plan(view: AnyView) -> AnyView | None:
    """The view from which the seat's next queued move is chosen; None if it can queue no more."""
    seat = view.seat
    if seat is None or view.outcome or seat in view.out or seat in view.waiting:
        return None
    if len(view.queue) >= LONGEST_QUEUE:
        return None
    play = imagine(view)
    for queued in view.queue:
        if not _reach_go(play, seat) or queued.move not in legal_moves(play, seat):
            return None
        Referee(play).move(seat, queued.move)
    if not _reach_go(play, seat):
        return None
    return view_of(play, seat, view.orders, view.queue)


def _reach_go(play: AnyPlay, seat: int) -> bool:
    # Past a draw the scratch position shows cards that the seat will not really get.
    if play.irreversible:
        return False
    if seat not in waiting(play) and not play.game.next_go(play, seat):
        return False
    return not play.irreversible and seat in waiting(play) and pending(play).queueable
