"""What is done with the cards in hands and on the table."""

from rules.games.freeform.action import Action
from rules.games.freeform.cards import piles
from rules.games.freeform.cards.state import Played
from rules.games.freeform.state import Acting, At, player_key
from rules.record import counted, who
from rules.steps import Field, Word, Words


class _FromHand(Action):
    group, question = "Cards", "Which card?"
    needs = "You hold no cards."

    def is_open(self, at: At, seat: int) -> bool:
        return bool(at.state.cards.hand(seat))

    def field(self, at: At, seat: int, rest: Words) -> Field | None:
        return piles.picking(at.state.cards, "Choose cards", at.state.cards.hand(seat))


class _OneOrSeveral(_FromHand):
    """Each card is a move of its own, and the name alone takes several."""

    def offers(self, at: At, seat: int) -> list[str]:
        hand = at.state.cards.hand(seat)
        return [*dict.fromkeys(hand), ""] if self.is_open(at, seat) else []

    def word(self, at: At, rest: Words) -> Word:
        return piles.as_word(at.state.cards, rest[0])

    def field(self, at: At, seat: int, rest: Words) -> Field | None:
        hand = at.state.cards.hand(seat)
        return None if rest else piles.picking(at.state.cards, "Several cards", hand)


class _ToTable(_FromHand):
    def is_open(self, at: At, seat: int) -> bool:
        return super().is_open(at, seat) and len(at.state.cards.played) < at.data.most_on_table

    def refusal(self, at: At, seat: int, rest: Words) -> str:
        if not at.state.cards.hand(seat):
            return self.needs
        return f"The most on the table is {at.data.most_on_table} cards. Collect or clear some."


class PlayCards(_OneOrSeveral, _ToTable):
    name, label = "play", "Play a card"

    def play(self, play: Acting, seat: int, rest: Words) -> None:
        played = piles.from_hand(play, seat, rest[0] if rest else play.text)
        piles.to_table(play, seat, played, face_up=True)
        play.say(f"{who(seat)} plays {piles.named(play.state.cards, played, explained=True)}.")


class FaceDown(_ToTable):
    name, label = "face-down", "Play face down"

    def play(self, play: Acting, seat: int, rest: Words) -> None:
        played = piles.from_hand(play, seat, play.text)
        piles.to_table(play, seat, played, face_up=False)
        own = f"You play {piles.named(play.state.cards, played)} face down."
        play.say(f"{who(seat)} plays {counted(len(played), 'card')} face down.", {seat: own})


class Discard(_OneOrSeveral):
    name, label = "discard", "Discard"

    def play(self, play: Acting, seat: int, rest: Words) -> None:
        cards, dropped = play.state.cards, piles.from_hand(play, seat, "".join(rest) or play.text)
        for card in dropped:
            cards.deck_of(card).discards.append(card)
        play.say(f"{who(seat)} discards {piles.named(cards, dropped)}.")


class Return(_FromHand):
    name, label = "return", "Shuffle cards back"

    def play(self, play: Acting, seat: int, rest: Words) -> None:
        cards, returned = play.state.cards, piles.from_hand(play, seat, play.text)
        piles.shuffle_in(cards, returned)
        own = f"You shuffle {piles.named(cards, returned)} back."
        play.say(f"{who(seat)} shuffles {counted(len(returned), 'card')} back.", {seat: own})


class Give(_FromHand):
    name, label, question = "give", "Give cards", "To whom?"

    def offers(self, at: At, seat: int) -> list[str]:
        cards = at.state.cards
        others = (s for s in at.seats if s != seat and len(cards.hand(s)) < at.data.most_in_hand)
        return [player_key(other) for other in others] if cards.hand(seat) else []

    def refusal(self, at: At, seat: int, rest: Words) -> str:
        if not at.state.cards.hand(seat):
            return self.needs
        most = at.data.most_in_hand
        return f"Give to another player who holds under {most} cards, as in: give 2 qs 10h."

    def play(self, play: Acting, seat: int, rest: Words) -> None:
        cards, other = play.state.cards, int(rest[0]) - 1
        given = piles.from_hand(play, seat, play.text)
        piles.require_room_in_hand(play, other, len(given))
        piles.to_hand(cards, other, given)
        told, seen = f"{who(seat)} gives {who(other)}", piles.named(cards, given)
        private = dict.fromkeys((seat, other), f"{told} {seen}.")
        play.reveal(f"{told} {counted(len(given), 'card')}.", private)


class Take(Action):
    name, label, question, group = "take", "Take one at random", "From whom?", "Cards"

    def offers(self, at: At, seat: int) -> list[str]:
        cards = at.state.cards
        others = [player_key(other) for other in at.seats if other != seat and cards.hand(other)]
        return others if len(cards.hand(seat)) < at.data.most_in_hand else []

    def refusal(self, at: At, seat: int, rest: Words) -> str:
        if len(at.state.cards.hand(seat)) >= at.data.most_in_hand:
            return f"The most in a hand is {at.data.most_in_hand} cards."
        return "Take from another player who holds a card, as in: take 2."

    def play(self, play: Acting, seat: int, rest: Words) -> None:
        cards, other = play.state.cards, int(rest[0]) - 1
        card = play.chance.take(cards.hands[other])
        piles.to_hand(cards, seat, [card])
        seen = f"{who(seat)} takes {piles.named(cards, [card])} from {who(other)}, at random."
        told = f"{who(seat)} takes a card from {who(other)}, at random."
        play.reveal(told, dict.fromkeys((seat, other), seen))


def _face_down(at: At, seat: int) -> list[Played]:
    return [each for each in at.state.cards.played if each.seat == seat and not each.face_up]


def _face_up(at: At) -> list[Played]:
    return [each for each in at.state.cards.played if each.face_up]


class Reveal(Action):
    """A face-down card is turned over. One in the hand is shown, and stays there."""

    name, label, group = "reveal", "Reveal cards", "Cards"
    needs = "You have no cards to reveal."

    def _own(self, at: At, seat: int) -> list[str]:
        return [*(each.card for each in _face_down(at, seat)), *at.state.cards.hand(seat)]

    def is_open(self, at: At, seat: int) -> bool:
        return bool(self._own(at, seat))

    def field(self, at: At, seat: int, rest: Words) -> Field:
        return piles.picking(at.state.cards, "Choose cards", self._own(at, seat))

    def play(self, play: Acting, seat: int, rest: Words) -> None:
        cards, turned, shown = play.state.cards, [], []
        for card in piles.chosen(cards, play.text, self._own(play, seat), "yours"):
            if lying := next((each for each in _face_down(play, seat) if each.card == card), None):
                lying.face_up = True
                turned.append(card)
            else:
                shown.append(card)
        if turned:
            play.reveal(f"{who(seat)} turns over {piles.named(cards, turned, explained=True)}.")
        if shown:
            seen = piles.named(cards, shown, explained=True)
            play.reveal(f"{who(seat)} shows {seen} from their hand.")


class Showdown(Action):
    name, label, group = "showdown", "Turn all face up", "Cards"
    needs = "That takes a face-down card, and the game master if there is one."

    def is_open(self, at: At, seat: int) -> bool:
        return at.state.table.runs(seat) and len(_face_up(at)) < len(at.state.cards.played)

    def play(self, play: Acting, seat: int, rest: Words) -> None:
        play.reveal(f"{who(seat)} turns every card face up.")
        for owner in play.seats:
            if lying := _face_down(play, owner):
                seen = piles.named(play.state.cards, [each.card for each in lying], explained=True)
                play.say(f"{who(owner)} played {seen}.")
            for each in lying:
                each.face_up = True
        play.announce()


class PickUp(Action):
    name, label, group = "pick-up", "Pick up cards", "Cards"

    def _lying(self, at: At, seat: int) -> list[Played]:
        return [*_face_down(at, seat), *_face_up(at)]

    def _in_reach(self, at: At, seat: int) -> list[str]:
        discards = (card for deck in at.state.cards.decks.values() for card in deck.discards[::-1])
        return [*(each.card for each in self._lying(at, seat)), *discards]

    def is_open(self, at: At, seat: int) -> bool:
        has_room = len(at.state.cards.hand(seat)) < at.data.most_in_hand
        return has_room and bool(self._in_reach(at, seat))

    def refusal(self, at: At, seat: int, rest: Words) -> str:
        if self._in_reach(at, seat):
            return f"The most in a hand is {at.data.most_in_hand} cards."
        return "No card is on the table or among the discards."

    def field(self, at: At, seat: int, rest: Words) -> Field:
        return piles.picking(at.state.cards, "Choose cards", self._in_reach(at, seat))

    def play(self, play: Acting, seat: int, rest: Words) -> None:
        cards, seen = play.state.cards, []
        taken = piles.chosen(cards, play.text, self._in_reach(play, seat), "there to pick up")
        piles.require_room_in_hand(play, seat, len(taken))
        for card in taken:
            lying = next((each for each in self._lying(play, seat) if each.card == card), None)
            if lying:
                cards.played.remove(lying)
            else:
                discards = cards.deck_of(card).discards
                del discards[-1 - discards[::-1].index(card)]
            seen += [card] if lying is None or lying.face_up else []
        piles.to_hand(cards, seat, taken)
        unseen = counted(len(taken) - len(seen), "face-down card") * (len(taken) > len(seen))
        told = " and ".join(filter(None, (piles.named(cards, seen), unseen)))
        play.say(
            f"{who(seat)} picks up {told}.", {seat: f"You pick up {piles.named(cards, taken)}."}
        )


class _Sweeping(Action):
    group, needs = "Cards", "No card lies face up on the table."

    def is_open(self, at: At, seat: int) -> bool:
        return bool(_face_up(at))

    def swept(self, play: Acting) -> list[str]:
        cards, swept = play.state.cards, [each.card for each in _face_up(play)]
        cards.played = [each for each in cards.played if not each.face_up]
        return swept


class Collect(_Sweeping):
    name, label = "collect", "Collect the trick"

    def play(self, play: Acting, seat: int, rest: Words) -> None:
        swept = self.swept(play)
        play.state.cards.won.setdefault(seat, []).extend(swept)
        play.say(f"{who(seat)} collects {piles.named(play.state.cards, swept)}.")


class Clear(_Sweeping):
    name, label = "clear", "Discard what is played"

    def play(self, play: Acting, seat: int, rest: Words) -> None:
        cards, swept = play.state.cards, self.swept(play)
        for card in swept:
            cards.deck_of(card).discards.append(card)
        play.say(f"{who(seat)} discards {piles.named(cards, swept)} from the table.")
