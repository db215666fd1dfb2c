"""Where everything lies during a game."""

from typing import Literal

import msgspec

from rules.games.fifty_first_state.data import Box, Card
from rules.position import Play, Position
from rules.steps import Auto, SeatDecision

Phase = Literal["lookout", "production", "action", "cleanup"]


class Site(msgspec.Struct, omit_defaults=True):
    """A Location or Leader in a state. Moves use its `name`: `pub`, or `pub-2` for a second."""

    card: str
    name: str
    tokens: list[int] = []
    goods: dict[str, int] = {}
    uses: int = 0
    visitors: list[int] = []
    defended: bool = False


class Deal(msgspec.Struct, frozen=True):
    """An Agreement with a Location in an opponent's state."""

    owner: int
    site: str
    card: str


class Player(msgspec.Struct, omit_defaults=True):
    """One player's state. On a `Board`, a card that the viewer does not know is an empty string."""

    faction: str
    hand: list[str] = []
    # The cards in hand that everyone saw go there.
    shown: list[str] = []
    # Cards drawn to keep one of.
    looking: list[str] = []
    goods: dict[str, int] = {}
    vp: int = 0
    spoils: list[str] = []
    agreements: list[str] = []
    deals: list[Deal] = []
    sites: list[Site] = []
    ruins: list[str] = []
    leaders: list[Site] = []
    # This round's uses of the faction's sheet: a colour, or `redevelop`.
    lines: list[str] = []
    recruited: bool = False
    passed: bool = False
    # What this Production phase has brought so far.
    income: dict[str, int] = {}
    # Whether the faction has its contacts of the `factions=even` option.
    evened: bool = False

    def site(self, name: str) -> Site:
        return next(site for site in (*self.sites, *self.leaders) if site.name == name)


class Stack(msgspec.Struct):
    """One of Frozen City's stacks. Its cards are drawn from `Table.frozen` as they turn up."""

    kind: str
    left: int
    top: str = ""


class Deed(msgspec.Struct, frozen=True):
    """Something lately done with a card, for the picture."""

    seat: int
    verb: str
    card: str


class Table(msgspec.Struct, kw_only=True):
    """The top of the discard pile is its last card."""

    players: list[Player]
    round: int = 0
    phase: Phase = "lookout"
    first: int = 0
    discard: list[str] = []
    display: list[str] = []
    stacks: list[Stack] = []
    frozen: list[str] = []
    boxed: list[str] = []
    deeds: list[Deed] = []


class State(Table):
    deck: list[str]


class Board(Table):
    """The table as one seat sees it."""

    deck_size: int


At = Position[State, Box]
Acting = Play[State, Box]
Automatic = Auto[State, Box]
Choice = SeatDecision[State, Box]


def is_winter(at: At) -> bool:
    return at.options["winter"] == "on"


def is_new_era(at: At) -> bool:
    return at.options["edition"] == "new-era"


def turn_order(at: At) -> list[int]:
    return at.seats_after(at.state.first - 1)


def seat_of(table: Table, faction: str) -> int:
    return next(seat for seat, player in enumerate(table.players) if player.faction == faction)


def site_title(box: Box, site: Site) -> str:
    """`Pub`, or `Pub 2` for a second copy."""
    return box.cards[site.card].name + site.name.removeprefix(site.card).replace("-", " ")


def slots(box: Box, card: Card) -> int:
    return box.rules.leader_slots if card.kind == "leader" else box.rules.location_slots


def is_full(box: Box, site: Site) -> bool:
    """The three slots rule: a card with no free slot makes no more VP."""
    return len(site.tokens) >= slots(box, box.cards[site.card])


def leader_limit(box: Box, player: Player) -> int:
    return 1 + sum(box.cards[site.card].extra_leaders for site in player.sites)


def deal_name(table: Table, deal: Deal) -> str:
    return f"{table.players[deal.owner].faction}-{deal.site}"


def agreement_names(table: Table, player: Player) -> dict[str, str]:
    """The card of each Agreement, by its name in moves."""
    own = {card: card for card in player.agreements}
    return own | {deal_name(table, deal): deal.card for deal in player.deals}
