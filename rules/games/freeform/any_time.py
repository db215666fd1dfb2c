"""What can be done at any time: the `actions`, scores, notes, the end, and running the table."""

from rules.games.freeform import actions, game_master, refusals, rounds
from rules.games.freeform.state import Acting, At
from rules.games.freeform.turns import TableChoice
from rules.games.freeform.wording import ASIDE_WORDS, INITIATIVE_WORDS
from rules.record import counted, who
from rules.steps import Field, Word, Words

_MOST = 9999
_STAND_ALONE = ("score", "note", "monster", "round", "reorder", "bring-back")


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
        moves += [*self.finishing(at, seat), *(["play-on"] if table.agreed else ())]
        others = [move for action in actions.ACTIONS for move in action.moves(at, seat)]
        return [*others, *moves] if table.furnished else [*moves, *others]

    def question(self, at: At, seat: int, picked: Words) -> str:
        match picked:
            case ("initiative", kind):
                return INITIATIVE_WORDS[kind][1]
            case ("reorder", _):
                return "To which place?"
            case (verb,) if verb in ASIDE_WORDS:
                return ASIDE_WORDS[verb][1]
        return super().question(at, seat, picked)

    def word(self, at: At, seat: int, picked: Words, word: str) -> Word:
        match picked:
            case () if word in ASIDE_WORDS:
                return Word(ASIDE_WORDS[word][0], group="Scores, notes and turns")
            case ("initiative",):
                return Word(INITIATIVE_WORDS[word][0])
            case ("reorder", _):
                return Word(f"Place {word}")
            case ("initiative", "roll" | "newcomers"):
                return Word(word)
        return super().word(at, seat, picked, word)

    def refusal(self, at: At, seat: int, words: Words) -> str:
        return refusals.of_aside(at, seat, words)

    def stands_alone(self, words: Words) -> bool:
        if found := actions.find(words):
            return found[0].stands_alone
        return words[0] in _STAND_ALONE or words[1:2] in (("bonus",), ("result",))

    def preview(self, at: At, seat: int, words: Words) -> str:
        table = at.state.table
        match words:
            case ("score", key):
                figure = table.figure(key)
                return f"{figure.name} has {counted(table.scores[figure.seat], 'point')}."
            case ("remove", key) if not table.figure(key).monster:
                return f"{table.figure(key).name} leaves for good. For a pause, choose Sit out."
            case ("initiative", "roll" | "sort" | "newcomers" as kind, *_) if table.current:
                if kind == "roll" or (kind == "sort" and game_master.sorting_starts_a_round(at)):
                    return "A fresh round starts with the highest."
                return "The round goes on, in the new order."
            case ("play-on",):
                return "This turns down the proposal to end the game."
        return super().preview(at, seat, words)

    def field(self, at: At, seat: int, words: Words) -> Field | None:
        table = at.state.table
        match words:
            case ("score", _):
                return Field("Points to add (-3 takes 3 away)", "number", "1")
            case ("note",):
                return Field("Note", default="…", longest=at.data.longest_note, upload="picture")
            case ("monster",):
                return Field("Name", "words", default="Monster", longest=at.data.longest_name)
            case ("reorder", _):
                return Field("New place", "number", "1", least=1, most=len(table.order))
            case ("round",):
                return Field("Round", "number", "1", least=1, most=_MOST)
            case ("initiative", "bonus" | "result" as kind, key):
                figure = table.figure(key)
                now = figure.bonus if kind == "bonus" else figure.initiative or 0
                return Field(f"Initiative {kind}", "number", str(now), least=-_MOST, most=_MOST)
        return super().field(at, seat, words)

    def play(self, play: Acting, seat: int, words: Words) -> None:
        table = play.state.table
        if found := actions.find(words):
            found[0].play(play, seat, found[1])
            return
        match words:
            case ("score", key):
                _score(play, seat, table.figure(key).seat, int(play.text))
            case ("note",):
                rounds.write(play, table.player(seat), "notes")
            case ("initiative", "bonus", key):
                table.figure(key).bonus = bonus = int(play.text)
                play.say(f"{table.figure(key).name} has an initiative bonus of {bonus:+}.")
            case ("initiative", "result", key):
                table.figure(key).initiative, table.figure(key).unsorted = int(play.text), True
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
    table.scored = sorted({*table.scored, scorer})
    change = f"{'loses' if points < 0 else 'scores'} {counted(abs(points), 'point')}"
    entered = "" if seat == scorer else f" (entered by {who(seat)})"
    play.say(f"{who(scorer)} {change} and has {table.scores[scorer]}{entered}.")
    if points and table.agreed:
        table.agreed.clear()
        play.say("The scores have changed, so the end must be proposed again.")
