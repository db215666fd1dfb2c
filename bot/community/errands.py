"""The errands that follow from a change to a table."""

from bot.store.community import errands, servers
from bot.store.community.errands import Kind
from bot.store.people.preferences import HOUR
from bot.tables.change import Change
from bot.tables.saving import Effects

# Friends who are at hand, or a computer, fill a lobby sooner than this.
SECONDS_UNTIL_ANNOUNCED = 60
MINUTES_BETWEEN_ANNOUNCEMENTS = 10
SECONDS_BETWEEN_ROLE_PINGS = HOUR
# The players may want a word, or a rematch.
SECONDS_UNTIL_ARCHIVED = HOUR


async def errands_after(change: Change, effects: Effects) -> list[tuple[Kind, float]]:
    """Each with the seconds until it is due."""
    sql, table, before = change.sql, change.table, effects.table_before
    changed = effects.reseated or (table.name, table.status) != (before.name, before.status)
    if not table.guild_id or not changed:
        return []
    rules = await servers.rules_of(sql, table.guild_id)
    if effects.just_opened and not effects.just_ended:
        is_private = table.rematch_of or any(seat.reserved for seat in change.seats)
        wanted = table.status == "lobby" and rules.announce_channel_id and not is_private
        return [("announce", SECONDS_UNTIL_ANNOUNCED)] if wanted else []
    due: list[tuple[Kind, float]] = []
    if before.status == "lobby" != table.status and await errands.announcement(sql, table.id):
        due.append(("retract", 0))
    if table.status == "playing":
        due.append(("rename", 0))
    if effects.just_ended:
        if table.status == "finished" and rules.results_channel_id:
            due.append(("report", 0))
        due.append(("archive", SECONDS_UNTIL_ARCHIVED))
    return due
