"""The pages of `/server`."""

import discord
from discord import ui

from bot.community.errands import MINUTES_BETWEEN_ANNOUNCEMENTS
from bot.messages.card import GREY, Button, Card, Choice, primary
from bot.store import tables
from bot.store.community import servers
from bot.store.community.servers import ServerRules
from bot.store.database import Sql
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
    return card.buttons(
        primary("Tables", "server-tables:0"),
        Button("Forum, results and announcements", "server-places"),
    )


def places_card(rules: ServerRules, warning: str = "") -> Card:
    kinds, card = discord.ChannelType, Card("## Forum, results and announcements", GREY)
    card.text(f"⚠️ {warning}" if warning else "")
    card.text("**A forum in which each game is a post**")
    card.control(_one_channel("forum", rules.forum_id, kinds.forum))
    card.text("**Where results are reported**")
    card.control(_one_channel("results", rules.results_channel_id, kinds.text, kinds.news))
    card.text(
        "**Where open lobbies are announced**",
        f"-# After a minute, and at most one in {MINUTES_BETWEEN_ANNOUNCEMENTS} minutes.",
    )
    card.control(_one_channel("announce", rules.announce_channel_id, kinds.text, kinds.news))
    card.text("**The role to ping there**", "-# At most once an hour.").control(
        ui.RoleSelect(
            custom_id="server-role",
            placeholder="None",
            min_values=0,
            default_values=_chosen(rules.announce_role_id),
        )
    )
    card.text("-# I tell of a table only where every reader can see that table's own channel.")
    return card.buttons(Button("Back", "server"))


def _one_channel(
    purpose: str, channel_id: int | None, *kinds: discord.ChannelType
) -> ui.ChannelSelect[ui.LayoutView]:
    return ui.ChannelSelect(
        custom_id=f"server-place:{purpose}",
        placeholder="None",
        channel_types=list(kinds),
        min_values=0,
        default_values=_chosen(channel_id),
    )


def _chosen(an_id: int | None) -> list[discord.Object]:
    return [discord.Object(an_id)] if an_id else []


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
