"""`turnkeeper pack`: starting a pack, taking its cards through a spreadsheet, and checking it."""

import asyncio
from pathlib import Path
from typing import Annotated, NoReturn

import typer

from bot.pack_checks import Passed
from bot.services import confined
from rules import GAMES
from rules.game import AnyGame
from rules.packs import applying, sheets, writing
from rules.packs.merging import Change
from rules.packs.mistakes import BadPack, Mistake, quoted, suggestion
from rules.record import counted

_MOST_SHOWN = 100

app = typer.Typer(no_args_is_help=True, help="Make and check packs of cards, units and maps.")


@app.command()
def new(
    game: Annotated[str, typer.Argument(help="The game's key.")],
    file: Annotated[Path | None, typer.Argument(help="By default, GAME-pack.toml.")] = None,
    csv: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="Begin with a spreadsheet's changes; repeatable."),
    ] = None,
) -> None:
    """Write a starting point, with the game's usual values as comments."""
    rules, file = _game(game), file or Path(f"{game}-pack.toml")
    changes = _changes_in(csv, rules) if csv else []
    _create({file: writing.starting_point(rules, changes).encode()})
    typer.echo(f"Edit it, and then run: turnkeeper pack check {file}")


@app.command(name="csv")
def to_csv(
    source: Annotated[str, typer.Argument(metavar="GAME|PACK", help="A game's key, or a pack.")],
    folder: Annotated[Path, typer.Option(file_okay=False, help="Where to write.")] = Path(),
) -> None:
    """Write the cards and units as spreadsheets. `pack new GAME --csv FILE` brings them back."""
    is_file = source not in GAMES and (Path(source).suffix or Path(source).exists())
    game = packed_game(Path(source)) if is_file else _game(source)
    _create({folder / f"{game.key}-{s.name}.csv": sheets.write(s) for s in sheets.sheets_of(game)})
    typer.echo(f"Edit them, and then run: turnkeeper pack new {game.key} --csv FILE")


@app.command()
def check(
    file: Annotated[Path, typer.Argument(help="A pack, or a spreadsheet.")],
    pictures: Annotated[
        Path | None, typer.Option(file_okay=False, help="By default, FILE-pictures.")
    ] = None,
    quick: Annotated[bool, typer.Option("--quick", help="Play and draw nothing.")] = False,
) -> None:
    """Name each mistake, play computer games, and draw the changed cards and maps."""
    passed = _checked(file, play=not quick)
    typer.echo(f"{passed.note.name}, for {GAMES[passed.game].title}, has no mistakes.")
    for line in passed.note.changes or [passed.note.summary]:
        typer.echo(f"  {line}")
    if passed.games:
        typer.echo(f"{counted(len(passed.games), 'computer game')} ended:")
        typer.echo("\n".join(f"  {line}" for line in passed.games))
    folder = pictures or file.with_name(f"{file.stem}-pictures")
    _write({folder / f"{name}.png": png for name, png in passed.pictures.items()})
    if not quick:
        typer.echo(f"For the balance: turnkeeper selfplay {passed.game} --pack {file}")


def packed_game(file: Path) -> AnyGame:
    """The game under a pack, or else the pack's mistakes and an exit."""
    passed = _checked(file, play=False)
    return GAMES[passed.game].under(passed.data_set)


def _checked(file: Path, *, play: bool) -> Passed:
    result = asyncio.run(confined.check_pack(_read(file), file.name, play=play))
    if isinstance(result, list):
        _refuse(file, result)
    return result


def _changes_in(files: list[Path], game: AnyGame) -> list[Change]:
    """Taken together, since an army in one sheet may need a unit from another."""
    together = None
    # Each file's lines are counted on from the last one's, so that a mistake can name its file.
    step = applying.MOST_BYTES
    for number, file in enumerate(files):
        try:
            written = applying.read(_read(file), file.name)
        except BadPack as bad:
            _refuse(file, bad.mistakes)
        header = written.values.get(applying.HEADER)
        if not isinstance(header, dict) or header.get("game") != game.key:
            _refuse(file, [Mistake(0, f"This is not a sheet of {game.title}.")])
        if together is None:
            together = written
            continue
        for section, entries in written.values.items():
            together.values[section] = together.values.get(section, {}) | entries
        together.lines |= {place: n + number * step for place, n in written.lines.items()}
        together.mistakes += (Mistake(m.line + number * step, m.text) for m in written.mistakes)
    assert together
    try:
        return list(applying.from_written(together).changes)
    except BadPack as bad:
        for mistake in bad.mistakes[:_MOST_SHOWN]:
            _tell(files[mistake.line // step], Mistake(mistake.line % step, mistake.text))
        raise typer.Exit(1) from None


def _game(key: str) -> AnyGame:
    games = applying.packable()
    if key not in games:
        raise typer.BadParameter(f"No game {quoted(key)} takes packs. {suggestion(key, games)}")
    return games[key]


def _read(file: Path) -> bytes:
    try:
        with file.open("rb") as opened:
            return opened.read(applying.MOST_BYTES + 1)
    except OSError as error:
        raise typer.BadParameter(f"{file} cannot be read: {error.strerror}.") from None


def _refuse(file: Path, mistakes: list[Mistake]) -> NoReturn:
    for mistake in mistakes[:_MOST_SHOWN]:
        _tell(file, mistake)
    typer.echo(f"{counted(len(mistakes), 'mistake')}.", err=True)
    raise typer.Exit(1)


def _tell(file: Path, mistake: Mistake) -> None:
    where = f"{file}, line {mistake.line}" if mistake.line else file
    typer.echo(f"{where}: {mistake.text}", err=True)


def _create(files: dict[Path, bytes]) -> None:
    if taken := [path for path in files if path.exists()]:
        raise typer.BadParameter(f"{taken[0]} is there already. Move it, or write elsewhere.")
    _write(files)


def _write(files: dict[Path, bytes]) -> None:
    for path, content in files.items():
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
        except OSError as error:
            raise typer.BadParameter(f"{path} cannot be written: {error.strerror}.") from None
        typer.echo(f"Wrote {path}")
