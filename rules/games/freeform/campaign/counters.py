"""Named numbers for a player, a monster or the table: hit points, gold, a clock."""

import math
import re
from dataclasses import dataclass

from rules.dice import Dice
from rules.errors import IllegalMove
from rules.games.freeform import names
from rules.games.freeform.action import Action, log
from rules.games.freeform.campaign import rolls
from rules.games.freeform.state import TABLE, Acting, At, Counter, player_key
from rules.record import listed, who
from rules.steps import Field, Word, Words

LARGEST = 1_000_000
# A name, and then whatever begins as a number or a roll does.
NAME_AND_AMOUNT = re.compile(
    r"(.+?)(?::? +(?=\d|d\d|(?:full|max)$)| *(?=[+=])| +(?=-)|(?=-\d))(.+)", re.I
)


@dataclass(frozen=True)
class Amount:
    """What was typed for a counter. A `sign` of 0 sets it."""

    sign: int
    size: int | Dice
    maximum: int | None = None


def read_amount(at: At, typed: str) -> Amount:
    """The sign covers the whole roll, so `-2d6+3` takes away 2d6+3, as damage is written."""
    text = re.sub("[−–]", "-", typed).strip()
    sign, rest = {"+": 1, "-": -1}.get(text[:1], 0), re.sub(r"^[-+=] *", "", text)
    if plain := re.fullmatch(r"(-?[0-9]{1,9})(?: */ *([0-9]{1,9}))?", rest):
        size, maximum = int(plain[1]), int(plain[2]) if plain[2] else None
        if max(abs(size), maximum or 0) > LARGEST:
            raise IllegalMove(f"The most on a counter is {LARGEST:,}.")
        if maximum is None or not sign:
            return Amount(sign, size, maximum)
    if plain or not re.search(r"[^\W\d]", rest):
        raise IllegalMove("Write +3 or -2d6 to change a counter, and 12 or 12/20 to set it.")
    dice = rolls.read(at, rest)
    if dice.repeat > 1:
        raise IllegalMove("A counter takes one roll at a time.")
    return Amount(sign, dice)


def _apply(play: Acting, counter: Counter, amount: Amount) -> str:
    """Gives the working of the roll, if there is one."""
    working, size = "", amount.size
    if isinstance(size, Dice):
        roll = rolls.thrown(play, size)
        working = f" Rolled {size.notation}: {rolls.shown(roll)}."
        size = max(0, math.floor(roll.totals[0])) if roll else 0
    if amount.maximum is not None:
        counter.maximum = amount.maximum
    least, most = -LARGEST, LARGEST
    if amount.sign and counter.maximum is not None:
        least, most = min(0, counter.value), max(counter.maximum, counter.value)
    wanted = counter.value + amount.sign * size if amount.sign else size
    counter.value = max(least, min(wanted, most))
    return working


def _counters(at: At, owner: str) -> dict[str, Counter]:
    return at.state.counters.get(owner, {})


def _within_reach(at: At, seat: int, owner: str) -> dict[str, Counter]:
    """Players may change any counter that they can see, but for those of other players."""
    table = at.state.table
    if not table.runs(seat) and owner.isdecimal() and owner != player_key(seat):
        return {}
    return {k: c for k, c in _counters(at, owner).items() if not c.hidden or seat == table.master}


def _own(at: At, seat: int) -> list[str]:
    table = at.state.table
    return table.owners if table.runs(seat) else [player_key(seat)]


def _picking(counters: dict[str, Counter]) -> Field:
    choices = {key: Word(counter.name, counter.reading) for key, counter in counters.items()}
    return Field("Choose counters", "words", "all", choices=choices)


def _picked(play: Acting, counters: dict[str, Counter]) -> list[str]:
    return names.keys_named(play.text, {key: c.name for key, c in counters.items()}, "counter")


class AddCounter(Action):
    name, label, group = "add counter", "A counter", "Counters"
    needs = "Players can add counters once the game master has added something to the table."
    stands_alone = True
    is_hidden = False

    def is_open(self, at: At, seat: int) -> bool:
        return at.state.table.runs(seat) or at.state.table.furnished

    def owners(self, at: At, seat: int) -> list[str]:
        return _own(at, seat)

    def field(self, at: At, seat: int, rest: Words) -> Field:
        owners = self.owners(at, seat)
        return Field(
            "Name and number",
            "words",
            "hp 10/10",
            300,
            hint="hp 12/20, or gold 3d6",
            choices=names.as_choices(at, owners) if len(owners) > 1 else {},
            choices_label="For whom",
            required=True,
        )

    def play(self, play: Acting, seat: int, rest: Words) -> None:
        offered = self.owners(play, seat)
        picks, text = names.picked_owners(play, play.text, offered)
        parts = NAME_AND_AMOUNT.fullmatch(text.strip())
        name = names.checked_name(play, parts[1] if parts else text, "counter")
        amount = read_amount(play, parts[2] if parts else "0")
        owners = picks or [player_key(seat) if player_key(seat) in offered else offered[0]]
        keys = {owner: _key_for(play, owner, name) for owner in owners}
        for owner, key in keys.items():
            counters = play.state.counters.setdefault(owner, {})
            # A monster with a hidden counter keeps its next one hidden too.
            hidden = self.is_hidden or any(each.hidden for each in counters.values())
            counter = counters[key] = Counter(name, 0, hidden=hidden)
            working = _apply(play, counter, amount)
            play.state.table.furnished |= not hidden
            told = f"{play.state.name_of(owner)} has {name} {counter.reading}.{working}"
            log(play, told, hidden=hidden)


def _key_for(at: At, owner: str, name: str) -> str:
    counters, most = _counters(at, owner), at.data.most_counters
    same = (key for key, c in counters.items() if names.folded(c.name) == names.folded(name))
    key = next(same, None) or names.new_key(name, counters, "counter")
    if key not in counters and len(counters) >= most:
        raise IllegalMove(f"{at.state.name_of(owner)} has {most} counters, which is the most.")
    return key


class AddHiddenCounter(AddCounter):
    name, label = "add hidden-counter", "A hidden counter"
    needs = "Only the game master hides counters, and only a monster's."
    is_hidden = True

    def is_open(self, at: At, seat: int) -> bool:
        return seat == at.state.table.master and bool(at.state.table.monsters)

    def owners(self, at: At, seat: int) -> list[str]:
        return [monster.key for monster in reversed(at.state.table.monsters)]


class ChangeCounter(Action):
    name, label, question, group = "counter", "Change a counter", "Which?", "Counters"
    stands_alone = True

    def offers(self, at: At, seat: int) -> list[str]:
        owners = at.state.table.owners
        return [f"{owner} {key}" for owner in owners for key in _within_reach(at, seat, owner)]

    def refusal(self, at: At, seat: int, rest: Words) -> str:
        if len(rest) < 2 or rest[0] not in at.state.table.owners:
            return "Name the owner, the counter and the change, as in: ogre hp -2d6."
        if rest[1] in _counters(at, rest[0]):
            return "Only the game master changes another player's counters."
        name = at.state.name_of(rest[0])
        return f"{name} has no counter “{rest[1]}” that you can see. A plain number adds one."

    def word(self, at: At, rest: Words) -> Word:
        if len(rest) == 1:
            return super().word(at, rest)
        counter = _counters(at, rest[0])[rest[1]]
        return Word(f"{counter.name} {counter.reading}")

    def field(self, at: At, seat: int, rest: Words) -> Field:
        return Field(
            "Change it", "words", "+1", 150, hint="+3, -2d6, 12, 12/20 or full", required=True
        )

    def play(self, play: Acting, seat: int, rest: Words) -> None:
        counter = _counters(play, rest[0])[rest[1]]
        fills = play.text.strip().lower() in ("full", "max") and counter.maximum is not None
        amount = read_amount(play, str(counter.maximum) if fills else play.text)
        before, working = counter.value, _apply(play, counter, amount)
        owner = play.state.name_of(rest[0])
        by = "" if rest[0] == player_key(seat) else f" (entered by {who(seat)})"
        told = f"{owner}’s {counter.name} goes from {before} to {counter.reading}{by}.{working}"
        log(play, told, hidden=counter.hidden)


class DropCounters(Action):
    name, label, question, group = "drop counters", "Counters", "Whose?", "Counters"
    needs = "Name someone with a counter. With a game master, players take away only their own."

    def offers(self, at: At, seat: int) -> list[str]:
        return [owner for owner in _own(at, seat) if _counters(at, owner)]

    def field(self, at: At, seat: int, rest: Words) -> Field:
        return _picking(_counters(at, rest[0]))

    def play(self, play: Acting, seat: int, rest: Words) -> None:
        counters, owner = _counters(play, rest[0]), play.state.name_of(rest[0])
        for counter in [counters.pop(key) for key in _picked(play, counters)]:
            whose = owner.lower() if rest[0] == TABLE else owner
            log(play, f"{who(seat)} takes away {whose}’s {counter.name}.", hidden=counter.hidden)


class HideCounters(Action):
    name, label, question, group = "hide counters", "Counters", "Whose?", "Counters"
    needs = "Only the game master hides and shows counters, and only those that a monster has."
    hides = True

    def _changeable(self, at: At, owner: str) -> dict[str, Counter]:
        return {k: c for k, c in _counters(at, owner).items() if c.hidden != self.hides}

    def offers(self, at: At, seat: int) -> list[str]:
        monsters = at.state.table.monsters if seat == at.state.table.master else []
        return [monster.key for monster in monsters if self._changeable(at, monster.key)]

    def field(self, at: At, seat: int, rest: Words) -> Field:
        return _picking(self._changeable(at, rest[0]))

    def play(self, play: Acting, seat: int, rest: Words) -> None:
        counters, owner = self._changeable(play, rest[0]), play.state.name_of(rest[0])
        picked = [counters[key] for key in _picked(play, counters)]
        for counter in picked:
            counter.hidden = self.hides
        if self.hides:
            play.say(f"{who(seat)} hides {owner}’s {listed(each.name for each in picked)}.")
        else:
            play.state.table.furnished = True
            play.say(f"{owner} has {listed(f'{each.name} {each.reading}' for each in picked)}.")


class ShowCounters(HideCounters):
    name, hides = "show counters", False
