"""Every `Action`, in the order in which they are offered, and the steps' way to them."""

from rules.games.freeform.action import FAMILIES, Action
from rules.games.freeform.campaign import conditions, counters, maps, rolls
from rules.games.freeform.cards import decks, hands
from rules.games.freeform.state import At
from rules.steps import Word, Words

ACTIONS: tuple[Action, ...] = (
    *(decks.Draw(), hands.PlayCards(), hands.FaceDown(), hands.Discard(), hands.Collect()),
    *(hands.Give(), hands.Take(), hands.PickUp(), hands.Reveal(), hands.Showdown(), hands.Clear()),
    *(decks.Deal(), decks.TurnUp(), decks.Look(), hands.Return(), decks.Shuffle(), decks.Gather()),
    *(maps.MoveToken(), maps.Measure(), counters.ChangeCounter()),
    *(rolls.RollOpenly(), rolls.RollInSecret(), rolls.RollSaved()),
    *(rolls.AskForRolls(), rolls.AskInSecret()),
    *(decks.AddPack(), decks.AddDeck(), decks.AddBag()),
    *(counters.AddCounter(), counters.AddHiddenCounter(), conditions.AddCondition()),
    *(maps.AddMap(), maps.AddHexMap(), maps.AddMarker(), maps.AddHiddenMarker(), rolls.SaveRoll()),
    *(counters.HideCounters(), maps.HideTokens(), counters.ShowCounters(), maps.ShowTokens()),
    *(conditions.DropConditions(), counters.DropCounters(), maps.DropTokens()),
    *(maps.DropMap(), decks.DropDeck(), rolls.DropRoll()),
)
BY_NAME = {action.name: action for action in ACTIONS}


def find(words: Words) -> tuple[Action, Words] | None:
    """The action that these words begin with, and the rest of them."""
    length = 2 if words and words[0] in FAMILIES else 1
    action = BY_NAME.get(" ".join(words[:length]))
    return (action, words[length:]) if action else None


def word(at: At, words: Words) -> Word | None:
    """How to offer the last of these words, if they are an action's."""
    if found := find(words):
        action, rest = found
        return action.word(at, rest) if rest else Word(action.label, group=action.group)
    return Word(FAMILIES[words[0]][0], group=words[0]) if words[0] in FAMILIES else None


def question(picked: Words) -> str | None:
    if found := find(picked):
        return found[0].question
    return FAMILIES[picked[0]][1] if picked and picked[0] in FAMILIES else None


def refusal(at: At, seat: int, words: Words) -> str:
    if found := find(words):
        return found[0].refusal(at, seat, found[1])
    kinds = [name.split()[1] for name in BY_NAME if name.startswith(f"{words[0]} ")]
    return f"After “{words[0]}” comes one of: {', '.join(kinds)}." if kinds else ""
