"""How the computer plays: it plans a whole turn, and a fitted network judges how that would end."""

from collections.abc import Sequence

from rules.games.border_reivers import forces, muster
from rules.games.border_reivers.state import Acting, Army, At
from rules.games.border_reivers.strategy import choices, features, judgement, orders
from rules.games.border_reivers.strategy.drafts import draft_of, handed_on, outcomes
from rules.games.border_reivers.strategy.judgement import BEGINNER, BY_HAND, FITTED
from rules.games.border_reivers.strategy.sketch import sketch_of
from rules.games.border_reivers.turn import Actions
from rules.network import Network, Training


def rate(judge: Network, at: At, seat: int, moves: Sequence[str]) -> list[float]:
    lines = choices.lines(judge, at, seat, moves)
    places = {line.moves[0]: place for place, line in reversed(list(enumerate(lines)))}
    return [-places.get(move, len(lines)) for move in moves]


def rate_moves(at: At, seat: int, moves: Sequence[str]) -> list[float]:
    return rate(judgement.seasoned(), at, seat, moves)


def rate_at_a_glance(at: At, seat: int, moves: Sequence[str]) -> list[float]:
    return rate(BEGINNER, at, seat, moves)


def evaluate(at: At, seat: int) -> float:
    """In mid-turn, the chance once the mover has finished as the computer would."""
    turn, step = at.state.turn, at.steps[-1]
    if seat in at.out or not turn.round:
        return (seat not in at.out) / len(at.seats)
    draft = draft_of(at, None)
    if turn.taxed:
        return judgement.chance(FITTED, handed_on(draft.sketch), seat)
    if isinstance(step, muster.Muster) and not turn.stakes and not draft.risings:
        return judgement.chance(FITTED, draft.sketch, seat)
    if any(isinstance(each, Actions) for each in at.steps):
        draft = orders.plan(FITTED, choices.as_staked(FITTED, at, draft)).draft
    return judgement.expected(FITTED, outcomes(draft), seat)


def _contest(at: At, mover: int) -> list[float] | None:
    """As the clan that has just moved sees it."""
    if mover != at.state.turn.seat or not isinstance(at.steps[-1], muster.Muster):
        return None
    sketch = sketch_of(at, 1 - mover)
    standings = {seat: features.standing(sketch, seat) for seat in at.seats}
    return features.contest(sketch, (mover, 1 - mover), standings)


def _shake_up(play: Acting) -> None:
    """Hand out gold, cards, armies and buildings."""
    chance, state = play.chance, play.state
    held = [name for name, card in play.data.cards.items() if not card.building]
    for seat, clan in enumerate(state.clans):
        clan.gold += chance.below(7) * chance.below(2)
        cities = forces.cities(play, seat)
        if chance.below(3) == 0:
            clan.hand.append(card := chance.pick(held))
            if chance.below(2):
                clan.known.setdefault(1 - seat, []).append(card)
        if cities and chance.below(4) == 0 and forces.spare_armies(play, seat):
            state.armies.append(Army(seat, chance.pick(cities)))
        if cities and chance.below(8) == 0:
            built = state.settlements[chance.pick(cities)].buildings
            lacking = [name for name in play.data.cards if name not in (*held, *built)]
            built += [chance.pick(lacking)] if lacking else []


_MODES = ({"setup": "basic"}, {"setup": "basic"}, {"setup": "advanced"})
TRAINING = Training(BY_HAND, rate, _contest, _shake_up, _MODES)
