"""`turnkeeper selfplay`: computers play each other, to measure a game and to find its faults."""

import json
import math
from collections.abc import Iterator
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from typing import Annotated

import msgspec
import typer
from rich.console import Console
from rich.progress import track

from bot.terminal.pack import packed_game
from bot.terminal.selfplay_report import as_object, report
from rules import GAMES
from rules.computer.player import STRENGTHS, Skill, plan_names
from rules.computer.selfplay import Failure, Played, Series, play_game, replay
from rules.game import AnyGame
from rules.record import counted, listed


def selfplay(
    game: Annotated[str, typer.Argument(help="The game's key, or a saved failure to replay.")],
    games: Annotated[int, typer.Option(min=1, help="How many games to play.")] = 100,
    players: Annotated[int | None, typer.Option(help="By default, the fewest.")] = None,
    option: Annotated[
        list[str] | None, typer.Option(metavar="KEY=VALUE", help="A lobby option; repeatable.")
    ] = None,
    pack: Annotated[Path | None, typer.Option(metavar="FILE", help="Play with a pack.")] = None,
    seconds: Annotated[float, typer.Option(min=0, help="CPU time to search for a move.")] = 0,
    strength: Annotated[
        str | None, typer.Option(help=f"{listed(STRENGTHS, 'or')}, in place of --seconds.")
    ] = None,
    against: Annotated[
        str | None,
        typer.Option(help="One computer faces these: random, a strength, a simple plan, seconds."),
    ] = None,
    queues: Annotated[bool, typer.Option("--queues", help="Queue moves after each go.")] = False,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print one object, with the trips that a go takes.")
    ] = False,
    seed: Annotated[str, typer.Option(help="Another seed deals other games.")] = "1",
    jobs: Annotated[int, typer.Option(min=1, max=256, help="Processes to play in.")] = 1,
    failures: Annotated[
        Path, typer.Option(file_okay=False, help="Where to save games that fail.")
    ] = Path("selfplay-failures"),
) -> None:
    """Play computers against each other, and report balance, length and faults."""
    console = Console(markup=False, highlight=False)
    if game.endswith(".json"):
        _replay(console, Path(game))
        return
    try:
        if strength and seconds:
            raise ValueError("Give --seconds or --strength, not both.")
        rules = _rules(game, pack)
        seats, options = _mode(rules, players, option or [])
        skill = _skill(game, strength or str(seconds))
        rivals = _skill(game, against) if against else None
    except ValueError as error:
        raise typer.BadParameter(str(error)) from None
    data = rules.data_set if pack else None
    series = Series(game, seats, options, seed, skill, rivals, queues, trips=as_json, pack=data)

    # Beside the JSON, word of failures goes to the error stream.
    played = _run(
        Console(markup=False, highlight=False, stderr=as_json), series, games, jobs, failures
    )
    if as_json:
        typer.echo(json.dumps(as_object(series, played, games), indent=2))
    else:
        _print_report(console, series, played, games)
    if len(played) < games:
        raise typer.Exit(1)


def _print_report(console: Console, series: Series, played: list[Played], games: int) -> None:
    options = (f"{key}={value}" for key, value in series.options.items())
    game = series.rules
    title = f"{game.title} with {game.pack.name}" if game.pack else game.title
    mode = ", ".join([title, counted(series.players, "player"), *options])
    console.print(f"{mode}: {len(played)} of {games} games ended")
    for part in report(series, played) if played else ():
        console.print()
        console.print(part)


def _rules(key: str, pack: Path | None) -> AnyGame:
    playable = [key for key, game in GAMES.items() if game.refereed]
    if key not in playable:
        raise ValueError(f"Computers can play {listed(playable, 'or')}, not {key!r}.")
    game = packed_game(pack) if pack else GAMES[key]
    if game.key != key:
        raise ValueError(f"That pack is for {game.key}, not {key}.")
    return game


def _mode(game: AnyGame, players: int | None, pairs: list[str]) -> tuple[int, dict[str, str]]:
    chosen = {}
    for pair in pairs:
        name, equals, value = pair.partition("=")
        if not equals:
            raise ValueError(f"Write an option as KEY=VALUE, not {pair!r}.")
        chosen[name] = value
    seats = min(game.player_counts) if players is None else players
    return seats, game.full_options(seats, game.lobby_options(chosen))


def _skill(game: str, name: str) -> Skill:
    if name in STRENGTHS:
        return STRENGTHS[name].skill
    if name == "random":
        return Skill(aimless=True)
    if name in (plans := plan_names(GAMES[game])):
        return Skill(plan=name)
    try:
        seconds = float(name)
    except ValueError:
        seconds = math.nan
    if not 0 <= seconds < math.inf:
        kinds = listed(["random", *STRENGTHS, *plans, "a number of seconds"], "or")
        raise ValueError(f"A computer can be {kinds}, not {name!r}.")
    return Skill(seconds=seconds)


def _run(console: Console, series: Series, games: int, jobs: int, folder: Path) -> list[Played]:
    """Play the games, saving each failure at once. Ctrl+C keeps the games played so far."""
    played: list[Played] = []
    bar = Console(stderr=True)
    results = _results(series, games, jobs)
    try:
        for result in track(results, "Playing", games, console=bar, disable=not bar.is_terminal):
            if isinstance(result, Failure):
                console.print(f"Game {result.number} failed. {result.problem}", soft_wrap=True)
                console.print(f"  {_save(result, folder)}", soft_wrap=True)
            else:
                played.append(result)
    except KeyboardInterrupt:
        console.print("Stopped early.")
    return played


def _results(series: Series, games: int, jobs: int) -> Iterator[Played | Failure]:
    play, numbers = partial(play_game, series), range(1, games + 1)
    if jobs == 1:
        yield from map(play, numbers)
        return
    # Forking beside the progress bar's thread could copy a lock that it holds.
    with get_context("spawn").Pool(min(jobs, games)) as pool:
        yield from pool.imap(play, numbers)


def _save(failure: Failure, folder: Path) -> str:
    series = failure.series
    path = folder / f"{series.game}-{series.players}-players-game-{failure.number}.json"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        path.write_bytes(msgspec.json.format(msgspec.json.encode(failure)))
    except OSError as error:
        return f"It could not be saved as {path}: {error.strerror}."
    return f"Replay it with: turnkeeper selfplay {path}"


def _replay(console: Console, path: Path) -> None:
    try:
        failure = msgspec.json.decode(path.read_bytes(), type=Failure)
    except OSError as error:
        raise typer.BadParameter(f"{path} cannot be read: {error.strerror}.") from None
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise typer.BadParameter(f"{path} is not a saved failure: {error}.") from None
    console.print(f"Replaying {counted(len(failure.inputs), 'input')}. Saved as: {failure.problem}")
    played = replay(failure)
    console.print(f"The fault is gone: the game ends after {played.moves} moves ({played.ending}).")
