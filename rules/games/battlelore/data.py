"""What is in the box, as read from `data/battlelore` and checked."""

from collections.abc import Iterable
from typing import Annotated, Literal, get_args

import msgspec

from data import Entry, Source
from rules.games.battlelore.board.hexes import Hex, Section, on_side
from rules.games.battlelore.cards.effects import (
    AnyEffect,
    Boost,
    Count,
    Face,
    Hold,
    Invade,
    Only,
    Positive,
    Slay,
    Terrain,
    Troop,
)

Faction = Literal["daqan", "uthuk"]
Allegiance = Faction | Literal["neutral"]
Key = Annotated[str, msgspec.Meta(pattern="^[a-z0-9]+(-[a-z0-9]+)*$")]
Ability = Literal[
    "bloodthirst",
    "claw-sweep",
    "closing-step",
    "double-shot",
    "ferocity",
    "flanking",
    "flying",
    "immovable",
    "massive",
    "mobility",
    "pursue",
    "rage",
    "sortie",
    "vigilant",
]

# In the order of the seats.
FACTIONS: tuple[Faction, Faction] = ("daqan", "uthuk")
RAZORWING = "razorwing"
NO_CAP = 99


class Sourced(Entry, frozen=True, kw_only=True):
    """`source` covers each value that `reported` and `printed` do not name."""

    source: Source
    reported: tuple[str, ...] = ()
    printed: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        _known("The list of sources", (*self.reported, *self.printed), self.__struct_fields__)


class Limits(Sourced, frozen=True):
    points_to_win: Positive
    muster: Positive
    muster_with_tent: Positive
    unspent_lore: Count
    second_player_lore: Count
    command_hand: Positive
    command_offer: Positive
    lore_opening: Count
    lore_offer: Count
    lore_hand: Positive
    scenario_offer: Positive
    swaps: Count
    copies: Positive
    cure: Count
    tent_points: Count


class Ground(Sourced, frozen=True):
    stops: bool = False
    impassable: bool = False
    blocks_sight: bool = False
    vantage: bool = False
    shelters: bool = False
    most_dice: Positive = NO_CAP
    armour: Count = 0


class Kind(Sourced, frozen=True):
    """A unit's reference card. A range above 1 makes it an archer."""

    name: str
    short: str
    faction: Allegiance
    troop: Troop
    move: Positive
    dice: Positive
    health: Positive
    cost: Positive
    most: Positive
    range: Positive = 1
    abilities: dict[Ability, Positive] = msgspec.field(default_factory=dict)
    power: str = ""


class Power(Sourced, frozen=True):
    """An ability that is fed with dice. `recoil` is damage to the roller."""

    name: str
    face: Face
    damage: Count = 0
    retreats: Count = 0
    recoil: Count = 0
    stuns: bool = False
    poisons: bool = False


class CommandCard(Sourced, frozen=True):
    name: str
    copies: Count
    orders: dict[Section, Positive] = msgspec.field(default_factory=dict)
    only: Only = "any"
    dice: Count = 0
    further: Count = 0
    volleys: Count = 0
    lore: Count = 0
    pinned: bool = False
    repeats: bool = False


class LoreCard(Sourced, frozen=True):
    name: str
    faction: Allegiance
    copies: Count
    cost: Count
    effect: AnyEffect


class Map(Sourced, frozen=True):
    terrain: dict[Terrain, tuple[Hex, ...]]
    front: tuple[Hex, ...]
    rear: tuple[Hex, ...]

    def __post_init__(self) -> None:
        super().__post_init__()
        _distinct("The terrain", [place for places in self.terrain.values() for place in places])
        _distinct("Deployment and water", [*self.zone, *self.terrain.get("water", ())])

    @property
    def zone(self) -> tuple[str, ...]:
        return (*self.front, *self.rear)

    def laid_out(self) -> dict[str, Terrain]:
        return {place: terrain for terrain, places in self.terrain.items() for place in places}


class ScenarioCard(Map, frozen=True):
    name: str
    faction: Faction
    initiative: Annotated[str, msgspec.Meta(pattern="^[A-Z][1-9]$")]
    banners: dict[Hex, Positive]
    goal: Hold | Invade | Slay
    edge: Boost | None = None
    lore: Count = 0

    def __post_init__(self) -> None:
        super().__post_init__()
        seat = FACTIONS.index(self.faction)
        for place in (*self.laid_out(), *self.banners, *self.zone):
            if not on_side(place, seat):
                raise ValueError(f"{place} is not on {self.faction}'s side")


class Army(Sourced, frozen=True):
    name: str
    faction: Faction
    units: Annotated[tuple[str, ...], msgspec.Meta(min_length=1)]
    tent: bool = False


class ReadySide(Entry, frozen=True):
    """`swaps` gives, for each Razorwing card, the card that it replaces."""

    scenario: str
    army: str
    cave: Hex
    swaps: dict[str, str]
    ford: Hex | None = None
    # The VP that the side starts with under `points=fair`.
    fair_points: Count = 0


class Skirmish(Sourced, frozen=True):
    razorwings: Faction
    sides: dict[Faction, ReadySide]


class Dash(Map, frozen=True):
    points_to_win: Positive
    muster: Positive
    unspent_lore: Count
    daqan_lore: Count
    redraw: Count
    banned: str
    exits: tuple[Hex, ...]
    units: dict[str, tuple[Hex, ...]]

    def __post_init__(self) -> None:
        super().__post_init__()
        preset = [place for places in self.units.values() for place in places]
        _distinct("Units, deployment and exits", [*preset, *self.zone, *self.exits])
        _known("The cave", ["hill"], self.terrain)


class Box(Entry, frozen=True):
    limits: Limits
    terrain: dict[Terrain, Ground]
    units: dict[Key, Kind]
    powers: dict[Key, Power]
    commands: dict[Key, CommandCard]
    lore: dict[Key, LoreCard]
    scenarios: dict[Key, ScenarioCard]
    armies: dict[Key, Army]
    skirmish: Skirmish
    dash: Dash

    def __post_init__(self) -> None:
        if missing := set(get_args(Terrain)) - set(self.terrain):
            raise ValueError(f"The terrain in rules.toml lacks {', '.join(sorted(missing))}")
        powers = (kind.power for kind in self.units.values() if kind.power)
        _known("A unit in units.toml", powers, self.powers)
        _known("Dash in battles.toml", (*self.dash.units, RAZORWING), self.units)
        _known("Dash in battles.toml", [self.dash.banned], self.lore)
        for army in self.armies.values():
            own = (key for key, kind in self.units.items() if kind.faction == army.faction)
            _known(f"{army.name} in armies.toml", army.units, own)
        _known("The skirmish in battles.toml", FACTIONS, self.skirmish.sides)
        for faction, side in self.skirmish.sides.items():
            where = f"{faction.title()}'s skirmish in battles.toml"
            _known(where, [side.scenario], self.scenario_cards(faction))
            _known(where, [side.army], self.armies)
            _known(where, side.swaps, self.lore_deck("neutral"))
            _known(where, side.swaps.values(), self.lore_deck(faction))
            _known(where, [side.cave], self.scenarios[side.scenario].terrain.get("hill", ()))

    def scenario_cards(self, faction: Faction) -> list[str]:
        return [key for key, card in self.scenarios.items() if card.faction == faction]

    def command_deck(self) -> list[str]:
        return sorted(key for key, card in self.commands.items() for _ in range(card.copies))

    def lore_deck(self, faction: Allegiance) -> list[str]:
        own = (key for key, card in self.lore.items() if card.faction == faction)
        return sorted(key for key in own for _ in range(self.lore[key].copies))


def _known(where: str, names: Iterable[str], known: Iterable[str]) -> None:
    known = list(dict.fromkeys(known))
    for name in names:
        if name not in known:
            raise ValueError(f"{where} has `{name}`, which is none of: {', '.join(known)}")


def _distinct(where: str, places: list[str]) -> None:
    for place in places:
        if places.count(place) > 1:
            raise ValueError(f"{where}: {place} is used twice")
