"""Opening a table, taking seats at it, and starting its game."""

import secrets
from collections.abc import Sequence

from bot.store.outbox import LobbyPost
from bot.store.tables import Seat, Table
from bot.tables.change import Change
from bot.tables.errors import Refused
from bot.tables.loaded import LoadedTable, Person
from bot.tables.manager import TableManager
from bot.tables.options import TABLE_OPTIONS
from bot.text import plain
from rules import GAMES, Chance, Match
from rules.chance import SECRET_BYTES
from rules.game import AnyGame
from rules.record import listed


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
    computers: Sequence[str] = (),
) -> LoadedTable:
    """Seat the opener, reserve a seat for each guest, and post the lobby."""
    guests = list({guest.id: guest for guest in guests if guest.id != opener.id}.values())
    check_room(GAMES[table.game], 1 + len(guests))
    async with manager.open(table) as change:
        change.seats.append(Seat(number=0, user_id=opener.id, name=opener.name))
        for guest in guests:
            _seat(change, Seat(number=0, user_id=guest.id, name=guest.name, reserved=True))
        for strength in computers:
            add_computer(change, opener, strength)
        change.post(LobbyPost(pings=tuple(guest.id for guest in guests)))
    return change


async def rematch(manager: TableManager, earlier: LoadedTable, opener: Person) -> LoadedTable:
    if earlier.seat_of(opener.id) is None:
        raise Refused(
            "Only its players can ask for a rematch. `/game new` opens a game of your own."
        )
    table = new_table(
        manager, earlier.game, earlier.table.guild_id, earlier.table.channel_id, opener
    )
    table.options, table.customs = earlier.table.options, earlier.table.customs
    table.name, table.rematch_of = earlier.table.name, earlier.table.id
    guests = [Person(seat.user_id, seat.name) for seat in earlier.seats if seat.user_id]
    computers = [seat.computer for seat in earlier.seats if seat.computer]
    return await open_table(manager, table, opener, guests, computers)


def check_room(game: AnyGame, seats: int) -> None:
    if seats > max(game.player_counts):
        raise Refused(f"{game.title} has room for {max(game.player_counts)} players at most.")


def join(change: Change, person: Person) -> None:
    _require_lobby(change)
    seat = change.seat_of(person.id)
    if seat is None:
        _seat(change, Seat(number=0, user_id=person.id, name=person.name))
    elif seat.reserved:
        seat.reserved, seat.name = False, person.name
    else:
        raise Refused("You already have a seat.")


def leave(change: Change, person: Person) -> None:
    _require_lobby(change)
    seat = change.seat_of(person.id)
    if seat is None:
        raise Refused("You have no seat at this table.")
    change.seats.remove(seat)
    heir = next((seat.user_id for seat in change.seats if not seat.reserved and seat.user_id), None)
    if heir is None:
        change.table.status = "cancelled"
    elif change.table.opener_id == person.id:
        change.table.opener_id = heir


def remove(change: Change, opener: Person, holder: str) -> None:
    require_opener(change, opener, "remove players")
    seat = next((seat for seat in change.seats if holder_of(seat) == holder), None)
    if seat is None or seat.user_id == opener.id:
        raise Refused("That player has already left.")
    change.seats.remove(seat)


def holder_of(seat: Seat) -> str:
    """Names a seat in a way that does not shift when others leave."""
    return str(seat.user_id or seat.name)


def add_computer(change: Change, opener: Person, strength: str) -> None:
    require_opener(change, opener, "add a computer")
    if not change.game.refereed:
        raise Refused("A computer cannot play a game that has no rules.")
    _seat(
        change,
        Seat(number=0, user_id=None, name=computer_name(change, strength), computer=strength),
    )


def computer_name(loaded: LoadedTable, strength: str) -> str:
    name = f"{strength.title()} bot"
    numbered = (f"{name} {number}" for number in range(2, len(loaded.seats) + 2))
    return next(each for each in (name, *numbered) if each not in loaded.names)


def choose(change: Change, opener: Person, kind: str, key: str, value: str) -> None:
    """Set one of the game's options, or with `kind` "custom" one of the table's own."""
    require_opener(change, opener, "change the options")
    offered, chosen = change.game.options, change.table.options
    if kind == "custom":
        offered, chosen = TABLE_OPTIONS, change.table.customs
    if key not in offered or value not in offered[key].choices:
        raise Refused("That choice is no longer offered.")
    chosen[key] = value


def start(change: Change, opener: Person, salt: int) -> None:
    """`salt` is the id of the click, which nobody knew when the secret's hash was posted."""
    require_opener(change, opener, "start the game")
    table, game = change.table, change.game
    if absent := [f"**{plain(seat.name)}**" for seat in change.seats if seat.reserved]:
        raise Refused(f"A seat is still reserved for {listed(absent)}. Wait, or remove them.")
    seed = table.secret + str(salt).encode()
    try:
        change.set_match(Match.start(game.key, len(change.seats), table.options, seed=seed))
    except ValueError as error:
        raise Refused(plain(str(error))) from None
    if game.refereed:
        change.seats[:] = Chance(seed, "seats").shuffled(change.seats)
    else:
        change.seats.sort(key=lambda seat: seat.user_id != opener.id)
    for number, seat in enumerate(change.seats):
        seat.number = number
    table.status = "playing"
    table.rated = game.refereed and not any(seat.computer for seat in change.seats)


def _seat(change: Change, seat: Seat) -> None:
    check_room(change.game, len(change.seats) + 1)
    seat.number = len(change.seats)
    change.seats.append(seat)


def _require_lobby(loaded: LoadedTable) -> None:
    if loaded.table.status != "lobby":
        closed = loaded.table.status == "cancelled"
        raise Refused("This lobby has closed." if closed else "This game has already started.")


def require_opener(loaded: LoadedTable, person: Person, deed: str) -> None:
    _require_lobby(loaded)
    if person.id != loaded.table.opener_id:
        opener = loaded.seat_of(loaded.table.opener_id)
        name = f"**{plain(opener.name)}**" if opener else "the person"
        raise Refused(f"Only {name}, who opened this table, can {deed}.")
