"""Notices about breaks, idle tables and overdue seats."""

from typing import Literal

import msgspec

from bot.store.clocks import Overdue, Remedy
from bot.store.outbox import Named, Notice


class Away(Notice, frozen=True, tag="away"):
    """`until` is None once it is over or called off. `start` is set for one announced ahead."""

    player: Named
    until: float | None
    start: float | None = None


class Break(Notice, frozen=True, tag="break"):
    by: Named
    action: Literal["pause", "resume", "shelve", "take up"]


class LobbyExpired(Notice, frozen=True, tag="lobby-expired"):
    pass


class Asleep(Notice, frozen=True, tag="asleep"):
    pass


class SeatReserved(Notice, frozen=True, tag="seat-reserved"):
    guests: tuple[Named, ...]


class Late(msgspec.Struct, frozen=True):
    """`holder` is None where the seat is open."""

    holder: Named | None
    cause: Overdue


class Vote(msgspec.Struct, frozen=True):
    """`closes_at` is None where this vote settled the ballot, and `remedy` is then what won."""

    voter: Named
    remedy: Remedy
    closes_at: float | None


class OutOfTime(Notice, frozen=True, tag="out-of-time"):
    late: tuple[Late, ...]


class Forfeited(Notice, frozen=True, tag="forfeited"):
    late: tuple[Late, ...]
    seats: tuple[int, ...]


class Ballot(Notice, frozen=True, tag="ballot"):
    """Asks what to do about late seats. It tells either of them or of the first vote."""

    number: int
    news: tuple[Late, ...] | Vote
    remedies: tuple[Remedy, ...]
    asked: tuple[Named, ...]


class KeptWaiting(Notice, frozen=True, tag="kept-waiting"):
    """The ballot decided to wait longer."""
