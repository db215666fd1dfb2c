"""The list of a person's games, and the page about one of them."""

from bot.messages.card import GREY, Button, Card, Choice, primary
from bot.messages.clocks.preferences import away_lines
from bot.messages.clocks.reminders import clock_line, link
from bot.messages.playing.picker import Spot
from bot.messages.table_names import labels_for, some
from bot.messages.wording.installed import not_installed
from bot.store import clocks
from bot.store.people import preferences
from bot.store.tables import Table
from bot.tables.loaded import LoadedTable
from bot.tables.manager import TableManager
from bot.text import moment, plain

_GAMES_A_PAGE = 6
_PARKED = (
    "**I cannot post in its channel**, so its clocks are stopped. Ask an admin to let me view the "
    "channel and send messages there, or to unlock the thread, then choose **Try again** under "
    "Manage. If the channel is gone, `/game relocate` moves the game to another."
)
_PARKED_IN_DM = (
    "**I cannot send you DMs.** Allow them, then choose **Try again** under Manage, or bring the "
    "game to a server with `/game relocate`."
)
_SHELVED = "Shelved. Choose **Take up again** under Manage."


async def turns_card(manager: TableManager, user_id: int, page: int = 0, notice: str = "") -> Card:
    sql = manager.database.reads
    mine, person = await clocks.tables_of(sql, user_id), await preferences.get(sql, user_id)
    card = Card(colour=GREY).text("### Your games", notice)
    card.text(*away_lines(person, manager.now()))
    if not mine:
        return card.text("You have none at the moment. `/game new` opens one.")
    last = (len(mine) - 1) // _GAMES_A_PAGE
    page = min(page, last)
    shown = [await manager.read(table.id) for table in mine[page * _GAMES_A_PAGE :][:_GAMES_A_PAGE]]
    names = [loaded.table.name for loaded in shown]
    labels = {
        loaded: label if names.count(loaded.table.name) > 1 else loaded.table.name
        for loaded, label in zip(shown, labels_for(shown, user_id), strict=True)
    }
    for loaded in shown:
        card.text(await _entry(manager, loaded, user_id))
    if started := [loaded for loaded in shown if loaded.table.status != "lobby"]:
        opened = (_choice(each, user_id, f"Open {labels[each]}") for each in started)
        card.menu("turns-open", "Open a game here", opened)
    managed = (_choice(each, user_id, f"Manage {labels[each]}") for each in shown)
    card.menu("turns-manage", "Manage: rename or recover a game", managed)
    first = shown[0]
    card.buttons(
        primary("Play", f"panel:{Spot(first.table.id)}") if _awaits(first, user_id) else None,
        Button("Previous", f"turns:{page - 1}") if page else None,
        Button("More", f"turns:{page + 1}") if page < last else None,
        Button("Refresh", f"turns:{page}"),
    )
    return card.text(f"-# Page {page + 1} of {last + 1}" if last else "")


async def table_card(manager: TableManager, loaded: LoadedTable, user_id: int) -> Card:
    table = loaded.table
    return Card(await _entry(manager, loaded, user_id), GREY).buttons(
        primary("Take up again", f"take-up:{table.id}") if table.status == "shelved" else None,
        primary("Try again", f"unpark:{table.id}") if _is_parked(table) else None,
        Button("Rename", f"rename:{table.id}"),
        Button("All my games", "turns:0"),
    )


async def _entry(manager: TableManager, loaded: LoadedTable, user_id: int) -> str:
    table, title = loaded.table, loaded.title
    game = "" if table.name == title else f" ({plain(title)})"
    others = [plain(name) for name in _others(loaded, user_id)]
    company = f" with {some(others)}" if others else ""
    clocks_told = await clock_line(manager.database.reads, loaded) if loaded.installed else ""
    lines = (
        f"**{plain(table.name)}**{game}{company} · {link(table)}",
        _state(loaded, user_id),
        *clocks_told.splitlines()[:2],
        (_PARKED_IN_DM if table.in_dm else _PARKED) if _is_parked(table) else "",
    )
    return "\n".join(filter(None, lines))


def _state(loaded: LoadedTable, user_id: int) -> str:
    table, mine = loaded.table, loaded.seat_of(user_id)
    if not loaded.installed:
        return f"{not_installed(table.game)} This table waits for it, with its clocks stopped."
    if table.status == "shelved":
        return _SHELVED
    if table.status == "lobby":
        invited = " A seat is reserved for you." if mine and mine.reserved else ""
        return f"A lobby, opened {moment(table.opened_at)}.{invited}"
    if mine and mine.awaited_since is not None:
        return f"**Your turn**, which began {moment(mine.awaited_since)}."
    awaited = [(s.awaited_since, plain(s.name)) for s in loaded.seats if s.awaited_since]
    if not awaited:
        return "This game is over."
    names = some([name for _, name in awaited])
    return f"Waiting for {names}, whose turn began {moment(min(awaited)[0])}."


def _choice(loaded: LoadedTable, user_id: int, label: str) -> Choice:
    others = _others(loaded, user_id)
    detail = "Your turn · " * _awaits(loaded, user_id) + (some(others) or "Nobody else yet")
    return Choice(label, str(loaded.table.id), detail)


def _awaits(loaded: LoadedTable, user_id: int) -> bool:
    seat = loaded.seat_of(user_id)
    return (
        loaded.installed and loaded.table.status == "playing" and bool(seat and seat.awaited_since)
    )


def _is_parked(table: Table) -> bool:
    return bool(table.parked_at) and table.status != "shelved"


def _others(loaded: LoadedTable, user_id: int) -> list[str]:
    return [seat.name for seat in loaded.seats if seat.user_id != user_id]
