"""The `turnkeeper` command."""

from importlib.metadata import version
from typing import Annotated

import typer

from bot.terminal import pack
from bot.terminal.backups import backup, restore
from bot.terminal.demo import demo
from bot.terminal.dice import TAKES_DICE, odds, roll
from bot.terminal.doctor import doctor
from bot.terminal.fit import fit
from bot.terminal.health import health
from bot.terminal.selfplay import selfplay
from bot.terminal.serve import serve
from bot.terminal.tune import tune
from bot.terminal.verify import verify

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,  # its tracebacks show local variables, the token among them
)
app.command(context_settings=TAKES_DICE)(roll)
app.command(context_settings=TAKES_DICE)(odds)
app.command()(serve)
app.command()(demo)
app.command()(doctor)
app.command()(health)
app.command()(backup)
app.command()(restore)
app.command()(selfplay)
app.command()(fit)
app.command()(tune)
app.command()(verify)
app.add_typer(pack.app, name="pack")


def _print_version(asked: bool) -> None:
    if asked:
        print(f"turnkeeper {version('turnkeeper')}")
        raise typer.Exit


_VERSION = typer.Option(
    "--version", callback=_print_version, is_eager=True, help="Show the release."
)


@app.callback()
def _about(_: Annotated[bool, _VERSION] = False) -> None:
    """A Discord bot that referees board games played a turn at a time."""


def main() -> None:
    app(prog_name="turnkeeper")
