"""The Attack step, and the attacks that lie outside an order: Pursue and Falling Skies."""

from msgspec.structs import replace

from rules.games.battlelore import orders, refusals, tactics, wording
from rules.games.battlelore.board import field, movement
from rules.games.battlelore.board.units import boosts, has, kind_of, named
from rules.games.battlelore.cards import lore
from rules.games.battlelore.cards.effects import Swoop
from rules.games.battlelore.combat import attacks, dice, risks, sequence
from rules.games.battlelore.combat.advance import AfterCombat
from rules.games.battlelore.state import Acting, At, Automatic, Choice, Unit
from rules.record import listed
from rules.steps import Shortcuts, Word, Words


def declaration(at: At, words: Words) -> tuple[Unit, Unit, str]:
    """The attacker as it will stand, its target and its card, in a move that makes an attack."""
    units = at.state.units
    match words:
        case ("lore", card, start, place, target) | ("sortie", start, place, target, card):
            return replace(units[start], place=place), units[target], card
        case ("sortie", start, place, target):
            return replace(units[start], place=place), units[target], ""
    return units[words[1]], units[words[2]], "".join(words[3:])


def _engage(play: Acting, words: Words) -> None:
    """Carry out a move that makes an attack."""
    placed, target, card = declaration(play, words)
    attacker = play.state.unit(placed.number)
    cave = attacker.place if words[0] == "sortie" else ""
    if card:
        lore.pay(play, attacker.seat, card)
    if placed.place != attacker.place:
        verb = "sorties" if cave else "swoops"
        play.say(f"The {named(play, attacker)} {verb} to {placed.place.upper()}.")
        field.relocate(play, attacker, placed.place)
    if cave:
        play.use("sortie")
    if is_vigilant := has(play, attacker, "vigilant"):
        play.use("vigilant")
    is_safe = cave or is_vigilant or any(boost.unanswered for boost in boosts(play, attacker))
    play.then(AfterCombat(attacker.number, attacker.place, target.place, cave), Aftermath())
    if has(play, attacker, "mobility"):
        play.then(Aftermath(before_mobility=True))
    sequence.declare(play, attacker, target, answerable=not is_safe, card=card)


def _declarations(at: At, unit: Unit, start: str, place: str = "") -> list[str]:
    return [
        f"{start} {target.place} {card}".strip()
        for target in sorted(attacks.targets(at, unit, place), key=lambda enemy: enemy.place)
        for card in ("", *lore.strikes(at, unit, target))
    ]


def _attack_moves(at: At, unit: Unit) -> list[str]:
    moves = _declarations(at, unit, f"attack {unit.place}")
    in_cave = at.state.terrain_at(unit.place) == "cave"
    if in_cave and has(at, unit, "sortie") and not at.state.turn.orders[unit.number].moved:
        for place in movement.reach(at, unit, 1):
            moves += _declarations(at, unit, f"sortie {unit.place} {place}", place)
    return moves


class _Attacking(Choice, frozen=True):
    task_text = "attack"
    shortcuts = Shortcuts(main=("attack", "lore"), odds_in_name=("attack", "sortie"))

    def question(self, at: At, seat: int, picked: Words) -> str:
        if not picked or picked[0] == "lore":
            return lore.question(picked)
        asked = ["With which unit?", "Which target?", "Add a lore card?"]
        if picked[0] == "sortie":
            asked.insert(1, "Out to which hex?")
        return asked[len(picked) - 1]

    def word(self, at: At, seat: int, picked: Words, word: str) -> Word:
        match (*picked, word):
            case ("lore", *_):
                return lore.word(at, picked, word)
            case (verb,):
                return Word(
                    {"sortie": "Cave sortie", "done": "End attacks"}.get(verb, verb.title())
                )
            case (_, place):
                return wording.unit_word(at, place)
            case ("sortie", _, place):
                return wording.hex_word(at, place)
        attacker, target, card = declaration(at, (*picked, word))
        if not card:
            return wording.target_word(at, attacker, word)
        odds = wording.odds(at, attacker, target, lore.strike_of(at, card))
        offer = wording.lore_word(at.data, card)
        return Word(offer.label, f"{odds}. {offer.detail}")

    def move_name(self, at: At, seat: int, words: Words) -> str:
        if words[0] not in ("attack", "sortie"):
            return lore.move_name(at, words)
        attacker, target, card = declaration(at, words)
        rolled, kill = wording.dice_and_kill(at, attacker, target, lore.strike_of(at, card))
        way = f" by {attacker.place.upper()}" if words[0] == "sortie" else ""
        aid = f" with {wording.lore_word(at.data, card).label}" if card else ""
        # A phone cuts a long label short, so what the picture shows anyway comes last.
        attack = f"{words[1].upper()}{way} attacks {target.place.upper()}"
        return f"{attack}: {kill}{aid} ({kind_of(at, target).short}, {rolled})"

    def preview(self, at: At, seat: int, words: Words) -> str:
        is_swoop = words[0] == "lore" and isinstance(at.data.lore[words[1]].effect, Swoop)
        if not (is_swoop or words[0] in ("attack", "sortie")):
            return ""
        attacker, target, card = declaration(at, words)
        odds = wording.odds(at, attacker, target, lore.strike_of(at, card))
        hits = listed(face.title() for face in dice.hits(at, attacker))
        return f"Against the {named(at, target)}: {odds}. Each {hits} deals 1 damage."


class AttackStep(Automatic, frozen=True, tag="attack-step"):
    """Ends by itself once attacks have been made and none is left."""

    def run(self, play: Acting) -> None:
        turn = play.state.turn
        pursuer, turn.pursuer = play.state.survivor(turn.pursuer), 0
        if pursuer and attacks.targets(play, pursuer):
            play.then(FollowUp(turn.seat, pursuer.number), self)
        elif not turn.fought or Attack(turn.seat).declarations(play):
            play.then(Attack(turn.seat))


class Attack(_Attacking, frozen=True, tag="attack"):
    harmless_move = "done"
    refusal = staticmethod(refusals.attack)

    def declarations(self, at: At) -> list[str]:
        units = sorted(orders.ordered(at), key=lambda unit: unit.place)
        return [
            m for unit in units if orders.attacks_left(at, unit) for m in _attack_moves(at, unit)
        ]

    def prompt(self, at: At, seat: int) -> str:
        if self.declarations(at):
            return "Attack with your ordered units, one at a time."
        return "No ordered unit has a target."

    def moves(self, at: At, seat: int) -> list[str]:
        cards = [] if at.state.turn.fought else lore.moves(at, seat, "after-move")
        return [*self.declarations(at), *cards, "done"]

    def word(self, at: At, seat: int, picked: Words, word: str) -> Word:
        if word == "done" and not self.declarations(at):
            return Word("Score and draw")
        return super().word(at, seat, picked, word)

    def preview(self, at: At, seat: int, words: Words) -> str:
        if words == ("done",) and self.declarations(at):
            return "You still have an attack that you could make."
        return super().preview(at, seat, words)

    def play(self, play: Acting, seat: int, words: Words) -> None:
        if words[0] == "done":
            return
        play.then(AttackStep())
        if words[0] == "lore":
            lore.cast(play, seat, words[1], words[2:])
            return
        unit = play.state.units[words[1]]
        order = play.state.turn.orders[unit.number]
        if order.attacks and has(play, unit, "double-shot"):
            play.use("double-shot")
        order.attacks += 1
        play.state.turn.fought = True
        _engage(play, words)


class FollowUp(_Attacking, frozen=True, tag="follow-up"):
    harmless_move = "decline"

    unit: int

    def prompt(self, at: At, seat: int) -> str:
        return f"Your {named(at, at.state.unit(self.unit))} has pursued, and may attack again."

    def moves(self, at: At, seat: int) -> list[str]:
        unit = at.state.unit(self.unit)
        return [*_declarations(at, unit, f"attack {unit.place}"), "decline"]

    def play(self, play: Acting, seat: int, words: Words) -> None:
        if words[0] == "attack":
            _engage(play, words)


class Aftermath(Automatic, frozen=True, tag="aftermath"):
    """Once a combat or a card is over, each side that lost a unit may answer, active side first.

    Mobility must not fly off before that. A side with no answer yet has its chance after the move.
    """

    before_mobility: bool = False

    def run(self, play: Acting) -> None:
        turn = play.state.turn
        if field.finish_if_won(play):
            return
        for seat in (turn.seat, 1 - turn.seat):
            cards = lore.might_play(play, seat, "loss") if seat in turn.losses else ()
            answers = any(lore.aims(play, seat, key) for key in cards)
            if answers or not self.before_mobility:
                turn.losses = [other for other in turn.losses if other != seat]
            if answers:
                play.then(Avenge(seat) if seat == turn.seat else AvengeInReply(seat), self)
                return


class Avenge(_Attacking, frozen=True, tag="avenge"):
    task_text = "answer the loss of a unit"
    harmless_move = "decline"

    def prompt(self, at: At, seat: int) -> str:
        return "You have lost a unit. If you hold Falling Skies, you may play it now."

    def moves(self, at: At, seat: int) -> list[str]:
        return [*lore.moves(at, seat, "loss"), "decline"]

    def worth(self, at: At, move: str) -> float:
        if move == "decline":
            return 0
        attacker, target, card = declaration(at, tuple(move.split()))
        banner = tactics.BANNER * at.state.banners.get(attacker.place, 0)
        return banner + tactics.attack_worth(at, attacker, target, lore.strike_of(at, card))

    def answer(self, at: At, seat: int, choice: str) -> str:
        moves = self.moves(at, seat) if choice == "always" else ["decline"]
        best_first = sorted(moves, key=lambda move: -self.worth(at, move))
        return next(move for move in best_first if _is_safe(at, tuple(move.split())))

    def play(self, play: Acting, seat: int, words: Words) -> None:
        if words[0] == "lore":
            _engage(play, words)
        elif lore.moves(play, seat, "loss"):
            kept = (play.data.lore[key].name for key in lore.playable(play, seat, "loss"))
            play.tell(seat, f"You keep {listed(kept)}.")


def _is_safe(at: At, words: Words) -> bool:
    if words == ("decline",):
        return True
    placed, target, card = declaration(at, words)
    unit = at.state.unit(placed.number)
    return risks.is_safe_swoop(at, unit, placed.place, target, lore.strike_of(at, card))


class AvengeInReply(Avenge, frozen=True, tag="avenge-in-reply"):
    interrupts = True
    order_key = "reactions"
