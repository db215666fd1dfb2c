"""Pig's rules."""

from collections.abc import Mapping, Sequence

import msgspec

from turnkeeper.plugin import (
    Auto,
    Chance,
    Entry,
    Game,
    Play,
    Position,
    SeatDecision,
    Source,
    View,
    Words,
    who,
)


class Box(Entry, frozen=True):
    source: Source
    target: int


class State(msgspec.Struct):
    banked: list[int]
    at_stake: int = 0


class NextTurn(Auto[State, Box], frozen=True, tag="next-turn"):
    after: int

    def run(self, play: Play[State, Box]) -> None:
        seat = play.seats_after(self.after)[0]
        play.state.at_stake = 0
        play.then(Turn(seat), NextTurn(seat))


class Turn(SeatDecision[State, Box], frozen=True, tag="turn"):
    def prompt(self, at: Position[State, Box], seat: int) -> str:
        return f"You have {at.state.at_stake} at stake. The first to bank {at.data.target} wins."

    def moves(self, at: Position[State, Box], seat: int) -> list[str]:
        return ["roll", "hold"] if at.state.at_stake else ["roll"]

    def play(self, play: Play[State, Box], seat: int, words: Words) -> None:
        state = play.state
        if words == ("hold",):
            play.say(f"{who(seat)} banks {state.at_stake}.")
            state.banked[seat] += state.at_stake
            state.at_stake = 0
            if state.banked[seat] >= play.data.target:
                play.finish([seat], "target reached")
        elif (face := play.chance.die(6)) == 1:
            play.say(f"{who(seat)} rolls a 1, and loses {state.at_stake}.")
        else:
            play.say(f"{who(seat)} rolls a {face}.")
            state.at_stake += face
            play.then(Turn(seat))


class Pig(Game[State, Box, State]):
    key = "pig"
    title = "Pig"
    blurb = "Roll as often as you dare."
    credit = "Traditional"
    player_counts = (2, 3, 4)
    open_scores = True

    package = "turnkeeper_pig"
    folder = "data"
    data_type = Box
    state_type = State
    board_type = State
    steps = (NextTurn, Turn)

    def setup(self, players: int, options: Mapping[str, str]) -> State:
        return State([0] * players)

    def begin(self, play: Play[State, Box]) -> None:
        play.then(NextTurn(play.players - 1))

    def see(self, at: Position[State, Box], seat: int | None) -> State:
        return State(at.state.banked, at.state.at_stake)

    def sample(self, view: View[State], chance: Chance) -> State:
        return view.board

    def scores(self, at: Position[State, Box]) -> Sequence[int]:
        return at.state.banked

    def rate_moves(self, at: Position[State, Box], seat: int, moves: Sequence[str]) -> list[float]:
        """The computer holds at 20, or to win."""
        enough = min(20, at.data.target - at.state.banked[seat])
        best = "hold" if at.state.at_stake >= enough else "roll"
        return [float(move == best) for move in moves]
