"""A player's moves, by click or by typing."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from bot.tables.change import Change
from bot.tables.errors import AgainstRules, Stale
from bot.tables.loaded import LoadedTable
from bot.tables.uploading import Upload, filling
from rules import IllegalMove, queues
from rules.picker import Confirming, Picker, keys_in_run, move_with_key
from rules.record import as_typed
from rules.typed import notation, typed_moves
from rules.typed.typed_moves import Typed
from rules.view import AnyView

# A move for now, a move for the queue, or one of those that are open all along.
Mode = Literal["m", "q", "a"]

_LONGEST_QUOTED = 60


class Stopped(NamedTuple):
    """The typed moves that were left unplayed, and what is wrong with the first of them."""

    rest: str
    refusal: AgainstRules


def view_for(view: AnyView, mode: Mode) -> AnyView:
    """The view that this kind of move is chosen from."""
    return (queues.plan(view) if mode == "q" else None) or view


def picker_for(view: AnyView, mode: Mode, confirming: Confirming = "menus") -> Picker:
    return Picker(view, aside=mode == "a", confirming=confirming, queueing=mode == "q")


def require_fresh(loaded: LoadedTable, user_id: int, seat: int, decision: int) -> None:
    """A second click, or one from an old panel, must change nothing."""
    playing = loaded.table.status == "playing" and loaded.number_of(user_id) == seat
    if not playing or loaded.match.decision(seat) != decision:
        raise Stale


def play(
    change: Change, seat: int, mode: Mode, move: str, text: str | None = None, picture: str = ""
) -> None:
    match = change.match
    if mode == "q":
        match.enqueue(seat, move)
    else:
        (match.play_aside if mode == "a" else match.play)(seat, move, text, picture)


def confirm(change: Change, seat: int, mode: Mode, key: str) -> None:
    """Play the move, or the run of moves, that a green button names."""
    match = change.match
    for move_key in keys_in_run(key):
        if mode == "q":
            legal = list(view_for(match.view(seat), mode).moves)
        else:
            legal = match.asides(seat) if mode == "a" else match.moves(seat)
        move = move_with_key(legal, move_key)
        if move is None:
            raise Stale
        play(change, seat, mode, move)


def play_typed(
    change: Change, seat: int, typed: str, upload: Upload | None = None
) -> Stopped | None:
    """Play one move, or several with `;` between them. An upload goes with the last.

    A wrong move refuses them all, unless a roll, a secret or an answer has come first. Those
    cannot be taken back, so the moves until then stand, and the result says where the rest begin.
    """
    rest, is_first, can_refuse = typed.lstrip("; \t\n") or typed, True, True
    while is_first or rest:
        try:
            found, after = _next_typed(change.match.view(seat), rest, change.names)
            text, picture = filling(found.field, found.text, None if after else upload)
            typed_moves.require_filled(found._replace(text=text))
            play(change, seat, "a" if found.is_aside else "m", found.move, text, picture)
        except IllegalMove as error:
            if not can_refuse:
                return Stopped(rest, AgainstRules(str(error), change.names, error.near))
            if is_first and not notation.first_move(rest)[1]:
                raise
            raise _none_played(error, rest) from None
        rest, is_first = after, False
        can_refuse &= change.match.can_undo(seat)
    return None


def queue_picked(change: Change, seat: int, keys: Sequence[str]) -> dict[str, str]:
    """Queue a menu's picks in its order. Gives those that the others have spoilt, and how."""
    match = change.match
    ahead = queues.plan(match.view(seat))
    offers = picker_for(ahead, "q").queue_menus() if ahead else []
    picked = {o.key: o.run[0] for menu in offers for o in menu.offers if o.key in keys}
    if ahead is None or len(picked) < len(keys):
        raise Stale
    left_out = {}
    for move in picked.values():
        if reason := queues.why_spoilt(match.view(seat), queues.as_queued(ahead, move)):
            left_out[move] = reason
        else:
            match.enqueue(seat, move)
    return left_out


def empty_queue(change: Change, seat: int) -> None:
    for _ in change.match.view(seat).queue:
        change.match.unqueue(seat)


def queue_typed(change: Change, seat: int, typed: str) -> None:
    """Queue one move, or all of several with `;` between them."""
    rest, several = typed, bool(notation.first_move(typed)[1])
    while True:
        view, (first, after) = change.match.view(seat), notation.first_move(rest)
        try:
            if (ahead := queues.plan(view)) is None:
                raise IllegalMove(queues.why_not(view))
            play(change, seat, "q", notation.read(queues.next_go(view) or ahead, first)[0])
        except IllegalMove as error:
            raise _none_played(error, rest) if several else error from None
        if not (rest := after):
            return


def suggestions(loaded: LoadedTable, seat: int, mode: Mode, typed: str, limit: int) -> list[str]:
    """Ways to finish the last of the typed moves, each with those before it."""
    view = view_for(loaded.match.view(seat), mode)
    *before, last = typed.split(";")
    if not before:
        return notation.complete([*view.moves, *loaded.match.asides(seat)], typed, limit)
    tree = Picker(view).tree if view.moves else None
    played = []
    for text in before:
        try:
            found = notation.find(tree.moves, text, lambda move: False) if tree else None
        except IllegalMove:
            return []
        if tree is None or found is None:
            return []
        played.append(found[0])
        tree = tree.after(found[0])
    ends = notation.complete(tree.moves, last, limit) if tree else []
    return ["; ".join([*played, move]) for move in ends]


def _next_typed(view: AnyView, typed: str, names: Sequence[str]) -> tuple[Typed, str]:
    """The first move of a typed go, and what follows. Prose runs on past a `;`."""
    first, rest = notation.first_move(typed)
    found = typed_moves.read(view, first, names)
    if ";" in typed and found.text and found.field and found.field.kind == "text":
        return typed_moves.read(view, typed, names), ""
    return found, rest


def _none_played(error: IllegalMove, rest: str) -> IllegalMove:
    wrong = as_typed(notation.first_move(rest)[0][:_LONGEST_QUOTED])
    return IllegalMove(f"Nothing was done, because of “{wrong}”. {error}", error.near)
