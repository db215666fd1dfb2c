"""`turnkeeper fit`: make a game's fitted weights again, from self-play."""

import math
from collections.abc import Iterable
from itertools import product
from pathlib import Path
from typing import Annotated, TypeVar

import msgspec
import typer
from rich.console import Console
from rich.progress import track

from rules import GAMES
from rules.computer import fitting
from rules.computer.player import Skill
from rules.computer.selfplay import Series
from rules.record import listed
from rules.strategy import Fit

T = TypeVar("T")


def fit(
    game: Annotated[str, typer.Argument(help="The game's key.")],
    games: Annotated[int, typer.Option(min=5, help="How many games to learn from.")] = 400,
    players: Annotated[
        list[int] | None, typer.Option(help="Repeatable, to take turns. By default, the fewest.")
    ] = None,
    option: Annotated[
        list[str] | None,
        typer.Option(metavar="KEY=VALUE", help="Repeatable; one key's values take turns."),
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
    try:
        if not GAMES[game].training:
            result = _weighed(game, games, players or [], option or [], slips, seed)
        elif players or option:
            raise ValueError(f"{GAMES[game].title} picks its own games to learn from.")
        else:
            result = _trained(game, games, seed)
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


def _weighed(
    game: str, games: int, players: list[int], pairs: list[str], slips: int, seed: str
) -> Fit:
    counts = players or [min(GAMES[game].player_counts)]
    words = [f"turnkeeper fit {game} --games {games} --slips {slips} --seed {seed}"]
    words += [*(f"--players {n}" for n in counts), *(f"--option {pair}" for pair in pairs)]
    asked: dict[str, list[str]] = {}
    for key, _, value in (pair.partition("=") for pair in pairs):
        asked.setdefault(key, []).append(value)
    choices = [dict(zip(asked, values, strict=True)) for values in product(*asked.values())]
    modes = [
        Series(game, n, GAMES[game].full_options(n, chosen), seed, Skill(slips=slips))
        for n in counts
        for chosen in choices
    ]
    numbers = _with_a_bar(range(games), games)
    played = [fitting.examples(modes[number % len(modes)], number) for number in numbers]
    return fitting.fit(played, " ".join(words))


def _trained(game: str, games: int, seed: str) -> Fit:
    try:
        from rules.computer import training
    except ImportError:
        raise ValueError("Training a network needs numpy: pip install '.[fit]'") from None
    command = f"turnkeeper fit {game} --games {games} --seed {seed}"
    rounds = training.train(GAMES[game], games, seed, command)
    *_, last = _with_a_bar(rounds, math.ceil(games / training.ROUND))
    return last


def _with_a_bar(steps: Iterable[T], total: int) -> Iterable[T]:
    bar = Console(stderr=True)
    return track(steps, "Playing", total, console=bar, disable=not bar.is_terminal)
