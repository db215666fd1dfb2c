"""A table in the server's other channels: its lobby's announcement, and its result."""

from bot.messages.card import GREY, Button, Card, primary
from bot.messages.list_card import ListCard
from bot.messages.lobbies.open_tables import lobby_facts
from bot.messages.ping import Ping, game_name
from bot.messages.playing.posts import verdict
from bot.messages.playing.results import scores_line
from bot.store import log
from bot.store.database import Sql
from bot.store.tables import Table
from bot.tables.loaded import LoadedTable
from bot.text import plain
from rules.record import listed


def announcement_id(table: Table) -> str:
    return f"tables-join:{table.id}"


def result_id(table: Table) -> str:
    return f"watch:{table.id}"


def announcement_ping(loaded: LoadedTable, role_id: int | None) -> Ping:
    table, seated = loaded.table, listed(map(plain, loaded.names))
    role = f" <@&{role_id}>" if role_id else ""
    text = f"{game_name(loaded)} wants players, to join {seated} in <#{table.channel_id}>.{role}"
    return Ping(f"{text}\n-# {lobby_facts(loaded)}", [primary("Join", announcement_id(table))])


async def result_card(sql: Sql, loaded: LoadedTable) -> Card:
    table, view = loaded.table, loaded.match.view(None)
    assert view.outcome
    names, resigned = list(map(plain, loaded.names)), await log.resigned_seats(sql, table.id)
    return ListCard(colour=GREY).row(
        Button("Board", result_id(table)),
        f"{game_name(loaded)}: {verdict(loaded, view.outcome)}.",
        scores_line(view.outcome, names, view.out, resigned),
        f"-# <#{table.channel_id}>",
    )
