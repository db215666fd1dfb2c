"""The Command, Order and Move steps.

Nothing is learned between ordering and moving, so each unit is ordered as it is moved or held.
"""

from rules.games.battlelore import orders, refusals, wording
from rules.games.battlelore.board import field, movement
from rules.games.battlelore.board.units import named
from rules.games.battlelore.cards import decks, lore
from rules.games.battlelore.cards.effects import Orders, hexes_named
from rules.games.battlelore.combat import attacks
from rules.games.battlelore.combat.assault import Aftermath
from rules.games.battlelore.state import Acting, At, Automatic, Choice, Unit
from rules.record import counted, listed, who
from rules.steps import Shortcuts, Word, Words


class Command(Choice, frozen=True, tag="command"):
    task_text = "play a command card"
    shortcuts = Shortcuts(main=("card", "lore"))

    def prompt(self, at: At, seat: int) -> str:
        return "Play a command card, or give one up to order any one unit."

    def moves(self, at: At, seat: int) -> list[str]:
        hand = dict.fromkeys(at.state.camps[seat].hand)
        return [
            *(f"card {key}" for key in hand if orders.resolved(at, seat, key)),
            *(f"single {key}" for key in hand),
            *lore.moves(at, seat, "command"),
        ]

    def question(self, at: At, seat: int, picked: Words) -> str:
        if not picked or picked[0] == "lore":
            return lore.question(picked)
        return "Which card?" if picked[0] == "card" else "Give up which card?"

    def word(self, at: At, seat: int, picked: Words, word: str) -> Word:
        match (*picked, word):
            case ("lore", *_):
                return lore.word(at, picked, word)
            case ("single", key):
                return Word(at.data.commands[key].name)
            case ("card", key):
                card = at.data.commands[orders.resolved(at, seat, key)]
                units = counted(len(orders.eligible(at, seat, card)), "unit")
                text = f"{wording.command_text(card, seat)} Choose from {units}."
                return Word(at.data.commands[key].name, text)
        return Word("Play a command card" if word == "card" else "Order any one unit")

    def move_name(self, at: At, seat: int, words: Words) -> str:
        return at.data.commands[words[1]].name if words[0] == "card" else lore.move_name(at, words)

    def preview(self, at: At, seat: int, words: Words) -> str:
        if words[0] != "card":
            return ""
        card = at.data.commands[orders.resolved(at, seat, words[1])]
        return "" if orders.eligible(at, seat, card) else "This card can order none of your units."

    def refusal(self, at: At, seat: int, words: Words) -> str:
        key, hand = "".join(words[1:2]), at.state.camps[seat].hand
        if words[0] == "lore":
            return lore.refusal(at, seat, key, "command")
        if words[0] == "card" and key in hand and not orders.resolved(at, seat, key):
            return "Your opponent has not yet played a card to repeat."
        names = listed((at.data.commands[key].name for key in dict.fromkeys(hand)), "or")
        return f"Begin with a command card from your hand: {names}."

    def harmless(self, at: At, seat: int) -> str:
        return f"single {at.state.camps[seat].hand[0]}"

    def play(self, play: Acting, seat: int, words: Words) -> None:
        state, camp, key = play.state, play.state.camps[seat], words[1]
        if seat not in state.turn.lore:
            state.marks.clear()
        if words[0] == "lore":
            lore.cast(play, seat, key, words[2:])
            play.then(Aftermath(), self)
            return
        decks.discard(camp.hand, state.discards, key)
        camp.last_command = orders.resolved(play, seat, key)
        name = play.data.commands[key].name
        if words[0] == "card":
            play.use(key)
            state.turn.command = camp.last_command
            text = wording.command_text(orders.in_force(play), seat)
            play.say(f"{who(seat)} plays {name}: “{text}”")
        else:
            play.say(f"{who(seat)} plays {name} to order any one unit.")
        camp.lore += orders.in_force(play).lore
        state.turn.quota = dict(orders.in_force(play).orders)
        state.turn.lined_up = {unit.number: place for place, unit in state.units.items()}


class _Moving(Choice, frozen=True):
    task_text = "move"
    harmless_move = "done"
    shortcuts = Shortcuts(main=("move", "lore"), implied=("hold",))

    def asked_as(self, words: Words) -> Words:
        """The unit comes first, and then all that it can do with its order."""
        return ("move", words[1], words[0]) if words[0] in ("hold", "cure") else words

    def question(self, at: At, seat: int, picked: Words) -> str:
        if not picked or picked[0] == "lore":
            return lore.question(picked)
        return "Which unit?" if len(picked) == 1 else "To which hex?"

    def word(self, at: At, seat: int, picked: Words, word: str) -> Word:
        match (*picked, word):
            case ("lore", *_):
                return lore.word(at, picked, word)
            case (verb,) | (_, _, "hold" | "cure" as verb):
                labels = {
                    "move": "Order a unit",
                    "hold": "Order in place",
                    "cure": f"Cure poison ({at.data.limits.cure} lore)",
                    "done": "End moves",
                }
                return Word(labels[verb])
            case (_, place):
                return wording.unit_word(at, place)
        return wording.hex_word(at, word, at.state.units[picked[1]])

    def move_name(self, at: At, seat: int, words: Words) -> str:
        if words[0] in ("lore", "done"):
            return lore.move_name(at, words)
        _, start, end = self.asked_as(words)
        unit = wording.unit_word(at, start).label
        if words[0] == "hold":
            return f"Hold {unit}"
        joint = " →" if words[0] == "move" else ":"
        return f"{unit}{joint} {self.word(at, seat, ('move', start), end).label}"


def _march(play: Acting, unit: Unit, place: str) -> None:
    play.say(f"{who(unit.seat)}'s {named(play, unit)} moves to {place.upper()}.")
    field.relocate(play, unit, place)


class MoveStep(Automatic, frozen=True, tag="move-step"):
    """Ends by itself once a unit has been ordered and no other can be."""

    def run(self, play: Acting) -> None:
        turn = play.state.turn
        if field.finish_if_won(play):
            return
        if not turn.orders or orders.yet_to_move(play):
            play.then(Move(turn.seat))


class Move(_Moving, frozen=True, tag="move"):
    refusal = staticmethod(refusals.move)

    def prompt(self, at: At, seat: int) -> str:
        turn, card = at.state.turn, orders.in_force(at)
        left = counted(sum(turn.quota.values()) - len(turn.orders), "order")
        played = f"{card.name}: {wording.command_text(card, seat)} " if turn.command else ""
        return f"{played}You have {left} left. To attack without moving, order a unit in place."

    def moves(self, at: At, seat: int) -> list[str]:
        units = orders.yet_to_move(at)
        free = [] if orders.in_force(at).pinned else units
        can_pay = at.state.camps[seat].lore >= at.data.limits.cure
        return [
            *(
                f"move {unit.place} {place}"
                for unit in free
                for place in sorted(movement.destinations(at, unit))
            ),
            *(f"hold {unit.place}" for unit in units),
            *(f"cure {unit.place}" for unit in units if unit.poisoned and can_pay),
            *lore.moves(at, seat, "move"),
            "done",
        ]

    def most_at_once(self, at: At, seat: int) -> int:
        return sum(at.state.turn.quota.values()) - len(at.state.turn.orders)

    def preview(self, at: At, seat: int, words: Words) -> str:
        if words[0] in ("move", "hold"):
            return _last_order_warning(at, at.state.units[words[1]])
        if words != ("done",):
            return ""
        idle = [unit.place.upper() for unit in orders.orderable(at) if attacks.targets(at, unit)]
        return f"{listed(idle, 'or')} could attack if you ordered it in place." if idle else ""

    def play(self, play: Acting, seat: int, words: Words) -> None:
        if words[0] == "done":
            return
        play.then(MoveStep())
        if words[0] == "lore":
            lore.cast(play, seat, words[1], words[2:])
            return
        unit = play.state.units[words[1]]
        order = orders.give(play, unit)
        order.may_move, order.moved = words[0] == "cure", words[0] == "move"
        if words[0] == "cure":
            play.use("cure")
            play.state.camps[seat].lore -= play.data.limits.cure
            unit.poisoned = False
            play.say(
                f"{who(seat)} pays {play.data.limits.cure} lore to cure the {named(play, unit)}."
            )
        elif words[0] == "hold":
            play.say(f"{who(seat)}'s {named(play, unit)} is ordered in place.")
        else:
            if movement.destinations(play, unit)[words[2]] > movement.allowance(play, unit):
                play.use("closing-step")
            _march(play, unit, words[2])


def _last_order_warning(at: At, unit: Unit) -> str:
    """The last order ends the Move step, and with it the chance to play a card for more."""
    held = (at.data.lore[key] for key in lore.playable(at, unit.seat, "move"))
    names = listed((card.name for card in held if isinstance(card.effect, Orders)), "or")
    if not names or not orders.is_last(at, unit):
        return ""
    return f"This is your last order. To use {names}, play it first."


class FurtherStep(Automatic, frozen=True, tag="further-step"):
    """Onslaught's extra hex, after the Move step. `gone` are the units that have taken it."""

    gone: tuple[int, ...] = ()

    def run(self, play: Acting) -> None:
        step = Further(play.state.turn.seat, self.gone)
        if not field.finish_if_won(play) and step.marches(play):
            play.then(step)


class Further(_Moving, frozen=True, tag="further"):
    gone: tuple[int, ...]

    def prompt(self, at: At, seat: int) -> str:
        return f"Each ordered unit may now go {hexes_named(orders.in_force(at).further)} further."

    def most_at_once(self, at: At, seat: int) -> int:
        return len(at.state.turn.orders) - len(self.gone)

    def marches(self, at: At) -> list[str]:
        return sorted(
            f"move {unit.place} {place}"
            for unit in orders.ordered(at)
            if unit.number not in self.gone
            for place in movement.reach(at, unit, orders.in_force(at).further)
        )

    def moves(self, at: At, seat: int) -> list[str]:
        return [*self.marches(at), "done"]

    def play(self, play: Acting, seat: int, words: Words) -> None:
        if words[0] == "move":
            unit = play.state.units[words[1]]
            _march(play, unit, words[2])
            play.then(FurtherStep((*self.gone, unit.number)))
