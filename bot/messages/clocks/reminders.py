"""Reminders in the channel and by DM, and the line that says how a table's clocks stand."""

from collections.abc import Sequence
from contextlib import suppress

from bot.clocks.due_times import DueTimes
from bot.clocks.table_clocks import TableClocks
from bot.messages.card import Button, primary
from bot.messages.names import worded
from bot.messages.ping import MOST_CHARACTERS, Ping, game_name
from bot.messages.table_names import labels_for
from bot.store import clocks
from bot.store.clocks import PingReason, Wait
from bot.store.database import Sql
from bot.store.outbox import Reminder
from bot.store.tables import Table
from bot.tables.loaded import LoadedTable
from bot.tables.manager import TableManager
from bot.tables.options import seconds_per_turn
from bot.text import mention, moment, plain
from rules.errors import UnreadableMatch
from rules.record import counted, listed, who

EVERY_TABLE = 0
_MOST_GAMES_A_DIGEST = 10
_WORDING: dict[PingReason, str] = {
    "turn": "it is your turn to {}.",
    "reminder": "it is still your turn to {}.",
    "nudge": "a friendly nudge from the table: it is your turn to {}.",
    "warning": "your time to {} is running out.",
}


def link(table: Table) -> str:
    name, server = ("DM", "@me") if table.in_dm else ("channel", table.guild_id)
    return f"[{name}](https://discord.com/channels/{server}/{table.channel_id})"


async def clock_line(sql: Sql, loaded: LoadedTable) -> str:
    """Empty where there is nothing to say, as at a table without deadlines."""
    table = loaded.table
    if table.status != "playing":
        return ""
    if seconds_per_turn(table) is None and not await clocks.any_held_up(sql, table.id):
        return ""  # as on most panels and posts, which need not load the clocks
    table_clocks = await TableClocks.load(sql, loaded)
    if table_clocks.alarm.paused:
        return "-# Paused: no clocks and no reminders until `/game resume`."
    seats_by_state: dict[str, list[str]] = {}
    for due in table_clocks.due_times:
        if state := _clock_state(due):
            seats_by_state.setdefault(state, []).append(who(due.wait.seat))
    return "\n".join(
        f"-# {worded(listed(seats), loaded.names)}: {state}"
        for state, seats in seats_by_state.items()
    )


async def reminder_ping(sql: Sql, loaded: LoadedTable, reminder: Reminder) -> Ping | None:
    """None where it is out of date: each of its turns is taken, or has had a newer reminder."""
    table, table_clocks = loaded.table, await TableClocks.load(sql, loaded)
    lines = [
        _reminder_line(loaded, each, reminder.reasons[each.wait.seat])
        for each in table_clocks.due_times
        if each.wait.seat in reminder.reasons and each.wait.told_at == reminder.at
        if each.wait.user_id in reminder.pings
        if each.wait.clock != "away" and table.status == "playing"
    ]
    if not lines:
        return None
    footer = "-# `/settings` changes when and where you are reminded."
    buttons = [primary("Play", f"play:{table.id}"), Button("Snooze", f"snooze:{table.id}")]
    return Ping(f"{game_name(loaded)}: " + "\n".join([*lines, footer]), buttons)


async def digest_ping(manager: TableManager, waits: Sequence[Wait]) -> Ping:
    """As many games as fit, those with news first."""
    shown = sorted(waits, key=lambda wait: wait.owed is None)[:_MOST_GAMES_A_DIGEST]
    tables = [await manager.read(wait.table_id) for wait in shown]
    titles = listed(dict.fromkeys(loaded.game.title for loaded in tables))
    text, buttons = f"**Your turn in {counted(len(waits), 'game')}**: {titles}", []
    footer = "\n-# `/turns` lists all your games. `/settings` stops these DMs."
    labels = labels_for(tables, waits[0].user_id)
    for wait, loaded, name in zip(shown, tables, labels, strict=True):
        table, table_clocks = loaded.table, await TableClocks.load(manager.database.reads, loaded)
        if due := table_clocks.of(wait.user_id or 0):
            news = _turn(loaded, due, wait.owed or "reminder")
            entry = f"\n\n**{plain(name)}** · {link(table)}\n{news[0].upper()}{news[1:]}"
            if len(text + entry + footer) > MOST_CHARACTERS:
                break
            text += entry
            label = "Play" if len(shown) == 1 else f"Play: {name}"
            buttons.append(primary(label, f"play:{table.id}"))
    return Ping(text + footer, [*buttons, Button("Snooze", f"snooze:{EVERY_TABLE}")])


def _clock_state(due: DueTimes) -> str:
    away_until, deadline = due.person.back_at(due.wait.counted_at), due.deadline
    if due.wait.user_id is None:
        return "the seat is open to anyone"
    if due.wait.clock == "away" and away_until:
        return f"away until {moment(away_until, 'f')}"
    if due.wait.overdue == "time":
        return "out of time"
    return f"deadline {moment(deadline, 'f')}, {moment(deadline)}" if deadline else ""


def _reminder_line(loaded: LoadedTable, due: DueTimes, reason: PingReason) -> str:
    return f"{mention(due.person.user_id)}, {_turn(loaded, due, reason)}"


def _turn(loaded: LoadedTable, due: DueTimes, reason: PingReason) -> str:
    task = "play"
    with suppress(UnreadableMatch):
        task = worded(loaded.match.own_task(), loaded.names)
    text = _WORDING[reason].format(task)
    if deadline := due.deadline:
        return f"{text} Your deadline is {moment(deadline, 'f')}, {moment(deadline)}."
    since = loaded.seats[due.wait.seat].awaited_since
    return f"{text} The turn began {moment(since)}." if since else text
