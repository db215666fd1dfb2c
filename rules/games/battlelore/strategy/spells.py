"""What lore cards are worth: to play, to keep, and to draw."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.games.battlelore import orders
from rules.games.battlelore.board.units import kind_of
from rules.games.battlelore.cards import effects
from rules.games.battlelore.state import At, is_dash
from rules.games.battlelore.strategy.fighting import together
from rules.games.battlelore.strategy.planning import Planner
from rules.position import Position

# About what a card of each kind does when its time comes, for choosing which to keep.
_PROMISE = {
    effects.Orders: 2.0,
    effects.Portal: 2.5,
    effects.Heal: 1.8,
    effects.Strike: 1.5,
    effects.Curse: 1.2,
    effects.Drain: 0.8,
    effects.Ward: 2.0,
}


def price(planner: Planner, key: str) -> float:
    """What the tokens and the card could have bought later."""
    return planner.worths.token * (planner.at.data.lore[key].cost + 1) * planner.ground.future


def gain(planner: Planner, key: str, aim: Sequence[str]) -> float:
    """What playing the card now gains, before its price."""
    at, worths = planner.at, planner.worths
    unit = at.state.units[aim[0]] if aim else None
    match at.data.lore[key].effect:
        case effects.Portal() if unit:
            return planner.shift(unit, aim[1])
        case effects.Heal(health) if unit:
            wound, kill, _ = planner.fights.stakes(unit)
            healed = min(health, kind_of(at, unit).health - unit.health) + 0.5 * unit.poisoned
            danger = planner.fights.exposure(unit, unit.place) > 0
            return wound * (healed - 0.5) * (0.6 + 0.4 * danger) + 0.2 * kill * (unit.health == 1)
        case effects.Curse() as curse if unit:
            wound, kill, eviction = planner.fights.stakes(unit)
            if curse.damage >= unit.health:
                return wound * unit.health + kill + eviction
            harm = curse.damage + 0.5 * curse.stuns + 0.7 * (curse.poisons and not unit.poisoned)
            return harm * (wound + 0.15 * eviction)
        case effects.Drain(tokens):
            return 2 * worths.token * min(tokens, at.state.camps[1 - planner.seat].lore) - 0.5
        case effects.Glory(points):
            return worths.point * points
        case effects.Orders(number):
            card, quota = orders.in_force(at), at.state.turn.quota
            more = dict(quota)
            more["anywhere"] = quota.get("anywhere", 0) + number
            return planner.quick(card, more).worth - planner.quick(card, quota).worth
        case effects.Boost() as boost:
            return _boost(planner, key, boost)
    return 0


def _boost(planner: Planner, key: str, boost: effects.Boost) -> float:
    at, turn = planner.at, planner.at.state.turn
    state = replace(at.state, turn=replace(turn, lore={planner.seat: key}))
    boosted = Planner(
        Position(at.game, at.players, at.options, state), planner.seat, planner.worths
    )
    if boost.timing != "move":
        return together(boosted.volleys_left()) - together(planner.volleys_left())
    if turn.orders:
        return 0
    card = orders.in_force(at)
    plan = boosted.quick(card, turn.quota)
    unanswered = 0.4 * boost.unanswered * sum(bool(order.volleys) for order in plan.orders)
    return plan.worth + unanswered - planner.quick(card, turn.quota).worth


def promise(planner: Planner, key: str) -> float:
    card = planner.at.data.lore[key]
    if isinstance(card.effect, effects.Glory):
        return 0 if is_dash(planner.at) else planner.worths.point * card.effect.points
    if isinstance(boost := card.effect, effects.Boost):
        dice = boost.dice * (3 if boost.only == "any" else 1.5) + max([0, *boost.ground.values()])
        return 0.6 * dice + boost.move + boost.unanswered - planner.worths.token * card.cost
    return _PROMISE.get(type(card.effect), 0.8) - planner.worths.token * card.cost


def income(at: At, seat: int) -> str:
    """Tokens while a VP or the hand is waiting for them; otherwise cards."""
    camp = at.state.camps[seat]
    cards = [at.data.lore[key] for key in camp.lore_hand]
    is_saving = not is_dash(at) and any(
        isinstance(card.effect, effects.Glory) and card.cost > camp.lore + 1 for card in cards
    )
    if is_saving or (len(cards) >= 2 and camp.lore < min(6, 2 * len(cards))):
        return "tokens"
    return "cards" if len(cards) >= at.data.limits.lore_hand or camp.lore >= 8 else "both"


def is_saving_for_a_point(at: At, seat: int, key: str) -> bool:
    """Whether paying for this card would put off one that scores."""
    camp = at.state.camps[seat]
    held = (at.data.lore[other] for other in camp.lore_hand if other != key)
    left = camp.lore - at.data.lore[key].cost
    return not is_dash(at) and any(
        isinstance(card.effect, effects.Glory) and card.cost > left + 2 for card in held
    )
