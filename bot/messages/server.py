"""The pages of `/server`."""

import discord
from discord import ui

from bot.messages.card import GREY, Button, Card, Choice, primary
from bot.store import servers, tables
from bot.store.database import Sql
from bot.store.servers import ServerRules
from bot.text import moment, plain, shortened
from rules.record import counted, listed

_TABLES_A_PAGE = 15
# A thread or a post counts as its channel.
_CHANNEL_KINDS = [
    discord.ChannelType.text,
    discord.ChannelType.news,
    discord.ChannelType.forum,
    discord.ChannelType.media,
    discord.ChannelType.voice,
    discord.ChannelType.stage_voice,
]
_THREADS = {
    "when-taken": "Channel first, then threads",
    "always": "Always in a thread",
    "never": "Never in a new thread",
}


def rules_card(rules: ServerRules) -> Card:
    card = Card("## Games on this server", GREY).text("**Channels that may hold games**")
    card.control(
        ui.ChannelSelect(
            custom_id="server-rule:channels",
            placeholder="Any channel",
            channel_types=_CHANNEL_KINDS,
            min_values=0,
            max_values=25,
            default_values=[discord.Object(each) for each in rules.channels],
        )
    )
    threads = (Choice(label, key, chosen=key == rules.threads) for key, label in _THREADS.items())
    card.text("**Where games go**").menu("server-rule:threads", "Threads", threads)
    card.text("**Who may open a table**").control(
        ui.RoleSelect(
            custom_id="server-rule:roles",
            placeholder="Everyone",
            min_values=0,
            max_values=25,
            default_values=[discord.Object(each) for each in rules.roles],
        )
    )
    return card.buttons(primary("Tables", "server-tables:0"))


async def tables_card(sql: Sql, guild_id: int, page: int) -> Card:
    every = await servers.open_tables(sql, guild_id)
    page = min(page, max(len(every) - 1, 0) // _TABLES_A_PAGE)
    shown = every[page * _TABLES_A_PAGE :][:_TABLES_A_PAGE]
    lines, choices = [], []
    for table in shown:
        players = shortened(listed(seat.name for seat in await tables.seats(sql, table.id)), 60)
        state = "parked" if table.parked_at else table.status
        where = f"<#{table.channel_id}>, {state}, opened {moment(table.opened_at)}"
        lines.append(f"- **{plain(table.name)}** in {where}: {plain(players)}")
        choices.append(Choice(table.name, str(table.id), players))
    card = Card(f"## {counted(len(every), 'open table')}", GREY).text(*lines)
    if choices:
        card.menu("server-close", "Close a table", choices)
    more = (page + 1) * _TABLES_A_PAGE < len(every)
    return card.buttons(
        Button("Previous", f"server-tables:{page - 1}") if page else None,
        Button("Next", f"server-tables:{page + 1}") if more else None,
        Button("Settings", "server"),
    )
