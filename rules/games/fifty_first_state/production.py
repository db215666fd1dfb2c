"""The Production phase, one player at a time: Base, Agreements, Spoils, then Locations."""

from itertools import combinations

from rules.games.fifty_first_state import counting, gains, storage
from rules.games.fifty_first_state import goods as heaps
from rules.games.fifty_first_state.action_phase.followups import CardChoice, Spent, produces
from rules.games.fifty_first_state.goods import Goods, in_words
from rules.games.fifty_first_state.state import Acting, At, Automatic, Site, is_winter
from rules.record import who
from rules.steps import Word, Words


def _earn(play: Acting, seat: int, goods: Goods, holder: Site | None = None) -> None:
    heaps.add(play.state.players[seat].income, gains.receive(play, seat, goods, holder))


class Produce(Automatic, frozen=True, tag="produce"):
    seat: int

    def run(self, play: Acting) -> None:
        box, player = play.data, play.state.players[self.seat]
        play.state.phase = "production"
        if self.seat in play.out:
            return
        _earn(play, self.seat, box.factions[player.faction].production)
        if is_winter(play):
            _earn(play, self.seat, box.frozen_city.die[play.state.round - 1])
        for card in (*player.agreements, *(deal.card for deal in player.deals)):
            _earn(play, self.seat, box.cards[card].agreement)
        play.then(LocationsProduce(self.seat))
        if player.spoils:
            play.then(Cash(self.seat))


class Cash(CardChoice, frozen=True, tag="cash"):
    task_text = "cash or hold Spoils"
    order_key = "spoils"

    def prompt(self, at: At, seat: int) -> str:
        return "Production: cash your Spoils now, or hold them for a later round."

    def question(self, at: At, seat: int, picked: Words) -> str:
        return ("", "Which Spoils?", "And another?")[min(len(picked), 2)]

    def moves(self, at: At, seat: int) -> list[str]:
        held = sorted(at.state.players[seat].spoils)
        some = (cards for size in range(1, len(held)) for cards in combinations(held, size))
        return ["cash all", *dict.fromkeys(" ".join(("cash", *cards)) for cards in some), "hold"]

    def word(self, at: At, seat: int, picked: Words, word: str) -> Word:
        card = at.data.cards.get(word)
        return Word(card.name, in_words(card.spoils)) if card else Word(word.capitalize())

    def refusal(self, at: At, seat: int, words: Words) -> str:
        return "This is the Production phase: cash all or some of your Spoils, or hold them."

    def answer(self, at: At, seat: int, choice: str) -> str:
        return "cash all" if choice == "cash" else "hold"

    def play(self, play: Acting, seat: int, words: Words) -> None:
        player = play.state.players[seat]
        if words == ("hold",):
            play.say(f"{who(seat)} holds the Spoils of {gains.names(play.data, player.spoils)}.")
            return
        cashed = list(player.spoils if words[1] == "all" else words[1:])
        play.say(f"{who(seat)} cashes the Spoils of {gains.names(play.data, cashed)}.")
        for card in cashed:
            player.spoils.remove(card)
            _earn(play, seat, play.data.cards[card].spoils)
        # Spoils are discarded last, so that their owner's Production cannot draw them back.
        locations = play.steps.pop()
        play.then(locations, *map(Spent, cashed))


class LocationsProduce(Automatic, frozen=True, tag="locations-produce"):
    seat: int

    def run(self, play: Acting) -> None:
        box, seat, player = play.data, self.seat, play.state.players[self.seat]
        built = [(site, box.cards[site.card]) for site in player.sites]
        for site, card in built:
            if produces(player, card) or (card.holds and not storage.room(box, site)):
                _earn(play, seat, card.gain, site)
        for site in counting.in_order(box, player):
            for _ in range(counting.multiples(box, site, player.income)):
                _earn(play, seat, box.cards[site.card].gain, site)
        play.say(f"{who(seat)} produces {in_words(player.income)}.")
        player.income = {}
