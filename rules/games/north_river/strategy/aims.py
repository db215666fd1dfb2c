"""What a hint gives as its reasons."""

from rules.aims import Aim
from rules.games.north_river import scoring
from rules.games.north_river.state import At
from rules.games.north_river.strategy.duel import last_road
from rules.referee import waiting


def aims(at: At, seat: int) -> list[Aim]:
    closing = max(scoring.closing_roads(at.data, at.state.tiles).values(), default=0)
    awaited = waiting(at)
    return [
        Aim("your score", scoring.scores(at.data, at.state)[seat]),
        Aim("the most that one road would score you this turn", closing * (seat in awaited), 0.8),
        Aim(
            "the most that one road would score the next player",
            closing if awaited and seat not in awaited else 0,
            -0.8,
        ),
        Aim(
            "the points that you can expect from building the last road",
            max(0, last_road(at, seat)),
            0.5,
            estimated=True,
        ),
    ]
