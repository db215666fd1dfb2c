"""Taking tables back to a state that is known to be good, and telling their players."""

import zlib

from bot.game_checks import fault_in
from bot.store import log, matches, outbox, tables
from bot.store.database import Sql
from bot.store.log import Turn
from bot.store.notices.tables import Trouble
from bot.store.outbox import LobbyPost, TurnPost
from bot.store.upkeep import restoring
from bot.tables.change import Change
from bot.tables.manager import TableManager
from data import DataError


async def announce_restore(manager: TableManager) -> None:
    """Each channel shows a game that has gone further than the restored one."""
    if not await restoring.untold(manager.database.reads):
        return
    for table_id in await tables.in_channels(manager.database.reads):
        async with manager.change(table_id) as change:
            await _show_afresh(change, Trouble("restored"))
    async with manager.database.transaction() as sql:
        await restoring.settle(sql, manager.now())


async def repair(manager: TableManager, table_id: int) -> bool:
    """Put a damaged match back to its last hand-over. False if that is damaged too."""
    async with manager.change(table_id) as change:
        turn = await log.last_turn(change.sql, table_id)
        if turn is None or not await _is_sound(change.sql, turn):
            return False
        change.set_match(turn.match())
        await log.forget_after(change.sql, table_id, turn)
        change.table.posted_through = turn.last_entry
        if change.table.status in ("playing", "shelved"):
            for seat in change.seats:
                awaited = seat.number in change.match.waiting()
                seat.awaited_since = change.now if awaited else None
        if change.table.status == "playing":
            await _show_afresh(change, Trouble("repaired"))
    return True


async def _is_sound(sql: Sql, turn: Turn) -> bool:
    try:
        state = zlib.decompress(turn.snapshot)
        await matches.fetch_data(sql, state)
        return fault_in(state, draw=True) is None
    except (zlib.error, DataError):
        return False


async def _show_afresh(change: Change, news: Trouble) -> None:
    await outbox.clear(change.sql, change.table.id)
    turn = await log.last_turn(change.sql, change.table.id)
    awaited = tuple(s.user_id for s in change.seats if s.user_id and s.awaited_since is not None)
    change.post(news)
    change.post(TurnPost(turn.number, pings=awaited) if turn else LobbyPost())
