"""What a pack may change."""

from collections.abc import Iterator

from rules.games.north_river.data import Box
from rules.packs.mistakes import suggestion
from rules.packs.packing import Packing, Place, Trial

_MOST_TILES = 96


def _faults(box: Box) -> Iterator[tuple[Place, str]]:
    items = list(box.recipes)
    for name, terrain in box.terrains.items():
        if (other := box.terrains.get(terrain.opposite)) is None:
            hint = suggestion(terrain.opposite, box.terrains)
            yield ("terrains", name, "opposite"), f"{name} has no such opposite. {hint}"
        elif other.opposite != name or other is terrain:
            yield ("terrains", name, "opposite"), f"The opposite of its opposite must be {name}."
        for key, item in (("animal", terrain.animal), ("herb", terrain.herb)):
            if not item or item in items:
                yield ("terrains", name, key), f"The {key} of {name} needs a name of its own."
            items.append(item)
    for name, recipe in box.recipes.items():
        if not 2 <= sum(recipe.needs.values()) <= 4:
            yield ("recipes", name, "needs"), "A product is made of 2 to 4 items."
    if not 0 < len(box.terrains) * max(box.stack.of_each_terrain.values()) <= _MOST_TILES:
        yield ("stack",), f"The stack can have 1 to {_MOST_TILES} tiles."
    if box.supply.coins < 6 * box.supply.starting_coins:
        yield ("supply",), "There are too few coins for six players to start with."


PACKING = Packing(
    trials=(Trial(2, {"tiles": "24"}), Trial(4)),
    fixed=("stack.of_each_terrain",),
    ranges={
        "supply.most_of_a_kind": (2, 4),
        "prices.step": (1, 9),
        "stack.of_each_terrain.*": (1, 16),
        "recipes.*.needs.*": (1, 3),
    },
    sheets={"terrains": ("terrains",), "recipes": ("recipes",)},
    faults=_faults,
)
