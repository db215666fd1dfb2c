"""Booking a table for chosen players, and starting its game once it has a thread."""

import secrets
from collections.abc import Awaitable, Callable, Iterable, Sequence
from contextlib import suppress

from bot.store.community import bookings
from bot.store.community.bookings import BookedSeat, Booking
from bot.store.database import Sql
from bot.store.notices.lobby import Seated
from bot.store.outbox import LobbyPost, Named
from bot.store.tables import Seat, Table, user_ids
from bot.tables import seating
from bot.tables.change import Change
from bot.tables.loaded import Person
from bot.tables.lobbies import starting
from bot.tables.manager import TableManager
from rules import GAMES
from rules.chance import SECRET_BYTES

# Runs in the transaction that opens a booking's table, once its game has begun.
Hook = Callable[[Change, Booking], Awaitable[None]]


class _Withdrawn(Exception):
    """The booking went while its thread was being made."""


async def book(sql: Sql, booking: Booking, players: Sequence[Person]) -> int:
    """Gives the booking's id. ValueError if the game cannot be played so."""
    GAMES[booking.game].full_options(len(players), booking.options)
    seats = [BookedSeat(number, each.id, each.name) for number, each in enumerate(players)]
    return await bookings.add(sql, booking, seats)


async def open_booked(
    manager: TableManager, booking: Booking, channel_id: int, hooks: Iterable[Hook]
) -> int | None:
    """Gives the table's id, or None if the booking has gone."""
    table = Table(
        guild_id=booking.guild_id,
        channel_id=channel_id,
        game=booking.game,
        name=booking.name,
        opener_id=0,
        options=booking.options,
        table_options=booking.table_options,
        secret=secrets.token_bytes(SECRET_BYTES),
        opened_at=manager.now(),
    )
    with suppress(_Withdrawn):
        async with manager.open(table) as change:
            booked = await bookings.seats(change.sql, booking.id)
            if not await bookings.remove(change.sql, booking.id):
                raise _Withdrawn
            _start(change, booking, booked)
            for hook in hooks:
                await hook(change, booking)
        return table.id
    return None


def _start(change: Change, booking: Booking, booked: Sequence[BookedSeat]) -> None:
    """Someone who has erased their data meanwhile leaves an open seat, as in mid-game."""
    change.seats += (
        Seat(number=number, user_id=None, name=seating.FORMER_PLAYER)
        for number in range(booking.players)
    )
    for each in booked:
        change.seats[each.number] = Seat(number=each.number, user_id=each.user_id, name=each.name)
    starting.begin(change, salt=change.table.channel_id, shuffled=booking.shuffled)
    change.post(LobbyPost(silent=True))
    # The first turn's post pings the rest. A mention also puts the thread in a person's list.
    if idle := [s for s in change.seats if s.user_id and s.number not in change.match.waiting()]:
        change.post(Seated(tuple(map(Named.of, idle)), pings=user_ids(idle)))
    for seat in change.seats:
        if seat.user_id is None:
            change.table.rated = False
            seating.open_seat(change, seat.number)
