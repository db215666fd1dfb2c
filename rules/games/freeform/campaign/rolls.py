"""Rolls that are part of the game: open, secret, saved for the table, or asked of several."""

from rules.dice import Dice, DiceError, Roll, name_for_saving, parse
from rules.errors import IllegalMove
from rules.games.freeform.action import Action
from rules.games.freeform.data import Box
from rules.games.freeform.names import as_choices, folded, keys_named, picked_owners
from rules.games.freeform.state import Acting, At, State, player_key
from rules.record import listed, who
from rules.steps import Decision, Field, Word, Words
from rules.typed.writing import one_line

_LONGEST_ROLL = 150
_ROOM = 300


def read(at: At, text: str) -> Dice:
    try:
        return parse(one_line(text), at.state.table.rolls)
    except DiceError as error:
        raise IllegalMove(str(error)) from None


def thrown(play: Acting, dice: Dice) -> Roll | None:
    """None if the dice ran away. A refusal would give the roll away and leave it to be used."""
    try:
        return dice.roll(play.chance)
    except DiceError:
        return None


def shown(roll: Roll | None) -> str:
    return (
        "; ".join(" ".join(line.split()) for line in roll.shown(room=_ROOM).split("\n"))
        if roll
        else "no result"
    )


def _wording(dice: Dice) -> str:
    return f"{dice.notation} ({dice.comment})" if dice.comment else dice.notation


def _roll(play: Acting, seat: int, dice: Dice, *, secret: bool, bonus: int = 0) -> None:
    table, wording = play.state.table, _wording(dice)
    table.furnished = True
    roll = thrown(play, dice)
    result = shown(roll)
    if bonus and roll:
        result += f" {bonus:+} = {roll.totals[0] + bonus}"
    told = f"{who(seat)} rolls {wording}: {result}."
    if not secret:
        play.say(told)
        return
    assert table.master is not None
    own = "" if seat == table.master else f" {wording}"
    play.say(
        f"{who(seat)} rolls{own} for the game master alone.", {table.master: f"Hidden: {told}"}
    )


class _Rolling(Action):
    group = "Rolls"
    needs = "This table has no rolls of its own yet. /roll works at any table."

    def is_open(self, at: At, seat: int) -> bool:
        return at.state.table.furnished or seat == at.state.table.master

    def field(self, at: At, seat: int, rest: Words) -> Field | None:
        return Field("Dice", "words", "d20", _LONGEST_ROLL, hint="d20+5 # stealth")


class RollOpenly(_Rolling):
    name, label = "roll open", "For all to see"

    def play(self, play: Acting, seat: int, rest: Words) -> None:
        _roll(play, seat, read(play, play.text), secret=False)


class RollInSecret(_Rolling):
    name, label = "roll secret", "For the game master alone"

    def is_open(self, at: At, seat: int) -> bool:
        return at.state.table.master is not None and super().is_open(at, seat)

    def refusal(self, at: At, seat: int, rest: Words) -> str:
        if at.state.table.master is None:
            return "This table has no game master. /roll has a private option."
        return "Players can roll in secret once the game master has rolled or added something."

    def play(self, play: Acting, seat: int, rest: Words) -> None:
        _roll(play, seat, read(play, play.text), secret=True)


def _saved(at: At) -> dict[str, str]:
    """The saved rolls' names by their words in moves."""
    return {folded(name): name for name in at.state.table.rolls}


class RollSaved(Action):
    name, label, question, group = "roll saved", "A saved roll", "Which roll?", "Rolls"
    needs = "This table has saved no such roll."

    def offers(self, at: At, seat: int) -> list[str]:
        return list(_saved(at))

    def word(self, at: At, rest: Words) -> Word:
        name = _saved(at)[rest[0]]
        return Word(name, at.state.table.rolls[name])

    def play(self, play: Acting, seat: int, rest: Words) -> None:
        _roll(play, seat, read(play, _saved(play)[rest[0]]), secret=False)


class SaveRoll(Action):
    name, label, group = "add roll", "A saved roll", "Rolls"
    needs = "Only the game master saves rolls for the table."
    stands_alone = True

    def is_open(self, at: At, seat: int) -> bool:
        return at.state.table.runs(seat)

    def field(self, at: At, seat: int, rest: Words) -> Field:
        return Field(
            "Name and dice", "words", "check d20", _LONGEST_ROLL, hint="fireball 8d6", required=True
        )

    def play(self, play: Acting, seat: int, rest: Words) -> None:
        table, (typed, _, text) = play.state.table, one_line(play.text).partition(" ")
        text = text.lstrip("=: ")
        try:
            name = name_for_saving(typed.rstrip(":="))
            parse(name, table.rolls | {name: text})
        except DiceError as error:
            raise IllegalMove(f"{error} Write a name and then dice: fireball 8d6.") from None
        if not name.isascii() or _saved(play).get(folded(name), name) != name:
            raise IllegalMove("A table's roll needs a name of its own, in the letters a to z.")
        if name not in table.rolls and len(table.rolls) >= (most := play.data.most_saved_rolls):
            raise IllegalMove(f"The most at a table is {most} saved rolls.")
        table.rolls[name], table.furnished = text, True
        play.say(f"{who(seat)} saves a roll for the table: {name} is {text}.")


class DropRoll(Action):
    name, label, group = "drop rolls", "Saved rolls", "Rolls"
    needs = "That takes a saved roll, and the game master if there is one."

    def is_open(self, at: At, seat: int) -> bool:
        return at.state.table.runs(seat) and bool(at.state.table.rolls)

    def field(self, at: At, seat: int, rest: Words) -> Field:
        choices = {key: Word(name, at.state.table.rolls[name]) for key, name in _saved(at).items()}
        return Field(
            "Choose rolls", "words", next(iter(choices)), 1000, choices=choices, required=True
        )

    def play(self, play: Acting, seat: int, rest: Words) -> None:
        saved = _saved(play)
        names = [saved[key] for key in keys_named(play.text, saved, "saved roll")]
        for name in names:
            del play.state.table.rolls[name]
        play.say(f"{who(seat)} takes {listed(names)} off the saved rolls.")


class AskForRolls(_Rolling):
    name, label = "roll ask", "Ask players to roll"
    is_secret = False

    def is_open(self, at: At, seat: int) -> bool:
        return at.state.table.runs(seat) and len(at.steps) == 1 and super().is_open(at, seat)

    def refusal(self, at: At, seat: int, rest: Words) -> str:
        if not at.state.table.runs(seat):
            return "Only the game master asks for rolls."
        return self.needs if len(at.steps) == 1 else "The last question is still being answered."

    def field(self, at: At, seat: int, rest: Words) -> Field:
        players = as_choices(at, [player_key(each) for each in at.seats])
        return Field(
            "Dice to ask for",
            "words",
            "d20",
            _LONGEST_ROLL + 50,
            hint="d20 # perception",
            choices=players,
            choices_label="Who rolls, if not everyone",
        )

    def play(self, play: Acting, seat: int, rest: Words) -> None:
        table = play.state.table
        keys, text = picked_owners(play, play.text, [player_key(each) for each in play.seats])
        dice = read(play, text)
        others = [each for each in play.seats if each != table.master]
        playing = [each for each in others if not table.player(each).sitting_out]
        table.asked = sorted(int(key) - 1 for key in keys) or playing or others
        table.furnished = True
        alone = ", for the game master alone" if self.is_secret else ""
        play.say(
            f"{who(seat)} asks {listed(map(who, table.asked))} to roll {_wording(dice)}{alone}."
        )
        play.then(AskedRoll(dice.text, dice.saved, _wording(dice), self.is_secret))


class AskInSecret(AskForRolls):
    name, label = "roll ask-secret", "Ask for secret rolls"
    is_secret = True

    def is_open(self, at: At, seat: int) -> bool:
        return seat == at.state.table.master and super().is_open(at, seat)

    def refusal(self, at: At, seat: int, rest: Words) -> str:
        if at.state.table.master is None:
            return "This table has no game master."
        return super().refusal(at, seat, rest)


class AskedRoll(Decision[State, Box], frozen=True, tag="asked-roll"):
    """Several players roll at once, and then the turn goes on. `saved` is as it was when asked."""

    dice: str
    saved: dict[str, str]
    wording: str
    secret: bool

    together = True
    harmless_move = "throw"

    def awaits(self, at: At) -> list[int]:
        return at.state.table.asked

    def task(self, at: At) -> str:
        return f"roll {self.wording}"

    def prompt(self, at: At, seat: int) -> str:
        alone = " Only the game master sees the result." if self.secret else ""
        return f"Roll {self.wording}, with your bonus if you have one.{alone}"

    def moves(self, at: At, seat: int) -> list[str]:
        return ["throw"]

    def word(self, at: At, seat: int, picked: Words, word: str) -> Word:
        return Word("Roll")

    def field(self, at: At, seat: int, words: Words) -> Field | None:
        dice = parse(self.dice, self.saved)
        is_a_sum = dice.repeat == 1 and not set("<>={") & set(
            dice.notation + "".join(self.saved.values())
        )
        return Field("Add a bonus", "number", "0", least=-999, most=999) if is_a_sum else None

    def refusal(self, at: At, seat: int, words: Words) -> str:
        return f"You have been asked to roll {self.wording}. Write: roll, or roll +3 for a bonus."

    def play(self, play: Acting, seat: int, words: Words) -> None:
        play.state.table.asked.remove(seat)
        dice = parse(self.dice, self.saved)
        _roll(play, seat, dice, secret=self.secret, bonus=int(play.text or 0))

    def close(self, play: Acting) -> None:
        play.state.table.asked.clear()
        play.announce()
