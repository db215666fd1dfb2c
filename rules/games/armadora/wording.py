"""How moves are offered and refused."""

import re

from rules.games.armadora import actions, grid
from rules.games.armadora.state import At
from rules.record import counted, listed, who
from rules.steps import Word, Words

_VERBS = {
    "warrior": "Warrior",
    "palisade": "Palisade",
    "reinforce": "Reinforce",
    "faction": "Choose a faction",
    "extra": "Use your power",
    "arrow": "Shoot an arrow",
    "look": "Look at a warrior",
    "done": "End turn",
    "pass": "Pass for good",
}
_ACTIONS = {
    "warrior": "place a warrior",
    "palisade": "build one or two palisades",
    "reinforce": "reinforce a warrior",
}


def choices(at: At, seat: int, *others: str) -> str:
    """The actions that are open to the seat, as a sentence."""
    verbs = {move.split()[0] for move in actions.action_moves(at, seat)}
    open_now = [phrase for verb, phrase in _ACTIONS.items() if verb in verbs]
    return f"{listed([*open_now, *others], 'or').capitalize()}."


def question(picked: Words) -> str:
    match picked:
        case (*_, "warrior"):
            return "On which square?"
        case (*_, "warrior", _):
            return "How strong?"
        case (*_, "palisade"):
            return "Between which squares?"
        case ("faction",):
            return "Which faction?"
        case (_,):
            return "Which warrior?"
    return ""


def word(at: At, seat: int, picked: Words, word: str) -> Word:
    if word in _VERBS:
        return Word(_VERBS[word])
    if picked == ("faction",):
        return Word(word.title(), at.data.factions[word].power.capitalize())
    if word.isdigit():
        return Word(f"{word} ({_left(at, seat, word)})")
    if target := at.state.warriors.get(word):
        return Word(word, f"{who(target.seat)}'s warrior" if target.seat != seat else "")
    return Word(word, group=word[0].upper())


def move_name(at: At, seat: int, words: Words) -> str:
    match words:
        case ("warrior", value, square):
            return f"Warrior {value} on {square} ({_left(at, seat, value)})"
        case ("extra", "warrior", value, square):
            return f"Face-up {value} on {square} ({_left(at, seat, value)})"
        case ("palisade", line):
            return f"Palisade {line}"
    return ""


def _left(at: At, seat: int, strength: str) -> str:
    return f"{at.state.camps[seat].reserve.count(int(strength))} left"


def refusal(at: At, seat: int, words: Words) -> str:
    text = " ".join(words[1:])
    places, numbers = re.findall(r"[a-z]\d+", text), re.findall(r"\b\d+\b", text)
    layout = at.data.board
    for place in places:
        if place not in grid.squares(layout):
            return f"There is no square {place}: they run from a1 to {grid.squares(layout)[-1]}."
    if words[0] in ("extra", "arrow", "look") and (reason := _why_not_power(at, seat, words)):
        return reason
    match words[1] if words[0] == "extra" and words[1:] else words[0], numbers, places:
        case "warrior", [value], [square]:
            return actions.why_not_warrior(at, seat, int(value), square)
        case "warrior", _, _:
            return "Give a strength and a square, as in: warrior 3 c4"
        case "palisade", _, [one, other]:
            return actions.why_not_palisade(at, grid.line_between(one, other))
        case "palisade", _, _:
            return "Give the two squares that it parts, as in: palisade c4-d4"
        case "reinforce" | "arrow" | "look" as verb, _, [square]:
            return _WHY_NOT[verb](at, seat, square)
        case "faction", _, _:
            return _why_not_faction(at, seat, text)
    return ""


def pass_warning(at: At, seat: int) -> str:
    """The warning before a pass."""
    left = counted(len(at.state.camps[seat].reserve), "warrior")
    return f"You will take no more turns in this game. You have {left} left."


_WHY_NOT = {
    "reinforce": actions.why_not_reinforcing,
    "arrow": actions.why_not_arrow,
    "look": actions.why_not_look,
}


def _why_not_faction(at: At, seat: int, faction: str) -> str:
    if at.options["rules"] != "advanced":
        return "Factions are chosen only under the advanced rules."
    if own := at.state.camps[seat].faction:
        return f"You already play the {own.title()}."
    taken = f"The {faction.title()} is taken. " if faction in at.data.factions else ""
    return f"{taken}You can be the {listed(map(str.title, actions.free_factions(at)), 'or')}."


def _why_not_power(at: At, seat: int, words: Words) -> str:
    camp = at.state.camps[seat]
    if at.options["rules"] != "advanced":
        return "Powers belong to the advanced rules."
    if not camp.faction:
        return "Choose a faction first."
    if not " ".join(words).startswith(actions.POWERS[camp.faction]):
        return f"The {camp.faction.title()}'s power is {at.data.factions[camp.faction].power}."
    return "" if camp.powers else "You have no power token left."
