"""Thinking: the best few lines are played on, turn by turn, for as long as there is time."""

from collections.abc import Sequence
from itertools import islice

from rules.games.border_reivers.strategy import choices, turns
from rules.games.border_reivers.strategy.drafts import Outcomes, draft_of
from rules.games.border_reivers.strategy.judgement import chance, is_better, seasoned
from rules.games.border_reivers.strategy.turns import Line
from rules.games.border_reivers.turn import Actions
from rules.referee import legal_moves
from rules.strategy import Candidate, OutOfTime, Thought

# The share of the time that goes on finding other plans, and how many lines are played on.
_FOR_PLANS, _MOST_PLANS, _MOST_LINES = 0.3, 24, 6
_MOST_TURNS = 8
# A line whose odds are this many times those of the next needs no more thought.
_CLEAR_ODDS = 1.6
# A branch that is less likely than this is judged as it stands.
_UNLIKELY = 0.08


def think(thought: Thought) -> Sequence[Candidate] | None:
    at, seat = thought.sample(0), thought.seat
    if choices.is_deadlocked(at):
        return ()
    lines = choices.lines(seasoned(), at, seat, legal := legal_moves(at, seat))
    if lines[0].drafts and isinstance(at.steps[-1], Actions):
        lines += _other_plans(thought, lines)
    lines = [line for line in lines if line.moves[0] in thought.moves]
    weighed = {line.moves[0] for line in lines if line.drafts}
    if len(weighed) < len(thought.moves) < len(legal):
        return None
    if not lines or not lines[0].drafts:
        return ()
    favourite, *others = [line for line in lines if line.drafts]
    others.sort(key=lambda line: -line.value)
    lines = [favourite, *others][: _MOST_LINES if len(thought.moves) > 2 else None]
    values = [line.value for line in lines]
    # Two moves are compared with care even if one is plainly better, as a review asks for that.
    if len(thought.moves) < len(legal) or _is_close(values):
        values = _played_on(thought, lines)
    ranked = sorted(range(len(values)), key=lambda number: -values[number])
    if not is_better(values[ranked[0]], values[0]):
        ranked.sort(key=bool)
    return [Candidate(lines[n].moves[0], values[n], lines[n].moves[1:]) for n in ranked]


def _is_close(values: Sequence[float]) -> bool:
    """Whether playing on could well overturn the first line."""
    first, second = values[0], max(values[1:], default=0)
    return second * (1 - first) * _CLEAR_ODDS > first * (1 - second)


def _other_plans(thought: Thought, known: Sequence[Line]) -> list[Line]:
    stop, found = thought.seconds_left * (1 - _FOR_PLANS), []
    seen = {line.drafts[0][1] for line in known if line.drafts}
    draft = draft_of(thought.sample(0), thought.seat)
    for line in islice(choices.other_plans(seasoned(), draft), _MOST_PLANS):
        if line.drafts[0][1] not in seen:
            seen.add(line.drafts[0][1])
            found.append(line)
        if thought.seconds_left < stop:
            break
    return found


def _played_on(thought: Thought, lines: Sequence[Line]) -> list[float]:
    """Each line's mean value over the turns foreseen, whose errors partly cancel."""
    totals, depth = [line.value for line in lines], 1
    fronts = [line.ends for line in lines]
    while depth < _MOST_TURNS and len(lines) > 1:
        values = []
        try:
            for number, front in enumerate(fronts):
                fronts[number] = later = _a_turn_later(thought, front)
                values.append(sum(p * chance(seasoned(), end, thought.seat) for p, end in later))
        except OutOfTime:
            # The lines that there was no time for are taken to change as the others did.
            if values:
                drift = sum(values) / len(values) - sum(totals[: len(values)]) / len(values) / depth
                values += [total / depth + drift for total in totals[len(values) :]]
                totals = [total + value for total, value in zip(totals, values, strict=True)]
                depth += 1
            break
        totals = [total + value for total, value in zip(totals, values, strict=True)]
        depth += 1
    return [min(1.0, max(0.0, total / depth)) for total in totals]


def _a_turn_later(thought: Thought, front: Outcomes) -> Outcomes:
    later: Outcomes = []
    for share, sketch in front:
        if share < _UNLIKELY:
            later.append((share, sketch))
        else:
            thought.check_time()
            later += [(share * p, end) for p, end in turns.next_turn(seasoned(), sketch)]
    return later
