"""A table as it was loaded."""

from contextlib import suppress
from dataclasses import dataclass

from bot.store.packs import StoredPack
from bot.store.tables import Seat, Table
from bot.tables.errors import Refused, Why
from bot.tables.upkeep.installed import installed_game, title_of
from data import DataError
from rules import GAMES, Match
from rules.catalogue import game_under
from rules.errors import UnreadableMatch
from rules.game import AnyGame


@dataclass(frozen=True)
class Person:
    id: int
    name: str


class LoadedTable:
    """A table, its seats and its match."""

    def __init__(self, table: Table, seats: list[Seat], state: bytes | None) -> None:
        self.table = table
        self.seats = seats
        # What a lobby that was read can choose from.
        self.packs_offered: list[StoredPack] = []
        self._state = state
        self._match: Match | None = None

    @property
    def game(self) -> AnyGame:
        """Once the game has begun, it is under the data that it began with."""
        if self._match or self._state:
            with suppress(UnreadableMatch, DataError):
                return self.match.game
        if self.table.pack and self.table.game in GAMES:
            with suppress(UnreadableMatch, DataError):
                return game_under(self.table.game, self.table.pack)
        return installed_game(self.table.game)

    @property
    def installed(self) -> bool:
        """Otherwise the table waits for its plug-in, and `game` and `match` are refused."""
        return self.table.game in GAMES

    @property
    def title(self) -> str:
        return title_of(self.table.game)

    @property
    def match(self) -> Match:
        """Read only when needed, so that a table whose match is damaged can still be closed."""
        self._match = self._match or self._load_match()
        return self._match

    def _load_match(self) -> Match:
        installed_game(self.table.game)
        if self._state is None:
            raise Refused(Why.NOT_STARTED)
        return Match.load(self._state)

    @property
    def names(self) -> list[str]:
        return [seat.name for seat in self.seats]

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
        return [seat for seat in self.seats_in_play() if seat.user_id]

    def seats_in_play(self) -> list[Seat]:
        if not self.installed:
            return [seat for seat in self.seats if not seat.has_left]
        left = self.match.position.out
        return [seat for seat in self.seats if seat.number not in left]

    def require_playing(self) -> None:
        reasons = {
            "lobby": Why.NOT_STARTED,
            "shelved": Why.SHELVED,
            "finished": Why.FINISHED,
            "cancelled": Why.CANCELLED,
        }
        if self.table.status != "playing":
            raise Refused(reasons[self.table.status])

    def player(self, user_id: int) -> Seat:
        """The person's seat in a game that is being played."""
        self.require_playing()
        seat = self.seat_of(user_id)
        if seat is None:
            raise Refused(Why.NOT_PLAYING)
        if seat.has_left:
            raise Refused(Why.OUT_OF_GAME)
        return seat
