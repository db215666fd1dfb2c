"""What `/rules` says of each terrain, item and product, and of the game's own words."""

from rules.games.north_river.data import Box
from rules.games.north_river.wording import needs
from rules.record import counted, spoken


def entries(box: Box) -> dict[str, str]:
    found = _words(box)
    for name, kind in box.terrains.items():
        found[name.title()] = (
            f"A {kind.colour} tile, which may not touch {kind.opposite}. It comes with"
            f" 1 {spoken(kind.herb)} and 1 {kind.animal}, which gives {kind.gives} or meat."
        )
        found[kind.animal.title()] = f"The animal of {name} tiles. It gives {kind.gives} or meat."
        found[spoken(kind.herb).capitalize()] = f"The herb of {name} tiles."
    return found | {
        spoken(name).capitalize(): f"{recipe.points} points, from {needs(recipe)}."
        for name, recipe in box.recipes.items()
    }


def _words(box: Box) -> dict[str, str]:
    points = box.points
    return {
        "Area": (
            "Tiles with no road between them. Whoever closes the ring of road round it scores "
            f"{points.tile} for each tile, {points.road} for each road beside each tile, "
            f"{points.item} for each item, and its products."
        ),
        "Road": "Built free on one side of a tile. It serves the tiles on both sides.",
        "Safe road": "A road that does not leave an area for the next player to close.",
        "Locked": "A tile in an area that has been scored. Nothing can change it, or cross it.",
        "Opposite": "The terrain that a tile may not touch.",
        "Space": "Where a tile can go. 7e is the space east of tile 7.",
        "Mate": (
            f"A second animal, bought for {counted(box.prices.mate, 'coin')} as you lay a tile. "
            "A pair has a young one at the start of every turn."
        ),
        "Item": "An animal or a herb. A loose one can be moved, at a price for each step.",
        "Product": "Cheese, pickled eggs, bread, sausage or alcohol: items combined for points.",
        "Regroup": "Break up a product on a tile, and make another if you like.",
        "Held tile": f"A tile that you drew and kept. Each costs {-points.held_tile} at the end.",
        "Coin": f"Pays for mates and for moving items. Each scores {points.coin} at the end.",
        "Stack": "The tiles not yet drawn. When it runs out, making and regrouping end.",
    }
