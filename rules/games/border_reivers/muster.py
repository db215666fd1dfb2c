"""The start of a turn: opening cards, stakes, the roll, and what it wins."""

from typing import Literal, NamedTuple

from rules.games.border_reivers import cards, forces, hands
from rules.games.border_reivers.state import Acting, Army, At, Automatic, Choice
from rules.games.border_reivers.wording import armies_in_words, tile_word, unknown_tile
from rules.record import listed, title, who
from rules.steps import Shortcuts, Word, Words

DIE_FACES = 10
HIGHEST_STAKE = DIE_FACES - 1


class Roll(NamedTuple):
    prize: Literal["army", "card"]
    name: str
    label: str
    needs_building: str = ""


# A city's rolls, in the order in which they are made.
ROLLS = {
    "army": Roll("army", "army", "Stake on an army"),
    "camp": Roll("army", "second army", "Stake on 2nd army", "training-camp"),
    "card": Roll("card", "card", "Stake on a card"),
    "guild": Roll("card", "second card", "Stake on 2nd card", "guildhouses"),
}


def chance_of(stake: int) -> str:
    return f"{100 * (stake + 1) // DIE_FACES}%"


def rolls(at: At, seat: int) -> list[str]:
    """Each roll that the seat will make, as a kind and a city: `army c2`."""
    return [
        f"{kind} {city}"
        for city in forces.cities(at, seat)
        for kind in ROLLS
        if not _why_not_roll(at, seat, kind, city)
    ]


class Muster(Choice, frozen=True, tag="muster"):
    """The first two phases share a step, so that waiting at it says nothing about a hand."""

    task_text = "take their turn"
    shortcuts = Shortcuts(main=("play", "card", "army"), closing="roll")
    preview = staticmethod(cards.preview)

    def own_task(self, at: At) -> str:
        return "take your turn"

    def prompt(self, at: At, seat: int) -> str:
        playable = cards.moves(at, seat, cards.OPENING)
        first = "Play any start-of-turn cards first. " if playable else ""
        if not forces.cities(at, seat):
            return f"{first}You have no city, so there is nothing to roll for."
        stakes, gold = at.state.turn.stakes, at.state.clans[seat].gold
        lines = [
            f"{first}Roll for new armies and cards. Each gold that you stake adds 10%, and is "
            f"spent win or lose. Staked: {sum(stakes.values())} of {gold}."
        ]
        for city in forces.cities(at, seat):
            staked = {
                ROLLS[kind].name: stakes.get(f"{kind} {city}", 0)
                for kind in ROLLS
                if not _why_not_roll(at, seat, kind, city)
            }
            shown = (f"{name} {stake} gold ({chance_of(stake)})" for name, stake in staked.items())
            lines.append(f"{city}: {', '.join(shown)}")
        return "\n".join(lines)

    def moves(self, at: At, seat: int) -> list[str]:
        stakes = at.state.turn.stakes
        return [
            *cards.moves(at, seat, cards.OPENING),
            *(
                f"{roll} {stake}"
                for roll in rolls(at, seat)
                for stake in range(min(HIGHEST_STAKE, _affordable(at, seat, roll)) + 1)
                if stake != stakes.get(roll, 0)
            ),
            *(["repeat"] if _can_repeat(at, seat) else []),
            "roll",
        ]

    def forced(self, at: At, seat: int) -> str | None:
        can_stake = at.state.clans[seat].gold and forces.cities(at, seat)
        return None if can_stake or cards.might_play(at, seat, cards.OPENING) else "roll"

    def harmless(self, at: At, seat: int) -> str:
        return next((f"{roll} 0" for roll in at.state.turn.stakes), "roll")

    def question(self, at: At, seat: int, picked: Words) -> str:
        if not picked:
            return ""
        if picked[0] == "play":
            return cards.question(picked)
        return "How much gold?" if picked[1:] else "In which city?"

    def word(self, at: At, seat: int, picked: Words, word: str) -> Word:
        if (*picked, word)[0] == "play":
            return cards.word(at, seat, picked, word)
        if word == "roll":
            return Word("Roll" if forces.cities(at, seat) else "On to actions")
        if not picked:
            return Word("Last turn's stakes" if word == "repeat" else ROLLS[word].label)
        if word.isdigit():
            return Word(f"{word} gold · {chance_of(int(word))}")
        return tile_word(word, chance_of(at.state.turn.stakes.get(f"{picked[0]} {word}", 0)))

    def move_name(self, at: At, seat: int, words: Words) -> str:
        match words:
            case ("roll",) if staked := sum(at.state.turn.stakes.values()):
                return f"Roll for {staked} gold"
            case (kind, city, stake) if kind in ROLLS:
                prize = ROLLS[kind].name.capitalize()
                return f"{prize} in {city}: {stake} gold · {chance_of(int(stake))}"
            case ("play", card, *aim):
                return f"{title(card)} on {' '.join(aim)}"
        return ""

    def refusal(self, at: At, seat: int, words: Words) -> str:
        if reason := unknown_tile(at, words):
            return reason
        match words:
            case ("play", *_):
                return cards.refusal(at, seat, words, cards.OPENING)
            case ("repeat",):
                return "Last turn's stakes are already set, or cannot be made again."
            case (kind, city, stake) if kind in ROLLS and stake.isdigit():
                return _why_not_stake(at, seat, kind, city, int(stake))
            case (kind, *_) if kind in ROLLS:
                return f"Give a city and a stake, as in: {kind} {at.state.clans[seat].start} 3"
        return "Reinforcements come first: set any stakes, then roll."

    def play(self, play: Acting, seat: int, words: Words) -> None:
        turn = play.state.turn
        if words == ("roll",):
            _roll(play, seat)
            return
        play.then(self)
        if words[0] == "play":
            cards.play_card(play, seat, words)
        elif words[0] == "repeat":
            turn.stakes = dict(play.state.clans[seat].last_stakes)
        else:
            turn.stakes[" ".join(words[:2])] = int(words[2])
        # A card may have used the last spare army, or wrecked the building behind a stake.
        due = rolls(play, seat)
        turn.stakes = {roll: stake for roll, stake in turn.stakes.items() if stake and roll in due}


class Recruit(Choice, frozen=True, tag="recruit"):
    """Places the armies that `cities` won. The player chooses only if the stock is too small."""

    task_text = "place a new army"

    cities: tuple[str, ...]

    def awaits(self, at: At) -> tuple[int, ...]:
        return (self.seat,) if self.cities and forces.spare_armies(at, self.seat) else ()

    def prompt(self, at: At, seat: int) -> str:
        spare = armies_in_words(forces.spare_armies(at, seat))
        return f"You have only {spare} in stock. Which city gets one?"

    def moves(self, at: At, seat: int) -> list[str]:
        return [f"recruit {city}" for city in dict.fromkeys(self.cities)]

    def word(self, at: At, seat: int, picked: Words, word: str) -> Word:
        return tile_word(word) if picked else Word("Recruit")

    def forced(self, at: At, seat: int) -> str | None:
        enough = len(self.cities) <= forces.spare_armies(at, seat)
        return self.harmless(at, seat) if enough or len(set(self.cities)) == 1 else None

    def harmless(self, at: At, seat: int) -> str:
        return f"recruit {self.cities[0]}"

    def play(self, play: Acting, seat: int, words: Words) -> None:
        left = list(self.cities)
        left.remove(words[1])
        play.state.armies.append(Army(seat, words[1]))
        play.say(f"{who(seat)} raises an army in {words[1]}.")
        play.then(Recruit(seat, tuple(left)))


class OpenDeck(Automatic, frozen=True, tag="open-deck"):
    """Shows the player which cards are left, so earlier moves can no longer be undone."""

    city: str

    def run(self, play: Acting) -> None:
        play.reveal()
        play.then(ChooseCard(play.state.turn.seat, self.city))


class ChooseCard(Choice, frozen=True, tag="choose-card"):
    task_text = "choose a card"
    harmless_move = "take none"

    city: str

    def prompt(self, at: At, seat: int) -> str:
        return f"{self.city} has won a card. Choose any; a building goes up there at once."

    def moves(self, at: At, seat: int) -> list[str]:
        barred = {*hands.exhausted(at), *at.state.settlements[self.city].buildings}
        return [f"take {card}" for card in (*at.data.cards, "none") if card not in barred]

    def question(self, at: At, seat: int, picked: Words) -> str:
        return "Which card?"

    def word(self, at: At, seat: int, picked: Words, word: str) -> Word:
        if word in at.data.cards:
            return Word(title(word), at.data.cards[word].brief)
        return Word("No card" if picked else "Take")

    def refusal(self, at: At, seat: int, words: Words) -> str:
        card = "-".join(words[1:])
        if words[0] != "take" or card not in at.data.cards:
            return "Choose your card first, as in: take militia"
        if card in at.state.settlements[self.city].buildings:
            return f"{self.city} already has {title(card)}: a city takes one of each building."
        return f"The deck has no {title(card)} left." if card in hands.exhausted(at) else ""

    def play(self, play: Acting, seat: int, words: Words) -> None:
        card = words[1]
        if card == "none":
            play.say(f"{who(seat)} takes no card.")
        elif play.data.cards[card].building:
            play.state.settlements[self.city].buildings.append(card)
            play.state.clans[seat].deeds.works.append(self.city)
            play.use(card)
            play.say(f"{who(seat)} builds {title(card)} in {self.city}.")
        else:
            hands.gain(play, seat, card)


def _affordable(at: At, seat: int, roll: str) -> int:
    stakes = at.state.turn.stakes
    return at.state.clans[seat].gold - sum(stakes.values()) + stakes.get(roll, 0)


def _can_repeat(at: At, seat: int) -> bool:
    clan = at.state.clans[seat]
    last = clan.last_stakes
    if not last or last == at.state.turn.stakes or sum(last.values()) > clan.gold:
        return False
    return set(last) <= set(rolls(at, seat))


def _why_not_roll(at: At, seat: int, kind: str, city: str) -> str:
    prize, building = ROLLS[kind].prize, ROLLS[kind].needs_building
    settlement = forces.settlement_of(at, seat, city)
    if not settlement or not settlement.city:
        return f"You have no city on {city}."
    if building and building not in settlement.buildings:
        return f"{city} has no {title(building)}."
    if prize == "army" and not forces.spare_armies(at, seat):
        return f"All {at.data.stock.armies} of your armies are on the board."
    return ""


def _why_not_stake(at: At, seat: int, kind: str, city: str, stake: int) -> str:
    if reason := _why_not_roll(at, seat, kind, city):
        return reason
    if stake > HIGHEST_STAKE:
        return f"The highest stake is {HIGHEST_STAKE}, which is certain to win."
    if stake > (most := _affordable(at, seat, f"{kind} {city}")):
        return f"You have only {most} gold to stake there."
    return f"That stake is already {stake}."


def _roll(play: Acting, seat: int) -> None:
    clan, turn = play.state.clans[seat], play.state.turn
    clan.last_stakes, turn.stakes = turn.stakes, {}
    if staked := sum(clan.last_stakes.values()):
        clan.gold -= staked
        play.say(f"{who(seat)} stakes {staked} gold, leaving {clan.gold}.")
    won: dict[str, list[str]] = {"army": [], "card": []}
    told: dict[str, list[str]] = {}
    for roll in rolls(play, seat):
        kind, city = roll.split()
        prize, stake = ROLLS[kind].prize, clan.last_stakes.get(roll, 0)
        face = play.chance.below(DIE_FACES)
        if face <= stake:
            won[prize].append(city)
        told.setdefault(city, []).append(_roll_in_words(prize, face, stake))
    for city, results in told.items():
        play.say(f"In {city}, {who(seat)} rolls {listed(results)}.")
    play.then(Recruit(seat, tuple(won["army"])), *map(OpenDeck, won["card"]))


def _roll_in_words(prize: str, face: int, stake: int) -> str:
    aim = "an army" if prize == "army" else "a card"
    needed = f"needed {stake} or less" if stake else "needed 0"
    return f"{face} for {aim} ({'won' if face <= stake else needed})"
