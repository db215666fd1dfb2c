"""Choosing a lobby's pack."""

from bot.store import matches, packs
from bot.tables.change import Change
from bot.tables.errors import Refused, Why
from bot.tables.loaded import Person
from bot.tables.lobbies import lobby


async def choose(change: Change, opener: Person, data_hash: str | None) -> None:
    """None is the game as it comes. The table keeps the pack's data, whatever becomes of it."""
    lobby.act_as_opener(change, opener, "options")
    table = change.table
    if data_hash and data_hash != table.pack:
        offered = await packs.offered(change.sql, table.guild_id, table.game)
        if data_hash not in (pack.data_hash for pack in offered):
            raise Refused(Why.CHOICE_NOT_OFFERED)
        await matches.fetch_data_set(change.sql, data_hash)
    table.pack = data_hash
