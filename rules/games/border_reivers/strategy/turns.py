"""Whole turns: the cards and stakes that open one, and what a rival would do in the next."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from rules.games.border_reivers.muster import DIE_FACES, HIGHEST_STAKE
from rules.games.border_reivers.strategy import features, judgement, orders
from rules.games.border_reivers.strategy.drafts import Draft, Outcomes, enemies, outcomes
from rules.games.border_reivers.strategy.judgement import is_better, worth
from rules.games.border_reivers.strategy.sketch import Sketch, joined
from rules.network import Network

# The cards that are nearly always the pick of the deck.
_USUAL_PICKS = ("insurrection", "reiving-party", "ambush", "militia")
# A rival's unseen card is feared as any card that it is this likely to be.
_FEARED = 0.4


class Line(NamedTuple):
    """Some moves, the chance that they give, and the turns that they lead to, with their odds."""

    value: float
    moves: tuple[str, ...]
    drafts: Sequence[tuple[float, Draft]] = ()
    stake: int = 0

    @property
    def ends(self) -> Outcomes:
        return [(p * q, end) for p, draft in self.drafts for q, end in outcomes(draft)]


def planned(judge: Network, draft: Draft, *moves: str) -> Line:
    """The moves that have led to this draft, valued by the best orders that can follow."""
    plan = orders.plan(judge, draft)
    return Line(plan.value, moves, [(1.0, plan.draft)])


def best_first(lines: Sequence[Line]) -> list[Line]:
    """The first line is doing nothing, and stays first unless another is worth the trouble."""
    ranked = sorted(lines[1:], key=lambda line: -line.value)
    better = [line for line in ranked if is_better(line.value, lines[0].value)]
    return [*better, lines[0], *ranked[len(better) :]]


def openings(judge: Network, draft: Draft, rolls: Sequence[str]) -> list[Line]:
    """Rolling as things stand, raising a card's army, or staking on one of `rolls`."""
    quiet = planned(judge, draft, "roll")
    ordered = quiet.drafts[0][1]
    return best_first([quiet, *_risings(judge, draft, ordered), *_stakes(judge, ordered, rolls)])


def _risings(judge: Network, draft: Draft, ordered: Draft) -> Iterator[Line]:
    sketch, clan = draft.sketch, draft.clan
    spare = sketch.ground.stock.armies - len(clan.armies) - len(draft.risings)
    for tile, rival in enemies(sketch).items():
        is_home = tile in sketch.clans[rival].cities or tile in sketch.clans[rival].towns
        card = "insurrection" if is_home else "ambush"
        out = sum(name == card for _, name in draft.risings)
        copies = min(spare, int(getattr(clan.hand, card) + 1 - _FEARED) - out)
        if tile in sketch.forts or copies < 1:
            continue
        # Armies that could join in may want other orders altogether.
        can_join = any(sketch.ground.marches(army)[tile] <= 1 for army in draft.ready)
        for number in sorted({1, copies}):
            risings = draft.risings + ((tile, card),) * number
            after = replace(draft if can_join else ordered, risings=risings)
            yield planned(judge, after, *[f"play {card} {tile}"] * number)


def _stakes(judge: Network, ordered: Draft, rolls: Sequence[str]) -> Iterator[Line]:
    """Each coin buys the same chance, so only the most, and half of it, are worth trying."""
    most = min(HIGHEST_STAKE, ordered.clan.gold)
    for_armies = {roll.split()[1]: roll for roll in reversed(rolls) if is_for_an_army(roll)}
    for_a_card = [roll for roll in rolls if not is_for_an_army(roll)][:1]
    for roll in (*for_armies.values(), *for_a_card) if most else ():
        prize = won(judge, paid(ordered, most), roll)
        for stake in (most, most // 2) if most > 3 else (most,):
            poorer, lucky = paid(ordered, stake), paid(prize, stake - most)
            # The roll wins once in ten with no stake, which no other line counts on either.
            odds = stake / (DIE_FACES - 1)
            value = odds * worth(judge, lucky) + (1 - odds) * worth(judge, poorer)
            yield Line(value, (f"{roll} {stake}",), [(odds, lucky), (1 - odds, poorer)], stake)


def is_for_an_army(roll: str) -> bool:
    return roll.startswith(("army", "camp"))


def paid(draft: Draft, gold: int) -> Draft:
    return draft.with_clan(replace(draft.clan, gold=draft.clan.gold - gold))


def won(judge: Network, draft: Draft, roll: str) -> Draft:
    """With the army that a roll wins, sent where it does most good, or with the best card."""
    city = roll.split()[1]
    if is_for_an_army(roll):
        return orders.plan(judge, recruited(draft, city)).draft
    picks = [with_card(draft, card, city) for card in _USUAL_PICKS]
    return max(picks, key=lambda each: worth(judge, each))


def recruited(draft: Draft, city: str) -> Draft:
    draft = draft.with_clan(replace(draft.clan, armies=joined(draft.clan.armies, city)))
    return replace(draft, ready=joined(draft.ready, city))


def with_card(draft: Draft, card: str, city: str) -> Draft:
    clan = draft.clan
    if card == "market":
        return draft.with_clan(replace(clan, markets=joined(clan.markets, city)))
    if card in ("training-camp", "guildhouses"):
        return draft.with_clan(replace(clan, halls=joined(clan.halls, city)))
    return draft.with_clan(replace(clan, hand=clan.hand.plus(card)))


@lru_cache(maxsize=256)
def next_turn(judge: Network, sketch: Sketch) -> Outcomes:
    """How the mover's turn would end if it took its best line, with any raiders in place."""
    ground, clan = sketch.ground, sketch.clans[sketch.mover]
    if len(judgement.in_turn_order(sketch)) < 2 or clan.gold >= ground.figures.winning_gold:
        return [(1.0, sketch)]
    parties = [
        seat
        for seat, other in enumerate(sketch.clans)
        for _ in range(int(other.hand.reiving_party) * (seat != sketch.mover))
    ]
    safe = [tile for is_risky, _, tile in features.unguarded(ground, clan) if not is_risky]
    draft = Draft(sketch, clan.armies, raiders=tuple(zip(safe, parties, strict=False)))
    kinds = ("army", "card") if len(clan.armies) < ground.stock.armies else ("card",)
    rolls = [f"{kind} {city}" for city in clan.cities for kind in kinds]
    return openings(judge, draft, rolls)[0].ends
