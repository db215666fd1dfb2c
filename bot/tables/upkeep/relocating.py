"""Moving a table to another channel, and parking one whose channel has gone."""

from bot.clocks.table_clocks import clocks_of
from bot.store import log, outbox, tables
from bot.store.notices.tables import Relocated
from bot.store.outbox import LobbyPost, Named, ProposalPost, TurnPost
from bot.store.tables import user_ids
from bot.tables import consent, seating
from bot.tables.change import Change
from bot.tables.errors import ChannelTaken, Refused, Why
from bot.tables.loaded import Person
from bot.tables.manager import TableManager


async def relocate(
    change: Change, person: Person, guild_id: int, channel_id: int, may_manage: bool
) -> None:
    table = change.table
    if not (change.plays(person.id) or (may_manage and table.guild_id == guild_id)):
        raise Refused(Why.MAY_NOT_RELOCATE)
    if table.status in ("finished", "cancelled"):
        raise Refused(Why.OVER_CANNOT_RELOCATE)
    if table.guild_id != guild_id and table.parked_at is None:
        raise Refused(Why.OTHER_SERVER)
    if await tables.occupying(change.sql, channel_id):
        raise ChannelTaken
    # Ratings belong to a server.
    table.rated = table.rated and table.guild_id == guild_id
    table.guild_id, table.channel_id, table.parked_at = guild_id, channel_id, None
    await outbox.clear(change.sql, table.id)
    mover = Named(person.id, person.name)
    if table.status == "shelved":
        change.post(Relocated(mover, shelved=True, silent=True))
        return
    others = [seat for seat in change.seats if seat.player_id not in (None, person.id)]
    change.post(Relocated(mover, tuple(map(Named.of, others)), pings=user_ids(others)))
    turn = await log.last_turn(change.sql, table.id)
    change.post(TurnPost(turn.number) if turn else LobbyPost())
    await repeat_questions(change)


async def repeat_questions(change: Change) -> None:
    """Their buttons may be in another channel, or gone with it."""
    seating.advertise_open_seats(change)
    for proposal in await consent.standing(change):
        change.post(ProposalPost(proposal.id))
    async with clocks_of(change) as table_clocks:
        for due in table_clocks.due_times:
            due.wait.on_ballot = False


async def park(manager: TableManager, table_id: int) -> None:
    async with manager.change(table_id) as change:
        change.table.parked_at = change.table.parked_at or change.now
