"""Game systems: each is a spelling, and a `SystemRoll` made from the numbers in it."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from msgspec.structs import replace

from rules.dice.errors import DiceError, Span
from rules.dice.systems import checks, dice_pools, genesys
from rules.dice.tree import SystemRoll

BUILT_IN_ROLLS = {"dndstats": "6x 4d6kh3"}


@dataclass(frozen=True)
class System:
    """`build` is given each group of the pattern that matched, by name, as typed."""

    title: str
    example: str
    pattern: str
    build: Callable[..., SystemRoll]


SYSTEMS = (
    System("Savage Worlds", "sw8", r"swd?(?P<sides>\d+)", checks.savage_worlds),
    System("Shadowrun", "sr8", r"sr(?P<dice>\d+)", dice_pools.shadowrun),
    System(
        "Chronicles of Darkness",
        "5cod",
        r"(?P<dice>\d+)cod(?P<again>\d+)?(?P<rote>r)?",
        dice_pools.chronicles,
    ),
    System(
        "World of Darkness",
        "5wod7",
        r"(?P<dice>\d+)wod(?P<difficulty>\d+)?",
        dice_pools.world_of_darkness,
    ),
    System("Vampire 5", "vtm7h2", r"vtm(?P<dice>\d+)(?:h(?P<hunger>\d+))?", dice_pools.vampire),
    System("Exalted", "ex6", r"ex(?P<dice>\d+)(?:t(?P<target>\d+))?", dice_pools.exalted),
    System("Year Zero", "6yz", r"(?P<dice>\d+)yz(?:s(?P<stress>\d+))?", dice_pools.year_zero),
    System("Alien", "alien5s2", r"alien(?P<dice>\d+)(?:s(?P<stress>\d+))?", dice_pools.year_zero),
    System("Forged in the Dark", "fitd3", r"fitd(?P<dice>\d+)", checks.forged_in_the_dark),
    System("Powered by the Apocalypse", "pbta+1", "pbta", checks.apocalypse),
    System("Daggerheart", "dheart+2", "dheart", checks.daggerheart),
    System(
        "Call of Cthulhu",
        "coc60",
        r"coc(?P<skill>\d+)(?:(?P<kind>[bp])(?P<extra>\d+)?)?",
        checks.cthulhu,
    ),
    System("Ironsworn", "iron+2", "iron(?:sworn)?", checks.ironsworn),
    System("Genesys", "gen2g1y2p", r"gen(?P<dice>(?:\d+[gybprk])+)", genesys.genesys),
)


def is_system(word: str) -> bool:
    return any(re.fullmatch(system.pattern, word, re.ASCII) for system in SYSTEMS)


def system_named(word: str, span: Span) -> SystemRoll | None:
    for system in SYSTEMS:
        if found := re.fullmatch(system.pattern, word, re.ASCII):
            try:
                typed = {name: text for name, text in found.groupdict().items() if text}
                return replace(system.build(**typed), title=system.title)
            except DiceError as error:
                raise DiceError(f"{system.title}: {error.cause}", span) from None
    return None
