"""Counting pieces: who stands where, what is left in stock, and what it all earns."""

from rules.games.border_reivers import island
from rules.games.border_reivers.state import Army, At, Settlement


def armies(at: At, seat: int, tile: str) -> list[Army]:
    return [army for army in at.state.armies if army.tile == tile and army.seat == seat]


def regulars(at: At, seat: int) -> list[Army]:
    """The seat's armies that no card raised."""
    return [army for army in at.state.armies if army.seat == seat and not army.card]


def ready(at: At, seat: int, tile: str) -> list[Army]:
    return [army for army in armies(at, seat, tile) if not army.spent and not army.card]


def raider(at: At, tile: str) -> Army | None:
    raiders = (army for army in at.state.armies if army.card == "reiving-party")
    return next((army for army in raiders if army.tile == tile), None)


def cities(at: At, seat: int) -> list[str]:
    return [tile for tile, held in at.state.settlements.items() if held.seat == seat and held.city]


def towns(at: At, seat: int) -> list[str]:
    settlements = at.state.settlements.items()
    return [tile for tile, held in settlements if held.seat == seat and not held.city]


def settlement_of(at: At, seat: int, tile: str) -> Settlement | None:
    settlement = at.state.settlements.get(tile)
    return settlement if settlement and settlement.seat == seat else None


def fighters(at: At, seat: int, tile: str) -> int:
    """A city counts as an army in battle. A town does not."""
    settlement = settlement_of(at, seat, tile)
    return len(armies(at, seat, tile)) + bool(settlement and settlement.city)


def hostile(at: At, seat: int) -> set[str]:
    """The tiles with another player's army or settlement."""
    state = at.state
    settled = {tile for tile, held in state.settlements.items() if held.seat != seat}
    return settled | {army.tile for army in state.armies if army.seat != seat}


def enemy_on(at: At, seat: int, tile: str) -> int:
    """Whom the seat would fight on a hostile tile. A raider keeps out of others' battles."""
    settlement = at.state.settlements.get(tile)
    if settlement and settlement.seat != seat:
        return settlement.seat
    return next(army.seat for army in at.state.armies if army.tile == tile and army.seat != seat)


def spare_armies(at: At, seat: int) -> int:
    return at.data.stock.armies - sum(army.seat == seat for army in at.state.armies)


def has_spare_town(at: At, seat: int) -> bool:
    return len(towns(at, seat)) < at.data.stock.towns


def is_beaten(at: At, seat: int) -> bool:
    return not regulars(at, seat) and not cities(at, seat)


def tax(at: At, settlement: Settlement) -> int:
    figures = at.data.figures
    if not settlement.city:
        return figures.town_tax
    return figures.city_tax + figures.market_tax * ("market" in settlement.buildings)


def income(at: At, seat: int) -> int:
    """What the seat's holdings pay in a quiet turn: no raid, and its miners left idle."""
    mine = island.mine(at)
    mining = any(army.tile == mine for army in regulars(at, seat))
    taxes = sum(tax(at, held) for held in at.state.settlements.values() if held.seat == seat)
    return taxes + mining * at.data.figures.mine_yield


def next_tax(at: At, seat: int) -> int:
    """What the seat's next taxation would pay, as the pieces stand."""
    turn, mine = at.state.turn, island.mine(at)
    due_this_turn = seat == turn.seat and not turn.taxed
    miners = (army for army in regulars(at, seat) if army.tile == mine)
    mining = any(not (army.spent and due_this_turn) for army in miners)
    paying = (tile for tile in (*cities(at, seat), *towns(at, seat)) if not raider(at, tile))
    taxes = sum(tax(at, at.state.settlements[tile]) for tile in paying)
    return taxes + mining * at.data.figures.mine_yield
