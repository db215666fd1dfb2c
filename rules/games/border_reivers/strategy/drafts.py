"""A turn in the making, and the positions in which it may end once its battles are fought."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache

import msgspec
from msgspec.structs import replace

from rules.games.border_reivers import forces
from rules.games.border_reivers.combat import odds
from rules.games.border_reivers.state import At
from rules.games.border_reivers.strategy.sketch import (
    Holdings,
    Sketch,
    joined,
    sketch_of,
    without,
)

# Each position with its chance.
Outcomes = list[tuple[float, Sketch]]

_NEGLIGIBLE = 0.015


class Draft(msgspec.Struct, frozen=True, cache_hash=True):
    """The mover's turn so far. `ready` are its armies that have yet to act."""

    sketch: Sketch
    ready: tuple[str, ...]
    # The tile and card of each army that the mover's Ambush or Insurrection has raised.
    risings: tuple[tuple[str, str], ...] = ()
    # The tile and owner of each Reiving Party in the mover's settlements.
    raiders: tuple[tuple[str, int], ...] = ()
    # Tiles that have had their work for this turn.
    new: tuple[str, ...] = ()

    @property
    def clan(self) -> Holdings:
        return self.sketch.clans[self.sketch.mover]

    def with_clan(self, clan: Holdings) -> "Draft":
        return replace(self, sketch=self.sketch.with_clan(self.sketch.mover, clan))


def draft_of(at: At, viewer: int | None) -> Draft:
    turn, armies = at.state.turn, at.state.armies
    own = [army for army in armies if army.seat == turn.seat]
    return Draft(
        sketch_of(at, viewer),
        ready=tuple(sorted(army.tile for army in own if not army.card and not army.spent)),
        risings=tuple((a.tile, a.card) for a in own if a.card in ("ambush", "insurrection")),
        raiders=tuple(
            (army.tile, army.seat)
            for army in armies
            if army.card == "reiving-party" and forces.settlement_of(at, turn.seat, army.tile)
        ),
        new=tuple(sorted({*turn.new_towns, *turn.new_towers, *turn.old_faces})),
    )


@cache
def survivors(attackers: int, defenders: int, fort: int) -> dict[tuple[int, int], float]:
    """The chance of each number left on either side, when a battle is fought to the end."""
    if attackers <= 0 or defenders <= 0:
        return {(max(0, attackers), max(0, defenders)): 1.0}
    rolls = odds.one_round(*odds.bonuses(attackers, defenders, fort))
    telling = rolls.total() - rolls[0, 0]
    found: dict[tuple[int, int], float] = defaultdict(float)
    for (lost, killed), ways in rolls.items():
        if lost or killed:
            for end, chance in survivors(attackers - lost, defenders - killed, fort).items():
                found[end] += chance * ways / telling
    return dict(found)


@cache
def _typical_ends(attackers: int, defenders: int, fort: int) -> list[tuple[float, int, int]]:
    """Fewer ends with the same odds: a winner's mean survivors, rounded down and up."""
    ends = survivors(attackers, defenders, fort)
    found = [(ends.get((0, 0), 0.0), 0, 0)]
    for side in (0, 1):
        if wins := sum(chance for end, chance in ends.items() if end[side]):
            whole, part = divmod(sum(chance * end[side] for end, chance in ends.items()) / wins, 1)
            for left, share in ((int(whole), 1 - part), (int(whole) + 1, part)):
                found.append((wins * share, left * (1 - side), left * side))
    return [end for end in found if end[0] > 1e-6]


def enemies(sketch: Sketch) -> dict[str, int]:
    """Whom the mover would fight on each tile."""
    return {
        tile: seat
        for seat, clan in enumerate(sketch.clans)
        if seat != sketch.mover
        for tile in (*clan.armies, *clan.cities, *clan.towns)
    }


def outcomes(draft: Draft) -> Outcomes:
    """How the turn may end if nothing more is ordered, with the next clan about to move."""
    found, own, hostile = [(1.0, draft.sketch)], draft.clan.armies, enemies(draft.sketch)
    robbed = dict(draft.raiders)
    for tile in dict.fromkeys((*own, *(tile for tile, _ in draft.risings))):
        if tile in hostile:
            cards = [card for place, card in draft.risings if place == tile]
            found = _likely(
                [
                    (p * q, end)
                    for p, each in found
                    for q, end in _attack(each, tile, hostile, cards)
                ]
            )
        elif tile in robbed:
            raider = robbed.pop(tile)
            found = _likely(
                [(p * q, end) for p, each in found for q, end in _drive_out(each, tile, raider)]
            )
    mining = draft.sketch.ground.mine in draft.ready
    return [(chance, handed_on(_taxed(sketch, mining, robbed))) for chance, sketch in found]


def _likely(found: Outcomes) -> Outcomes:
    least = min(_NEGLIGIBLE, max(chance for chance, _ in found))
    total = sum(chance for chance, _ in found if chance >= least)
    return [(chance / total, sketch) for chance, sketch in found if chance >= least]


def _attack(
    sketch: Sketch, tile: str, hostile: dict[str, int], cards: list[str]
) -> Iterator[tuple[float, Sketch]]:
    seat, rival = sketch.mover, hostile[tile]
    us, them = sketch.clans[seat], sketch.clans[rival]
    is_city = tile in them.cities
    is_home = is_city or tile in them.towns
    militia = round(them.hand.militia) if is_home else 0
    ours, theirs = us.armies.count(tile), them.armies.count(tile) + is_city
    fort = max(0, sketch.forts.count(tile) - int(us.hand.siege_engines))
    for chance, left, standing in _typical_ends(ours + len(cards), theirs + militia, fort):
        hand = us.hand
        for number, card in enumerate(cards):
            if card == "insurrection" or left <= ours + number:
                hand = hand.plus(card, -1)
        attacker = replace(us, armies=without(us.armies, tile, max(0, ours - left)), hand=hand)
        defender = _bled(them, tile, max(0, theirs - standing))
        if fallen := min(militia, theirs + militia - standing):
            defender = replace(defender, hand=defender.hand.plus("militia", -fallen))
        end = sketch.with_clan(seat, attacker).with_clan(rival, defender)
        if left and is_home:
            figures = sketch.ground.figures
            loot = min(them.gold, figures.city_loot if is_city else figures.town_loot)
            is_kept = (
                min(left, ours) > 0
                and loot <= figures.town_loot
                and them.gold < 0.7 * figures.winning_gold
                and len(us.towns) < sketch.ground.stock.towns
            )
            end = sacked(end, tile, seat, rival, None if is_kept else loot)
        yield chance, end


def _drive_out(sketch: Sketch, tile: str, raider: int) -> Iterator[tuple[float, Sketch]]:
    us, them = sketch.clans[sketch.mover], sketch.clans[raider]
    ours = us.armies.count(tile) + (tile in us.cities)
    for chance, left, standing in _typical_ends(ours, 1, 0):
        end = sketch.with_clan(sketch.mover, _bled(us, tile, ours - left))
        if standing:
            yield chance, sacked(end, tile, raider, sketch.mover, None)
        else:
            hand = them.hand.plus("reiving-party", -1)
            yield chance, end.with_clan(raider, replace(them, hand=hand))


def _bled(clan: Holdings, tile: str, lost: int) -> Holdings:
    """Armies fall first, and then the city."""
    after = replace(clan, armies=without(clan.armies, tile, lost))
    if lost <= clan.armies.count(tile) or tile not in clan.cities:
        return after
    return replace(
        after,
        cities=without(clan.cities, tile),
        towns=joined(clan.towns, tile),
        markets=without(clan.markets, tile),
        halls=without(clan.halls, tile),
    )


def sacked(sketch: Sketch, tile: str, winner: int, loser: int, loot: int | None) -> Sketch:
    """A town is burnt for `loot`, or with None it is captured."""
    us, them = sketch.clans[winner], sketch.clans[loser]
    towns = joined(us.towns, tile) if loot is None else us.towns
    us = replace(us, gold=us.gold + (loot or 0), towns=towns)
    them = replace(them, gold=them.gold - (loot or 0), towns=without(them.towns, tile))
    return sketch.with_clan(winner, us).with_clan(loser, them)


def _taxed(sketch: Sketch, mining: bool, robbed: dict[str, int]) -> Sketch:
    clan, figures = sketch.clans[sketch.mover], sketch.ground.figures
    gold = clan.gold + mining * figures.mine_yield
    for tile in (*clan.cities, *clan.towns):
        tax = figures.city_tax if tile in clan.cities else figures.town_tax
        tax += figures.market_tax * (tile in clan.markets)
        if tile in robbed:
            thief = sketch.clans[robbed[tile]]
            sketch = sketch.with_clan(robbed[tile], replace(thief, gold=thief.gold + tax))
        else:
            gold += tax
    return sketch.with_clan(sketch.mover, replace(clan, gold=gold))


def handed_on(sketch: Sketch) -> Sketch:
    """The same position, with the next clan that is still in the game about to move."""
    seats = len(sketch.clans)
    for step in range(1, seats + 1):
        if not sketch.clans[mover := (sketch.mover + step) % seats].is_out:
            return replace(sketch, mover=mover)
    return sketch
