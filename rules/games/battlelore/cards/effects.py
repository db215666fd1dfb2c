"""The effects from which lore cards and scenario cards are built, each with its card text."""

from typing import Annotated, ClassVar, Literal

import msgspec

from data import Entry
from rules.record import counted, listed

Face = Literal["strike", "cleave", "pierce", "morale", "lore", "heroic"]
Terrain = Literal["plains", "forest", "hill", "building", "water", "ford", "bridge", "tent", "cave"]
Troop = Literal["infantry", "cavalry", "elite", "legend"]
# The units that a card is for.
Only = Troop | Literal["any", "archer", "strong", "engaged"]
Timing = Literal["command", "move", "after-move", "target", "doom", "loss"]
Count = Annotated[int, msgspec.Meta(ge=0, le=99)]
Positive = Annotated[int, msgspec.Meta(ge=1, le=99)]

TIMINGS: dict[Timing, str] = {
    "command": "Before your command card",
    "move": "In your Move step",
    "after-move": "After your Move step",
    "target": "As you declare a target",
    "doom": "When an attack in the enemy's turn rolls enough damage to eliminate your unit",
    "loss": "After a unit of yours is eliminated",
}


def units_named(only: Only) -> str:
    special = {
        "any": "units",
        "archer": "archers",
        "strong": "units that are not weak",
        "engaged": "units next to an enemy",
    }
    return special.get(only, f"{only} units")


def hexes_named(number: int) -> str:
    return counted(number, "hex", "hexes")


def dice_named(number: int) -> str:
    return counted(number, "die", "dice")


def _results(faces: tuple[Face, ...]) -> str:
    return listed(f"{faces.count(face)} {face.title()}" for face in dict.fromkeys(faces))


class Effect(Entry, frozen=True, tag_field="kind"):
    when: ClassVar[Timing] = "command"

    @property
    def timing(self) -> Timing:
        return self.when


class Boost(Effect, frozen=True, tag="boost"):
    """For one turn on a lore card, and for the whole game on a scenario card."""

    only: Only = "any"
    dice: Count = 0
    move: Count = 0
    range: Count = 0
    ground: dict[Terrain, Count] = msgspec.field(default_factory=dict)
    unanswered: bool = False
    wades: bool = False

    @property
    def timing(self) -> Timing:
        return "move" if self.move or self.wades else "after-move"

    def gains(self) -> str:
        grounds: dict[int, list[str]] = {}
        for terrain, dice in self.ground.items():
            grounds.setdefault(dice, []).append(terrain)
        # "Dice" is said once, so that Hidden Threat fits a card in a full hand.
        by_dice = (
            f"+{dice if index else dice_named(dice)} from {listed(grounds[dice], 'or')}"
            for index, dice in enumerate(grounds)
        )
        numbers = {
            f"+{dice_named(self.dice)}": self.dice,
            f"+{self.move} move": self.move,
            f"+{self.range} range": self.range,
        }
        more = listed([*(text for text in numbers if numbers[text]), *by_dice])
        gains = {
            f"get {more}": bool(more),
            "cannot be countered": self.unanswered,
            "may enter water": self.wades,
        }
        return f"{units_named(self.only)} {listed(text for text in gains if gains[text])}"

    def text(self) -> str:
        return f"This turn your {self.gains()}."


class Orders(Effect, frozen=True, tag="orders"):
    when = "move"
    units: Positive

    def text(self) -> str:
        return f"Your command card orders {counted(self.units, 'more unit')}, in any section."


class Strike(Effect, frozen=True, tag="strike"):
    """Changes one attack. `melee` and `unseen` are conditions."""

    when = "target"
    dice: Count = 0
    faces: tuple[Face, ...] = ()
    reroll: bool = False
    stuns: bool = False
    melee: bool = False
    unseen: bool = False

    def text(self) -> str:
        parts = {
            "Melee only.": self.melee,
            "Needs a target out of sight before you moved.": self.unseen,
            "Stun it; if already stunned, 1 damage.": self.stuns,
            f"Roll {counted(self.dice, 'more die', 'more dice')}.": self.dice,
            "Reroll each die that deals no damage.": self.reroll,
            f"Add {_results(self.faces)} to the roll.": bool(self.faces),
        }
        return " ".join(text for text in parts if parts[text])


class Portal(Effect, frozen=True, tag="portal"):
    hexes: Positive

    def text(self) -> str:
        return f"Put a unit of yours on an empty hex within {self.hexes}, next to a friend."


class Heal(Effect, frozen=True, tag="heal"):
    health: Positive

    def text(self) -> str:
        return f"A unit of yours regains {self.health} health and loses its poison."


class Curse(Effect, frozen=True, tag="curse"):
    hexes: Positive
    damage: Count = 0
    poisons: bool = False
    stuns: bool = False

    def text(self) -> str:
        harms = {
            f"takes {self.damage} damage": self.damage,
            "is poisoned": self.poisons,
            "is stunned": self.stuns,
        }
        suffered = listed(text for text in harms if harms[text])
        return f"An enemy within {hexes_named(self.hexes)} of a unit of yours {suffered}."


class Drain(Effect, frozen=True, tag="drain"):
    tokens: Positive

    def text(self) -> str:
        return f"Take up to {self.tokens} lore from your opponent."


class Glory(Effect, frozen=True, tag="glory"):
    points: Positive
    banners: Positive

    def text(self) -> str:
        return f"Gain {self.points} VP if you hold at least {counted(self.banners, 'banner')}."


class Ward(Effect, frozen=True, tag="ward"):
    when = "doom"
    damage: Count
    retreats: Count = 0

    def text(self) -> str:
        retreats = counted(self.retreats, "retreat")
        return f"Your doomed unit ignores {self.damage} damage and {retreats}."


class LastStand(Effect, frozen=True, tag="last-stand"):
    when = "doom"

    def text(self) -> str:
        return "Your doomed unit counters before it falls."


class Swoop(Effect, frozen=True, tag="swoop"):
    when = "loss"
    hexes: Positive
    faces: tuple[Face, ...]

    def text(self) -> str:
        return (
            f"A Razorwing of yours may move up to {hexes_named(self.hexes)} and attack, "
            f"adding {_results(self.faces)} to the roll."
        )


AnyEffect = (
    Boost | Orders | Strike | Portal | Heal | Curse | Drain | Glory | Ward | LastStand | Swoop
)


class Goal(Entry, frozen=True, tag_field="kind"):
    """A scenario card's own way to score."""


class Hold(Goal, frozen=True, tag="hold"):
    ground: tuple[Terrain, ...]

    def text(self) -> str:
        held = listed(
            counted(self.ground.count(terrain), "open hex", "open hexes")
            if terrain == "plains"
            else counted(self.ground.count(terrain), terrain)
            for terrain in dict.fromkeys(self.ground)
        )
        return f"1 VP a turn for holding {held} in rows 4–6."


class Invade(Goal, frozen=True, tag="invade"):
    units: Positive

    def text(self) -> str:
        return f"1 VP a turn for having {counted(self.units, 'unit')} beyond row 5."


class Slay(Goal, frozen=True, tag="slay"):
    points: Positive
    beside: Terrain

    def text(self) -> str:
        return f"{self.points} VP for each enemy slain on or next to a {self.beside} hex."
