"""Handing a person their data, and erasing it while other people's games stay whole."""

from contextlib import suppress

import msgspec

from bot.store import log, tables
from bot.store.outbox import LobbyUpdate
from bot.store.people import personal
from bot.tables import seating
from bot.tables.change import Change
from bot.tables.loaded import Person
from bot.tables.lobbies import lobby
from bot.tables.manager import TableManager
from rules.errors import UnreadableMatch


async def export(manager: TableManager, user_id: int) -> bytes:
    sql, games = manager.database.reads, []
    for table in await tables.with_seat_of(sql, user_id):
        seat = (await manager.read(table.id)).number_of(user_id)
        inputs = [
            {"at": entry.at, "input": entry.record.input}
            for entry in await log.whole(sql, table.id)
            if entry.record and entry.record.input.seat == seat
        ]
        place = {"guild_id": table.guild_id, "channel_id": table.channel_id}
        about = {"id": table.id, "game": table.game, "name": table.name, "status": table.status}
        games.append(about | place | {"your_seat_played": inputs})
    stored = {"user_id": user_id, "games": games, **await personal.rows_of(sql, user_id)}
    return msgspec.json.format(msgspec.json.encode(stored))


async def erase(manager: TableManager, person: Person) -> None:
    """A rematch can seat them anew meanwhile, so it ends only on finding no seat left."""
    while True:
        async with manager.database.transaction() as sql:
            seated_at = await tables.with_seat_of(sql, person.id)
            if not seated_at:
                await personal.erase(sql, person.id)
                return
        for table in seated_at:
            if table.in_dm:  # it is nobody else's game, and its channel's id leads to them
                async with manager.database.transaction() as sql:
                    await tables.delete(sql, table.id)
                continue
            async with manager.change(table.id) as change:
                was_over = change.table.ended_at is not None
                await _vacate(change, person)
            if was_over and not any(seat.user_id for seat in change.seats):
                async with manager.database.transaction() as sql:
                    await tables.delete(sql, table.id)


async def _vacate(change: Change, person: Person) -> None:
    seat = change.seat_of(person.id)
    if seat is None:
        return
    await personal.erase_text_notices(change.sql, change.table.id, seat.name)
    if change.table.status == "lobby":
        lobby.leave(change, person)
        change.post(LobbyUpdate())
        return
    seat.user_id, seat.name, seat.note = None, seating.FORMER_PLAYER, ""
    change.table.rated = change.table.rated and change.table.ended_at is not None
    if change.table.ended_at is None:
        # A damaged match must not keep anyone's name in the database.
        with suppress(UnreadableMatch):
            if seat in change.seats_in_play():
                seating.open_seat(change, seat.number)
