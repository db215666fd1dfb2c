"""One hand-over of a game, looked back at."""

from msgspec.structs import replace

from bot.messages.board import add_board, backdrop_of, legend
from bot.messages.card import GREY, Button, Card, Choice
from bot.messages.playing.story import ENTRIES_A_PAGE, events_of, story
from bot.messages.playing.writing import add_photo
from bot.store import log
from bot.store.database import Sql
from bot.store.log import Entry
from bot.tables.errors import Refused
from bot.tables.loaded import LoadedTable
from bot.text import plain


async def replay_card(
    sql: Sql, loaded: LoadedTable, index: int, seat: int | None, picture: bool
) -> Card:
    table_id = loaded.table.id
    numbers = await log.turn_numbers(sql, table_id)
    last = len(numbers) - 1
    index = min(index, last)
    turn = await log.turn(sql, table_id, numbers[index]) if numbers else None
    if turn is None:
        raise Refused("This game has not started.")
    match = turn.match()
    view = match.view(seat if seat is not None and seat < match.players else None)
    entries = await log.latest(
        sql, table_id, view.seat, ENTRIES_A_PAGE, turn.after_entry, turn.last_entry
    )

    if loaded.match.outcome():
        entries = _redacted(loaded, entries)

    card = Card(f"-# {plain(loaded.table.name)} · replay · {index} of {last}", GREY)
    backdrop = await backdrop_of(sql, table_id, view)
    await add_board(card, view, loaded.names, picture=picture, backdrop=backdrop)
    if picture:
        await add_photo(card, sql, loaded, events_of(entries))
    # The controls come before the story, so that they stay under the thumb as its length changes.
    eyes = "all" if seat is None else str(seat)
    jumps = {
        "First": 0,
        "−10": index - 10,
        "Back": index - 1,
        "Next": index + 1,
        "+10": index + 10,
        "Last": last,
    }
    targets = {label: max(0, min(to, last)) for label, to in jumps.items()}
    card.buttons(
        *(
            Button(label, f"replay-at:{table_id}:{to}:{eyes}:{place}", disabled=to == index)
            for place, (label, to) in enumerate(targets.items())
        )
    )
    if loaded.match.outcome():
        seen_by = {"all": "a spectator"} | {str(n): name for n, name in enumerate(loaded.names)}
        choices = (
            Choice(f"As {name} saw it", key, chosen=key == eyes) for key, name in seen_by.items()
        )
        card.menu(f"replay-as:{table_id}:{index}", "Whose view", choices)
        if loaded.game.refereed:  # the first release's final posts have no such button
            card.buttons(Button("Review", f"review:{table_id}"))
    return card.text(
        story(loaded, entries, view.seat, 1200 if picture else 600), legend(loaded, view)
    )


def _redacted(loaded: LoadedTable, entries: list[Entry]) -> list[Entry]:
    """Once the game is over anyone may look through a seat's eyes, and some secrets outlast it."""
    records = iter(loaded.game.redacted([entry.record for entry in entries if entry.record]))
    return [replace(entry, record=next(records)) if entry.record else entry for entry in entries]
