"""`turnkeeper tune`: improve the numbers in a game's quick ratings, by self-play."""

from pathlib import Path
from typing import Annotated

import msgspec
import typer
from rich.console import Console
from rich.progress import track

from rules import GAMES
from rules.computer import tuning
from rules.computer.selfplay import Series
from rules.record import listed
from rules.strategy import Fit


def tune(
    game: Annotated[str, typer.Argument(help="The game's key.")],
    games: Annotated[int, typer.Option(min=2, help="How many games to play.")] = 4000,
    players: Annotated[int | None, typer.Option(help="By default, the fewest.")] = None,
    seed: Annotated[str, typer.Option(help="Another seed deals other games.")] = "tune",
    to: Annotated[
        Path | None, typer.Option(dir_okay=False, help="By default, the game's own tuning.json.")
    ] = None,
) -> None:
    """Tune the numbers by which the computer rates a game's moves, from today's onwards."""
    if game not in GAMES or not (numbers := GAMES[game].tuning):
        tuned = listed([key for key, each in GAMES.items() if each.tuning], "or")
        raise typer.BadParameter(f"Ratings can be tuned for {tuned}, not {game!r}.")
    seats = min(GAMES[game].player_counts) if players is None else players
    try:
        series = Series(game, seats, GAMES[game].full_options(seats, {}), seed)
    except ValueError as error:
        raise typer.BadParameter(str(error)) from None
    bar = Console(stderr=True)
    pairs = track(range(games // 2), "Playing", console=bar, disable=not bar.is_terminal)
    command = f"turnkeeper tune {game} --games {games} --players {seats} --seed {seed}"
    result = Fit(tuning.tune(numbers, series, pairs), command)
    path, text = to or Path(str(numbers.file)), msgspec.json.format(msgspec.json.encode(result))
    try:
        path.write_bytes(text + b"\n")
    except OSError as error:
        typer.echo(text)
        raise typer.BadParameter(f"{path} cannot be written: {error.strerror}.") from None
    typer.echo(f"Wrote {len(result.weights)} numbers to {path}.")
