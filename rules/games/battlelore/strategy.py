"""How the computer player rates positions and moves."""

from collections.abc import Sequence
from functools import cached_property

from rules.abilities import prospects
from rules.games.battlelore import orders, tactics
from rules.games.battlelore.board import field, movement
from rules.games.battlelore.board.hexes import DAQAN, DISTANCE, UTHUK, Section, sections
from rules.games.battlelore.board.units import fits, has, kind_of
from rules.games.battlelore.cards import lore
from rules.games.battlelore.cards.effects import Boost, Curse, Drain, Glory, Heal, Orders, Portal
from rules.games.battlelore.combat import assault, attacks
from rules.games.battlelore.combat.advance import Advance, Sweep
from rules.games.battlelore.combat.fight import Steer
from rules.games.battlelore.combat.sequence import Commit, Counter, Doom, StandFirm
from rules.games.battlelore.data import CommandCard
from rules.games.battlelore.setup import armies
from rules.games.battlelore.setup.muster import Muster
from rules.games.battlelore.state import At, Unit, is_dash
from rules.games.battlelore.tactics import BANNER, HexRatings
from rules.games.battlelore.turn import Command, Further, Move
from rules.games.battlelore.upkeep import LoreStep
from rules.steps import Words

# A card is played only if it is worth this much for each token that it costs.
_TOKEN = 0.12
# Ahead of any move that the card would then be too late for.
_AT_ONCE = 20


def evaluate(at: At, seat: int) -> float:
    if not at.state.round:
        return 0.5
    if is_dash(at):
        lead = _dash_lead(at)
        return prospects(lead if seat == DAQAN else -lead, 6)
    return prospects(_standing(at, seat) - _standing(at, 1 - seat), 12)


def _strength(at: At, seat: int) -> float:
    return tactics.LORE * at.state.camps[seat].lore + sum(
        kind_of(at, unit).cost / 4 * (tactics.KILL + 3 * unit.health / kind_of(at, unit).health)
        for unit in at.state.army(seat)
    )


def _standing(at: At, seat: int) -> float:
    survey = HexRatings(at, seat)
    ground = sum(survey.worth(unit, unit.place) for unit in at.state.army(seat))
    return BANNER * at.state.camps[seat].points + 0.6 * _strength(at, seat) + 0.7 * ground


def _dash_lead(at: At) -> float:
    survey, needed = HexRatings(at, DAQAN), field.points_to_win(at) - at.state.camps[DAQAN].points
    gaps = sorted(survey.gap(unit.place) for unit in at.state.army(DAQAN))
    spare = len(gaps) - needed
    return (
        4
        + 3 * spare
        - 0.5 * sum(gaps[:needed])
        + 0.1 * (_strength(at, DAQAN) - _strength(at, UTHUK))
    )


def rate_moves(at: At, seat: int, moves: Sequence[str]) -> list[float]:
    step, judge = at.steps[-1], _Rater(at, seat)
    match step:
        case Command() | Move() | Further() | assault.Attack() | assault.FollowUp():
            return [judge.worth(tuple(move.split())) for move in moves]
        case Commit():
            return [step.worth(at, move.split()[1]) for move in moves]
        case Advance():
            return [step.worth(at, judge.survey, move) for move in moves]
        case Counter() | StandFirm() | Doom() | Sweep() | assault.Avenge():
            best = step.answer(at, seat, "always")
            return [move == best for move in moves]
        case Steer():
            return [step.retreat_ends(at)[move.split()[1]].damage for move in moves]
        case LoreStep():
            return [judge.income(move) for move in moves]
        case Muster():
            return [_muster_worth(at, seat, move.split()) for move in moves]
    return [move not in ("pass", "decline") for move in moves]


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


class _Rater:
    """Rates the moves of a seat's own turn, in points of damage."""

    def __init__(self, at: At, seat: int) -> None:
        self.at, self.seat = at, seat
        self._stays: dict[str, float] = {}

    @cached_property
    def survey(self) -> HexRatings:
        return HexRatings(self.at, self.seat)

    @cached_property
    def potential(self) -> dict[str, float]:
        """Roughly what an order would be worth to each unit, by its hex."""
        return {unit.place: self._potential(unit) for unit in self.at.state.army(self.seat)}

    def worth(self, words: Words) -> float:
        at = self.at
        match words:
            case ("card", key):
                card = at.data.commands[orders.resolved(at, self.seat, key)]
                return self._card(card) + tactics.LORE * card.lore
            case ("single", key):
                return max(self.potential.values()) - 0.1 - 0.1 * self._card(at.data.commands[key])
            case ("move", start, end):
                unit = at.state.units[start]
                gain = self.survey.worth(unit, end) - self._stay(unit)
                gain += tactics.best_attack(at, unit, end)
                if isinstance(at.steps[-1], Further):
                    gain -= tactics.best_attack(at, unit, start) + 0.01
                return gain
            case ("hold" | "cure" as verb, place):
                return self._held(at.state.units[place]) + 0.3 * (verb == "cure")
            case ("lore", key, *aim):
                gain = self._lore(key, aim) - _TOKEN * at.data.lore[key].cost
                return _AT_ONCE + gain if gain > 0 else -_AT_ONCE
            case ("attack" | "sortie" as verb, *_):
                attacker, target, key = assault.declaration(at, words)
                worth = tactics.attack_worth(at, attacker, target, lore.strike_of(at, key))
                return (
                    worth
                    + 0.3 * (verb == "sortie")
                    - (_TOKEN * at.data.lore[key].cost if key else 0)
                )
        return 0

    def _stay(self, unit: Unit) -> float:
        if unit.place not in self._stays:
            self._stays[unit.place] = self.survey.worth(unit, unit.place)
        return self._stays[unit.place]

    def _held(self, unit: Unit) -> float:
        at = self.at
        shots = 1 + has(at, unit, "double-shot") + orders.in_force(at).volleys
        worth = shots * tactics.best_attack(at, unit, unit.place)
        if has(at, unit, "sortie") and at.state.terrain_at(unit.place) == "cave":
            sorties = (
                tactics.best_attack(at, unit, place) for place in movement.reach(at, unit, 1)
            )
            worth = max(worth, 1.4 * max(sorties, default=0))
        return worth - 0.01

    def _potential(self, unit: Unit) -> float:
        at, kind, distance = self.at, kind_of(self.at, unit), DISTANCE[unit.place]
        on_banner = unit.place in at.state.banners
        hexes = 0 if on_banner else kind.move
        nearest = min(map(distance.__getitem__, self.survey.enemies))
        fight = kind.dice / (2.2 if kind.range == 1 else 3.5)
        worth = fight * (nearest <= hexes + attacks.attack_range(at, unit))
        if not on_banner:
            prizes = at.state.exits if self.seat == DAQAN and is_dash(at) else at.state.banners
            is_near = any(distance[p] <= hexes and p not in at.state.units for p in prizes)
            worth += BANNER if is_near else 0.25 * min(hexes, 2)
        return worth

    def _card(self, card: CommandCard) -> float:
        given: list[tuple[Section, ...]] = []
        total = 0.0
        units = (unit for unit in self.at.state.army(self.seat) if fits(self.at, unit, card.only))
        for unit in sorted(units, key=lambda unit: -self.potential[unit.place]):
            where = sections(unit.place, self.seat)
            if len(given) < sum(card.orders.values()) and orders.can_share(
                card.orders, [where, *given]
            ):
                given.append(where)
                total += self.potential[unit.place] * (
                    1 + 0.3 * (card.dice + card.volleys + card.further)
                )
        return total

    def _lore(self, key: str, aim: list[str]) -> float:
        at, units = self.at, self.at.state.units
        match at.data.lore[key].effect:
            case Portal():
                unit = units[aim[0]]
                return self.survey.worth(unit, aim[1]) - self._stay(unit) - 0.3
            case Heal(health):
                unit = units[aim[0]]
                return (
                    min(health, kind_of(at, unit).health - unit.health) + 0.5 * unit.poisoned - 0.8
                )
            case Curse() as curse:
                enemy = units[aim[0]]
                harm = curse.damage + 0.5 * (curse.stuns + (curse.poisons and not enemy.poisoned))
                return (
                    harm
                    + tactics.KILL * (curse.damage >= enemy.health)
                    + 0.1 * (aim[0] in at.state.banners)
                )
            case Drain(tokens):
                return tactics.LORE * (min(tokens, at.state.camps[1 - self.seat].lore) - 1)
            case Glory(points):
                return BANNER * points
            case Orders(number):
                spare = sorted(self.potential.values(), reverse=True)[3 : 3 + number]
                return 0.7 * sum(spare) * (orders.in_force(at).only == "any")
            case Boost() as boost:
                return self._boost(boost)
        return 0

    def _boost(self, boost: Boost) -> float:
        at = self.at
        if boost.timing == "move":
            return 0.2 * (sum(at.state.turn.quota.values()) - len(at.state.turn.orders))
        return sum(
            0.3
            * (boost.dice + boost.ground.get(at.state.terrain_at(unit.place), 0))
            * orders.attacks_left(at, unit)
            for unit in orders.ordered(at)
            if fits(at, unit, boost.only) and attacks.targets(at, unit)
        )

    def income(self, move: str) -> float:
        camp = self.at.state.camps[self.seat]
        if move == "redraw":
            best = max(self._card(self.at.data.commands[key]) for key in camp.hand)
            return 3 * (best < 1.2)
        wants_card = len(camp.lore_hand) < 2 or camp.lore >= 4
        if wants_card and len(camp.lore_hand) >= self.at.data.limits.lore_hand:
            return move == "cards"
        return move == ("both" if wants_card else "tokens")
