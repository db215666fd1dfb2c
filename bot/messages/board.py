"""The board on a card: a picture where possible, and otherwise text."""

import asyncio
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from bot.logs import log_failure
from bot.messages.card import Card
from bot.tables.loaded import LoadedTable
from bot.text import fixed_width, plain
from renderers import RENDERERS, describe, render
from rules.record import with_names
from rules.view import AnyView

# More threads would only fight the event loop for the interpreter.
EASEL = ThreadPoolExecutor(max_workers=2, thread_name_prefix="easel")


async def add_board(
    card: Card,
    view: AnyView,
    names: Sequence[str],
    *,
    picture: bool,
    picked: Sequence[str] | None = None,
    offered: Sequence[str] = (),
    focus: str = "",
) -> None:
    names = names[: view.players]

    def as_text() -> str:
        return fixed_width(describe(view, names))

    if picture:
        draw = partial(render, view, names, picked=picked, offered=offered, focus=focus)
        try:
            png = await asyncio.get_running_loop().run_in_executor(EASEL, draw)
            alt = with_names(RENDERERS[view.game].summary(view), names)
            card.picture(png, alt, as_text=as_text)
            return
        except Exception as error:
            log_failure(f"drawing {view.game}", error)
            card.text("-# The picture could not be drawn, so here is the board as text.")
    card.text(as_text())


def legend(loaded: LoadedTable, view: AnyView) -> str:
    """Who is who. The picture cannot draw every name."""
    pairs = zip(loaded.game.seat_names(view), loaded.names, strict=False)
    return "-# " + " · ".join(f"{plain(side)}: {plain(name)}" for side, name in pairs)
