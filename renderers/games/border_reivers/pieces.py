"""What stands on a tile. Sizes and spots are in sides of a tile, as for `Layout.spot`."""

from PIL.Image import Image

from renderers.games.border_reivers import sprites
from renderers.games.border_reivers.land import Layout
from renderers.kit.colours import INK, PAPER, seat_colour
from renderers.kit.painter import paste
from renderers.kit.pieces import emblem, plaque
from rules.games.border_reivers import island
from rules.games.border_reivers.state import CASTLE, Army, At

# At this size the count on a shield is readable.
_LEAST_SHIELD = 64
_CARD_ARMIES = {
    "ambush": "ambush",
    "insurrection": "rebels",
    "militia": "militia",
    "reiving-party": "raid",
}


def draw(picture: Image, plan: Layout, at: At, tile: str) -> None:
    state = at.state
    hosts: dict[int, list[Army]] = {}
    for army in state.armies:
        if army.tile == tile:
            hosts.setdefault(army.seat, []).append(army)
    contested = len(hosts) > 1
    _stronghold(picture, plan, at, tile, contested)
    if contested:
        _line_up(picture, plan, tile, hosts)
    elif hosts:
        ((seat, armies),) = hosts.items()
        built = tile in state.settlements or tile in state.forts
        spot = (0.21, -0.11) if built or state.land[tile].startswith("hills") else (0.02, 0)
        shield = sprites.army(seat, max(_LEAST_SHIELD, round(plan.side * 0.27)), len(armies))
        paste(picture, shield, plan.spot(tile, *spot))
    _card_labels(picture, plan, at, tile, hosts)


def _stronghold(picture: Image, plan: Layout, at: At, tile: str, contested: bool) -> None:
    """A settlement or a fort. In a fight it draws back towards the tip, to make room."""
    state = at.state
    side, home = plan.side, plan.spot(tile, 0, 0.12 if contested else 0.06)
    scale = side * (0.8 if contested else 1)
    if settlement := state.settlements.get(tile):
        paint, size = (sprites.city, 0.42) if settlement.city else (sprites.town, 0.36)
        paste(picture, paint(settlement.seat, round(scale * size)), home)
        for index, name in enumerate(settlement.buildings):
            icon = sprites.building(name, round(side * 0.15))
            paste(picture, icon, plan.spot(tile, -0.26 + 0.06 * index, -0.03 + 0.125 * index))
    elif not state.turn.round and tile in plan.layout.starts:
        paste(picture, plaque("start", PAPER), home)
    elif fort := state.forts.get(tile):
        walls = sprites.castle if fort == CASTLE else sprites.tower
        paste(picture, walls(round(scale * 0.38)), home)


def _line_up(picture: Image, plan: Layout, tile: str, hosts: dict[int, list[Army]]) -> None:
    """Rivals share the tile's level side, to the right of its name. A raider makes three."""
    size = 0.26 if len(hosts) == 2 else 0.2
    for index, (seat, armies) in enumerate(sorted(hosts.items())):
        shield = emblem(seat, round(plan.side * size), str(len(armies)))
        paste(picture, shield, plan.spot(tile, -0.14 + size * (index + 0.5), -0.14))


def _card_labels(
    picture: Image, plan: Layout, at: At, tile: str, hosts: dict[int, list[Army]]
) -> None:
    """Which clans have a card's army here, in a row on the tile's level edge."""
    labels = [
        plaque(_CARD_ARMIES[card], seat_colour(seat), INK, 28)
        for seat, armies in sorted(hosts.items())
        if (card := next((army.card for army in armies if army.card), ""))
    ]
    # The tile across that edge may want the same spot. Each then keeps its labels inside.
    across = (other for other in island.neighbours(plan.layout)[tile] if other[0] != tile[0])
    shared = any(army.card for other in across for army in at.state.armies if army.tile == other)
    x, y = plan.spot(tile, 0.06, 0.05) if shared else plan.spot(tile, 0.14, -0.31)
    x -= sum(label.width for label in labels) / 2
    for label in labels:
        paste(picture, label, (x, y), "lm")
        x += label.width
