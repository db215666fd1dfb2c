"""The `turnkeeper` command."""

import typer

from bot.terminal.selfplay import selfplay

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,  # its tracebacks show local variables, the token among them
)
app.command()(selfplay)


@app.callback()
def _about() -> None:
    """A Discord bot that referees board games played a turn at a time."""


def main() -> None:
    app(prog_name="turnkeeper")
