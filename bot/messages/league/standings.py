"""The standings or the bracket on a card: a picture where possible, and otherwise text."""

from collections.abc import Callable
from functools import partial

from bot.community.leagues import bracket
from bot.community.leagues.season import Season
from bot.community.leagues.standings import TIE_BREAKS, Standing, winner
from bot.logs import log_failure
from bot.messages.card import Card
from bot.messages.league import words
from bot.services.drawing import in_thread
from bot.text import fixed_width, shortened
from renderers.league.bracket import MOST_IN_FULL, Entry, Round, Tie, bracket_picture
from renderers.league.heading import Heading
from renderers.league.standings import Row, standings_picture


async def add_standings(card: Card, season: Season, *, picture: bool, page: int = 0) -> None:
    """`page` is the round at which a bracket begins; by default, the latest that it can."""
    if picture:
        try:
            png = await in_thread(_drawing(season, page))
            card.picture(png, _alt_text(season), "league.png", partial(as_text, season))
            return
        except Exception as error:
            log_failure("drawing a league", error)
    card.text(as_text(season))


def as_text(season: Season) -> str:
    """Narrow enough for a phone. The name is last, since its letters may be of any width."""
    names, rows = season.names, season.standings()
    if season.league.format == "knock-out":
        cells = [["", "Reached"]]
        cells += ([str(n + 1), _reached(season, row)] for n, row in enumerate(rows))
    else:
        cells = [["", *_labels(season)[::-1]]]
        cells += ([str(n + 1), *_figures(season, row)[::-1]] for n, row in enumerate(rows))
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    out = season.out
    people = (
        f"{shortened(names[row.player], 16)} ({row.player + 1}{', left' * (row.player in out)})"
        for row in rows
    )
    lines = (
        " ".join((*map(str.rjust, line, widths), person))
        for line, person in zip(cells, ["Name (seed)", *people], strict=True)
    )
    return fixed_width("\n".join(lines))


def bracket_pages(season: Season) -> int:
    """The last page begins with the first round from which all the rest fits in one picture."""
    league = season.league
    if league.format != "knock-out":
        return 1
    players = [league.size, *bracket.table_counts(league.size, league.table_size)]
    last = next(n + 1 for n, count in enumerate(players) if count <= MOST_IN_FULL)
    return min(last, max(league.round, 1))


def _drawing(season: Season, page: int) -> Callable[[], bytes]:
    heading = Heading(words.title(season.league), words.progress(season))
    if season.league.format == "knock-out":
        first = min(page or season.league.size, bracket_pages(season))
        return partial(bracket_picture, heading, _rounds(season)[first - 1 :])
    names, out, champion = season.names, season.out, season.champion()
    rows = [
        Row(names[n], n + 1, _figures(season, row), n in out, n == champion)
        for row in season.standings()
        for n in [row.player]
    ]
    return partial(standings_picture, heading, _labels(season), rows)


def _labels(season: Season) -> list[str]:
    first, second = (words.TIE_BREAK_WORDS[k][0] for k in TIE_BREAKS[season.league.format][:2])
    return ["W-D-L", second, first, "Pts"]


def _figures(season: Season, row: Standing) -> list[str]:
    first, second = (row.tie_breaks[each] for each in TIE_BREAKS[season.league.format][:2])
    return [f"{row.won}-{row.drawn}-{row.lost}", *map(words.figure, (second, first, row.points))]


def _reached(season: Season, row: Standing) -> str:
    if row.reached > season.plan.rounds:
        return "Winner"
    return words.round_name(season, max(row.reached, 1))


def _rounds(season: Season) -> list[Round]:
    """Rounds still to come show those who are through to them."""
    league, names = season.league, season.names
    counts = bracket.table_counts(league.size, league.table_size)
    paired = {(each.round, each.number): each for each in season.pairings}
    first_round = bracket.first_round(league.size, league.table_size)

    def tie(number: int, table: int) -> Tie:
        feeders = bracket.feeders(counts, number, table) if number > 1 else range(0)
        earlier = (paired.get((number - 1, each)) for each in feeders)
        players = [winner(each) if each else None for each in earlier] or [*first_round[table]]
        pairing = paired.get((number, table))
        over = bool(pairing and pairing.decided and pairing.decided != "void")
        through = winner(pairing) if pairing and over else None
        entries = [
            None if n is None else Entry(names[n], n + 1, n == through, over and n != through)
            for n in players
        ]
        return Tie(entries, feeders)

    return [
        Round(words.round_name(season, number), [tie(number, table) for table in range(count)])
        for number, count in enumerate(counts, 1)
    ]


def _alt_text(season: Season) -> str:
    names, rows = season.names, season.standings()
    if season.league.format == "knock-out":
        games = (words.outcome(season, each) for each in season.of_round(season.league.round))
        return f"The bracket. {words.round_name(season, season.league.round)}: {'; '.join(games)}."
    ranked = (f"{n}. {names[r.player]} {words.figure(r.points)}" for n, r in enumerate(rows, 1))
    return f"The standings, with points: {'; '.join(ranked)}."
