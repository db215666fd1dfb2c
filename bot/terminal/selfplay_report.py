"""The tables that `turnkeeper selfplay` prints."""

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
