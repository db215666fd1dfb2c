"""The combat phase: the attacker's choices, and the course of each battle."""

from rules.games.border_reivers import cards, ending, forces, hands
from rules.games.border_reivers.combat import battle, defence, odds
from rules.games.border_reivers.state import Acting, At, Automatic, Choice
from rules.games.border_reivers.wording import forces_in_words, tile_word, unknown_tile
from rules.record import listed, percent, who
from rules.steps import Shortcuts, Word, Words

_LABELS = {
    "fight": "Fight",
    "retreat": "Retreat",
    "play": "Siege Engines",
    "siege-engines": "Play",
    "out": "To the end",
    "once": "One round",
}


class _Attack(Choice, frozen=True):
    shortcuts = Shortcuts(main=("fight", "retreat"), odds_in_name=("fight",))

    def question(self, at: At, seat: int, picked: Words) -> str:
        if picked[:1] == ("fight",) and picked[1:]:
            return "For how long? Stop early, and you may retreat."
        return "Where?" if picked else ""

    def word(self, at: At, seat: int, picked: Words, word: str) -> Word:
        if word in _LABELS:
            return Word(_LABELS[word])
        if word.startswith("until-"):
            return Word(f"Until I have {word.removeprefix('until-')}")
        if picked == ("fight",):
            return tile_word(word, f"win {percent(battle.attack_odds(at, seat, word).win)}")
        return tile_word(word)

    def move_name(self, at: At, seat: int, words: Words) -> str:
        match words:
            case ("fight", tile, *plan):
                length = "".join(
                    f" {self.word(at, seat, words[:2], each).label.lower()}" for each in plan
                )
                # The odds are those of a battle that is fought to the end.
                whole = plan in ([], ["out"]) and battle.defenders(at, seat, tile)
                win = f" · win {percent(battle.attack_odds(at, seat, tile).win)}" if whole else ""
                return f"Fight on {tile}{length.replace(' i ', ' I ')}{win}"
            case ("retreat", tile):
                return f"Retreat to {tile}"
        return f"Siege Engines on {words[-1]}"

    def preview(self, at: At, seat: int, words: Words) -> str:
        return battle.odds_text(at, seat, words[1]) if words[0] == "fight" else ""


class Combat(_Attack, frozen=True, tag="combat"):
    """The attacker picks the next battle, until none is left."""

    task_text = "fight"

    def awaits(self, at: At) -> tuple[int, ...]:
        return (self.seat,) if battle.fronts(at, self.seat) else ()

    def prompt(self, at: At, seat: int) -> str:
        lines = [
            f"You must fight. Each round, both sides roll a die and add their bonus: "
            f"{odds.BLUNDER} or less loses an army, and {odds.KILL} or more kills one."
        ]
        for tile in self._open(at):
            cornered = battle.defenders(at, seat, tile) and not battle.ways_out(at, seat, tile)
            lines.append(battle.odds_text(at, seat, tile) + (" No retreat." if cornered else ""))
        return "\n".join(lines)

    def moves(self, at: At, seat: int) -> list[str]:
        tiles = self._open(at)
        forts = [tile for tile in tiles if tile in at.state.forts]
        sieges = forts if hands.holds(at, seat, "siege-engines") else ()
        return [
            *(move for tile in tiles for move in _fight_moves(at, seat, tile)),
            *(f"play siege-engines {tile}" for tile in sieges),
        ]

    def forced(self, at: At, seat: int) -> str | None:
        """A lone undefended town has no odds to weigh."""
        tile, *others = self._open(at)
        return None if others or battle.defenders(at, seat, tile) else f"fight {tile}"

    def harmless(self, at: At, seat: int) -> str:
        return _fight_moves(at, seat, self._open(at)[0])[-1]

    def refusal(self, at: At, seat: int, words: Words) -> str:
        if words[0] == "play":
            return cards.refusal(at, seat, words, ("siege-engines",))
        if words[0] == "retreat":
            return "You can retreat only after a round of battle."
        tiles = self._open(at)
        example = _fight_moves(at, seat, tiles[0])[0]
        return unknown_tile(at, words) or f"You must fight on {listed(tiles)}, as in: {example}"

    def play(self, play: Acting, seat: int, words: Words) -> None:
        if words[0] == "play":
            fight = battle.join(play, seat, words[2])
            hands.spend(play, seat, "siege-engines")
            play.use("siege-engines")
            play.say(f"{who(seat)} brings up Siege Engines.")
            play.then(defence.CounterSiege(fight.defender), self)
        else:
            fight = battle.join(play, seat, words[1])
            fight.limit = _limit(play, words)
            play.then(defence.CallMilitia(fight.defender), Round(), self)

    def _open(self, at: At) -> list[str]:
        """A siege commits the attacker to that battle next."""
        return [at.state.battle.tile] if at.state.battle else battle.fronts(at, self.seat)


class Round(Automatic, frozen=True, tag="round"):
    """Dice, losses, and the chance to retreat; again and again until a side is gone."""

    def run(self, play: Acting) -> None:
        fight = battle.current(play)
        if not all(battle.strengths(play, fight)):
            _decide(play)
            return
        losses = [Losses(seat, lost) for seat, lost in battle.roll_round(play).items() if lost]
        play.then(*losses, PressOn(fight.attacker), defence.HoldGround(fight.defender), self)


class Losses(Automatic, frozen=True, tag="losses"):
    """Armies fall before the city does."""

    seat: int
    number: int

    def run(self, play: Acting) -> None:
        tile = battle.current(play).tile
        present = forces.armies(play, self.seat, tile)
        if self.number > 1:
            play.then(Losses(self.seat, self.number - 1))
        if not present:
            battle.reduce_city(play, tile)
        elif len(present) > self.number and len({army.card for army in present}) > 1:
            play.then(defence.Casualty(self.seat))
        else:
            battle.kill(play, present[0])


class PressOn(_Attack, frozen=True, tag="press-on"):
    """After a round, an attacker who has reached their limit may retreat."""

    task_text = "fight on or retreat"

    def awaits(self, at: At) -> tuple[int, ...]:
        seat, fight = self.seat, battle.current(at)
        at_limit = len(forces.armies(at, seat, fight.tile)) <= fight.limit
        raging = all(battle.strengths(at, fight))
        return (seat,) if at_limit and raging and battle.ways_out(at, seat, fight.tile) else ()

    def prompt(self, at: At, seat: int) -> str:
        return f"Fight on, or retreat?\n{battle.odds_text(at, seat, battle.current(at).tile)}"

    def moves(self, at: At, seat: int) -> list[str]:
        tile = battle.current(at).tile
        refuges = battle.ways_out(at, seat, tile)
        return [*_fight_moves(at, seat, tile), *(f"retreat {refuge}" for refuge in refuges)]

    def harmless(self, at: At, seat: int) -> str:
        return self.moves(at, seat)[-1]

    def refusal(self, at: At, seat: int, words: Words) -> str:
        tile = battle.current(at).tile
        if words[0] == "retreat":
            refuges = listed(battle.ways_out(at, seat, tile), "or")
            return f"An attacker retreats the way they came: to {refuges}."
        return f"Finish this battle first: retreat, or go on as in: fight {tile} once"

    def play(self, play: Acting, seat: int, words: Words) -> None:
        if words[0] == "retreat":
            battle.retreat(play, seat, words[1])
        else:
            battle.current(play).limit = _limit(play, words)


class Spoils(Choice, frozen=True, tag="spoils"):
    """The winner captures or burns the loser's town."""

    task_text = "capture or burn a town"

    def prompt(self, at: At, seat: int) -> str:
        tile = battle.current(at).tile
        return (
            f"The town on {tile} is at your mercy. Capture it for {at.data.figures.town_tax} gold "
            f"a turn, or burn it and take {battle.loot(at, tile)} of its owner's gold."
        )

    def moves(self, at: At, seat: int) -> list[str]:
        return ["capture", "burn"] if forces.has_spare_town(at, seat) else ["burn"]

    def word(self, at: At, seat: int, picked: Words, word: str) -> Word:
        gold = battle.loot(at, battle.current(at).tile)
        return Word(f"Burn for {gold} gold" if word == "burn" else "Capture")

    def forced(self, at: At, seat: int) -> str | None:
        return None if forces.has_spare_town(at, seat) else "burn"

    def harmless(self, at: At, seat: int) -> str:
        return "burn" if _loot_decides(at, seat) else self.moves(at, seat)[0]

    def refusal(self, at: At, seat: int, words: Words) -> str:
        return "First decide the town's fate: capture or burn."

    def play(self, play: Acting, seat: int, words: Words) -> None:
        deed = battle.capture if words[0] == "capture" else battle.burn
        deed(play, seat, battle.current(play).tile)


class RaidersSpoils(Spoils, frozen=True, tag="raiders-spoils"):
    """A Reiving Party wins its town during its victim's turn."""

    interrupts = True
    order_key = "raid"

    def answer(self, at: At, seat: int, choice: str) -> str:
        return self.harmless(at, seat) if choice == "capture" else "burn"


class Aftermath(Automatic, frozen=True, tag="aftermath"):
    def run(self, play: Acting) -> None:
        battle.close(play)
        ending.remove_the_beaten(play)


def _loot_decides(at: At, seat: int) -> bool:
    """Whether burning the town brings the seat to the winning gold, or keeps its owner from it."""
    tile, goal = battle.current(at).tile, at.data.figures.winning_gold
    owner, loot = at.state.settlements[tile].seat, battle.loot(at, tile)

    def by_next_turn(each: int) -> int:
        still_taxed = each == at.state.turn.seat
        return at.state.clans[each].gold + still_taxed * forces.next_tax(at, each)

    ours, theirs = by_next_turn(seat), by_next_turn(owner)
    return ours < goal <= ours + loot or theirs - loot < goal <= theirs


def _fight_moves(at: At, seat: int, tile: str) -> list[str]:
    """A limit is offered only where there is someone to fight and somewhere to retreat to."""
    if not battle.defenders(at, seat, tile) or not battle.ways_out(at, seat, tile):
        return [f"fight {tile}"]
    limits = (f"until-{left}" for left in range(1, len(forces.armies(at, seat, tile))))
    return [f"fight {tile} {plan}" for plan in ("out", *limits, "once")]


def _limit(at: At, words: Words) -> int:
    plan = words[2] if words[2:] else "once"
    if plan == "once":
        return at.data.stock.armies
    return 0 if plan == "out" else int(plan.removeprefix("until-"))


def _decide(play: Acting) -> None:
    fight = battle.current(play)
    attackers, defenders = battle.strengths(play, fight)
    play.then(Aftermath())
    if not attackers and not defenders:
        play.say(f"Neither side is left standing on {fight.tile}.")
        return
    winner = fight.attacker if attackers else fight.defender
    left = forces_in_words(play, winner, fight.tile)
    play.say(f"{who(winner)} {'wins' if attackers else 'holds'} {fight.tile} with {left}.")
    town = play.state.settlements.get(fight.tile)
    if town and town.seat != winner:
        play.then(Spoils(winner) if attackers else RaidersSpoils(winner))
