"""What is done with a deck: adding it, drawing, dealing, looking and shuffling."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from rules.errors import IllegalMove
from rules.files.spreadsheet import BadSheet
from rules.games.freeform.action import Action
from rules.games.freeform.cards import lists, piles
from rules.games.freeform.cards.state import Cards, Deck, Face, Peeked
from rules.games.freeform.names import checked_name, new_key
from rules.games.freeform.state import Acting, At
from rules.record import counted, who
from rules.steps import Field, Word, Words

# In characters, with whatever other columns a file has.
_LONGEST_LIST = 100_000


def add_deck(play: Acting, name: str, faces: Iterable[tuple[str, Face]], is_bag: bool) -> Deck:
    """Each face comes with the key that it would like."""
    cards, faces = play.state.cards, list(faces)
    _check_limits(play, [*cards.faces.values(), *(face for _, face in faces)])
    taken = {deck.name for deck in cards.decks.values()}
    numbered = (f"{name} {number}" for number in range(2, len(taken) + 2))
    name = next(each for each in (name, *numbered) if each not in taken)
    key, deck = new_key(name, cards.decks, "deck"), Deck(name, is_bag, [])
    for wanted, face in faces:
        card = new_key(wanted, cards.faces, "card")
        cards.faces[card] = replace(face, deck=key)
        deck.pile += [card] * face.copies
    piles.shuffle(deck)
    cards.decks[key], play.state.table.furnished = deck, True
    return deck


def add_pack(play: Acting, pack: str) -> Deck:
    return add_deck(play, "Tarot" if pack == "tarot" else "Deck", lists.pack(pack).items(), False)


def _check_limits(at: At, faces: list[Face]) -> None:
    data = at.data
    for face in faces:
        parts = {"name": data.longest_card_name, "text": data.longest_card_text}
        for part, most in parts.items():
            if (length := len(getattr(face, part))) > most:
                raise IllegalMove(
                    f"The {part} of “{face.name[:40]}” has {length} characters; the most is {most}."
                )
    if (total := sum(face.copies for face in faces)) > data.most_cards:
        raise IllegalMove(f"That makes {total} cards; the most at a table is {data.most_cards}.")
    if (written := sum(len(f.name) + len(f.text) for f in faces)) > data.most_card_characters:
        raise IllegalMove(
            f"That makes {written:,} characters on the cards; "
            f"the most at a table is {data.most_card_characters:,}."
        )


class _Adding(Action):
    group = "Cards"

    def is_open(self, at: At, seat: int) -> bool:
        return at.state.table.runs(seat) and len(at.state.cards.decks) < at.data.most_decks

    def refusal(self, at: At, seat: int, rest: Words) -> str:
        if not at.state.table.runs(seat):
            return "Only the game master adds cards."
        if not self.is_open(at, seat):
            return f"The most at a table is {at.data.most_decks} decks and bags."
        return f"The packs are {', '.join(lists.PACKS)}."

    def tell(self, play: Acting, seat: int, deck: Deck) -> None:
        kind = "bag" if deck.is_bag else "deck"
        play.say(f"{who(seat)} adds a {kind}: {deck.name}, with {counted(deck.size, 'card')}.")


class AddPack(_Adding):
    name, label, question = "add pack", "Playing cards", "Which pack?"

    def offers(self, at: At, seat: int) -> list[str]:
        room = at.data.most_cards - sum(face.copies for face in at.state.cards.faces.values())
        fitting = [pack for pack, size in _PACK_SIZES.items() if size <= room]
        return fitting if self.is_open(at, seat) else []

    def refusal(self, at: At, seat: int, rest: Words) -> str:
        if self.is_open(at, seat) and rest and rest[0] in lists.PACKS:
            return f"The most at a table is {at.data.most_cards} cards."
        return super().refusal(at, seat, rest)

    def word(self, at: At, rest: Words) -> Word:
        return Word(rest[0].capitalize(), lists.PACKS[rest[0]])

    def play(self, play: Acting, seat: int, rest: Words) -> None:
        self.tell(play, seat, add_pack(play, rest[0]))


_PACK_SIZES: Mapping[str, int] = {
    name: sum(face.copies for face in lists.pack(name).values()) for name in lists.PACKS
}


class AddDeck(_Adding):
    name, label = "add deck", "Your own deck"
    is_bag = False

    def field(self, at: At, seat: int, rest: Words) -> Field:
        hint = "Loot:\n3x Gold: worth one point\nSword"
        return Field(
            "List of cards", "text", "Blank", _LONGEST_LIST, hint=hint, upload="text", required=True
        )

    def play(self, play: Acting, seat: int, rest: Words) -> None:
        try:
            title, faces = lists.read(play.text)
        except BadSheet as error:
            raise IllegalMove(str(error)) from None
        if not faces:
            raise IllegalMove("That list has no cards. Give one to a line: 3x Gold: one point.")
        fallback = "Bag" if self.is_bag else "Deck"
        name = checked_name(play, title.strip()[: play.data.longest_name] or fallback, "deck")
        copies: dict[Face, int] = {}
        for face in faces:
            single = replace(face, copies=1)
            copies[single] = copies.get(single, 0) + face.copies
        merged = [(face.name, replace(face, copies=count)) for face, count in copies.items()]
        self.tell(play, seat, add_deck(play, name, merged, self.is_bag))


class AddBag(AddDeck):
    name, label = "add bag", "A bag"
    is_bag = True


class _OnDeck(Action):
    """A deck is named only where there are several."""

    group, question = "Cards", "Which deck?"
    needs = "That deck has no cards left. Shuffle its discards back, or gather its cards."
    for_dealer = False

    def suits(self, at: At, deck: Deck) -> bool:
        return deck.size > 0

    def offers(self, at: At, seat: int) -> list[str]:
        decks = at.state.cards.decks
        if not self.is_open(at, seat) or (self.for_dealer and not at.state.table.runs(seat)):
            return []
        return [key if len(decks) > 1 else "" for key, d in decks.items() if self.suits(at, d)]

    def refusal(self, at: At, seat: int, rest: Words) -> str:
        decks = at.state.cards.decks
        if not decks:
            return "This table has no cards. More › Add to the table has them."
        if self.for_dealer and not at.state.table.runs(seat):
            return "Only the game master does that."
        if len(decks) > 1 and not (rest and rest[0] in decks):
            return f"Name the deck: {', '.join(decks)}."
        return self.needs if self.is_open(at, seat) else self.why_closed(at)

    def why_closed(self, at: At) -> str:
        return self.needs

    def word(self, at: At, rest: Words) -> Word:
        deck = at.state.cards.decks[rest[0]]
        return Word(f"{deck.name} ({deck.size})")

    def key(self, at: At, rest: Words) -> str:
        return rest[0] if rest else next(iter(at.state.cards.decks))

    def deck(self, at: At, rest: Words) -> Deck:
        return at.state.cards.decks[self.key(at, rest)]

    def source(self, at: At, deck: Deck) -> str:
        return f" from {deck.name}" if len(at.state.cards.decks) > 1 else ""


class _FromDeck(_OnDeck):
    def field(self, at: At, seat: int, rest: Words) -> Field:
        return Field("How many", "number", "1", least=1, most=at.data.most_cards)

    def preview(self, at: At, seat: int, rest: Words) -> str:
        deck = self.deck(at, rest)
        return f"{deck.name} has {counted(deck.size, 'card')}."


class Draw(_FromDeck):
    name, label = "draw", "Draw"

    def is_open(self, at: At, seat: int) -> bool:
        return len(at.state.cards.hand(seat)) < at.data.most_in_hand

    def why_closed(self, at: At) -> str:
        return f"The most in a hand is {at.data.most_in_hand} cards."

    def play(self, play: Acting, seat: int, rest: Words) -> None:
        cards, deck, count = play.state.cards, self.deck(play, rest), int(play.text)
        piles.require_in_deck(deck, count)
        piles.require_room_in_hand(play, seat, count)
        drawn, source = piles.from_top(play, deck, count), self.source(play, deck)
        piles.to_hand(cards, seat, drawn)
        own = f"You draw {piles.named(cards, drawn)}{source}."
        play.say(f"{who(seat)} draws {counted(count, 'card')}{source}.", {seat: own})


class Deal(_FromDeck):
    name, label, for_dealer = "deal", "Deal to everyone", True
    needs = "That deck has too few cards to go round. Gather its cards first."

    def suits(self, at: At, deck: Deck) -> bool:
        return 0 < len(_dealt_to(at)) <= deck.size

    def is_open(self, at: At, seat: int) -> bool:
        return all(len(at.state.cards.hand(s)) < at.data.most_in_hand for s in _dealt_to(at))

    why_closed = Draw.why_closed

    def field(self, at: At, seat: int, rest: Words) -> Field:
        return replace(super().field(at, seat, rest), label="How many each")

    def play(self, play: Acting, seat: int, rest: Words) -> None:
        cards, deck, count = play.state.cards, self.deck(play, rest), int(play.text)
        seats, source = _dealt_to(play), self.source(play, deck)
        piles.require_in_deck(deck, count * len(seats))
        for each in seats:
            piles.require_room_in_hand(play, each, count)
        dealt = piles.from_top(play, deck, count * len(seats))
        told, private = f"{who(seat)} deals {counted(count, 'card')} each{source}.", {}
        for place, each in enumerate(seats):
            hand = cards.in_order(dealt[place :: len(seats)])
            piles.to_hand(cards, each, hand)
            private[each] = f"{told} You get {piles.named(cards, hand)}."
        play.say(told, private)
        play.announce()


def _dealt_to(at: At) -> list[int]:
    return [figure.seat for figure in at.state.table.active if not figure.monster]


class TurnUp(_FromDeck):
    name, label = "turn-up", "Turn up from the deck"

    def is_open(self, at: At, seat: int) -> bool:
        return len(at.state.cards.played) < at.data.most_on_table

    def why_closed(self, at: At) -> str:
        return f"The most on the table is {at.data.most_on_table} cards."

    def play(self, play: Acting, seat: int, rest: Words) -> None:
        deck, count = self.deck(play, rest), int(play.text)
        piles.require_in_deck(deck, count)
        piles.require_room_on_table(play, count)
        turned = piles.from_top(play, deck, count)
        piles.to_table(play, None, turned, face_up=True)
        shown = piles.named(play.state.cards, turned, explained=True)
        play.say(f"{who(seat)} turns up {shown}{self.source(play, deck)}.")


class Look(_FromDeck):
    name, label = "look", "Look at the top"
    needs = "That has no top to look at: it is a bag, or empty."

    def suits(self, at: At, deck: Deck) -> bool:
        return deck.size > 0 and not deck.is_bag

    def play(self, play: Acting, seat: int, rest: Words) -> None:
        deck, count = self.deck(play, rest), int(play.text)
        piles.require_in_deck(deck, count)
        deck.top += [Peeked(play.chance.take(deck.pile), []) for _ in range(count - len(deck.top))]
        for each in deck.top[:count]:
            each.seen_by = sorted({*each.seen_by, seat})
        faces = play.state.cards.faces
        seen = ", ".join(piles.short_name(faces[each.card]) for each in deck.top[:count])
        play.reveal(
            f"{who(seat)} looks at {counted(count, 'card')} on top of {deck.name}.",
            {seat: f"You look at {deck.name}. From the top: {seen}."},
        )


class Shuffle(_OnDeck):
    name, label = "shuffle", "Shuffle in the discards"
    needs = "That deck is shuffled already, and has no discards."

    def suits(self, at: At, deck: Deck) -> bool:
        return bool(deck.discards or deck.top)

    def play(self, play: Acting, seat: int, rest: Words) -> None:
        deck = self.deck(play, rest)
        back = f"{counted(len(deck.discards), 'discard')} into " if deck.discards else ""
        deck.pile, deck.discards = deck.pile + deck.discards, []
        piles.shuffle(deck)
        play.say(f"{who(seat)} shuffles {back}{deck.name}.")


class Gather(_OnDeck):
    name, label, for_dealer = "gather", "Gather all the cards", True
    needs = "All of that deck's cards are in it."

    def suits(self, at: At, deck: Deck) -> bool:
        cards = at.state.cards
        return deck.size < sum(
            f.copies for f in cards.faces.values() if cards.decks[f.deck] is deck
        )

    def preview(self, at: At, seat: int, rest: Words) -> str:
        return f"Every card of {self.deck(at, rest).name} is shuffled back, also from the hands."

    def play(self, play: Acting, seat: int, rest: Words) -> None:
        _gather(play, self.key(play, rest))
        play.say(f"{who(seat)} gathers and shuffles all of {self.deck(play, rest).name}.")


class DropDeck(_OnDeck):
    name, label, for_dealer = "drop deck", "A deck or bag", True

    def suits(self, at: At, deck: Deck) -> bool:
        return True

    def preview(self, at: At, seat: int, rest: Words) -> str:
        return f"Every card of {self.deck(at, rest).name} leaves the game."

    def play(self, play: Acting, seat: int, rest: Words) -> None:
        cards, key = play.state.cards, self.key(play, rest)
        _gather(play, key)
        cards.faces = {card: face for card, face in cards.faces.items() if face.deck != key}
        play.say(f"{who(seat)} takes away {cards.decks.pop(key).name}.")


def _gather(play: Acting, key: str) -> None:
    cards: Cards = play.state.cards
    deck, own = cards.decks[key], {c: f.copies for c, f in cards.faces.items() if f.deck == key}
    if len(cards.decks) > 1:
        play.reveal()  # what is left of each hand shows how much of it was from this deck
    for held in (*cards.hands.values(), *cards.won.values()):
        held[:] = [card for card in held if card not in own]
    cards.played = [each for each in cards.played if each.card not in own]
    deck.pile = sorted(card for card, copies in own.items() for _ in range(copies))
    deck.top, deck.discards = [], []
