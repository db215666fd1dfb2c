"""Why a move that is open at any time cannot be played."""

from rules.games.freeform import actions
from rules.games.freeform.state import At, player_key
from rules.games.freeform.wording import ASIDE_WORDS
from rules.steps import Words


def of_aside(at: At, seat: int, words: Words) -> str:
    """Empty where the words are not meant as one."""
    table, (verb, *rest) = at.state.table, words or ("",)
    if verb == "finish":
        return "You have agreed to the end already." if seat in table.agreed else ""
    if verb not in ASIDE_WORDS:
        return actions.refusal(at, seat, (verb, *rest))
    if verb == "score":
        return _of_score(at, seat, rest[0] if rest else "")
    if verb == "play-on":
        return "Nobody has proposed the end."
    if verb == "note" or (verb == "call-orders" and seat != table.master):
        return ""
    if table.master is None:
        return "That takes a game master, and this table has none."
    if seat != table.master and verb == "initiative":
        return f"Players enter only their own, as in: initiative result {player_key(seat)} 14."
    return _of_master(at, verb, rest) if seat == table.master else "Only the game master does that."


def _of_score(at: At, seat: int, key: str) -> str:
    table = at.state.table
    if monster := next((each for each in table.monsters if each.key == key), None):
        return f"{monster.name} is a monster, and has no score. Give it a counter: {key} hp 12."
    if key in table.owners[:-1]:
        return "With a game master, players change only their own score."
    return f"Name a player and then the points, as in: score {player_key(seat)} -5."


def _of_master(at: At, verb: str, rest: list[str]) -> str:
    if verb == "monster":
        return f"The most at a table is {at.data.most_monsters} monsters."
    if verb == "call-orders":
        if not at.state.table.current:
            return "Where all play at once, anyone may seal orders in any round."
        return "The last question is still being answered."
    if verb == "initiative":
        return "Write initiative roll d20, initiative result m1 14, or then initiative sort."
    if not rest or rest[0] not in at.state.table.owners[:-1]:
        return "Name a player or a monster, or give its number in the picture."
    return {
        "skip": "Only someone who is awaited can be skipped.",
        "reorder": f"Give another place in the order, from 1 to {len(at.state.table.order)}.",
        "sit-out": "That one sits out already, or is the last who plays.",
        "bring-back": "That one is not sitting out.",
        "remove": "Two players always remain, and the game master is one of them.",
        "appoint": "The role passes to another player.",
    }.get(verb, "")
