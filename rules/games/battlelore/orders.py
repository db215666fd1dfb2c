"""Which units a command card can order, and what an order lets a unit do."""

from collections.abc import Mapping, Sequence

from rules.games.battlelore.board.hexes import Section, sections
from rules.games.battlelore.board.units import fits, has
from rules.games.battlelore.data import CommandCard
from rules.games.battlelore.state import At, Order, Unit

# What any card can be used for instead.
ONE_UNIT = CommandCard("One unit", 0, {"anywhere": 1}, source="reported")


def resolved(at: At, seat: int, key: str) -> str:
    """The card that is carried out: for Counterattack the opponent's last, if there is one."""
    return at.state.camps[1 - seat].last_command if at.data.commands[key].repeats else key


def in_force(at: At) -> CommandCard:
    return at.data.commands.get(at.state.turn.command, ONE_UNIT)


def can_share(quota: Mapping[Section, int], units: Sequence[tuple[Section, ...]]) -> bool:
    """Whether there is an order for each unit. One on a dividing line may take either section's."""
    if not units:
        return True
    choices: tuple[Section, ...] = (*units[0], "anywhere")
    return any(
        can_share({**quota, section: quota[section] - 1}, units[1:])
        for section in choices
        if quota.get(section)
    )


def eligible(at: At, seat: int, card: CommandCard) -> list[Unit]:
    """The units from which the card's first order could choose."""
    return [
        unit
        for unit in at.state.army(seat)
        if fits(at, unit, card.only) and can_share(card.orders, [sections(unit.place, seat)])
    ]


def orderable(at: At) -> list[Unit]:
    """The units that can still be given an order in this turn."""
    turn, only = at.state.turn, in_force(at).only
    if len(turn.orders) == sum(turn.quota.values()):
        return []
    given = [order.sections for order in turn.orders.values()]
    return [
        unit
        for unit in at.state.army(turn.seat)
        if unit.number not in turn.orders
        and fits(at, unit, only)
        and can_share(turn.quota, [sections(unit.place, turn.seat), *given])
    ]


def give(at: At, unit: Unit) -> Order:
    return at.state.turn.orders.setdefault(unit.number, Order(sections(unit.place, unit.seat)))


def ordered(at: At) -> list[Unit]:
    return [unit for unit in at.state.units.values() if unit.number in at.state.turn.orders]


def yet_to_move(at: At) -> list[Unit]:
    """The units that the Move step is still open to, in the order of their hexes."""
    cured = [unit for unit in ordered(at) if at.state.turn.orders[unit.number].may_move]
    return sorted([*orderable(at), *cured], key=lambda unit: unit.place)


def is_last(at: At, unit: Unit) -> bool:
    """Whether the unit's move ends the Move step, even with orders that no unit can take."""
    turn = at.state.turn
    given = {number: order.sections for number, order in turn.orders.items()}
    given[unit.number] = sections(unit.place, unit.seat)
    return not any(
        other.number in given
        or can_share(turn.quota, [sections(other.place, other.seat), *given.values()])
        for other in yet_to_move(at)
        if other is not unit
    )


def attacks_left(at: At, unit: Unit) -> int:
    """One attack; a unit that stood still may have more, by Double Shot or by the card."""
    order = at.state.turn.orders[unit.number]
    more = 0 if order.moved else has(at, unit, "double-shot") + in_force(at).volleys
    return 1 + more - order.attacks
