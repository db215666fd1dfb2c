"""Seats that are open, on offer or taken over. `until` is when an offer lapses."""

from bot.store.outbox import Named, Notice


class Vacancy(Notice, frozen=True, tag="vacancy"):
    seat: int
    former: Named | None
    may_drop: bool


class ComputerSeated(Notice, frozen=True, tag="computer-seated"):
    computer: str
    former: Named


class SeatOffer(Notice, frozen=True, tag="seat-offer"):
    """To the person with `user_id`, or without one to anyone."""

    holder: Named
    user_id: int | None
    until: int


class Invitation(Notice, frozen=True, tag="invitation"):
    host: Named
    user_id: int
    until: int
