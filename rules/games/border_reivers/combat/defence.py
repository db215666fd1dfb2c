"""The questions that a battle puts to someone whose turn it is not. Standing orders answer them."""

from rules.games.border_reivers import forces, hands, island
from rules.games.border_reivers.combat import battle
from rules.games.border_reivers.state import FORTS, Acting, At, Choice
from rules.games.border_reivers.wording import tile_word
from rules.record import listed, percent, title, who
from rules.steps import Word, Words

# The attacker's chance of winning above which a clan's last armies are saved.
_HOPELESS = 0.9


class _Interruption(Choice, frozen=True):
    interrupts = True


class CallMilitia(_Interruption, frozen=True, tag="call-militia"):
    task_text = "prepare the defence"
    harmless_move = "ready"
    order_key = "militia"

    def awaits(self, at: At) -> tuple[int, ...]:
        seat, tile = self.seat, battle.current(at).tile
        able = at.state.clans[seat].hand and forces.spare_armies(at, seat)
        return (seat,) if able and forces.settlement_of(at, seat, tile) else ()

    def prompt(self, at: At, seat: int) -> str:
        if hands.holds(at, seat, "militia"):
            return f"{_attack_in_words(at)} Call out your Militia?"
        return f"{_attack_in_words(at)} You have no Militia, but your rivals cannot know that."

    def moves(self, at: At, seat: int) -> list[str]:
        return ["play militia", "ready"] if hands.holds(at, seat, "militia") else ["ready"]

    def word(self, at: At, seat: int, picked: Words, word: str) -> Word:
        return Word({"play": "Call out Militia", "militia": "Militia", "ready": "Ready"}[word])

    def answer(self, at: At, seat: int, choice: str) -> str:
        called = any(army.card for army in forces.armies(at, seat, battle.current(at).tile))
        wanted = choice == "all" or (choice == "one" and not called)
        return self.moves(at, seat)[0] if wanted else "ready"

    def play(self, play: Acting, seat: int, words: Words) -> None:
        if words[0] == "play":
            fight, confirmed = battle.current(play), percent(_attackers_chance(play))
            hands.raise_army(play, seat, "militia", fight.tile)
            play.say(f"{who(seat)} calls out Militia.")
            if percent(_attackers_chance(play)) != confirmed:
                # The first round must be fought. After it, the attacker chooses afresh.
                fight.limit = play.data.stock.armies
            play.then(self)


class CounterSiege(_Interruption, frozen=True, tag="counter-siege"):
    task_text = "answer the Siege Engines"
    harmless_move = "allow"
    order_key = "counter-siege"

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

    task_text = "choose a loss"
    order_key = "losses"

    def prompt(self, at: At, seat: int) -> str:
        return f"You lose an army on {battle.current(at).tile}. Which?"

    def moves(self, at: At, seat: int) -> list[str]:
        present = forces.armies(at, seat, battle.current(at).tile)
        return [f"lose {next(army.card for army in present if army.card)}", "lose army"]

    def word(self, at: At, seat: int, picked: Words, word: str) -> Word:
        return Word("One of my own" if word == "army" else title(word))

    def harmless(self, at: At, seat: int) -> str:
        return self.moves(at, seat)[0]

    def answer(self, at: At, seat: int, choice: str) -> str:
        return "lose army" if choice == "army" else self.moves(at, seat)[0]

    def play(self, play: Acting, seat: int, words: Words) -> None:
        present = forces.armies(play, seat, battle.current(play).tile)
        battle.kill(play, next(army for army in present if (army.card or "army") == words[1]))


class HoldGround(_Interruption, frozen=True, tag="hold-ground"):
    task_text = "stand or retreat"
    order_key = "retreat"

    def awaits(self, at: At) -> tuple[int, ...]:
        fight = battle.current(at)
        raging = all(battle.strengths(at, fight))
        return (self.seat,) if raging and battle.ways_out(at, self.seat, fight.tile) else ()

    def prompt(self, at: At, seat: int) -> str:
        return f"{_attack_in_words(at)} Stand for another round, or retreat?"

    def moves(self, at: At, seat: int) -> list[str]:
        refuges = battle.ways_out(at, seat, battle.current(at).tile)
        return ["stand", *(f"retreat {refuge}" for refuge in refuges)]

    def question(self, at: At, seat: int, picked: Words) -> str:
        return "Where to?" if picked else ""

    def word(self, at: At, seat: int, picked: Words, word: str) -> Word:
        return tile_word(word) if picked else Word(word.capitalize())

    def refusal(self, at: At, seat: int, words: Words) -> str:
        if at.options["retreat"] == "anywhere":
            return "Stand, or retreat to any other tile with no enemy army or settlement."
        refuges = listed(battle.ways_out(at, seat, battle.current(at).tile), "or")
        return f"Stand, or retreat to a neighbouring tile with no enemy: {refuges}."

    def answer(self, at: At, seat: int, choice: str) -> str:
        tile = battle.current(at).tile
        retreats = {
            "never": False,
            "last": _faces_ruin(at, seat),
            "losing": _attackers_chance(at) > 0.5 and tile not in at.state.settlements,
            "always": True,
        }
        return f"retreat {_safest_refuge(at, seat, tile)}" if retreats[choice] else "stand"

    def harmless(self, at: At, seat: int) -> str:
        return self.answer(at, seat, "last")

    def play(self, play: Acting, seat: int, words: Words) -> None:
        if words[0] == "retreat":
            battle.retreat(play, seat, words[1])


def _attackers_chance(at: At) -> float:
    fight = battle.current(at)
    return battle.attack_odds(at, fight.attacker, fight.tile).win


def _faces_ruin(at: At, seat: int) -> bool:
    """Whether all that keeps the clan in the game is in this battle, and all but lost."""
    held = {*forces.cities(at, seat), *(army.tile for army in forces.regulars(at, seat))}
    return held == {battle.current(at).tile} and _attackers_chance(at) > _HOPELESS


def _attack_in_words(at: At) -> str:
    fight = battle.current(at)
    attackers, defenders = battle.strengths(at, fight)
    holding = percent(battle.attack_odds(at, fight.attacker, fight.tile).lose)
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
