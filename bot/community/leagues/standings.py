"""Points and tie-breaks."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal

from bot.store.community.leagues import Format, Pairing

TieBreak = Literal["head-to-head", "opponents", "beaten", "wins"]

# In order. Whoever is still level after them is ranked by seed.
TIE_BREAKS: dict[Format, tuple[TieBreak, ...]] = {
    "round-robin": ("head-to-head", "beaten", "wins"),
    "swiss": ("opponents", "beaten", "wins"),
    "knock-out": (),
}


@dataclass
class Standing:
    player: int
    points: Fraction = Fraction()
    won: int = 0
    drawn: int = 0
    lost: int = 0
    # In a knock-out: the last round that they reached, or one more if they won it.
    reached: int = 0
    tie_breaks: dict[TieBreak, Fraction] = field(default_factory=lambda: defaultdict(Fraction))


def duels(pairing: Pairing, player: int) -> dict[int, Fraction]:
    """Against each opponent: 1 for finishing ahead, a half for level, and otherwise 0."""
    team = next((team for team in pairing.teams if player in team), [player])
    opponents = [other for other in pairing.players if other not in team]
    if pairing.decided == "void" or player in pairing.forfeits:
        return dict.fromkeys(opponents, Fraction())
    own, places = pairing.places[player], pairing.places
    return {
        other: Fraction((own < places[other]) + (own <= places[other]), 2) for other in opponents
    }


def winner(pairing: Pairing) -> int | None:
    """Who goes through in a knock-out: of those who are level, the higher seed."""
    stayed = [player for player in pairing.players if player not in pairing.forfeits]
    if not pairing.decided or not stayed:
        return None
    return min(stayed, key=lambda player: (pairing.places.get(player, 0), player))


def standings(kind: Format, size: int, pairings: Sequence[Pairing]) -> list[Standing]:
    """The best first."""
    rows = [Standing(player) for player in range(size)]
    games = [
        (pairing, rows[player], duels(pairing, player))
        for pairing in pairings
        if pairing.decided
        for player in pairing.players
    ]
    for pairing, row, results in games:
        _count(kind, pairing, row, results)
    if kind == "knock-out":
        for pairing in pairings:
            for player in pairing.players:
                rows[player].reached = pairing.round + (player == winner(pairing))
        return sorted(rows, key=lambda row: (-row.reached, row.player))
    for _, row, results in games:
        _add_tie_breaks(row, {other: (rows[other].points, r) for other, r in results.items()})
    return sorted(
        rows,
        key=lambda row: (-row.points, [-row.tie_breaks[k] for k in TIE_BREAKS[kind]], row.player),
    )


def _count(kind: Format, pairing: Pairing, row: Standing, results: dict[int, Fraction]) -> None:
    """A game is worth 1, shared out by the opponents whom one finished ahead of."""
    if not results:
        # A round robin gives everyone the same byes, so they need not be made up for.
        row.points += kind == "swiss" and row.player not in pairing.forfeits
        return
    row.points += sum(results.values(), Fraction()) / len(results)
    worst = min(results.values())
    row.won += worst == 1
    row.drawn += 0 < worst < 1
    row.lost += worst == 0 and pairing.decided != "void"


def _add_tie_breaks(row: Standing, opponents: dict[int, tuple[Fraction, Fraction]]) -> None:
    """Each opponent has their points, and the result against them."""
    breaks = row.tie_breaks
    breaks["wins"] = Fraction(row.won)
    if not opponents:
        breaks["opponents"] += row.points
    for points, result in opponents.values():
        breaks["opponents"] += points / len(opponents)
        breaks["beaten"] += points * result / len(opponents)
        breaks["head-to-head"] += result if points == row.points else 0
