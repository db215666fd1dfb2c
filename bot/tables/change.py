"""A table while it is being changed."""

from bot.store.database import Sql
from bot.store.outbox import Post
from bot.store.tables import Seat, Table
from bot.tables.loaded import LoadedTable
from rules import Match
from rules.record import Record


class Change(LoadedTable):
    """A table inside its transaction. Edit `table` and `seats` in place and call `match` freely:
    each call is logged by itself, and all is saved as one.
    """

    def __init__(
        self, table: Table, seats: list[Seat], state: bytes | None, sql: Sql, now: float
    ) -> None:
        super().__init__(table, seats, state)
        self.sql = sql
        self.now = now
        self.posts: list[Post] = []
        # The person whose own click this is. They need no ping.
        self.actor_id: int | None = None
        self.newly_awaited: list[Seat] = []
        self._entries: list[Record | str] = []
        self._log_closed = False

    @property
    def records(self) -> list[Record]:
        return [entry for entry in self._entries if isinstance(entry, Record)]

    def set_match(self, match: Match) -> None:
        """Use a match that has just started, or one that was restored from a snapshot."""
        self._require_open_log()
        self._match, match.on_record = match, self._log
        if match.last:
            self._log(match.last)

    def remark(self, text: str) -> None:
        """Add a line of plain text to the log, naming seats with `who`."""
        self._log(text)

    def post(self, post: Post) -> None:
        self.posts.append(post)

    def start_turn(self, seat: Seat) -> None:
        seat.awaited_since = self.now
        self.newly_awaited.append(seat)

    def close_log(self) -> tuple[list[Record | str], bytes | None]:
        """The entries to store, and the match if it has changed. A later move raises an error."""
        self._log_closed = True
        state = self._match.dump(with_data=False) if self._match else self._state
        return self._entries, state if self.records or state != self._state else None

    def _load_match(self) -> Match:
        match = super()._load_match()
        match.on_record = self._log
        return match

    def _log(self, entry: Record | str) -> None:
        self._require_open_log()
        self._entries.append(entry)

    def _require_open_log(self) -> None:
        if self._log_closed:
            raise RuntimeError("The table's log is already written, so this would be lost.")
