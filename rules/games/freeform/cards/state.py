"""Where each card is. Cards are named by their keys, and one that is not seen by an empty one."""

import msgspec


class Face(msgspec.Struct, frozen=True, omit_defaults=True):
    """What is on a card, and how many its deck has. Only playing cards have a rank and a suit."""

    name: str
    deck: str = ""
    copies: int = 1
    text: str = ""
    rank: str = ""
    suit: str = ""


class Peeked(msgspec.Struct):
    card: str
    seen_by: list[int]


class Deck(msgspec.Struct):
    """`pile` has no order. A card gets its place on `top` only when someone looks at it."""

    name: str
    is_bag: bool
    pile: list[str]
    top: list[Peeked] = []
    discards: list[str] = []

    @property
    def size(self) -> int:
        return len(self.top) + len(self.pile)


class Played(msgspec.Struct):
    """A card on the table. One that was turned up from a deck has no seat."""

    card: str
    seat: int | None
    face_up: bool = True


class Cards(msgspec.Struct):
    faces: dict[str, Face] = {}
    decks: dict[str, Deck] = {}
    hands: dict[int, list[str]] = {}
    played: list[Played] = []
    # The cards that each seat has collected from the table, as in tricks. They are public.
    won: dict[int, list[str]] = {}

    def hand(self, seat: int | None) -> list[str]:
        return [] if seat is None else self.hands.get(seat, [])

    def deck_of(self, card: str) -> Deck:
        return self.decks[self.faces[card].deck]

    def in_order(self, cards: list[str]) -> list[str]:
        """As their decks list them, which for playing cards is by suit and rank."""
        places = {card: place for place, card in enumerate(self.faces)}
        return sorted(cards, key=places.__getitem__)
