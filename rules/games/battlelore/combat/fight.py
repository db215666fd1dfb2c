"""A combat in progress, and the retreat that it forces."""

import msgspec

from rules.games.battlelore.board import field, movement
from rules.games.battlelore.board.hexes import DISTANCE, Point
from rules.games.battlelore.board.movement import RetreatEnd
from rules.games.battlelore.board.units import named
from rules.games.battlelore.combat import risks
from rules.games.battlelore.combat.dice import Blow
from rules.games.battlelore.state import Acting, At, Choice, Unit
from rules.steps import Word, Words


class Fight(msgspec.Struct, frozen=True):
    """One roll of `seat`'s unit on `origin` against the unit on `place`, and what is left of it."""

    seat: int
    attacker: int
    target: int
    origin: str
    place: str
    answerable: bool
    pushes: tuple[Point, ...]
    blow: Blow = Blow()

    def units(self, at: At) -> tuple[Unit, Unit]:
        return at.state.unit(self.attacker), at.state.unit(self.target)

    def can_be_countered(self, at: At) -> bool:
        """Only by a target that is still on its hex, next to the attacker and not stunned."""
        attacker, target = at.state.survivor(self.attacker), at.state.survivor(self.target)
        return bool(
            self.answerable
            and attacker
            and target
            and target.place == self.place
            and DISTANCE[attacker.place][target.place] == 1
            and not target.stunned
        )


class Steer(Choice, frozen=True, tag="steer"):
    """A shot that meets its target at a corner can push it either way."""

    task_text = "direct a retreat"

    fight: Fight

    def retreat_ends(self, at: At) -> dict[str, RetreatEnd]:
        """By the hex on which each ends. Where both end on one, the attacker takes the worse."""
        target, retreats = at.state.unit(self.fight.target), self.fight.blow.retreats
        found = [movement.retreat(at, target, way, retreats) for way in self.fight.pushes]
        return {flight.place: flight for flight in sorted(found, key=lambda flight: flight.damage)}

    def prompt(self, at: At, seat: int) -> str:
        return f"You can push the {named(at, at.state.unit(self.fight.target))} either way."

    def moves(self, at: At, seat: int) -> list[str]:
        return [f"push {place}" for place in self.retreat_ends(at)]

    def word(self, at: At, seat: int, picked: Words, word: str) -> Word:
        if not picked:
            return Word("Push")
        damage = self.retreat_ends(at)[word].damage
        where = "Stays on" if word == self.fight.place else "To"
        return Word(f"{where} {word.upper()}" + (f", {damage} damage" if damage else ""))

    def harmless(self, at: At, seat: int) -> str:
        target = at.state.unit(self.fight.target)
        ends = reversed(self.retreat_ends(at))
        return f"push {min(ends, key=lambda place: risks.points_gained(at, target, place))}"

    def play(self, play: Acting, seat: int, words: Words) -> None:
        flee(play, self.fight, self.retreat_ends(play)[words[1]])


def flee(play: Acting, fight: Fight, flight: RetreatEnd) -> None:
    target = play.state.unit(fight.target)
    if flight.place != target.place:
        play.say(f"The {named(play, target)} retreats to {flight.place.upper()}.")
        field.relocate(play, target, flight.place, pushed=True)
    if flight.supported:
        play.say(f"The {named(play, target)} is supported, and holds its ground.")
    field.wound(play, target, flight.damage, fight.attacker, cause=" from a blocked retreat")
    field.finish_if_won(play)
