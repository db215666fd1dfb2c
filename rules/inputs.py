"""Giving a match one of its logged inputs again."""

from rules.errors import IllegalMove
from rules.match import Match
from rules.record import Input, Record


def enter_for_seat(match: Match, given: Input) -> Record:
    seat = given.seat
    if seat is None or seat not in range(match.players):
        raise IllegalMove(f"There is no seat {seat}.")
    match given.kind:
        case "move":
            return match.play(seat, given.move, given.text, given.picture)
        case "aside":
            return match.play_aside(seat, given.move, given.text, given.picture)
        case "undo":
            return match.undo(seat)
        case "order":
            return match.set_order(seat, given.move, given.text or "")
        case "queue":
            return match.enqueue(seat, given.move)
        case "unqueue":
            return match.unqueue(seat)
        case "resign":
            return match.resign(seat)
    raise IllegalMove("A seat has no such input.")
