"""What the table waits for: one figure's turn, everyone's turn, or sealed orders."""

from rules.games.freeform import actions, rounds
from rules.games.freeform.data import Box
from rules.games.freeform.state import Acting, At, State
from rules.games.freeform.wording import TURN_LABELS, finish_warning
from rules.steps import Decision, Field, Word, Words

# What a turn mostly consists of. These are asides as well.
_TURN_ACTIONS = ("draw", "play", "discard", "collect")


class TableChoice(Decision[State, Box], frozen=True):
    """What turns and asides share: the `actions`, and agreeing to the end."""

    def question(self, at: At, seat: int, picked: Words) -> str:
        return actions.question(picked) or ""

    def word(self, at: At, seat: int, picked: Words, word: str) -> Word:
        if offered := actions.word(at, _as_played((*picked, word)) if picked else (word,)):
            return offered
        if word == "finish":
            return Word("Agree to the end" if at.state.table.agreed else "Propose the end")
        return Word(at.state.table.figure(word).name if picked else TURN_LABELS[word])

    def preview(self, at: At, seat: int, words: Words) -> str:
        if found := actions.find(words):
            return found[0].preview(at, seat, found[1])
        return finish_warning(at.state.table, at.seats, seat) if words == ("finish",) else ""

    def field(self, at: At, seat: int, words: Words) -> Field | None:
        if found := actions.find(words):
            return found[0].field(at, seat, found[1])
        if words[0] == "seal":
            return Field("Your sealed orders", longest=at.data.longest_orders)
        if words[0] in ("end-turn", "hand"):
            longest = at.data.longest_note
            return Field("Note (optional)", longest=longest, upload="picture", optional=True)
        return None

    def finishing(self, at: At, seat: int) -> list[str]:
        return [] if seat in at.state.table.agreed else ["finish"]

    def proposal(self, at: At, seat: int) -> str:
        undecided = at.state.table.agreed and self.finishing(at, seat)
        return " The end of the game has been proposed." if undecided else ""


def _as_played(words: Words) -> Words:
    return ("play", *words[1:]) if words[0] == "end-with" else words


class _Go(TableChoice, frozen=True):
    harmless_move = "end-turn"

    def refusal(self, at: At, seat: int, words: Words) -> str:
        if words[0] == "finish" and seat in at.state.table.agreed:
            return "You have agreed to the end already."
        if reason := actions.refusal(at, seat, words):
            return reason
        if words[0] == "end-with" and at.state.table.current:
            return "To play a card and end your turn, name one that you hold: end-with qs."
        if words[0] == "hand" and at.state.table.current:
            return "Hand the turn to another seat that is playing, by its number in the picture."
        return "To end your turn with a note, write: end-turn and then the note."


class Turn(_Go, frozen=True, tag="turn"):
    def awaits(self, at: At) -> tuple[int]:
        return (at.state.table.figure(at.state.table.current).seat,)

    def task(self, at: At) -> str:
        monster = at.state.table.figure(at.state.table.current).monster
        return f"play {monster}" if monster else "play"

    def prompt(self, at: At, seat: int) -> str:
        table = at.state.table
        monster = table.figure(table.current).monster
        turn = f"the turn of {monster}" if monster else "your turn"
        return f"Round {table.round}: take {turn}, then end it.{self.proposal(at, seat)}"

    def moves(self, at: At, seat: int) -> list[str]:
        table = at.state.table
        hands = [f"hand {figure.key}" for figure in table.active if figure.key != table.current]
        names = _TURN_ACTIONS if any(at.state.cards.hands.values()) else ("deal", *_TURN_ACTIONS)
        cards = [move for name in names for move in actions.BY_NAME[name].moves(at, seat)]
        last = [f"end-with {card}" for card in actions.BY_NAME["play"].offers(at, seat) if card]
        return [*last, *cards, "end-turn", *hands, "call-orders", *self.finishing(at, seat)]

    def question(self, at: At, seat: int, picked: Words) -> str:
        if picked == ("hand",):
            return "Who goes next?"
        return super().question(at, seat, _as_played(picked) if picked else ())

    def play(self, play: Acting, seat: int, words: Words) -> None:
        table = play.state.table
        figure = table.figure(table.current)
        play.then(self)
        if found := actions.find(_as_played(words)):
            found[0].play(play, seat, found[1])
        match words:
            case ("end-with", _):
                figure.acted = True
                rounds.pass_turn(play)
            case ("end-turn",):
                rounds.end_turn(play, figure)
                rounds.pass_turn(play)
            case ("hand", key):
                rounds.end_turn(play, figure, f"hands the turn to {table.figure(key).name}")
                rounds.pass_turn(play, table.figure(key))
            case ("call-orders",):
                play.say(f"{figure.name} calls for sealed orders.")
                play.then(SealedOrders())
            case ("finish",):
                rounds.agree_to_finish(play, seat)


class Round(_Go, frozen=True, tag="round"):
    """Everyone takes a turn at once."""

    together = True

    def awaits(self, at: At) -> list[int]:
        return sorted({figure.seat for figure in at.state.table.active if not figure.acted})

    def prompt(self, at: At, seat: int) -> str:
        return (
            f"Round {at.state.table.round}: end your turn, or seal orders to be revealed when "
            f"everyone is done.{self.proposal(at, seat)}"
        )

    def moves(self, at: At, seat: int) -> list[str]:
        sealing = [] if seat in at.state.table.sealed else ["seal"]
        # Other card moves could not be taken back as drafts are, so they are asides only.
        drawing = actions.BY_NAME["draw"].moves(at, seat)
        return [*drawing, "end-turn", *sealing, *self.finishing(at, seat)]

    def play(self, play: Acting, seat: int, words: Words) -> None:
        if found := actions.find(words):
            found[0].play(play, seat, found[1])
            return
        if words == ("finish",):
            rounds.agree_to_finish(play, seat)
            return
        if words == ("seal",):
            rounds.seal(play, seat)
        else:
            rounds.end_turn(play, play.state.table.player(seat))
        rounds.mark_done(play.state.table, seat)

    def close(self, play: Acting) -> None:
        rounds.reveal_orders(play)
        rounds.next_round(play)
        play.then(self)


class SealedOrders(TableChoice, frozen=True, tag="sealed-orders"):
    """Everyone writes in secret, and then the turn goes on."""

    together = True
    task_text = "seal orders"
    harmless_move = "seal"

    def awaits(self, at: At) -> list[int]:
        table = at.state.table
        return sorted({figure.seat for figure in table.active} - set(table.sealed))

    def prompt(self, at: At, seat: int) -> str:
        return "Write your orders. Nobody can read them until everyone has sealed theirs."

    def moves(self, at: At, seat: int) -> list[str]:
        return ["seal"]

    def refusal(self, at: At, seat: int, words: Words) -> str:
        return "Sealed orders have been called for. Write: seal and then your orders."

    def play(self, play: Acting, seat: int, words: Words) -> None:
        rounds.seal(play, seat)

    def close(self, play: Acting) -> None:
        rounds.reveal_orders(play)
        play.announce()
