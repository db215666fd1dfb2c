"""`turnkeeper demo`."""

import asyncio
import logging
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from bot.pack_folder import EXAMPLES
from bot.settings import data_folder
from bot.store.migrate import migrate
from bot.terminal.hosting import fail, sole_use_of


def demo(
    database: Annotated[Path | None, typer.Option(help="Where the demo's games are kept.")] = None,
    port: Annotated[
        int | None, typer.Option(min=1, max=65535, help="Any free one by default.")
    ] = None,
    packs: Annotated[
        Path | None,
        typer.Option(exists=True, file_okay=False, help="Offer these, in place of the examples."),
    ] = None,
) -> None:
    """Play in your browser on a simulated Discord, with four seats and no account."""
    if find_spec("simcord") is None:
        fail('The demo needs its extra. In the checkout: pip install -c constraints.txt ".[demo]"')
    from bot.services.demo.server import run_sandbox

    database = database or data_folder() / "demo.db"
    logging.basicConfig(level="WARNING")
    with sole_use_of(database), suppress(KeyboardInterrupt):
        migrate(database)
        try:
            asyncio.run(run_sandbox(database, port, packs or EXAMPLES))
        except OSError as error:
            fail(f"Cannot start the demo: {error.strerror or error}.")
