"""A game at one moment: `Position` for rules that look, `Play` for rules that act."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Generic, Protocol, TypeVar

import msgspec

from rules.chance import Chance
from rules.record import Event, Outcome

S = TypeVar("S")
D = TypeVar("D")


class Step(msgspec.Struct, Generic[S, D], frozen=True, tag_field="step"):
    """Something that has yet to happen. `rules.steps` has the kinds."""


class Rules(Protocol):
    """The part of a `Game` that its own steps may ask for."""

    @property
    def data(self) -> Any: ...
    def scores(self, at: "Position[Any, Any]") -> Sequence[int]: ...
    def sides(self, at: "Position[Any, Any]") -> Sequence[Sequence[int]]: ...


class Position(Generic[S, D]):
    """The state, the stack of pending steps (next one last), and the seats that have left."""

    def __init__(
        self,
        game: Rules,
        players: int,
        options: Mapping[str, str],
        state: S,
        steps: Iterable[Step[S, D]] = (),
        out: Iterable[int] = (),
        outcome: Outcome | None = None,
    ) -> None:
        self.game = game
        self.data: D = game.data
        self.players = players
        self.options = options
        self.state = state
        self.steps = list(steps)
        self.out = list(out)
        self.outcome = outcome

    @property
    def seats(self) -> list[int]:
        """The seats still in the game."""
        return [seat for seat in range(self.players) if seat not in self.out]

    def seats_after(self, seat: int) -> list[int]:
        """The seats still in the game, clockwise, ending with `seat` itself."""
        around = ((seat + step) % self.players for step in range(1, self.players + 1))
        return [other for other in around if other not in self.out]


class Transcript:
    """What one input has caused so far."""

    def __init__(self) -> None:
        self.events: list[Event] = []
        self.used: list[str] = []
        self.foreseeable = 0  # how many of the events came before any draw or secret
        self.revealed = False
        self.announced = False


class Play(Position[S, D]):
    """A position while an input is resolved. Rules change `state` in place and say what they did.

    `text` is the move's free field, if it has one, and `picture` the key of its upload.
    """

    chance: Chance
    transcript: Transcript
    text: str = ""
    picture: str = ""

    def start(self, chance: Chance) -> None:
        self.chance, self.transcript = chance, Transcript()

    @property
    def irreversible(self) -> bool:
        """Whether this input has shown anyone something that they could not have known."""
        return self.transcript.revealed or bool(self.chance.draws)

    def then(self, *steps: Step[S, D]) -> None:
        """Take these steps next, in this order, before whatever was pending."""
        self.steps.extend(reversed(steps))

    def say(self, text: str, private: Mapping[int, str] | None = None) -> None:
        """Log a sentence for all. Seats in `private` read their own version instead."""
        self._log(Event(text, dict(private or {})))

    def tell(self, seat: int, text: str, order: str = "") -> None:
        """Log a sentence for one seat. With `order`, the panel offers `Ask me instead`."""
        self._log(Event("", {seat: text}, order))

    def tell_queue_stopped(self, seat: int, text: str) -> None:
        """Like `tell`. The panel puts it beside the prompt."""
        self._log(Event("", {seat: text}, stops_queue=True))

    def quote(self, lead: str, written: str, *, picture: str = "", posted: bool = False) -> None:
        """Log what a player wrote or showed. With `posted`, it gets a post of its own."""
        text = lead if written else f"{lead}."
        self._log(Event(text, quote=written, picture=picture, posted=posted))

    def call(self, text: str, seats: Iterable[int]) -> None:
        """Like `say`, and notify seats that the game does not wait for."""
        self._log(Event(text, calls=tuple(seats)))

    def reveal(self, text: str = "", private: Mapping[int, str] | None = None) -> None:
        """Like `say`, where the mover learns a secret: the move cannot be taken back."""
        self.transcript.revealed = True
        if text or private:
            self.say(text, private)

    def announce(self) -> None:
        """Count this as a hand-over although no new seat is awaited."""
        self.transcript.announced = True

    def use(self, feature: str) -> None:
        """Note that one of the game's `features` came into play, for self-play's report."""
        self.transcript.used.append(feature)

    def dismiss(self, seat: int) -> None:
        """Take a seat out of the game. It is never awaited again."""
        if seat not in self.out:
            self.out.append(seat)

    def finish(self, winners: Iterable[int], ending: str, lines: Iterable[str] = ()) -> None:
        self.reveal()
        self.steps.clear()
        scores = tuple(self.game.scores(self))
        self.outcome = Outcome(tuple(sorted(winners)), scores, ending, tuple(lines))

    def _log(self, event: Event) -> None:
        self.transcript.events.append(event)
        if not self.irreversible:
            self.transcript.foreseeable += 1
