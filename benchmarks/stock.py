"""Fills a database with games in play, through the bot's own table manager."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from benchmarks.games import Moment
from bot.clocks.table_clocks import keep_time
from bot.store.database import Database
from bot.store.tables import Seat
from bot.tables.lobbies import lobby
from bot.tables.manager import TableManager
from tests.wire.payloads import Channel, Person
from tests.wire.stand_in import StandIn


@dataclass(frozen=True)
class Seated:
    id: int
    game: str
    channel: Channel
    people: list[Person]


@asynccontextmanager
async def stocking(path: Path) -> AsyncIterator[TableManager]:
    """A table manager whose posts count as sent."""
    manager = TableManager(Database(path), lambda: datetime.now(UTC))
    manager.before_save.append(keep_time)
    await manager.database.open()
    try:
        yield manager
        async with manager.database.transaction() as sql:
            await sql.run("DELETE FROM outbox")
    finally:
        await manager.database.close()


async def seat(
    manager: TableManager,
    discord: StandIn,
    moments: Sequence[Moment],
    computers: Sequence[int] = (),
) -> Seated:
    """A table whose log is these moments. Hard computers hold the seats in `computers`."""
    last = moments[-1].match()
    channel = discord.channel(len(discord.channels) % len(discord.guilds))
    people = [discord.person(f"Player {len(discord.channels)}-{n}") for n in range(last.players)]
    seats = [Seat(number=n, user_id=each.id, name=each.name) for n, each in enumerate(people)]
    for number in computers:
        seats[number].user_id, seats[number].computer = None, "hard"
    table = lobby.new_table(manager, last.game, channel.guild_id, channel.id, people[0])
    table.status, table.options, table.rated = "playing", last.options, False
    async with manager.open(table) as change:
        change.seats.extend(seats)
    for moment in moments:
        async with manager.change(table.id) as change:
            match = moment.match()
            match.last = moment.record
            change.set_match(match)
    return Seated(table.id, table.game, channel, people)
