"""Moving a table to another channel, and parking one whose channel has gone."""

from bot.clocks.table_clocks import clocks_of
from bot.store import log, outbox, tables
from bot.store.outbox import LobbyPost, ProposalPost, TextNotice, TurnPost
from bot.tables import consent, seating
from bot.tables.change import Change
from bot.tables.errors import ChannelTaken, Refused
from bot.tables.loaded import Person
from bot.tables.manager import TableManager
from bot.text import mention, plain


async def relocate(
    change: Change, person: Person, guild_id: int, channel_id: int, may_manage: bool
) -> None:
    table = change.table
    if not (change.plays(person.id) or (may_manage and table.guild_id == guild_id)):
        raise Refused("Only its players, or someone who may manage channels, can move a game.")
    if table.status in ("finished", "cancelled"):
        raise Refused("That game is over.")
    if table.guild_id != guild_id and table.parked_at is None:
        raise Refused("A game can move to another server only when I cannot post in its own.")
    if await tables.occupying(change.sql, channel_id):
        raise ChannelTaken
    # Ratings belong to a server.
    table.rated = table.rated and table.guild_id == guild_id
    table.guild_id, table.channel_id, table.parked_at = guild_id, channel_id, None
    await outbox.clear(change.sql, table.id)
    moved = f"**{plain(person.name)}** has moved **{plain(table.name)}** here."
    if table.status == "shelved":
        button = ("Take up again", f"take-up:{table.id}")
        change.post(TextNotice(f"{moved} It is still shelved.", (button,), silent=True))
        return
    everyone = tuple(s.player_id for s in change.seats if s.player_id and s.player_id != person.id)
    change.post(TextNotice(" ".join((moved, *map(mention, everyone))), pings=everyone))
    turn = await log.last_turn(change.sql, table.id)
    change.post(TurnPost(turn.number) if turn else LobbyPost())
    await repeat_questions(change)


async def repeat_questions(change: Change) -> None:
    """Their buttons may be in another channel, or gone with it."""
    seating.advertise_open_seats(change)
    for proposal in await consent.standing(change):
        change.post(ProposalPost(proposal.id))
    async with clocks_of(change) as table_clocks:
        for schedule in table_clocks.schedules:
            schedule.wait.on_ballot = False


async def park(manager: TableManager, table_id: int) -> None:
    async with manager.change(table_id) as change:
        change.table.parked_at = change.table.parked_at or change.now
