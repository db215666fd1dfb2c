"""What `turnkeeper selfplay` prints: tables, or one object."""

import statistics
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from rich import box
from rich.console import RenderableType
from rich.table import Table

from rules.computer import tally
from rules.computer.selfplay import Played, Series


def report(series: Series, games: Sequence[Played]) -> Iterator[RenderableType]:
    if series.rivals is not None:
        yield _wins("Against the others", tally.wins_of_contender(series, games))
    yield _wins("Seat", tally.wins_by_seat(games))
    for trait, rates in tally.wins_by_trait(games).items():
        yield _wins(trait.capitalize(), rates)
    yield _lengths(games)
    yield _endings(games)
    yield f"Never used: {', '.join(tally.never_used(series, games)) or 'nothing'}"


def as_object(series: Series, games: Sequence[Played], asked_for: int) -> dict[str, object]:
    """The report for a program. A mean over no games is None."""
    against = tally.wins_of_contender(series, games) if series.rivals else {}
    return {
        "game": series.game,
        "players": series.players,
        "options": series.options,
        "seed": series.seed,
        "queues": series.queues,
        "games": asked_for,
        "ended": len(games),
        "trips_per_go": _mean([trips for game in games for trips in game.trips]),
        "goes": _mean([len(game.trips) for game in games]),
        "hand_overs": _mean([game.hand_overs for game in games]),
        "moves": _mean([game.moves for game in games]),
        "out_of_turn_waits": _mean([game.waits for game in games]),
        "top_score": _mean([max(game.scores) for game in games]),
        "wins_against_the_others": _rates(against),
        "wins_by_seat": _rates(tally.wins_by_seat(games)),
        "wins_by_trait": {name: _rates(won) for name, won in tally.wins_by_trait(games).items()},
        "endings": dict(Counter(game.ending for game in games).most_common()),
        "never_used": tally.never_used(series, games),
    }


def _mean(counts: Sequence[int]) -> float | None:
    return round(statistics.fmean(counts), 3) if counts else None


def _rates(rates: Mapping[str, tally.WinRate]) -> dict[str, object]:
    return {
        name: {
            "games": won.games,
            "wins": round(won.wins, 3),
            "rate": round(won.rate, 4),
            "interval": [round(end, 4) for end in won.interval],
            "fair_rate": round(won.fair_rate, 4),
        }
        for name, won in rates.items()
    }


def _table(subject: str, *figures: str) -> Table:
    table = Table(subject, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for heading in figures:
        table.add_column(heading, justify="right", no_wrap=True)
    return table


def _wins(subject: str, rates: Mapping[str, tally.WinRate]) -> Table:
    table = _table(subject, "Games", "Wins", "Rate", "95% interval", "× fair share")
    for name, won in rates.items():
        (low, high), fair = won.interval, won.fair_rate
        table.add_row(
            name,
            str(won.games),
            f"{round(won.wins, 1):g}",
            f"{won.rate:.1%}",
            f"{low:.1%}–{high:.1%}",
            f"{won.rate / fair:.2f} ({low / fair:.2f}–{high / fair:.2f})",
        )
    return table


def _lengths(games: Sequence[Played]) -> Table:
    table = _table("Per game", "Mean", "Median", "Least", "Most")
    for name, counts in {
        "Moves": [game.moves for game in games],
        "Hand-overs": [game.hand_overs for game in games],
        "Out-of-turn waits": [game.waits for game in games],
        "Top score": [max(game.scores) for game in games],
    }.items():
        mean, median = statistics.mean(counts), statistics.median(counts)
        table.add_row(name, f"{mean:.1f}", f"{median:g}", str(min(counts)), str(max(counts)))
    return table


def _endings(games: Sequence[Played]) -> Table:
    table = _table("Ending", "Games", "Share")
    for ending, count in Counter(game.ending for game in games).most_common():
        table.add_row(ending, str(count), f"{count / len(games):.1%}")
    return table
