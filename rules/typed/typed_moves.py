"""Reading what a seat typed as one of its moves or one of its asides."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.errors import IllegalMove, MalformedMove
from rules.referee import AnyPlay, asides, pending
from rules.sampling import sample_position
from rules.steps import Field
from rules.typed import notation
from rules.view import AnyView


class Typed(NamedTuple):
    move: str
    text: str | None
    is_aside: bool
    field: Field | None


def read(view: AnyView, typed: str, names: Sequence[str] = ()) -> Typed:
    """`names` are the players', by seat."""
    at, seat = sample_position(view), view.seat
    if seat is None or view.outcome or seat in view.out:
        raise notation.refuse(view, typed)
    typed = at.game.rephrase(at, seat, typed, names)
    verb = typed.lower().split()[:1]
    # A word that begins only asides is never a short way to write a move.
    of_moves, of_asides = (
        any(move.split()[:1] == verb for move in moves) for moves in (view.moves, asides(at, seat))
    )
    if of_asides and not of_moves and (found := _aside(at, seat, typed)):
        return found
    try:
        move, text = notation.read(view, typed)
    except IllegalMove:
        if found := _aside(at, seat, typed):
            return found
        raise
    return Typed(move, text, False, pending(at).field(at, seat, tuple(move.split())))


def require_filled(typed: Typed) -> None:
    if typed.field and typed.field.required and not typed.text:
        example = " ".join(typed.field.hint.split()) or typed.field.default
        raise MalformedMove(f"That needs more after it, as in: {typed.move} {example}")


def _aside(at: AnyPlay, seat: int, typed: str) -> Typed | None:
    """None where the words are not meant as an aside at all."""
    step = at.game.aside(at)
    if step is None:
        return None

    def field(move: str) -> Field | None:
        return step.field(at, seat, tuple(move.split()))

    if found := notation.find(asides(at, seat), typed, lambda move: bool(field(move))):
        return Typed(*found, True, field(found[0]))
    if reason := step.refusal(at, seat, tuple(typed.lower().split())):
        raise IllegalMove(reason)
    return None
