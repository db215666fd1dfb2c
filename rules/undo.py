"""The trail of moves that can still be taken back, and the position without one of them."""

from rules import saving
from rules.chance import Chance
from rules.errors import IllegalMove
from rules.referee import AnyPlay, Referee, asides, legal_moves, pending
from rules.saving import Taken, Undo

# Asides can go on for ever, and each undo replays the trail.
_LONGEST_TRAIL = 40


def trail_for_move(undo: Undo | None, at: AnyPlay, seat: int) -> Undo:
    """A move goes on from the seat's own, or from others' drafts."""
    if undo and (undo.together if pending(at).together else _is_owned(undo, seat)):
        return undo
    return _fresh_trail(at)


def trail_for_aside(undo: Undo | None, at: AnyPlay) -> Undo:
    return undo if undo and len(undo.trail) < _LONGEST_TRAIL else _fresh_trail(at)


def withdrawable(undo: Undo | None, at: AnyPlay, seat: int) -> Taken | None:
    """The seat's last move, if whatever has followed it can stand without it."""
    own = [taken for taken in undo.trail if taken.seat == seat] if undo else []
    if undo is None or not own:
        return None
    last = own[-1]
    later = undo.trail[undo.trail.index(last) + 1 :]
    if not later:
        return last
    if not (last.stands_alone if last.aside else undo.together):
        return None
    if not any(taken.aside for taken in (last, *later)):
        return last  # drafts never depend on each other
    try:
        return None if without(undo, at, last).irreversible else last
    except IllegalMove:
        return None


def without(undo: Undo, at: AnyPlay, withdrawn: Taken) -> AnyPlay:
    """Replays the rest of the trail; IllegalMove if some of it needs what is withdrawn."""
    play = saving.read_position(at.game, at.players, at.options, undo.base)
    play.start(Chance(b"undo"))
    mixed = any(taken.aside for taken in undo.trail)
    for taken in undo.trail:
        if taken is withdrawn:
            continue
        if mixed and taken.move not in (asides if taken.aside else legal_moves)(play, taken.seat):
            raise IllegalMove("A later move depends on it.")
        referee = Referee(play)
        enter = referee.aside if taken.aside else referee.move
        enter(taken.seat, taken.move, taken.text, taken.picture)
    return play


def _is_owned(undo: Undo, seat: int) -> bool:
    return not undo.together and undo.trail[-1].seat == seat


def _fresh_trail(at: AnyPlay) -> Undo:
    return Undo(saving.write_position(at), pending(at).together, [])
