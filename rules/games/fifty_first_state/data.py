"""What is in the boxes, as read from data/ and checked on loading."""

import re
from collections.abc import Mapping
from functools import cached_property
from typing import Annotated, Literal

from msgspec import Meta, field
from msgspec.structs import replace

from data import Entry, Source
from rules.games.fifty_first_state.goods import GOODS, TOKENS, Goods

Count = Annotated[int, Meta(ge=1)]
Amounts = dict[str, Count]
Category = Literal["scrap", "fuel", "weapon", "brick", "worker", "card", "vp", "contact", "goods"]
# A category stands for building, or reaching, a Location of that category.
Occasion = Category | Literal["conquest", "cooperation", "redevelopment"]
LocationKind = Literal[
    "production", "open", "constantly-open", "storage", "counting", "feature", "action"
]

Mode = Literal["base", "base-winter", "new-era", "new-era-winter"]

PRODUCING = ("production", "open", "constantly-open")
_NOT_LOCATIONS = ("leader", "contact", "instant")
# Besides these, a Location needs its three uses, its Distance and a category.
_NEEDS = {
    **dict.fromkeys((*PRODUCING, "contact"), ("gain",)),
    "storage": ("holds", "gain"),
    "counting": ("counts", "gain"),
}


def slug(name: str) -> str:
    return re.sub("[^a-z0-9]+", "-", name.lower().replace("'", "")).strip("-")


def _check_goods(*amounts: Goods, but_not: tuple[str, ...] = ("any",)) -> None:
    for good in (good for goods in amounts for good in goods):
        if good not in GOODS or good in but_not:
            raise ValueError(f"`{good}` is not a good that can stand here")


def _check_price(*amounts: Goods) -> None:
    _check_goods(*amounts, but_not=("vp", "discard"))


class Sourced(Entry, frozen=True, kw_only=True):
    """`source` marks every value, but for those that the three lists name."""

    source: Source
    printed: tuple[str, ...] = ()
    reported: tuple[str, ...] = ()
    house: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        for key in (*self.printed, *self.reported, *self.house):
            if key not in self.__struct_fields__:
                raise ValueError(f"there is no value `{key}` to give a source")
        self.check()

    def check(self) -> None:
        """Raise ValueError for values that cannot be played."""

    def source_of(self, key: str) -> Source:
        if key in self.printed:
            return "printed"
        if key in self.reported:
            return "reported"
        return "house" if key in self.house else self.source


class Card(Sourced, frozen=True):
    """One design. `gain` is what its ability gives, whenever its `kind` says that it works."""

    name: str
    kind: LocationKind | Literal["leader", "contact", "instant"]
    copies: Count = 1
    distance: Annotated[int, Meta(ge=0, le=5)] = 0
    defence: Annotated[int, Meta(ge=0)] = 0
    categories: tuple[Category, ...] = ()
    spoils: Amounts = field(default_factory=dict)
    agreement: Amounts = field(default_factory=dict)
    cost: Amounts = field(default_factory=dict)
    gain: Amounts = field(default_factory=dict)
    recruit: Amounts = field(default_factory=dict)
    on: tuple[Occasion, ...] = ()
    nearer: tuple[Occasion, ...] = ()
    holds: Amounts = field(default_factory=dict)
    counts: tuple[str, ...] = ()
    every: Count = 1
    agreements_needed: int = 0
    extra_leaders: int = 0
    look: int = 0
    effect: Literal["", "rob", "break-agreement", "gain-first"] = ""

    @property
    def is_location(self) -> bool:
        return self.kind not in _NOT_LOCATIONS

    @property
    def has_action(self) -> bool:
        return self.kind == "action" or (self.kind == "leader" and bool(self.cost))

    @property
    def contact(self) -> tuple[str, int]:
        """A Contact card's colour and range."""
        return TOKENS[next(iter(self.gain))]

    def check(self) -> None:
        _check_goods(self.spoils, self.agreement, self.gain, self.recruit)
        _check_goods(dict.fromkeys(self.counts, 1))
        _check_price(self.cost, self.holds)
        strips = ("distance", "categories", "spoils", "agreement") if self.is_location else ()
        for key in (*strips, *_NEEDS.get(self.kind, ())):
            if not getattr(self, key):
                raise ValueError(f"{self.name} needs `{key}`")
        if not any((self.gain, self.look, self.nearer, self.extra_leaders)):
            raise ValueError(f"{self.name} does nothing")
        if self.kind == "contact" and not (len(self.gain) == 1 and set(self.gain) <= set(TOKENS)):
            raise ValueError(f"{self.name} must give one range, such as `red-2`")


class Contact(Entry, frozen=True):
    cost: Amounts
    range: Count


class Evening(Entry, frozen=True):
    """What the `factions=even` option changes. All of it is house-made.

    `head_start` is in VP, by the edition, with `-winter` after it where Winter is on. With two
    players, `head_start_for_two` comes first.
    """

    contacts: dict[Literal["red", "blue", "grey"], Contact] = field(default_factory=dict)
    head_start: dict[Mode, Count] = field(default_factory=dict)
    head_start_for_two: dict[Mode, Annotated[int, Meta(ge=0)]] = field(default_factory=dict)


class Faction(Sourced, frozen=True):
    """`repeats` is how often in a round it may use a line of its sheet again."""

    name: str
    box: Literal["base", "new-era", "winter"]
    production: Amounts
    red: Contact
    blue: Contact
    grey: Contact
    repeats: int = 0
    even: Evening = field(default_factory=Evening)

    def contact(self, colour: str) -> Contact:
        return self.red if colour == "red" else self.blue if colour == "blue" else self.grey

    def check(self) -> None:
        _check_goods(self.production)
        contacts = (self.red, self.blue, self.grey, *self.even.contacts.values())
        _check_price(*(contact.cost for contact in contacts))


class Numbers(Sourced, frozen=True):
    opening_hand: Count
    hand_limit: Count
    goal: dict[str, Count]
    location_slots: Count
    leader_slots: Count
    base_slots: Count
    deal_slots: Count
    action_workers: tuple[Count, ...]
    gather_price: Amounts
    swap_price: Amounts
    visit_price: Amounts
    host_gain: Amounts
    redevelop_price: Amounts
    redevelop_vp: Count
    reconstruct_price: Amounts
    reconstruct_vp: Count
    leader_price: Amounts
    leader_vp: int
    defence: dict[str, Count]
    not_in_new_era: tuple[str, ...]

    def check(self) -> None:
        _check_goods(self.host_gain)
        _check_price(self.gather_price, self.swap_price, self.visit_price, self.leader_price)
        _check_price(self.redevelop_price, self.reconstruct_price)


class FrozenCity(Sourced, frozen=True):
    stack: Count
    leader_stacks: dict[str, Count]
    price: Amounts
    die: tuple[Amounts, ...]

    def check(self) -> None:
        _check_goods(*self.die)
        _check_price(self.price)


class Box(Entry, frozen=True, dict=True):
    rules: Numbers
    frozen_city: FrozenCity
    factions: dict[str, Faction]
    base: dict[str, Card]
    ruins: dict[str, Card]
    new_era: dict[str, Card]
    winter: dict[str, Card]

    def __post_init__(self) -> None:
        for box in ("base", "ruins", "new_era", "winter"):
            for key, card in getattr(self, box).items():
                place = f"- at `$.{box}.{key}`"  # as msgspec gives it, which finds the file
                if key != slug(card.name):
                    raise ValueError(f"{card.name} must have the key `{slug(card.name)}` {place}")
                if self.cards[key] is not card:
                    raise ValueError(f"{card.name} is in two boxes {place}")

    @cached_property
    def cards(self) -> dict[str, Card]:
        return self.base | self.ruins | self.new_era | self.winter

    @cached_property
    def _evened(self) -> dict[str, Faction]:
        return {
            key: replace(faction, **{str(colour): c for colour, c in faction.even.contacts.items()})
            for key, faction in self.factions.items()
        }

    def sheet(self, faction: str, evened: bool) -> Faction:
        return (self._evened if evened else self.factions)[faction]

    def head_start(self, faction: str, players: int, options: Mapping[str, str]) -> int:
        mode = options["edition"] + ("-winter" if options["winter"] == "on" else "")
        even = self.factions[faction].even
        starts = even.head_start | (even.head_start_for_two if players == 2 else {})
        return next((vp for where, vp in starts.items() if where == mode), 0)

    def defence(self, card: Card) -> int:
        return card.defence or self.rules.defence[card.kind]

    def cards_in(self, options: Mapping[str, str]) -> dict[str, int]:
        """How many copies of each card a mode plays with, Frozen City's included."""
        new_era, winter = options["edition"] == "new-era", options["winter"] == "on"
        keys = [key for key, card in self.base.items() if card.kind != "leader" or not new_era]
        if options["ruins"] == "on":
            left_out = self.rules.not_in_new_era if new_era and not winter else ()
            keys += (key for key in self.ruins if key not in left_out)
        keys += self.new_era if new_era else ()
        keys += self.winter if winter else ()
        return {key: self.cards[key].copies for key in keys}

    def factions_in(self, options: Mapping[str, str]) -> list[str]:
        boxes = ("base", options["edition"], "winter" if options["winter"] == "on" else "")
        return [key for key, faction in self.factions.items() if faction.box in boxes]
