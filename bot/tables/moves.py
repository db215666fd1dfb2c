"""A player's moves, by click or by typing."""

from typing import Literal

from bot.tables.change import Change
from bot.tables.errors import Stale
from bot.tables.loaded import LoadedTable
from rules import IllegalMove, notation, queues
from rules.picker import Picker, move_with_key
from rules.view import AnyView

# A move for now, a move for the queue, or one of those that are open all along.
Mode = Literal["m", "q", "a"]


def view_for(view: AnyView, mode: Mode) -> AnyView:
    """The view that this kind of move is chosen from."""
    return (queues.plan(view) if mode == "q" else None) or view


def require_fresh(loaded: LoadedTable, user_id: int, seat: int, decision: int) -> None:
    """A second click, or one from an old panel, must change nothing."""
    playing = loaded.table.status == "playing" and loaded.number_of(user_id) == seat
    if not playing or loaded.match.decision(seat) != decision:
        raise Stale


def play(change: Change, seat: int, mode: Mode, move: str, text: str | None = None) -> None:
    match = change.match
    if mode == "q":
        match.enqueue(seat, move)
    else:
        (match.play_aside if mode == "a" else match.play)(seat, move, text)


def confirm(change: Change, seat: int, mode: Mode, key: str) -> None:
    """Play the move that a Confirm button names."""
    match = change.match
    if mode == "q":
        legal = list(view_for(match.view(seat), mode).moves)
    else:
        legal = match.asides(seat) if mode == "a" else match.moves(seat)
    move = move_with_key(legal, key)
    if move is None:
        raise Stale
    play(change, seat, mode, move)


def play_typed(change: Change, seat: int, typed: str) -> None:
    view = change.match.view(seat)
    try:
        move, text = notation.read(view, typed)
    except IllegalMove:
        asides = Picker(view, aside=True)
        found = notation.find(asides.moves, typed, lambda move: bool(asides.field(move)))
        if found is None:
            raise
        play(change, seat, "a", *found)
    else:
        play(change, seat, "m", move, text)


def queue_typed(change: Change, seat: int, typed: str) -> None:
    view = change.match.view(seat)
    ahead = queues.plan(view)
    if ahead is None:
        raise IllegalMove(queues.why_not(view))
    play(change, seat, "q", notation.read(ahead, typed)[0])
