"""Counting a finished game, in the transaction that ends it."""

from collections.abc import Collection, Sequence
from math import inf

from openskill.models import PlackettLuce

from bot.store import log
from bot.store.community import standings
from bot.store.community.standings import Rating, Result, Verdict
from bot.store.tables import Seat
from bot.tables.change import Change
from bot.tables.saving import Effects
from rules import Match

_MODEL = PlackettLuce()


def points(rating: Rating) -> int:
    """A cautious estimate that starts at 1000, so that one lucky game does not top the board."""
    return round(1000 + 40 * (rating.mu - 3 * rating.sigma))


def placings(match: Match, resigned: Collection[int] = ()) -> list[tuple[list[int], int]]:
    """Each team with its place, counted from 0.

    Winners come first, then the rest by score, then those who were put out, the latest first.
    All who resigned share the last place.
    """
    outcome, at = match.outcome(), match.position
    assert outcome
    standing: dict[tuple[int, ...], tuple[int, int]] = {}
    for side in match.game.sides(at):
        if stayed := tuple(seat for seat in side if seat not in at.out):
            won = stayed[0] in outcome.winners
            standing[stayed] = (0, 0) if won else (1, -outcome.scores[stayed[0]])
    for order, seat in enumerate(at.out):
        standing[seat,] = (3, 0) if seat in resigned else (2, -order)
    places = sorted(set(standing.values()))
    return [(list(team), places.index(place)) for team, place in standing.items()]


async def count_finished_game(change: Change, effects: Effects) -> None:
    if not effects.just_ended or change.table.status != "finished":
        return
    resigned = await log.resigned_seats(change.sql, change.table.id)
    changes = await _rate(change, resigned) if change.table.rated else {}
    for seat in change.seats:
        if seat.user_id:
            pace = seat.seconds_taken / seat.turns_taken if seat.turns_taken else None
            verdict = "resigned" if seat.number in resigned else _verdict(change.match, seat.number)
            result = Result(change.table.id, seat.user_id, verdict, pace, changes.get(seat.number))
            await standings.add_result(change.sql, result)


async def _rate(change: Change, resigned: Collection[int]) -> dict[int, int]:
    """Each seat's change in points."""
    teams, places = zip(*placings(change.match, resigned), strict=True)
    before = [await _rating_of(change, seat) for seat in change.seats]
    skills = [[_MODEL.rating(before[s].mu, before[s].sigma) for s in team] for team in teams]
    changes = {}
    for team, rated in zip(teams, _MODEL.rate(skills, ranks=list(places)), strict=True):
        for seat, skill in zip(team, rated, strict=True):
            rating, old_points = before[seat], points(before[seat])
            # Any game shrinks sigma, which by itself raises the points. Giving up must not pay.
            most = rating.mu - 3 * (rating.sigma - skill.sigma) if seat in resigned else inf
            rating.mu, rating.sigma = min(skill.mu, most), skill.sigma
            rating.games += 1
            await standings.save_rating(change.sql, rating)
            changes[seat] = points(rating) - old_points
    return changes


async def _rating_of(change: Change, seat: Seat) -> Rating:
    assert seat.user_id, "only people play rated games"
    key = (change.table.guild_id, change.table.game, seat.user_id)
    rating = await standings.rating(change.sql, *key) or Rating(*key, "", _MODEL.mu, _MODEL.sigma)
    rating.name = seat.name
    return rating


def _verdict(match: Match, seat: int) -> Verdict:
    outcome, at = match.outcome(), match.position
    assert outcome
    if seat not in outcome.winners:
        return "lost"
    own: Sequence[int] = next(side for side in match.game.sides(at) if seat in side)
    return "won" if set(outcome.winners) <= set(own) else "drawn"
