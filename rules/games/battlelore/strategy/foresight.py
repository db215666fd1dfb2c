"""Thinking: a turn's orders are planned for the army as a whole, against the enemy's reply."""

from collections.abc import Sequence
from functools import partial

from rules.abilities import prospects
from rules.games.battlelore import orders
from rules.games.battlelore.board.hexes import DISTANCE
from rules.games.battlelore.strategy import chances, rating
from rules.games.battlelore.strategy.planning import Plan, Planner
from rules.games.battlelore.strategy.worths import SEASONED
from rules.games.battlelore.turn import Command, Move
from rules.strategy import Candidate, Thought

# About what a point of damage adds to the log-odds of winning.
_ODDS_A_POINT = 0.12
_MOST_CARDS, _OTHER_MARCHES = 4, 2

# A plan's worth, and its moves.
Line = tuple[float, list[str]]


def think(thought: Thought) -> Sequence[Candidate] | None:
    """Dice and lore cards are left to the quick ratings, which are as good there."""
    at = thought.sample(0)
    if not isinstance(at.steps[-1], Command | Move) or thought.moves[0].startswith(
        ("lore", "cure")
    ):
        return ()
    planner = Planner(at, thought.seat, SEASONED)
    weigh = _commands if isinstance(at.steps[-1], Command) else _marches
    lines = sorted(weigh(planner, thought), key=lambda line: -line[0])
    if not lines:
        return ()
    par = chances.log_odds(at, thought.seat) - _ODDS_A_POINT * lines[0][0]
    return [
        Candidate(first, prospects(par + _ODDS_A_POINT * worth, 1), tuple(then))
        for worth, (first, *then) in lines
    ]


def _commands(planner: Planner, thought: Thought) -> list[Line]:
    """Each of the likeliest cards gets a share of the time, and the likeliest the most."""
    moves = [move for move in thought.moves if not move.startswith("lore")][:_MOST_CARDS]
    lines = []
    for place, move in enumerate(moves):
        words, stop = tuple(move.split()), thought.seconds_left * (1 - 1.3 / (len(moves) - place))
        card = rating.card_of(planner.at, planner.seat, words)
        plan = planner.careful(card, card.orders, partial(_has_time, thought, max(0, stop)))
        lines.append((plan.worth + rating.card_extras(planner, words), [move, *_moves(plan)]))
        if thought.seconds_left <= 0:
            break
    return lines


def _marches(planner: Planner, thought: Thought) -> list[Line]:
    at = planner.at
    card, quota = orders.in_force(at), at.state.turn.quota
    has_time = partial(_has_time, thought, 0)
    best = _moves(plan := planner.careful(card, quota, has_time)) or ["done"]
    lines = [(plan.worth, best)] if best[0] in thought.moves else []
    known = {
        o.move: o
        for unit in orders.yet_to_move(at)
        for o in reversed(planner.orders_for(unit, card))
    }
    for move in [move for move in thought.moves if move != best[0]][:_OTHER_MARCHES]:
        if lines and not has_time():
            break
        if move in known:
            plan = planner.careful(card, quota, has_time, [known[move]])
            lines.append((plan.worth - 1e-6, [move, *(m for m in _moves(plan) if m != move)]))
        else:
            lines.append((planner.judge([], planner.volleys_left()) - 1e-6, [move]))
    return lines


def _has_time(thought: Thought, reserve: float) -> bool:
    return thought.seconds_left > reserve


def _moves(plan: Plan) -> list[str]:
    """The longest marches go first, since a short one might block their way."""
    ranked = sorted(plan.orders, key=lambda order: -DISTANCE[order.unit.place][order.stop])
    return [order.move for order in ranked]
