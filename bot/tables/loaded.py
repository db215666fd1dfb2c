"""A table as it was loaded, and a table while it is being changed."""

from dataclasses import dataclass
from functools import cached_property

from bot.store.database import Sql
from bot.store.outbox import Post
from bot.store.tables import Seat, Table
from bot.tables.errors import Refused
from bot.text import plain
from rules import GAMES, Match
from rules.game import AnyGame
from rules.record import Record, with_names


@dataclass(frozen=True)
class Person:
    id: int
    name: str


class LoadedTable:
    """A table, its seats and its match."""

    def __init__(self, table: Table, seats: list[Seat], state: bytes | None) -> None:
        self.table = table
        self.seats = seats
        self._state = state

    @property
    def game(self) -> AnyGame:
        return GAMES[self.table.game]

    @cached_property
    def match(self) -> Match:
        """Read only when needed, so that a table whose match is damaged can still be closed."""
        if self._state is None:
            raise Refused("This game has not started.")
        return Match.load(self._state)

    @property
    def names(self) -> list[str]:
        return [seat.name for seat in self.seats]

    def worded(self, text: str) -> str:
        """A game's plain text as markdown, with the players' names in bold."""
        return with_names(plain(text), [f"**{plain(name)}**" for name in self.names])

    def seat_of(self, user_id: int) -> Seat | None:
        return next((seat for seat in self.seats if seat.user_id == user_id), None)

    def number_of(self, user_id: int) -> int | None:
        """The seat whose view this person gets; None for a spectator."""
        seat = self.seat_of(user_id)
        return None if seat is None else seat.number

    def plays(self, user_id: int) -> bool:
        return any(seat.player_id == user_id for seat in self.seats)

    def people(self) -> list[Seat]:
        """The seats that people hold and have not resigned."""
        left = self.match.position.out
        return [seat for seat in self.seats if seat.user_id and seat.number not in left]

    def require_playing(self) -> None:
        reasons = {
            "lobby": "This game has not started.",
            "shelved": "This game is shelved. `/turns` shows how to take it up again.",
            "finished": "This game is over.",
            "cancelled": "This game was cancelled.",
        }
        if self.table.status != "playing":
            raise Refused(reasons[self.table.status])

    def player(self, user_id: int) -> Seat:
        """The person's seat in a game that is being played."""
        self.require_playing()
        seat = self.seat_of(user_id)
        if seat is None:
            raise Refused("You are not playing in this game. `/board` and `/log` let you watch.")
        if seat.has_left:
            raise Refused("You are out of this game. `/board` and `/log` let you watch.")
        return seat


class Change(LoadedTable):
    """A table inside its transaction. Edit `table` and `seats` in place; all is saved as one."""

    def __init__(
        self, table: Table, seats: list[Seat], state: bytes | None, sql: Sql, now: float
    ) -> None:
        super().__init__(table, seats, state)
        self.sql = sql
        self.now = now
        self.entries: list[Record | str] = []
        self.posts: list[Post] = []
        # The person whose own click this is. They need no ping.
        self.actor_id: int | None = None
        # Filled in before the watchers run: what has changed, and whom the turn post will ping.
        self.last_entry = 0
        self.newly_awaited: list[Seat] = []
        self.just_ended = False
        self.pings: list[int] = []
        self.silent = False

    @property
    def records(self) -> list[Record]:
        return [entry for entry in self.entries if isinstance(entry, Record)]

    def record(self, record: Record) -> None:
        """Keep what a call on `match` did."""
        self.entries.append(record)

    def remark(self, text: str) -> None:
        """Add a line of plain text to the log, naming seats with `who`."""
        self.entries.append(text)

    def post(self, post: Post) -> None:
        self.posts.append(post)
