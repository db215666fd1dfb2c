"""The questions that a battle puts to someone whose turn it is not. Standing orders answer them."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import ClassVar

from rules.game import StandingOrder
from rules.games.border_reivers import forces, hands, island
from rules.games.border_reivers.choices import Choice, tile_word
from rules.games.border_reivers.combat import battle
from rules.games.border_reivers.state import FORTS, Acting, At, title
from rules.record import listed, percent, who
from rules.steps import Word, Words

ORDERS: Mapping[str, StandingOrder] = MappingProxyType(
    {
        "retreat": StandingOrder(
            "When attacked",
            {
                "never": "Stand and fight",
                "losing": "Retreat if likely to lose, except from a settlement",
                "always": "Retreat as soon as possible",
            },
            default="never",
        ),
        "militia": StandingOrder(
            "Militia",
            {"all": "Play all I hold", "one": "Play one a battle", "never": "Keep them back"},
            default="all",
        ),
        "counter-siege": StandingOrder(
            "Enemy Siege Engines",
            {"always": "Cancel them if I can", "never": "Allow them"},
            default="always",
        ),
        "counter-spies": StandingOrder(
            "Enemy Spies",
            {"always": "Cancel them if I can", "never": "Allow them"},
            default="always",
        ),
        "losses": StandingOrder(
            "Losses",
            {"card": "Lose a card's army first", "army": "Lose my own armies first"},
            default="card",
        ),
        "raid": StandingOrder(
            "A town won by my Reiving Party",
            {"capture": "Capture it", "burn": "Burn it"},
            default="capture",
        ),
    }
)


class _Interruption(Choice, frozen=True):
    interrupts: ClassVar[bool] = True


class CallMilitia(_Interruption, frozen=True, tag="call-militia"):
    def awaits(self, at: At) -> tuple[int, ...]:
        seat, tile = self.seat, battle.current(at).tile
        able = at.state.clans[seat].hand and forces.spare_armies(at, seat)
        return (seat,) if able and forces.settlement_of(at, seat, tile) else ()

    def task(self, at: At) -> str:
        return "prepare the defence"

    def prompt(self, at: At, seat: int) -> str:
        if hands.holds(at, seat, "militia"):
            return f"{_predicament(at)} Call out your Militia?"
        return f"{_predicament(at)} You have no Militia, but your rivals cannot know that."

    def moves(self, at: At, seat: int) -> list[str]:
        return ["play militia", "ready"] if hands.holds(at, seat, "militia") else ["ready"]

    def word(self, at: At, seat: int, picked: Words, word: str) -> Word:
        return Word({"play": "Call out Militia", "militia": "Militia", "ready": "Ready"}[word])

    def harmless(self, at: At, seat: int) -> str:
        return "ready"

    def standing_order(self, at: At, seat: int) -> str:
        return "militia"

    def answer(self, at: At, seat: int, choice: str) -> str:
        called = any(army.card for army in forces.armies(at, seat, battle.current(at).tile))
        wanted = choice == "all" or (choice == "one" and not called)
        return self.moves(at, seat)[0] if wanted else "ready"

    def play(self, play: Acting, seat: int, words: Words) -> None:
        if words[0] == "play":
            hands.raise_army(play, seat, "militia", battle.current(play).tile)
            play.say(f"{who(seat)} calls out Militia.")
            play.then(self)


class CounterSiege(_Interruption, frozen=True, tag="counter-siege"):
    def task(self, at: At) -> str:
        return "answer the Siege Engines"

    def prompt(self, at: At, seat: int) -> str:
        fight = battle.current(at)
        fort = FORTS[at.state.forts[fight.tile]]
        return f"{who(fight.attacker)} brings Siege Engines against your {fort} on {fight.tile}."

    def moves(self, at: At, seat: int) -> list[str]:
        return ["play siege-engines"] * hands.holds(at, seat, "siege-engines") + ["allow"]

    def word(self, at: At, seat: int, picked: Words, word: str) -> Word:
        return Word({"play": "Cancel them", "allow": "Allow them"}.get(word) or title(word))

    def forced(self, at: At, seat: int) -> str | None:
        return None if at.state.clans[seat].hand else "allow"

    def harmless(self, at: At, seat: int) -> str:
        return "allow"

    def standing_order(self, at: At, seat: int) -> str:
        return "counter-siege"

    def answer(self, at: At, seat: int, choice: str) -> str:
        return self.moves(at, seat)[0] if choice == "always" else "allow"

    def play(self, play: Acting, seat: int, words: Words) -> None:
        if words[0] == "allow":
            battle.reduce_fort(play, battle.current(play).tile)
            return
        hands.spend(play, seat, "siege-engines")
        play.use("counter-siege")
        play.say(f"{who(seat)}'s own Siege Engines smash them. Both cards go to the deck.")


class Casualty(_Interruption, frozen=True, tag="casualty"):
    """A side with both kinds of army chooses which to lose."""

    def task(self, at: At) -> str:
        return "choose a loss"

    def prompt(self, at: At, seat: int) -> str:
        return f"You lose an army on {battle.current(at).tile}. Which?"

    def moves(self, at: At, seat: int) -> list[str]:
        present = forces.armies(at, seat, battle.current(at).tile)
        return [f"lose {next(army.card for army in present if army.card)}", "lose army"]

    def word(self, at: At, seat: int, picked: Words, word: str) -> Word:
        return Word("One of my own" if word == "army" else title(word))

    def harmless(self, at: At, seat: int) -> str:
        return self.moves(at, seat)[0]

    def standing_order(self, at: At, seat: int) -> str:
        return "losses"

    def answer(self, at: At, seat: int, choice: str) -> str:
        return "lose army" if choice == "army" else self.moves(at, seat)[0]

    def play(self, play: Acting, seat: int, words: Words) -> None:
        present = forces.armies(play, seat, battle.current(play).tile)
        battle.kill(play, next(army for army in present if (army.card or "army") == words[1]))


class HoldGround(_Interruption, frozen=True, tag="hold-ground"):
    def awaits(self, at: At) -> tuple[int, ...]:
        fight = battle.current(at)
        raging = all(battle.strengths(at, fight))
        return (self.seat,) if raging and battle.ways_out(at, self.seat, fight.tile) else ()

    def task(self, at: At) -> str:
        return "stand or retreat"

    def prompt(self, at: At, seat: int) -> str:
        return f"{_predicament(at)} Stand for another round, or retreat?"

    def moves(self, at: At, seat: int) -> list[str]:
        refuges = battle.ways_out(at, seat, battle.current(at).tile)
        return ["stand", *(f"retreat {refuge}" for refuge in refuges)]

    def question(self, at: At, seat: int, picked: Words) -> str:
        return "Where to?" if picked else ""

    def word(self, at: At, seat: int, picked: Words, word: str) -> Word:
        return tile_word(word) if picked else Word(word.capitalize())

    def refusal(self, at: At, seat: int, words: Words) -> str:
        refuges = listed(battle.ways_out(at, seat, battle.current(at).tile), "or")
        return f"Stand, or retreat to a neighbouring tile with no enemy: {refuges}."

    def harmless(self, at: At, seat: int) -> str:
        return "stand"

    def standing_order(self, at: At, seat: int) -> str:
        return "retreat"

    def answer(self, at: At, seat: int, choice: str) -> str:
        fight = battle.current(at)
        losing = battle.outlook(at, fight.attacker, fight.tile).win > 0.5
        at_home = fight.tile in at.state.settlements
        if choice == "never" or (choice == "losing" and (at_home or not losing)):
            return "stand"
        return f"retreat {_safest_refuge(at, seat, fight.tile)}"

    def play(self, play: Acting, seat: int, words: Words) -> None:
        if words[0] == "retreat":
            battle.retreat(play, seat, words[1])


def _predicament(at: At) -> str:
    fight = battle.current(at)
    attackers, defenders = battle.strengths(at, fight)
    holding = percent(battle.outlook(at, fight.attacker, fight.tile).lose)
    return (
        f"{who(fight.attacker)} attacks {fight.tile}, {attackers} against your {defenders}. "
        f"Your chance to win it is {holding}."
    )


def _safest_refuge(at: At, seat: int, tile: str) -> str:
    """The strongest tile, and then the one nearest home."""
    from_home = island.distances(at, at.state.clans[seat].start)
    return max(
        battle.ways_out(at, seat, tile),
        key=lambda to: (forces.fighters(at, seat, to) + at.state.forts.get(to, 0), -from_home[to]),
    )
