"""What can be done at any time: scores, notes, initiative, the end, and running the table."""

from rules.games.freeform import game_master, rounds
from rules.games.freeform.state import Acting, At
from rules.games.freeform.turns import TableChoice
from rules.games.freeform.wording import ASIDE_WORDS, one_line
from rules.record import counted, who
from rules.steps import Field, Word, Words

_MOST = 9999


class Aside(TableChoice, frozen=True, tag="aside"):
    def awaits(self, at: At) -> list[int]:
        return at.seats

    def prompt(self, at: At, seat: int) -> str:
        return "You can do these at any time."

    def moves(self, at: At, seat: int) -> list[str]:
        table = at.state.table
        own = table.order if table.master in (None, seat) else [table.player(seat)]
        moves = [*(f"score {figure.key}" for figure in own if not figure.monster), "note"]
        if seat == table.master:
            moves += game_master.moves(at, seat)
        if table.master is not None:
            moves += [f"initiative {kind} {f.key}" for kind in ("bonus", "result") for f in own]
        return [*moves, *self.finishing(at, seat), *(["play-on"] if table.agreed else ())]

    def question(self, at: At, seat: int, picked: Words) -> str:
        if not picked:
            return ""
        return ASIDE_WORDS[picked[-1]][1] if picked[-1] in ASIDE_WORDS else "To which place?"

    def word(self, at: At, seat: int, picked: Words, word: str) -> Word:
        if word in ASIDE_WORDS:
            return Word(ASIDE_WORDS[word][0])
        match picked:
            case ("reorder", _):
                return Word(f"Place {word}")
            case ("initiative", "roll"):
                return Word(word)
        return super().word(at, seat, picked, word)

    def preview(self, at: At, seat: int, words: Words) -> str:
        table = at.state.table
        match words:
            case ("score", key):
                figure = table.figure(key)
                return f"{figure.name} has {counted(table.scores[figure.seat], 'point')}."
            case ("remove", key) if not table.figure(key).monster:
                return f"{table.figure(key).name} leaves for good. For a pause, choose Sit out."
            case ("initiative", "roll" | "sort", *_) if table.current:
                return "A fresh round starts with the highest."
            case ("play-on",):
                return "This turns down the proposal to end the game."
        return super().preview(at, seat, words)

    def field(self, at: At, seat: int, words: Words) -> Field | None:
        table = at.state.table
        match words:
            case ("score", _):
                return Field("Points to add (-3 takes 3 away)", "number", "1")
            case ("note",):
                return Field("Note", default="…", longest=at.data.longest_note)
            case ("monster",):
                return Field("Name", default="Monster", longest=at.data.longest_name)
            case ("round",):
                return Field("Round", "number", "1", least=1, most=_MOST)
            case ("initiative", "bonus" | "result" as kind, key):
                figure = table.figure(key)
                now = figure.bonus if kind == "bonus" else figure.initiative or 0
                return Field(f"Initiative {kind}", "number", str(now), least=-_MOST, most=_MOST)
        return None

    def play(self, play: Acting, seat: int, words: Words) -> None:
        table = play.state.table
        match words:
            case ("score", key):
                _score(play, seat, table.figure(key).seat, int(play.text))
            case ("note",):
                note = table.player(seat).note = one_line(play.text)
                play.say(f"{who(seat)} notes: “{note}”")
            case ("initiative", "bonus", key):
                table.figure(key).bonus = bonus = int(play.text)
                play.say(f"{table.figure(key).name} has an initiative bonus of {bonus:+}.")
            case ("initiative", "result", key):
                table.figure(key).initiative = int(play.text)
                play.say(f"{who(seat)} enters initiative {play.text} for {table.figure(key).name}.")
            case ("finish",):
                rounds.agree_to_finish(play, seat)
            case ("play-on",):
                table.agreed.clear()
                play.say(f"{who(seat)} wants to play on. The proposal to end is dropped.")
            case _:
                game_master.carry_out(play, seat, words)


def _score(play: Acting, seat: int, scorer: int, points: int) -> None:
    table = play.state.table
    table.scores[scorer] += points
    change = f"{'loses' if points < 0 else 'scores'} {counted(abs(points), 'point')}"
    entered = "" if seat == scorer else f" (entered by {who(seat)})"
    play.say(f"{who(scorer)} {change} and has {table.scores[scorer]}{entered}.")
    if points and table.agreed:
        table.agreed.clear()
        play.say("The scores have changed, so the end must be proposed again.")
