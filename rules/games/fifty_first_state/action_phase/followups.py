"""The steps that finish an action: cards to discard or keep, and gains that wait for them."""

from collections.abc import Iterable

from rules.games.fifty_first_state import cardtext, gains
from rules.games.fifty_first_state.data import PRODUCING, Card
from rules.games.fifty_first_state.state import Acting, At, Automatic, Choice, Player, Site
from rules.record import counted, who
from rules.steps import Word, Words


class CardChoice(Choice, frozen=True):
    """A choice whose words may name cards. A skipped seat takes the first move."""

    def harmless(self, at: At, seat: int) -> str:
        return self.moves(at, seat)[0]

    def word(self, at: At, seat: int, picked: Words, word: str) -> Word:
        if card := at.data.cards.get(word):
            return Word(card.name, cardtext.brief(card))
        return Word(word.capitalize())


def card_moves(verb: str, cards: Iterable[str]) -> list[str]:
    return [f"{verb} {card}" for card in dict.fromkeys(cards)]


class Discard(CardChoice, frozen=True, tag="discard"):
    """Hand cards owed as a cost, one at a time, since their order on the pile matters."""

    queueable = True
    task_text = "discard"

    count: int

    def prompt(self, at: At, seat: int) -> str:
        return f"Your action still costs {counted(self.count, 'card')} from your hand."

    def question(self, at: At, seat: int, picked: Words) -> str:
        return "Which card?"

    def moves(self, at: At, seat: int) -> list[str]:
        return card_moves("discard", at.state.players[seat].hand)

    def forced(self, at: At, seat: int) -> str | None:
        return self.moves(at, seat)[0] if len(at.state.players[seat].hand) == 1 else None

    def refusal(self, at: At, seat: int, words: Words) -> str:
        return "First discard a card from your hand, to pay for your action."

    def play(self, play: Acting, seat: int, words: Words) -> None:
        gains.play_from_hand(play.state.players[seat], words[1])
        play.state.discard.append(words[1])
        play.say(f"{who(seat)} discards {play.data.cards[words[1]].name}.")
        if self.count > 1:
            play.then(Discard(seat, self.count - 1))


class Keep(CardChoice, frozen=True, tag="keep"):
    task_text = "keep a card"

    def prompt(self, at: At, seat: int) -> str:
        return "Keep one of the cards that you drew. The others are discarded."

    def question(self, at: At, seat: int, picked: Words) -> str:
        return "Which card do you keep?"

    def moves(self, at: At, seat: int) -> list[str]:
        return card_moves("keep", at.state.players[seat].looking)

    def refusal(self, at: At, seat: int, words: Words) -> str:
        return f"First keep one of {gains.names(at.data, at.state.players[seat].looking)}."

    def play(self, play: Acting, seat: int, words: Words) -> None:
        player = play.state.players[seat]
        player.looking.remove(words[1])
        player.hand.append(words[1])
        rest = f"and discards {gains.names(play.data, player.looking) or 'nothing'}."
        kept = play.data.cards[words[1]].name
        play.say(f"{who(seat)} keeps a card {rest}", {seat: f"{who(seat)} keeps {kept} {rest}"})
        self.close(play)

    def close(self, play: Acting) -> None:
        player = play.state.players[self.seat]
        play.state.discard += player.looking
        player.looking = []


class Dismiss(CardChoice, frozen=True, tag="dismiss"):
    """Without Parliament, one of two Leaders must go at once."""

    queueable = True
    task_text = "discard a Leader"

    def prompt(self, at: At, seat: int) -> str:
        return "You have lost Parliament: discard a Leader. Its VP and goods move to your Base."

    def question(self, at: At, seat: int, picked: Words) -> str:
        return "Which Leader goes?"

    def moves(self, at: At, seat: int) -> list[str]:
        return card_moves("dismiss", (leader.name for leader in at.state.players[seat].leaders))

    def refusal(self, at: At, seat: int, words: Words) -> str:
        return "First dismiss one of your Leaders."

    def play(self, play: Acting, seat: int, words: Words) -> None:
        name = play.data.cards[play.state.players[seat].site(words[1]).card].name
        gains.discard_leader(play, seat, words[1])
        play.say(f"{who(seat)} discards {name}, whose VP and goods move to the Base.")


class DismissUnderAttack(Dismiss, frozen=True, tag="dismiss-under-attack"):
    interrupts = True
    queueable = False
    order_key = "parliament"

    def answer(self, at: At, seat: int, choice: str) -> str:
        return self.moves(at, seat)[0 if choice == "older" else -1]


class Arrive(Automatic, frozen=True, tag="arrive"):
    """A new Location produces at once. Then Features and Leaders react, itself among them."""

    seat: int
    site: str

    def run(self, play: Acting) -> None:
        player = play.state.players[self.seat]
        site = player.site(self.site)
        card = play.data.cards[site.card]
        if produces(player, card):
            gains.collect(play, self.seat, f"{card.name} produces", card.gain, site)
        gains.react(play, self.seat, *card.categories)


class Redeveloped(Automatic, frozen=True, tag="redeveloped"):
    """A step of its own, so that a Leader who leaves with Parliament does not react."""

    seat: int

    def run(self, play: Acting) -> None:
        gains.react(play, self.seat, "redevelopment")


class Reward(Automatic, frozen=True, tag="reward"):
    """What an action gives once its hand cards are paid; with no `site`, a swap's one card."""

    seat: int
    site: str = ""

    def run(self, play: Acting) -> None:
        lead = f"{who(self.seat)} gains"
        if self.site:
            reward(play, self.seat, play.state.players[self.seat].site(self.site), lead)
        else:
            gains.draw_to_hand(play, self.seat, 1)


def produces(player: Player, card: Card) -> bool:
    agreements = len(player.agreements) + len(player.deals)
    return card.kind in PRODUCING and agreements >= card.agreements_needed


def reward(play: Acting, seat: int, site: Site, lead: str) -> None:
    card = play.data.cards[site.card]
    if card.gain:
        gains.collect(play, seat, lead, card.gain, site)
    if card.look:
        look(play, seat, card.look, lead)


def look(play: Acting, seat: int, count: int, lead: str) -> None:
    play.say(f"{lead} a choice of the top {count} cards of the deck.")
    if drawn := gains.draw(play, count):
        play.state.players[seat].looking = drawn
        play.tell(seat, f"You draw {gains.names(play.data, drawn)}.")
        play.then(Keep(seat))


class Spent(Automatic, frozen=True, tag="spent"):
    """An Instant, a Contact card or Spoils reach the discard pile only after their draws."""

    card: str

    def run(self, play: Acting) -> None:
        play.state.discard.append(self.card)
