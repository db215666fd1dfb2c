"""What bears on a side's chances, in gold, for the fitted weights to weigh."""

from rules.games.armadora.state import At
from rules.games.armadora.strategy.outlook import Outlook
from rules.steps import SeatDecision
from rules.strategy import Weights, softmax

WEIGHTS = Weights(__package__)


def measures(at: At, seat: int, viewer: int = 0) -> dict[str, float]:
    """Of the seat's side, by what the `viewer` knows. A fit sees all through one seat's eyes."""
    outlook = Outlook(at, viewer, seat)
    lead, fences = outlook.lead, outlook.fences
    gains = [lead(part) + lead(rest) - lead(whole) for _, part, rest, whole in fences.short_cuts]
    later = [lead(part) + lead(rest) - lead(whole) for _, part, rest, whole in fences.long_cuts]
    step, playing = at.steps[-1] if at.steps else None, not at.state.camps[seat].passed
    to_move = isinstance(step, SeatDecision) and outlook.side_of[step.seat] == outlook.side
    total, split = sum(map(lead, fences.areas)), max([0.0, *gains]) * playing
    return {
        "lead": total,
        "lead once the pool is used": total * (1 - fences.left / max(1, fences.layout.palisades)),
        "lead once the board is full": total / (1 + outlook.empty.bit_count()),
        "split to make": split * to_move,
        "split to threaten": split * (not to_move),
        "split to begin": max([0.0, *later]) * playing,
        "strength in hand": outlook.in_hand[outlook.side] * min(1, outlook.empty.bit_count() / 8),
        "to move": to_move,
    }


def evaluate(at: At, seat: int) -> float:
    """By what the seat knows, so that it does not depend on what lies face down."""
    sides = [side for side in at.game.sides(at) if seat in side or set(side) - set(at.out)]
    chances = softmax([WEIGHTS.total(measures(at, side[0], seat)) for side in sides])
    return next(chance for side, chance in zip(sides, chances, strict=True) if seat in side)
