"""`turnkeeper fit`: make a game's fitted weights again, from self-play."""

from pathlib import Path
from typing import Annotated

import msgspec
import typer
from rich.console import Console
from rich.progress import track

from rules import GAMES
from rules.computer import fitting
from rules.computer.player import Skill
from rules.computer.selfplay import Series
from rules.record import listed


def fit(
    game: Annotated[str, typer.Argument(help="The game's key.")],
    games: Annotated[int, typer.Option(min=5, help="How many games to learn from.")] = 400,
    players: Annotated[
        list[int] | None, typer.Option(help="Repeatable, to take turns. By default, the fewest.")
    ] = None,
    option: Annotated[
        list[str] | None, typer.Option(metavar="KEY=VALUE", help="A lobby option; repeatable.")
    ] = None,
    slips: Annotated[
        int, typer.Option(min=0, max=100, help="Moves in 100 that stray, to vary the games.")
    ] = 5,
    seed: Annotated[str, typer.Option(help="Another seed deals other games.")] = "fit",
    to: Annotated[
        Path | None, typer.Option(dir_okay=False, help="By default, the game's own weights.json.")
    ] = None,
) -> None:
    """Fit the computer's judgement of a game to the results of self-play."""
    if game not in GAMES or not (weights := GAMES[game].weights):
        fitted = listed([key for key, each in GAMES.items() if each.weights], "or")
        raise typer.BadParameter(f"Weights can be fitted for {fitted}, not {game!r}.")
    counts, pairs = players or [min(GAMES[game].player_counts)], option or []
    words = [f"turnkeeper fit {game} --games {games} --slips {slips} --seed {seed}"]
    words += [*(f"--players {n}" for n in counts), *(f"--option {pair}" for pair in pairs)]
    chosen = {key: value for key, _, value in (pair.partition("=") for pair in pairs)}
    bar = Console(stderr=True)
    try:
        modes = [
            Series(game, n, GAMES[game].full_options(n, chosen), seed, Skill(slips=slips))
            for n in counts
        ]
        numbers = track(range(games), "Playing", console=bar, disable=not bar.is_terminal)
        played = [fitting.examples(modes[number % len(modes)], number) for number in numbers]
        result = fitting.fit(played, " ".join(words))
    except ValueError as error:
        raise typer.BadParameter(str(error)) from None
    path, text = to or Path(str(weights.file)), msgspec.json.format(msgspec.json.encode(result))
    try:
        path.write_bytes(text + b"\n")
    except OSError as error:
        typer.echo(text)
        raise typer.BadParameter(f"{path} cannot be written: {error.strerror}.") from None
    typer.echo(
        f"Wrote {len(result.weights)} weights to {path}, from {result.positions} positions.\n"
        f"Log loss on held-out games: {result.loss}, against {result.loss_of_guessing} by guessing."
    )
