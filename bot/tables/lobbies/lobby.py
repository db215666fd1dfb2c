"""Opening a table, taking seats at it, and choosing its options."""

import secrets
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from bot.store import tables
from bot.store.outbox import LobbyPost
from bot.store.tables import Seat, Table
from bot.tables.change import Change
from bot.tables.errors import (
    NoRoom,
    OpenerAction,
    OpenerOnly,
    Refused,
    Why,
)
from bot.tables.loaded import LoadedTable, Person
from bot.tables.manager import TableManager
from bot.tables.options import START, TABLE_OPTIONS, playable_counts, start_choices
from bot.tables.upkeep.installed import installed_game
from rules.chance import SECRET_BYTES
from rules.errors import UnreadableMatch
from rules.game import AnyGame


@dataclass
class SeatChosen(Refused):
    name: str


def new_table(
    manager: TableManager, game: AnyGame, guild_id: int, channel_id: int, opener: Person
) -> Table:
    return Table(
        guild_id=guild_id,
        channel_id=channel_id,
        game=game.key,
        name=game.title,
        opener_id=opener.id,
        secret=secrets.token_bytes(SECRET_BYTES),
        opened_at=manager.now(),
    )


async def open_table(
    manager: TableManager,
    table: Table,
    opener: Person,
    guests: Sequence[Person],
    computer: str = "",
) -> LoadedTable:
    async with manager.open(table) as change:
        _gather(change, opener, guests)
        if computer:
            add_computer(change, opener, computer)
    return change


async def rematch(manager: TableManager, earlier: Table, opener: Person) -> None:
    table = new_table(
        manager, installed_game(earlier.game), earlier.guild_id, earlier.channel_id, opener
    )
    table.options, table.table_options = earlier.options, earlier.table_options
    table.rematch_of, table.pack = earlier.id, earlier.pack
    if earlier.opener_id:  # a table that the bot opened may be named for its league's round
        table.name = earlier.name
    async with manager.open(table) as change:
        # Read inside the transaction: a player may be erasing their data at this moment.
        seats = await tables.seats(change.sql, earlier.id)
        if not any(seat.user_id == opener.id for seat in seats):
            raise Refused(Why.NOT_YOUR_REMATCH)
        _gather(change, opener, [Person(seat.user_id, seat.name) for seat in seats if seat.user_id])
        for seat in seats:
            if seat.computer:
                add_computer(change, opener, seat.computer)
        host_id = await _host_id(change, earlier)
        for seat in change.seats:
            seat.wants_seat = 0 if host_id and seat.user_id == host_id else None


async def _host_id(change: Change, earlier: Table) -> int | None:
    found = await tables.whole(change.sql, earlier.id)
    with suppress(UnreadableMatch, Refused):
        if found and not installed_game(earlier.game).refereed:
            loaded = LoadedTable(*found)
            host = loaded.match.game.host(loaded.match.position)
            return None if host is None else loaded.seats[host].user_id
    return None


def first_seat(loaded: LoadedTable) -> Seat:
    """Of a game without rules: its host's. That is the opener, or at a rematch the last host."""
    return min(loaded.seats, key=lambda s: (s.wants_seat != 0, s.user_id != loaded.table.opener_id))


def _gather(change: Change, opener: Person, guests: Sequence[Person]) -> None:
    """Seat the opener, reserve a seat for each guest, and post the lobby."""
    guests = list({guest.id: guest for guest in guests if guest.id != opener.id}.values())
    change.seats.append(Seat(number=0, user_id=opener.id, name=opener.name))
    for guest in guests:
        _seat(change, Seat(number=0, user_id=guest.id, name=guest.name, reserved=True))
    change.post(LobbyPost(pings=tuple(guest.id for guest in guests)))


def check_room(game: AnyGame, seats: int) -> None:
    if seats > max(game.player_counts):
        raise NoRoom(game)


def join(change: Change, person: Person) -> None:
    require_lobby(change)
    seat = change.seat_of(person.id)
    if seat is None:
        _seat(change, Seat(number=0, user_id=person.id, name=person.name))
    elif seat.reserved:
        seat.reserved, seat.name = False, person.name
    else:
        raise Refused(Why.ALREADY_SEATED)


def leave(change: Change, person: Person) -> None:
    require_lobby(change)
    seat = change.seat_of(person.id)
    if seat is None:
        raise Refused(Why.NOT_SEATED)
    change.seats.remove(seat)
    successor = next(
        (seat.user_id for seat in change.seats if not seat.reserved and seat.user_id), None
    )
    if successor is None:
        change.table.status = "cancelled"
    elif change.table.opener_id == person.id:
        change.table.opener_id = successor
        _note_opener(change)


def remove(change: Change, opener: Person, holder: str) -> None:
    act_as_opener(change, opener, "remove")
    seat = next((seat for seat in change.seats if holder_of(seat) == holder), None)
    if seat is None or seat.user_id == opener.id:
        raise Refused(Why.ALREADY_LEFT)
    change.seats.remove(seat)


def holder_of(seat: Seat) -> str:
    """Names a seat in a way that does not shift when others leave."""
    return str(seat.user_id or seat.name)


def add_computer(change: Change, opener: Person, strength: str) -> None:
    act_as_opener(change, opener, "computer")
    if not change.game.refereed:
        raise Refused(Why.NO_RULES_FOR_COMPUTER)
    _seat(
        change,
        Seat(number=0, user_id=None, name=computer_name(change, strength), computer=strength),
    )


def computer_name(loaded: LoadedTable, strength: str) -> str:
    name = f"{strength.title()} bot"
    numbered = (f"{name} {number}" for number in range(2, len(loaded.seats) + 2))
    return next(each for each in (name, *numbered) if each not in loaded.names)


def choose(change: Change, opener: Person, key: str, value: str, *, of_table: bool) -> None:
    """Set one of the game's options, or one of the table's own."""
    act_as_opener(change, opener, "options")
    offered = TABLE_OPTIONS if of_table else change.game.options
    chosen = change.table.table_options if of_table else change.table.options
    if key not in offered or value not in offered[key].choices:
        raise Refused(Why.CHOICE_NOT_OFFERED)
    chosen[key] = value


def choose_start(change: Change, opener: Person, value: str) -> None:
    act_as_opener(change, opener, "options")
    if value not in start_choices(change):
        raise Refused(Why.CHOICE_NOT_OFFERED)
    change.table.table_options[START] = value


def choose_seat(change: Change, person: Person, number: int | None) -> None:
    """None leaves it to the shuffle."""
    mine = seat_in_lobby(change, person)
    if number is not None:
        if not change.game.refereed or number not in range(max(playable_counts(change))):
            raise Refused(Why.CHOICE_NOT_OFFERED)
        if holders := [s.name for s in change.seats if s.wants_seat == number and s is not mine]:
            raise SeatChosen(holders[0])
    mine.wants_seat = number
    if person.id == change.table.opener_id:
        _note_opener(change)


def seat_in_lobby(loaded: LoadedTable, person: Person) -> Seat:
    require_lobby(loaded)
    seat = loaded.seat_of(person.id)
    if seat is None or seat.reserved:
        raise Refused(Why.NOT_SEATED)
    return seat


def _seat(change: Change, seat: Seat) -> None:
    check_room(change.game, len(change.seats) + 1)
    seat.number = len(change.seats)
    change.seats.append(seat)


def require_lobby(loaded: LoadedTable) -> None:
    if loaded.table.status != "lobby":
        closed = loaded.table.status == "cancelled"
        raise Refused(Why.LOBBY_CLOSED if closed else Why.ALREADY_STARTED)


def require_opener(loaded: LoadedTable, person: Person, action: OpenerAction) -> None:
    require_lobby(loaded)
    if person.id != loaded.table.opener_id:
        opener = loaded.seat_of(loaded.table.opener_id)
        raise OpenerOnly(opener.name if opener else None, action)


def act_as_opener(change: Change, person: Person, action: OpenerAction) -> None:
    require_opener(change, person, action)
    _note_opener(change)


def _note_opener(change: Change) -> None:
    change.table.opener_seen_at, change.table.told_full = change.now, False
