"""Day and night in Dash into the Darkness."""

from rules.games.battlelore import wording
from rules.games.battlelore.board import field
from rules.games.battlelore.board.hexes import NEIGHBOURS, UTHUK
from rules.games.battlelore.board.units import named
from rules.games.battlelore.data import RAZORWING
from rules.games.battlelore.state import Acting, At, Choice
from rules.record import who
from rules.steps import Word, Words


def pass_token(play: Acting) -> None:
    """Daqan's VP step. It is night while Uthuk holds the first player token."""
    state = play.state
    state.night = not state.night
    if state.night:
        limited = "units" if play.options["night"] == "all" else "Razorwings"
        play.say(f"Night falls: {limited} attack only adjacent hexes.")
        return
    play.say("Day breaks.")
    for unit in state.army(UTHUK):
        if unit.kind == RAZORWING:
            play.say(f"The {named(play, unit)} flies away.")
            del state.units[unit.place]


def summon_razorwing(play: Acting) -> None:
    """The night's Razorwing is placed as Uthuk's turn begins, so that choosing costs no wait."""
    if play.state.night and play.state.turn.seat == UTHUK and _perches(play):
        play.then(Roost(UTHUK))


def _perches(at: At) -> list[str]:
    cave = next(place for place, terrain in at.state.terrain.items() if terrain == "cave")
    if cave not in at.state.units:
        return [cave]
    return [place for place in NEIGHBOURS[cave] if place not in at.state.units]


class Roost(Choice, frozen=True, tag="roost"):
    task_text = "place a Razorwing"

    def prompt(self, at: At, seat: int) -> str:
        return "The cave is occupied. Place the night's Razorwing next to it."

    def moves(self, at: At, seat: int) -> list[str]:
        return [f"place {place}" for place in _perches(at)]

    def word(self, at: At, seat: int, picked: Words, word: str) -> Word:
        return wording.hex_word(at, word) if picked else Word("Razorwing")

    def forced(self, at: At, seat: int) -> str | None:
        only, *others = self.moves(at, seat)
        return None if others else only

    def harmless(self, at: At, seat: int) -> str:
        return self.moves(at, seat)[0]

    def play(self, play: Acting, seat: int, words: Words) -> None:
        field.enlist(play, seat, RAZORWING, words[1])
        play.say(f"{who(seat)}'s Razorwing rises on {words[1].upper()}.")
