"""Conditions, such as being stunned, that last a number of rounds."""

import re

from rules.errors import IllegalMove
from rules.games.freeform import names
from rules.games.freeform.action import Action
from rules.games.freeform.state import Acting, At, Condition, player_key
from rules.record import counted, listed
from rules.steps import Field, Word, Words

_MOST_ROUNDS = 999
_NAME_AND_ROUNDS = re.compile(r"(.+?),? +(?:for +)?([0-9]{1,9})(?: *(?:rounds?|r))?", re.I)


def count_down(play: Acting) -> None:
    """As a round begins."""
    for owner, conditions in play.state.table.conditions.items():
        for key, condition in list(conditions.items()):
            if condition.rounds == 1:
                _end(play, owner, key)
            condition.rounds = max(0, condition.rounds - 1)


def _end(play: Acting, owner: str, key: str) -> None:
    ended = play.state.table.conditions[owner].pop(key)
    play.say(f"{play.state.name_of(owner)}: {ended.name} ends.")


class AddCondition(Action):
    name, label, group = "add condition", "A condition", "Counters"
    needs = "Players can add conditions once the game master has added something to the table."
    stands_alone = True

    def is_open(self, at: At, seat: int) -> bool:
        return at.state.table.runs(seat) or at.state.table.furnished

    def field(self, at: At, seat: int, rest: Words) -> Field:
        return Field(
            "Name and rounds",
            "words",
            "stunned 1",
            300,
            hint="stunned 2, or just prone",
            choices=names.as_choices(at, at.state.table.owners),
            choices_label="For whom",
            required=True,
        )

    def play(self, play: Acting, seat: int, rest: Words) -> None:
        table, most = play.state.table, play.data.most_conditions
        picks, text = names.picked_owners(play, play.text, table.owners)
        parts = _NAME_AND_ROUNDS.fullmatch(text.strip())
        name = names.checked_name(play, parts[1] if parts else text, "condition")
        rounds, owners = int(parts[2]) if parts else 0, picks or [player_key(seat)]
        if parts and not 1 <= rounds <= _MOST_ROUNDS:
            raise IllegalMove(f"A condition lasts from 1 to {_MOST_ROUNDS} rounds.")
        for owner in owners:
            conditions = table.conditions.setdefault(owner, {})
            conditions[names.folded(name)] = Condition(name, rounds)
            if len(conditions) > most:
                whose = play.state.name_of(owner)
                raise IllegalMove(f"{whose} has {most} conditions, which is the most.")
        table.furnished = True
        lasting = f"for {counted(rounds, 'round')}" if rounds else "until it is taken away"
        play.say(f"{listed(map(play.state.name_of, owners))}: {name}, {lasting}.")


class DropConditions(Action):
    name, label, question, group = "drop conditions", "Conditions", "Whose?", "Counters"
    needs = "Name someone who has a condition."
    stands_alone = True

    def offers(self, at: At, seat: int) -> list[str]:
        return [owner for owner, conditions in at.state.table.conditions.items() if conditions]

    def field(self, at: At, seat: int, rest: Words) -> Field:
        choices = {key: Word(c.name) for key, c in at.state.table.conditions[rest[0]].items()}
        return Field("Choose conditions", "words", "all", choices=choices)

    def play(self, play: Acting, seat: int, rest: Words) -> None:
        known = {key: each.name for key, each in play.state.table.conditions[rest[0]].items()}
        for key in names.keys_named(play.text, known, "condition"):
            _end(play, rest[0], key)
