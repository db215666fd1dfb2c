"""What is made from a game's snapshots. Slow, so these run in a worker."""

from collections.abc import Sequence

from bot.store.log import Turn
from renderers import drawable_names
from renderers.animation import animate
from renderers.score_chart import score_chart


def animation(turns: Sequence[Turn], names: Sequence[str], most_bytes: int) -> bytes:
    return animate([turn.match().view(None) for turn in turns], names, most_bytes)


def chart(turns: Sequence[Turn], names: Sequence[str]) -> bytes:
    last, rows = turns[-1].match(), []
    for turn in turns:
        match = turn.match()
        outcome = match.outcome()
        scores = outcome.scores if outcome else match.game.running_score(match.position) or ()
        rows.append([*scores, *[0] * (last.players - len(scores))])
    return score_chart(last.game.title, drawable_names(last.view(None), names), rows)
