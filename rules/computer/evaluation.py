"""What a position or a move is worth without searching, by the game's own evaluation."""

from collections.abc import Sequence

from rules.chance import Chance
from rules.record import Outcome
from rules.referee import AnyPlay, Referee
from rules.sampling import fork


def advance(play: AnyPlay, seat: int, move: str) -> None:
    """Play a move on a scratch position, where every seat keeps the default standing orders."""
    Referee(play, orders=[{}] * play.players).move(seat, move)


def share_of_win(at: AnyPlay, outcome: Outcome, seat: int) -> float:
    """1 for a win, alone or with partners; sides that tie divide it."""
    if seat not in outcome.winners:
        return 0.0
    return 1 / sum(not set(side).isdisjoint(outcome.winners) for side in at.game.sides(at))


def worth(at: AnyPlay, seat: int) -> float:
    return share_of_win(at, at.outcome, seat) if at.outcome else at.game.evaluate(at, seat)


def ratings(at: AnyPlay, seat: int, moves: Sequence[str], chance: Chance) -> Sequence[float]:
    """The game's ratings of the moves; failing those, the worth of where each one leads."""
    rated = at.game.rate_moves(at, seat, moves)
    return [tried(at, seat, move, chance) for move in moves] if rated is None else rated


def immediate_leads(at: AnyPlay, seat: int, moves: Sequence[str], chance: Chance) -> list[int]:
    """The seat's lead in the score as soon as each move is made."""
    rivals = [other for side in at.game.sides(at) if seat not in side for other in side]
    leads = []
    for move in moves:
        advance(play := fork(at, chance), seat, move)
        scores = at.game.scores(play)
        leads.append(scores[seat] - max((scores[other] for other in rivals), default=0))
    return leads


def ranked(moves: Sequence[str], rated: Sequence[float]) -> list[str]:
    """The moves, best first."""
    return sorted(moves, key=dict(zip(moves, rated, strict=True)).__getitem__, reverse=True)


def best(moves: Sequence[str], rated: Sequence[float], chance: Chance) -> str:
    top = max(rated)
    return chance.pick([move for move, rating in zip(moves, rated, strict=True) if rating == top])


def tried(at: AnyPlay, seat: int, move: str, chance: Chance) -> float:
    play = fork(at, chance)
    advance(play, seat, move)
    return worth(play, seat)
