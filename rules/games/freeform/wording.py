"""How turns, and the running of the table, are offered."""

from rules.games.freeform.state import Table
from rules.record import listed, who

TURN_LABELS = {
    "end-turn": "End turn",
    "end-with": "Play and end turn",
    "hand": "Hand the turn to",
    "call-orders": "Call for orders",
    "seal": "Seal orders",
}
# Each word's label, and the question that follows it.
ASIDE_WORDS = {
    "score": ("Change a score", "Whose score?"),
    "note": ("Write a note", ""),
    "play-on": ("Play on", ""),
    "call-orders": ("Call for orders", ""),
    "skip": ("Skip", "Skip whom?"),
    "monster": ("Add a monster", ""),
    "initiative": ("Initiative", ""),
    "reorder": ("Reorder", "Move whom?"),
    "sit-out": ("Sit out", "Who sits out?"),
    "bring-back": ("Bring back", "Who comes back?"),
    "remove": ("Remove", "Remove whom?"),
    "round": ("Set the round", ""),
    "appoint": ("Pass on the role", "Who becomes the game master?"),
}
INITIATIVE_WORDS = {
    "roll": ("Roll for everyone", "With which die?"),
    "newcomers": ("Roll for newcomers", "With which die?"),
    "sort": ("Sort by results", ""),
    "bonus": ("Set a bonus", "Whose bonus?"),
    "result": ("Enter a result", "Whose result?"),
}


def finish_warning(table: Table, seats: list[int], seat: int) -> str:
    others = [who(other) for other in seats if other != seat and other not in table.agreed]
    if others:
        return f"The game ends once you have the agreement of {listed(others)}."
    return "Everyone else has agreed: this ends the game, with the scores as they stand."
