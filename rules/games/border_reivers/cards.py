"""The cards that are played at the start and at the end of a turn."""

from rules.game import SEAT_COLOURS
from rules.games.border_reivers import forces, hands, island
from rules.games.border_reivers.combat import battle, odds
from rules.games.border_reivers.state import Acting, At, Choice
from rules.games.border_reivers.wording import forces_in_words, tile_word
from rules.record import counted, percent, title, who
from rules.steps import Word, Words

OPENING = ("ambush", "insurrection", "saboteurs", "spies")
CLOSING = ("reiving-party",)

_RAISE_ARMIES = ("ambush", "insurrection", "reiving-party")
_COLOURS = [colour.lower() for colour in SEAT_COLOURS]
_WHEN = {
    **dict.fromkeys(OPENING, "at the start of your turn, before you roll"),
    "reiving-party": "at the end of your turn, after any battles",
    "militia": "when a settlement of yours is attacked",
    "siege-engines": "just before you attack a fort",
}
_AIM = {
    "ambush": "Ambush needs a tile with an enemy army, and no settlement or fort.",
    "insurrection": "Insurrection needs a tile with an enemy town or city.",
    "reiving-party": "Reiving Party needs an enemy town or city that has no raider yet.",
    "saboteurs": "Name a city and one of its buildings, as in: play saboteurs c2 market",
    "spies": "Name the colour of a rival who holds a card, as in: play spies orange",
}


def seat_of(colour: str) -> int:
    return _COLOURS.index(colour)


def targets(at: At, seat: int, card: str) -> list[str]:
    """What the card could be aimed at, were it in the seat's hand."""
    state = at.state
    if card in _RAISE_ARMIES and not forces.spare_armies(at, seat):
        return []
    settled = [tile for tile, held in state.settlements.items() if held.seat != seat]
    match card:
        case "ambush":
            exposed = forces.hostile(at, seat) - {*state.settlements, *state.forts}
            return sorted(exposed, key=island.place)
        case "insurrection":
            return settled
        case "reiving-party":
            return [tile for tile in settled if not forces.raider(at, tile)]
        case "saboteurs":
            built = state.settlements.items()
            return [f"{tile} {building}" for tile, held in built for building in held.buildings]
    return [_COLOURS[rival] for rival in at.seats if rival != seat and state.clans[rival].hand]


def moves(at: At, seat: int, cards: tuple[str, ...]) -> list[str]:
    playable = (card for card in cards if _unused_copies(at, seat, card))
    return [f"play {card} {aim}" for card in playable for aim in targets(at, seat, card)]


def might_play(at: At, seat: int, cards: tuple[str, ...]) -> bool:
    """Whether, for all that rivals can tell, the seat could play one of these cards."""
    return bool(at.state.clans[seat].hand) and any(targets(at, seat, card) for card in cards)


def play_card(play: Acting, seat: int, words: Words) -> None:
    _, card, aim, *building = words
    if card == "spies":
        _send_spies(play, seat, seat_of(aim))
        return
    play.state.clans[seat].deeds.works.append(aim)
    if card == "saboteurs":
        hands.spend(play, seat, card)
        play.use(card)
        city, (wrecked,) = play.state.settlements[aim], building
        city.buildings.remove(wrecked)
        play.say(f"{who(seat)}'s Saboteurs wreck {who(city.seat)}'s {title(wrecked)} in {aim}.")
    else:
        victim = forces.enemy_on(play, seat, aim)
        hands.raise_army(play, seat, card, aim)
        play.say(f"{who(seat)} plays {title(card)} against {who(victim)} on {aim}.")


def question(picked: Words) -> str:
    match picked:
        case ("play",):
            return "Which card?"
        case ("play", "spies"):
            return "On whom?"
        case ("play", "saboteurs", _):
            return "Which building?"
    return "Where?"


def word(at: At, seat: int, picked: Words, offered: str) -> Word:
    if not picked:
        return Word("Play a card")
    if offered in at.data.cards:
        return Word(title(offered))
    if offered in _COLOURS:
        held = counted(len(at.state.clans[seat_of(offered)].hand), "card")
        return Word(offered.title(), f"{who(seat_of(offered))} holds {held}")
    if picked[1] == "saboteurs":
        return Word(offered, f"{who(at.state.settlements[offered].seat)}'s city")
    victim = forces.enemy_on(at, seat, offered)
    detail = f"{who(victim)}: {forces_in_words(at, victim, offered)}"
    return Word(offered, detail, tile_word(offered).group)


def preview(at: At, seat: int, words: Words) -> str:
    """The odds of the army that a card raises."""
    match words:
        case ("play", "ambush" | "insurrection", tile):
            return battle.odds_text(at, seat, tile, joining=1)
        case ("play", "reiving-party", tile):
            victim = forces.enemy_on(at, seat, tile)
            if forces.armies(at, victim, tile):
                lives = percent(odds.to_the_end(forces.fighters(at, victim, tile), 1).lose)
                return f"If the garrison stays, your raider must fight it: win {lives}."
    return ""


def refusal(at: At, seat: int, words: Words, playable: tuple[str, ...]) -> str:
    named = [card for card in at.data.cards if words[1:] and card.startswith(words[1])]
    if len(named) != 1:
        return "Name a card in your hand, as in: play ambush c4"
    (card,) = named
    if not hands.holds(at, seat, card):
        return f"You do not hold {title(card)}."
    if card not in playable:
        return f"{title(card)} is played {_WHEN[card]}."
    if not _unused_copies(at, seat, card):
        return "Each Spies card can look only once a turn."
    if card in _RAISE_ARMIES and not forces.spare_armies(at, seat):
        return f"{title(card)} needs a spare army, and all of yours are on the board."
    return _AIM.get(card, "Siege Engines needs a fort that you are about to attack.")


class CounterSpies(Choice, frozen=True, tag="counter-spies"):
    interrupts = True
    task_text = "answer the Spies"
    harmless_move = "allow"
    order_key = "counter-spies"

    def prompt(self, at: At, seat: int) -> str:
        return f"{who(at.state.turn.seat)} sends Spies to see one of your cards."

    def moves(self, at: At, seat: int) -> list[str]:
        return ["play spies", "allow"] if hands.holds(at, seat, "spies") else ["allow"]

    def word(self, at: At, seat: int, picked: Words, word: str) -> Word:
        return Word({"play": "Cancel them", "spies": "Spies", "allow": "Let them look"}[word])

    def answer(self, at: At, seat: int, choice: str) -> str:
        return self.moves(at, seat)[0] if choice == "always" else "allow"

    def play(self, play: Acting, seat: int, words: Words) -> None:
        state, spy = play.state, play.state.turn.seat
        if words[0] == "play":
            hands.spend(play, seat, "spies")
            hands.spend(play, spy, "spies")
            play.use("counter-spies")
            play.say(f"{who(seat)}'s own Spies catch them. Both cards go to the deck.")
            return
        state.glimpse = play.chance.pick(sorted(state.clans[seat].hand))
        hands.show(play, seat, state.glimpse, spy)
        play.reveal(
            f"{who(spy)} sees one of {who(seat)}'s cards.",
            {spy: f"{who(spy)} sees {who(seat)}'s {title(state.glimpse)}."},
        )
        play.then(Verdict(spy, seat))


class Verdict(Choice, frozen=True, tag="verdict"):
    """The spy keeps Spies, or spends it to be rid of the card that it saw."""

    task_text = "decide what the Spies do"
    harmless_move = "keep"

    target: int

    def prompt(self, at: At, seat: int) -> str:
        return (
            f"{who(self.target)} holds {title(at.state.glimpse)}. "
            "Take your Spies back, or give them up to destroy that card."
        )

    def moves(self, at: At, seat: int) -> list[str]:
        return ["keep", "discard"]

    def word(self, at: At, seat: int, picked: Words, word: str) -> Word:
        return Word("Keep Spies" if word == "keep" else "Discard both")

    def play(self, play: Acting, seat: int, words: Words) -> None:
        state, victim = play.state, play.state.clans[self.target]
        card, state.glimpse = state.glimpse, ""
        if words[0] == "keep":
            state.turn.spies_kept += 1
            play.say(f"{who(seat)} keeps Spies.")
            return
        hands.spend(play, seat, "spies")
        hands.spend(play, self.target, card)
        # The others cannot tell which card went, so they are no longer sure of any.
        victim.known = {seat: victim.known.get(seat, [])}
        deed = f"{who(seat)} spends Spies to send {who(self.target)}'s"
        named = f"{deed} {title(card)} to the deck."
        play.reveal(f"{deed} card to the deck.", {seat: named, self.target: named})


def _unused_copies(at: At, seat: int, card: str) -> int:
    used = at.state.turn.spies_kept if card == "spies" else 0
    return at.state.clans[seat].hand.count(card) - used


def _send_spies(play: Acting, seat: int, target: int) -> None:
    for rival in play.seats:
        if rival != seat:
            hands.show(play, seat, "spies", rival, play.state.turn.spies_kept + 1)
    play.use("spies")
    play.say(f"{who(seat)} plays Spies against {who(target)}.")
    play.then(CounterSpies(target))
