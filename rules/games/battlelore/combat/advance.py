"""Step 11 of a combat: advancing, and all that a unit may do instead."""

from rules.games.battlelore import tactics, wording
from rules.games.battlelore.board import field, movement
from rules.games.battlelore.board.hexes import DISTANCE
from rules.games.battlelore.board.units import enemies_beside, has, named
from rules.games.battlelore.combat import attacks, risks
from rules.games.battlelore.state import Acting, At, Automatic, Choice, Unit
from rules.steps import Shortcuts, Word, Words

_WORDS = {
    "pursue": Word("Pursue", "Follow up and attack again"),
    "move": Word("Move on (Mobility)"),
    "return": Word("Back to the cave"),
    "stay": Word("Stay"),
}


class AfterCombat(Automatic, frozen=True, tag="after-combat"):
    """`cave` is where the attacker came from, if this was a sortie."""

    attacker: int
    origin: str
    place: str
    cave: str = ""

    def run(self, play: Acting) -> None:
        if unit := play.state.survivor(self.attacker):
            asked = Advance if unit.seat == play.state.turn.seat else AdvanceInReply
            step = asked(unit.seat, self)
            if len(step.moves(play, unit.seat)) > 1:
                play.then(step)


class Advance(Choice, frozen=True, tag="advance"):
    task_text = "advance or stay"
    harmless_move = "stay"
    shortcuts = Shortcuts(main=("pursue", "move"), implied=("advance", "stay"))

    combat: AfterCombat

    def _unit(self, at: At) -> Unit:
        return at.state.unit(self.combat.attacker)

    def _is_open(self, at: At) -> bool:
        unit, place = self._unit(at), self.combat.place
        return (
            unit.place == self.combat.origin
            and DISTANCE[unit.place][place] == 1
            and place not in at.state.units
            and movement.can_stand(at, unit, place)
        )

    def _pursuits(self, at: At) -> list[str]:
        unit, place = self._unit(at), self.combat.place
        order = at.state.turn.orders.get(unit.number)
        if not has(at, unit, "pursue") or not order or order.pursued:
            return []
        ends = movement.pursuits(at, unit, place)
        # With nobody to attack from there, the first hex is a plain advance.
        is_idle = movement.is_exit(at, unit, place) or not attacks.targets(at, unit, place)
        return ends[1:] if is_idle else ends

    def moves(self, at: At, seat: int) -> list[str]:
        unit, moves = self._unit(at), []
        if self._is_open(at):
            moves += ["advance", *(f"pursue {place}" for place in self._pursuits(at))]
        if hexes := has(at, unit, "mobility"):
            moves += [f"move {place}" for place in sorted(movement.reach(at, unit, hexes))]
        return [*moves, *["return"] * bool(self.combat.cave), "stay"]

    def prompt(self, at: At, seat: int) -> str:
        return f"The combat is over. Your {named(at, self._unit(at))} may move."

    def question(self, at: At, seat: int, picked: Words) -> str:
        return "To which hex?" if picked else ""

    def word(self, at: At, seat: int, picked: Words, word: str) -> Word:
        if picked:
            return wording.hex_word(at, word, self._unit(at) if picked == ("pursue",) else None)
        if word == "advance":
            return Word(f"Advance to {self.combat.place.upper()}")
        return _WORDS[word]

    def end(self, at: At, words: Words) -> str:
        ends = {"advance": self.combat.place, "return": self.combat.cave}
        return words[1] if words[1:] else ends.get(words[0], self._unit(at).place)

    def worth(self, at: At, survey: tactics.HexRatings, move: str) -> float:
        unit, words = self._unit(at), tuple(move.split())
        end = self.end(at, words)
        worth = survey.worth(unit, end)
        if words[0] == "pursue":
            worth += tactics.best_attack(at, unit, end)
        if words[0] == "advance" and has(at, unit, "claw-sweep"):
            worth += 0.3 * bool(enemies_beside(at, end, unit.seat))
        return worth

    def answer(self, at: At, seat: int, choice: str) -> str:
        survey, unit = tactics.HexRatings(at, seat), self._unit(at)
        ends = {move: self.end(at, tuple(move.split())) for move in self.moves(at, seat)}
        safe = (move for move, end in ends.items() if risks.is_safe_move(at, unit, end))
        return max(safe, key=lambda move: self.worth(at, survey, move))

    def play(self, play: Acting, seat: int, words: Words) -> None:
        unit, verb, end = self._unit(play), words[0], self.end(play, words)
        if verb == "stay":
            return
        play.say(f"The {named(play, unit)} {verb}s to {end.upper()}.")
        field.relocate(play, unit, end)
        if field.finish_if_won(play):
            return
        if verb == "pursue":
            play.use("pursue")
            play.state.turn.orders[unit.number].pursued = True
            play.state.turn.pursuer = unit.number
        elif verb == "move":
            play.use("mobility")
        elif verb == "advance" and has(play, unit, "claw-sweep") and _sweepable(play, unit):
            asked = Sweep if seat == play.state.turn.seat else SweepInReply
            play.then(asked(seat, unit.number))


class AdvanceInReply(Advance, frozen=True, tag="advance-in-reply"):
    interrupts = True
    order_key = "details"


def _sweepable(at: At, unit: Unit) -> list[Unit]:
    return [enemy for enemy in enemies_beside(at, unit.place, unit.seat) if not enemy.stunned]


class Sweep(Choice, frozen=True, tag="sweep"):
    task_text = "use Claw Sweep"
    harmless_move = "decline"

    unit: int

    def prompt(self, at: At, seat: int) -> str:
        return "Claw Sweep: you may stun an adjacent enemy until the end of this turn."

    def moves(self, at: At, seat: int) -> list[str]:
        enemies = _sweepable(at, at.state.unit(self.unit))
        return [*(f"stun {enemy.place}" for enemy in enemies), "decline"]

    def word(self, at: At, seat: int, picked: Words, word: str) -> Word:
        return wording.unit_word(at, word) if picked else Word(word.title())

    def answer(self, at: At, seat: int, choice: str) -> str:
        enemies = _sweepable(at, at.state.unit(self.unit))
        return f"stun {min(enemies, key=lambda enemy: enemy.health).place}"

    def play(self, play: Acting, seat: int, words: Words) -> None:
        if words[0] == "stun":
            play.use("claw-sweep")
            field.stun(play, play.state.units[words[1]])


class SweepInReply(Sweep, frozen=True, tag="sweep-in-reply"):
    interrupts = True
    order_key = "details"
