"""The quick rating of each kind of move."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from rules.games.battlelore import orders
from rules.games.battlelore.board import movement
from rules.games.battlelore.board.units import enemies_beside, has
from rules.games.battlelore.cards import lore
from rules.games.battlelore.combat import assault
from rules.games.battlelore.combat.advance import Advance, Sweep
from rules.games.battlelore.combat.fight import Steer
from rules.games.battlelore.combat.sequence import Commit, Counter, Doom, StandFirm
from rules.games.battlelore.data import CommandCard
from rules.games.battlelore.setup import armies
from rules.games.battlelore.setup.muster import Muster
from rules.games.battlelore.state import At, Turn
from rules.games.battlelore.strategy import spells
from rules.games.battlelore.strategy.fighting import Shot, together
from rules.games.battlelore.strategy.planning import Plan, Planner
from rules.games.battlelore.strategy.worths import Worths
from rules.games.battlelore.tactics import worst_retreat
from rules.games.battlelore.turn import Command, Further, Move
from rules.games.battlelore.upkeep import Discard, LoreStep
from rules.position import Position
from rules.steps import Words

# Ahead of any move that a card would then be too late for.
AT_ONCE = 100
# A hand whose best card gains less than this is worth replacing.
_POOR_HAND = 1.2


def rate(worths: Worths, at: At, seat: int, moves: Sequence[str]) -> list[float]:
    step = at.steps[-1]
    match step:
        case Counter() | StandFirm() | Doom() | Sweep() | assault.Avenge():
            best = step.answer(at, seat, "always")
            return [move == best for move in moves]
        case Steer():
            return [step.retreat_ends(at)[move.split()[1]].damage for move in moves]
        case Muster():
            return [_muster_worth(at, seat, move.split()) for move in moves]
        case LoreStep() if "redraw" not in moves:
            return [move == spells.income(at, seat) for move in moves]
    if not at.state.round or not (rater := _rater(step)):
        return [move not in ("pass", "decline") for move in moves]
    planner = Planner(at, seat, worths)
    worth = rater(planner)
    return [
        _spell(planner, words) if words[0] == "lore" else worth(words)
        for words in (tuple(move.split()) for move in moves)
    ]


Worth = Callable[[Words], float]


def _rater(step: object) -> Callable[[Planner], Worth] | None:
    raters: dict[type, Callable[[Planner], Worth]] = {
        Command: _commands,
        Move: _marches,
        Further: _further,
        Commit: _commitments,
        assault.Attack: _attacks,
        assault.FollowUp: _attacks,
        Advance: _advances,
        LoreStep: _incomes,
        Discard: _discards,
    }
    return next((rater for kind, rater in raters.items() if isinstance(step, kind)), None)


def _spell(planner: Planner, words: Words) -> float:
    gain = spells.gain(planner, words[1], words[2:]) - _price(planner, words[1])
    return gain + (AT_ONCE if gain > 0 else -AT_ONCE)


def _price(planner: Planner, key: str) -> float:
    delay = spells.is_saving_for_a_point(planner.at, planner.seat, key)
    return spells.price(planner, key) * (1 + delay)


def card_of(at: At, seat: int, words: Words) -> CommandCard:
    """What `card` or `single` would put in force."""
    if words[0] == "single":
        return orders.ONE_UNIT
    return at.data.commands[orders.resolved(at, seat, words[1])]


def card_extras(planner: Planner, words: Words) -> float:
    """The tokens that a command brings, less what its card might have done later."""
    at, worths = planner.at, planner.worths
    card = at.data.commands[words[1]]
    promise = sum(card.orders.values()) if card.only in ("any", "strong") else 2
    tokens = card_of(at, planner.seat, words).lore
    return planner.ground.future * (worths.token * tokens - worths.card * (promise or 3))


def _commands(planner: Planner) -> Worth:
    plans: dict[str, Plan] = {}

    def worth(words: Words) -> float:
        card = card_of(planner.at, planner.seat, words)
        if card.name not in plans:
            plans[card.name] = planner.quick(card, card.orders)
        # A card that would order only one unit anyway may as well be played for its text.
        return plans[card.name].worth + card_extras(planner, words) - 0.01 * (words[0] == "single")

    return worth


def _marches(planner: Planner) -> Worth:
    at, card = planner.at, orders.in_force(planner.at)
    plan = planner.quick(card, at.state.turn.quota)
    rated = {"done": 0.0}
    for unit in orders.yet_to_move(at):
        for order in reversed(planner.orders_for(unit, card)):
            rated[order.move] = order.gain / AT_ONCE - 1
    for place, order in enumerate(plan.orders):
        rated[order.move] = len(plan.orders) - place
        if order.unit.poisoned and order.unit.health > 1 and planner.ground.future == 1:
            rated[f"cure {order.unit.place}"] = rated[order.move] + 0.5
    return lambda words: rated.get(" ".join(words), -2)


def _further(planner: Planner) -> Worth:
    def worth(words: Words) -> float:
        if words[0] == "done":
            return 0.03
        unit, place = planner.at.state.units[words[1]], words[2]
        return (
            planner.shift(unit, place)
            + _best(planner, words[1], place)
            - _best(planner, words[1], words[1])
        )

    return worth


def _best(planner: Planner, start: str, place: str) -> float:
    shots = planner.fights.shots(planner.at.state.units[start], place)
    return max([0.0, *(shot.worth for shot in shots)])


def _attacks(planner: Planner) -> Worth:
    """An attack is rated with those that can follow it, so that they come in the best order."""
    at = planner.at
    volleys = {
        unit.number: [planner.fights.shots(unit, unit.place)] * orders.attacks_left(at, unit)
        for unit in orders.ordered(at)
    }

    def worth(words: Words) -> float:
        if words[0] not in ("attack", "sortie"):
            return 0
        attacker, target, key = assault.declaration(at, words)
        shot = planner.fights.shot(attacker, target, lore.strike_of(at, key), words[0] == "sortie")
        rest: list[Sequence[Shot]] = [
            shots
            for number, left in volleys.items()
            for shots in left[number == attacker.number :]
            if shots
        ]
        rest.sort(key=lambda shots: shots[0].is_melee)
        if shot.worth <= 0:
            return shot.worth - 0.01
        return together([[shot], *rest]) - (_price(planner, key) if key else 0)

    return worth


def _commitments(planner: Planner) -> Worth:
    at, step = planner.at, planner.at.steps[-1]
    assert isinstance(step, Commit)
    (attacker, target), blows = step.fight.units(at), step.options(at)
    wound, kill, eviction = planner.fights.stakes(target)
    own_wound, own_kill, own_hex = planner.fights.stakes(attacker)
    counter = 0.0
    if target in enemies_beside(at, attacker.place, attacker.seat):
        counter = 0.25 * own_wound * at.data.units[target.kind].dice * step.fight.answerable
        if attacker.seat == at.state.turn.seat and movement.can_stand(at, attacker, target.place):
            eviction += max(0, planner.shift(attacker, target.place))

    def worth(words: Words) -> float:
        blow = blows[words[1]]
        end = worst_retreat(at, attacker, target, blow)
        damage = min(target.health, blow.damage + end.damage)
        total = wound * damage + planner.worths.token * blow.lore - own_wound * blow.recoil
        total -= (own_kill + own_hex + 1) * (blow.recoil >= attacker.health)
        if damage == target.health:
            return total + kill + eviction + counter
        if movement.is_exit(at, target, end.place):
            return total - 2 * planner.worths.point
        is_pushed = end.place != target.place
        total += 0.6 * wound * blow.poisons + 0.2 * blow.stuns
        return total + eviction * is_pushed + counter * (is_pushed or blow.stuns)

    return worth


def _advances(planner: Planner) -> Worth:
    at, step = planner.at, planner.at.steps[-1]
    assert isinstance(step, Advance)
    unit = at.state.unit(step.combat.attacker)

    def worth(words: Words) -> float:
        end = step.end(at, words)
        gain = planner.shift(unit, end) + 0.03 * (words[0] == "stay")
        if words[0] == "pursue":
            gain += _best(planner, unit.place, end)
        if words[0] == "advance" and has(at, unit, "claw-sweep"):
            gain += 0.2 * bool(enemies_beside(at, end, unit.seat))
        return gain

    return worth


def _incomes(planner: Planner) -> Worth:
    at, seat = planner.at, planner.seat
    cards = (at.data.commands[key] for key in at.state.camps[seat].hand)
    fresh = Planner(between_turns(at, seat), seat, planner.worths)
    is_poor = all(fresh.quick(card, card.orders).worth < _POOR_HAND for card in cards)
    wanted = "redraw" if is_poor else spells.income(at, seat)
    return lambda words: words[0] == wanted


def between_turns(at: At, seat: int) -> At:
    """The position as if the seat's turn were beginning."""
    return Position(at.game, at.players, at.options, replace(at.state, turn=Turn(seat)))


def _discards(planner: Planner) -> Worth:
    return lambda words: -spells.promise(planner, words[1])


def _muster_worth(at: At, seat: int, words: list[str]) -> float:
    """Any ready army, with every neutral card swapped in for one of which the deck has two."""
    deck = at.state.camps[seat].lore_deck
    match words:
        case ["swap", new, old]:
            return (
                2
                * (at.data.lore[new].faction == "neutral" and deck.count(old) > 1)
                * (at.data.lore[old].faction != "neutral")
            )
        case ["army", key]:
            # The battlefield decides which army is picked, so the choice stays the same once made.
            ready = list(armies.ready_armies(at, seat))
            lot = ready[sum(map(ord, "".join(at.state.terrain.values()))) % len(ready)]
            draft = armies.drafted(at, seat, at.data.armies[key])
            return 3 * (key == lot and draft != at.state.camps[seat].draft)
    return words[0] in ("deploy", "ready")
