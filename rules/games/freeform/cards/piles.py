"""Moving cards about, naming them, and reading which ones a player means."""

import re
from collections import Counter
from collections.abc import Sequence

from rules.errors import IllegalMove
from rules.games.freeform.cards.lists import SUITS, TRUMPS
from rules.games.freeform.cards.state import Cards, Deck, Face, Played
from rules.games.freeform.names import folded, key_named
from rules.games.freeform.state import Acting
from rules.record import counted, listed, who
from rules.steps import Field, Word
from rules.typed.writing import one_line

# Four menus of a form. Any others can be typed.
_MOST_CHOICES = 100
_MOST_EXPLAINED = 2
_NUMBERS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def short_name(face: Face) -> str:
    if face.suit in SUITS:
        return f"{face.rank}{SUITS[face.suit]}"
    return f"{face.name} (trump {face.rank})" if face.suit == TRUMPS else face.name


def named(cards: Cards, keys: Sequence[str], *, explained: bool = False) -> str:
    """With `explained`, a card or two come with their text."""
    copies = Counter(keys)

    def one(key: str) -> str:
        face = cards.faces[key]
        text = f" ({face.text})" if explained and face.text else ""
        many = f" ×{copies[key]}" if copies[key] > 1 else ""
        return f"{short_name(face)}{many}{text if len(copies) <= _MOST_EXPLAINED else ''}"

    return listed(map(one, copies))


def as_word(cards: Cards, key: str) -> Word:
    face = cards.faces[key]
    # Cards of one name, from different decks or with different texts, have numbered keys.
    twin = re.search(r"-(\d+)$", key) if not folded(face.name).endswith(key[-2:]) else None
    label = f"{short_name(face)} ({twin[1]})" if twin else short_name(face)
    return Word(label, face.text, face.suit.capitalize())


def picking(cards: Cards, label: str, keys: Sequence[str]) -> Field:
    """A field for several of these cards. Each further copy is offered as `gold#2`."""
    seen, choices = Counter[str](), {}
    for key in keys[:_MOST_CHOICES]:
        seen[key] += 1
        choices[key if seen[key] == 1 else f"{key}#{seen[key]}"] = as_word(cards, key)
    return Field(label, "words", keys[0], longest=4000, choices=choices, required=True)


def chosen(cards: Cards, typed: str, among: Sequence[str], where: str) -> list[str]:
    """The cards that are meant by `qs 10h`, `Q♠`, `queen of spades`, `gold x3, sword` or `all`."""
    if folded(typed) == "all" and "all" not in among:
        return list(among)
    left, found = list(among), []
    for piece in [typed] if _meant(cards, typed, left) else re.split(r",| and ", typed):
        several = re.fullmatch(r"(.+?) ?[x×](\d{1,2})", piece.strip())
        if _meant(cards, piece, left):
            names = [piece]
        elif several and _meant(cards, several[1], left):
            names = [several[1]] * int(several[2])
        else:
            names = piece.split()
        for name in names:
            if (key := _meant(cards, name, left)) is None:
                often = " that many times" if _meant(cards, name, among) else ""
                raise IllegalMove(f"“{one_line(name)[:60]}” is not {where}{often}.")
            left.remove(key)
            found.append(key)
    if not found:
        raise IllegalMove("Name at least one card.")
    return found


def _meant(cards: Cards, typed: str, among: Sequence[str]) -> str | None:
    typed = re.sub(r"#\d+$", "", typed.strip().lower().replace("\ufe0f", ""))
    names = {key: cards.faces[key].name for key in among}
    spelt = typed
    for suit, sign in SUITS.items():
        spelt = re.sub(rf" ?{sign}", suit[0], spelt)
    spelt = re.sub(r"^t(?=[cdsh]$)", "10", spelt.removeprefix("the "))
    for number, word in enumerate(_NUMBERS, 2):
        spelt = re.sub(rf"^{word}(?= of )", str(number), spelt)
    faces = ((key, cards.faces[key]) for key in among)
    ranked = (key for key, face in faces if face.rank and spelt == face.rank.lower() + face.suit[0])
    exact = next((key for key in among if typed == key), None)
    return exact or next(ranked, None) or key_named(spelt, names) or key_named(typed, names)


def from_hand(play: Acting, seat: int, typed: str) -> list[str]:
    cards = play.state.cards
    taken = chosen(cards, typed, cards.hand(seat), "in your hand")
    for card in taken:
        cards.hands[seat].remove(card)
    return taken


def require_room_in_hand(play: Acting, seat: int, count: int) -> None:
    held, most = len(play.state.cards.hand(seat)), play.data.most_in_hand
    if held + count > most:
        raise IllegalMove(f"{who(seat)} holds {held} cards, and the most in a hand is {most}.")


def require_room_on_table(play: Acting, count: int) -> None:
    if len(play.state.cards.played) + count > (most := play.data.most_on_table):
        raise IllegalMove(f"The most on the table is {most} cards. Collect or clear some first.")


def require_in_deck(deck: Deck, count: int) -> None:
    if count > deck.size:
        raise IllegalMove(f"That takes {count}, and {deck.name} has {counted(deck.size, 'card')}.")


def to_hand(cards: Cards, seat: int, keys: Sequence[str]) -> None:
    cards.hands[seat] = cards.in_order([*cards.hand(seat), *keys])


def to_table(play: Acting, seat: int | None, keys: Sequence[str], *, face_up: bool) -> None:
    require_room_on_table(play, len(keys))
    play.state.cards.played += [Played(card, seat, face_up) for card in keys]


def from_top(play: Acting, deck: Deck, count: int) -> list[str]:
    play.reveal()
    return [deck.top.pop(0).card if deck.top else play.chance.take(deck.pile) for _ in range(count)]


def shuffle_in(cards: Cards, keys: Sequence[str]) -> None:
    """Every deck is shuffled, or those that were would show where the cards belong."""
    for card in keys:
        cards.deck_of(card).pile.append(card)
    for deck in cards.decks.values():
        shuffle(deck)


def shuffle(deck: Deck) -> None:
    deck.pile, deck.top = sorted([*deck.pile, *(each.card for each in deck.top)]), []


def give_back(play: Acting, seat: int) -> None:
    """The unseen cards of a player who leaves go back into their decks."""
    cards = play.state.cards
    lying = [each.card for each in cards.played if each.seat == seat and not each.face_up]
    cards.played = [each for each in cards.played if each.seat != seat or each.face_up]
    if unseen := [*cards.hands.pop(seat, []), *lying]:
        shuffle_in(cards, unseen)
        play.reveal(f"The cards of {who(seat)} are shuffled back.")
