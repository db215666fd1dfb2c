"""Setting up each kind of battle."""

from rules.decks import deal
from rules.games.battlelore import wording
from rules.games.battlelore.board import field
from rules.games.battlelore.board.hexes import DAQAN, SEATS, UTHUK, on_side
from rules.games.battlelore.cards import decks
from rules.games.battlelore.cards.effects import Terrain
from rules.games.battlelore.data import FACTIONS, RAZORWING, Box
from rules.games.battlelore.setup import armies, muster
from rules.games.battlelore.state import Acting, At, Automatic, Choice, State, is_dash
from rules.games.battlelore.upkeep import NextTurn
from rules.record import counted, who
from rules.steps import Decision, Word, Words


def skirmish(play: Acting) -> None:
    """Every choice of the set-up is ready made, and the opening hands are simply dealt."""
    box, state = play.data, play.state
    sides = [box.skirmish.sides[faction] for faction in FACTIONS]
    _lay_out(play, [side.scenario for side in sides])
    for seat, (side, camp) in enumerate(zip(sides, state.camps, strict=True)):
        if side.ford:
            state.terrain[side.ford] = "ford"
        if play.options["packs"] == "2" or FACTIONS[seat] == box.skirmish.razorwings:
            camp.razorwings, state.terrain[side.cave] = 1, "cave"
            for old in side.swaps.values():
                camp.lore_deck.remove(old)
            camp.lore_deck = sorted([*camp.lore_deck, *side.swaps])
        draft = armies.drafted(play, seat, box.armies[side.army])
        draft.places = armies.suggested(play, seat, draft)
        muster.deploy(play, seat, draft)
        if side.fair_points and play.options["points"] == "fair":
            field.score(play, seat, side.fair_points, "to even the battle")
    decks.deal(play, box.limits.command_hand, box.limits.lore_opening)
    play.then(Begin())


def campaign(play: Acting) -> None:
    for seat, camp in enumerate(play.state.camps):
        own = play.data.scenario_cards(FACTIONS[seat])
        offered = min(len(own), play.data.limits.scenario_offer)
        camp.offers = deal(play.chance, own, offered)
    play.then(ChooseScenario())


def dash(play: Acting) -> None:
    box, state = play.data, play.state
    state.terrain, state.exits = box.dash.laid_out(), list(box.dash.exits)
    for kind, places in box.dash.units.items():
        for place in places:
            field.enlist(play, DAQAN if box.units[kind].faction == "daqan" else UTHUK, kind, place)
    state.camps[DAQAN].lore = box.dash.daqan_lore
    play.say(
        f"{who(DAQAN)} runs for the blue exits, and needs {box.dash.points_to_win} VP. "
        f"{who(UTHUK)} lies in wait."
    )
    play.then(Cave(UTHUK), CallToArms((UTHUK,)), muster.Muster(), Deal(), Begin())


def _lay_out(play: Acting, keys: list[str]) -> None:
    state, cards = play.state, [play.data.scenarios[key] for key in keys]
    for camp, key, card in zip(state.camps, keys, cards, strict=True):
        camp.scenario, camp.offers = key, []
        camp.lore += card.lore
        state.terrain |= card.laid_out()
        state.banners |= card.banners
    earliest = min(card.initiative for card in cards)
    quickest = [seat for seat in SEATS if cards[seat].initiative == earliest]
    state.first = play.chance.pick(quickest) if len(quickest) > 1 else quickest[0]
    first, second = state.first, 1 - state.first
    play.say(
        f"{who(first)} fights for {cards[first].name} and plays first. "
        f"{who(second)} fights for {cards[second].name}."
    )


class ChooseScenario(Decision[State, Box], frozen=True, tag="choose-scenario"):
    together = True
    task_text = "choose a scenario card"

    def awaits(self, at: At) -> list[int]:
        return [seat for seat, camp in enumerate(at.state.camps) if len(camp.offers) > 1]

    def prompt(self, at: At, seat: int) -> str:
        return (
            "Choose a scenario card in secret. It lays out your half, and is a way to score. "
            "The earlier initiative, in brackets, plays first."
        )

    def moves(self, at: At, seat: int) -> list[str]:
        return [f"scenario {key}" for key in at.state.camps[seat].offers]

    def question(self, at: At, seat: int, picked: Words) -> str:
        return "Which card?"

    def word(self, at: At, seat: int, picked: Words, word: str) -> Word:
        if not picked:
            return Word("Scenario")
        card = at.data.scenarios[word]
        return Word(f"{card.name} ({card.initiative})", wording.scenario_text(card))

    def preview(self, at: At, seat: int, words: Words) -> str:
        return wording.scenario_text(at.data.scenarios[words[1]])

    def harmless(self, at: At, seat: int) -> str:
        return self.moves(at, seat)[0]

    def play(self, play: Acting, seat: int, words: Words) -> None:
        play.state.camps[seat].offers = [words[1]]
        play.say(f"{who(seat)} has chosen a scenario card.")

    def close(self, play: Acting) -> None:
        play.reveal()
        _lay_out(play, [camp.offers[0] for camp in play.state.camps])
        first, second = play.state.first, 1 - play.state.first
        play.then(
            Ford(first),
            Ford(second),
            Recruit(first, bonus=True),
            CallToArms(SEATS),
            muster.Muster(),
            Caves(),
            Deal(),
            Begin(),
        )


class _TerrainChoice(Choice, frozen=True):
    """Changing a hex on one's own side. Nobody is asked where there is no hex to change."""

    def sites(self, at: At) -> list[str]:
        raise NotImplementedError

    def _own(self, at: At, terrain: Terrain) -> list[str]:
        found = (place for place in at.state.terrain if at.state.terrain[place] == terrain)
        return sorted(place for place in found if on_side(place, self.seat) or is_dash(at))

    def awaits(self, at: At) -> list[int]:
        return [self.seat] * bool(self.sites(at))

    def word(self, at: At, seat: int, picked: Words, word: str) -> Word:
        return wording.hex_word(at, word) if picked else Word(word.title())

    def question(self, at: At, seat: int, picked: Words) -> str:
        return "On which hex?" if picked else ""

    def harmless(self, at: At, seat: int) -> str:
        return self.moves(at, seat)[0]


class Ford(_TerrainChoice, frozen=True, tag="ford"):
    task_text = "place a ford"

    def sites(self, at: At) -> list[str]:
        return self._own(at, "water")

    def prompt(self, at: At, seat: int) -> str:
        return "Put a ford on a water hex on your side. Units can enter a ford, but stop there."

    def moves(self, at: At, seat: int) -> list[str]:
        return [f"ford {place}" for place in self.sites(at)]

    def play(self, play: Acting, seat: int, words: Words) -> None:
        play.state.terrain[words[1]] = "ford"
        play.say(f"{who(seat)} puts a ford on {words[1].upper()}.")


class Caves(Automatic, frozen=True, tag="caves"):
    def run(self, play: Acting) -> None:
        first, camps = play.state.first, play.state.camps
        play.then(*(Cave(s) for s in (first, 1 - first) for _ in range(camps[s].razorwings)))


class Cave(_TerrainChoice, frozen=True, tag="cave"):
    task_text = "place a cave"

    def sites(self, at: At) -> list[str]:
        enemies = [unit.place for unit in at.state.army(1 - self.seat)]
        return [place for place in self._own(at, "hill") if place not in enemies]

    def prompt(self, at: At, seat: int) -> str:
        if is_dash(at):
            return "Turn a hill into a cave. A Razorwing rises there each night."
        return "You may turn a hill on your side into a cave for your Razorwings."

    def moves(self, at: At, seat: int) -> list[str]:
        return [*(f"cave {place}" for place in self.sites(at)), *["decline"] * (not is_dash(at))]

    def play(self, play: Acting, seat: int, words: Words) -> None:
        if words[0] == "cave":
            play.state.terrain[words[1]] = "cave"
            play.say(f"{who(seat)} turns the hill on {words[1].upper()} into a cave.")


def neutrals_left(at: At) -> int:
    pool = int(at.options["packs"]) * at.data.units[RAZORWING].most
    return pool - sum(camp.razorwings for camp in at.state.camps)


class Recruit(Choice, frozen=True, tag="recruit"):
    """The neutral draft. With `bonus` the opponent next gets two picks, not one."""

    task_text = "draft a neutral unit"
    harmless_move = "pass"

    picks: int = 1
    bonus: bool = False
    after_pass: bool = False
    has_picked: bool = False

    def prompt(self, at: At, seat: int) -> str:
        return (
            f"You may draft flying Razorwings: {counted(neutrals_left(at), 'unit')} left. A unit "
            f"costs {at.data.units[RAZORWING].cost} of your {at.data.limits.muster} muster points, "
            "and brings a cave and three lore cards."
        )

    def moves(self, at: At, seat: int) -> list[str]:
        return [f"draft {RAZORWING}", "pass"]

    def word(self, at: At, seat: int, picked: Words, word: str) -> Word:
        return Word({"draft": "Draft Razorwings"}.get(word, word.title()))

    def play(self, play: Acting, seat: int, words: Words) -> None:
        drafts = words[0] == "draft"
        play.state.camps[seat].razorwings += drafts
        play.say(f"{who(seat)} {'drafts Razorwings' if drafts else 'passes'}.")
        passed = not (drafts or self.has_picked)
        if not neutrals_left(play) or (passed and self.after_pass):
            return
        if drafts and self.picks > 1:
            play.then(Recruit(seat, has_picked=True))
        else:
            play.then(Recruit(1 - seat, picks=1 + self.bonus, after_pass=passed))


class CallToArms(Automatic, frozen=True, tag="call-to-arms"):
    """Each player who musters starts from their first ready army."""

    seats: tuple[int, ...]

    def run(self, play: Acting) -> None:
        for seat in self.seats:
            army = next(iter(armies.ready_armies(play, seat).values()))
            play.state.camps[seat].draft = armies.drafted(play, seat, army)


class Deal(Automatic, frozen=True, tag="deal"):
    def run(self, play: Acting) -> None:
        decks.deal(play, play.data.limits.command_offer, play.data.limits.lore_offer)
        play.then(OpeningHands())


class OpeningHands(Decision[State, Box], frozen=True, tag="opening-hands"):
    together = True
    task_text = "choose an opening hand"

    def _excess(self, at: At, seat: int) -> tuple[int, int]:
        camp, limits = at.state.camps[seat], at.data.limits
        return len(camp.hand) - limits.command_hand, len(camp.lore_hand) - limits.lore_opening

    def awaits(self, at: At) -> list[int]:
        return [seat for seat in SEATS if max(self._excess(at, seat)) > 0]

    def prompt(self, at: At, seat: int) -> str:
        commands, lore = self._excess(at, seat)
        cards = counted(commands, "command card") if commands > 0 else counted(lore, "lore card")
        return f"Choose your opening hand: give back {cards}."

    def moves(self, at: At, seat: int) -> list[str]:
        camp = at.state.camps[seat]
        cards = camp.hand if self._excess(at, seat)[0] > 0 else camp.lore_hand
        return [f"return {key}" for key in dict.fromkeys(cards)]

    def question(self, at: At, seat: int, picked: Words) -> str:
        return "Which card can you spare?"

    def word(self, at: At, seat: int, picked: Words, word: str) -> Word:
        if card := at.data.commands.get(word):
            return Word(card.name, wording.command_text(card, seat))
        return wording.lore_word(at.data, word) if picked else Word("Give back")

    def harmless(self, at: At, seat: int) -> str:
        return self.moves(at, seat)[0]

    def play(self, play: Acting, seat: int, words: Words) -> None:
        camp, key = play.state.camps[seat], words[1]
        if key in camp.hand:
            decks.discard(camp.hand, play.state.deck, key)
            play.tell(seat, f"You give back {play.data.commands[key].name}.")
        else:
            decks.discard(camp.lore_hand, camp.lore_deck, key)
            play.tell(seat, f"You give back {play.data.lore[key].name}.")


class Begin(Automatic, frozen=True, tag="begin"):
    def run(self, play: Acting) -> None:
        first, lore = play.state.first, play.data.limits.second_player_lore
        if is_dash(play):
            play.say("The dash begins by daylight. Night falls as Daqan's turn ends.")
        else:
            play.state.camps[1 - first].lore += lore
            play.say(f"{who(1 - first)} takes {lore} lore for playing second.")
            play.say(f"Hold the banners and race to {field.points_to_win(play)} VP.")
        play.announce()
        play.then(NextTurn(first))
