"""The board on a card: a picture where possible, and otherwise text."""

from collections.abc import Sequence
from functools import partial

from bot.logs import log_failure
from bot.messages.card import Card
from bot.services.drawing import DRAWING, Superseded, TooBusy, render_each
from bot.store import uploads
from bot.store.database import Sql
from bot.tables.loaded import LoadedTable
from bot.text import fixed_width, plain
from renderers import RENDERERS, describe, describe_cards, render
from renderers.scene import CARDS, WITHOUT_CARDS
from rules import GAMES
from rules.record import listed, with_names
from rules.view import AnyView


async def add_board(
    card: Card,
    view: AnyView,
    names: Sequence[str],
    *,
    picture: bool,
    picked: Sequence[str] | None = None,
    offered: Sequence[str] = (),
    focus: str = "",
    backdrop: bytes = b"",
    for_post: bool = False,
    message_id: int | None = None,
) -> None:
    """With the id of the message that it redraws, this may raise `Superseded`."""
    names = names[: view.players]

    def as_text() -> str:
        return fixed_width(describe(view, names))

    cards = "" if focus else describe_cards(view, picked, offered)
    if picture:
        draw = partial(render, view, names, picked=picked, offered=offered, backdrop=backdrop)
        job = partial(render_each, draw, (WITHOUT_CARDS, CARDS) if cards else (focus,))
        try:
            kind = list(GAMES).index(view.game)
            pngs = await DRAWING.draw(job, kind=kind, for_post=for_post, message_id=message_id)
            alt = with_names(RENDERERS[view.game].summary(view), names)
            card.picture(pngs[0], alt, as_text=as_text)
            if cards:
                card.picture(pngs[1], cards, "hand.png", partial(_as_lines, cards))
            return
        except TooBusy:
            card.text("-# I am very busy, so here is the board as text for now.")
        except Superseded:
            raise
        except Exception as error:
            log_failure(f"drawing {view.game}", error)
            card.text("-# The picture could not be drawn, so here is the board as text.")
    card.text(as_text()).text(_as_lines(cards))


async def backdrop_of(sql: Sql, table_id: int, view: AnyView) -> bytes:
    key = RENDERERS[view.game].backdrop(view)
    return await uploads.get(sql, table_id, key) if key else b""


def legend(loaded: LoadedTable, view: AnyView) -> str:
    """Who is who, and who plays with whom. The picture cannot draw every name."""
    pairs = zip(loaded.game.seat_names(view), loaded.names, strict=False)
    seats = "-# " + " · ".join(f"{plain(side)}: {plain(name)}" for side, name in pairs)
    sides = loaded.game.sides(loaded.match.position)
    if all(len(side) == 1 for side in sides):
        return seats
    teams = (listed(plain(loaded.names[seat]) for seat in side) for side in sides)
    return f"{seats}\n-# Teams: {' against '.join(teams)}"


def _as_lines(text: str) -> str:
    return "\n".join(map(plain, text.splitlines()))
