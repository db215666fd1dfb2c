"""How much one person may ask of the bot, so that a flood slows nobody else."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from bot.tables.errors import Refused

MOST_AT_ONCE = 4
MOST_OPEN_LOBBIES = 10
# A request that Discord leaves hanging must not lock its sender out.
_SECONDS_A_REQUEST_COUNTS = 60


class Allowance:
    """A bucket for each person: `burst` at once, and then one each `interval` seconds."""

    def __init__(self, burst: int, interval: float, refusal: str) -> None:
        self.burst, self._interval, self._refusal = burst, interval, refusal
        # When each bucket will be full again, in the order of their last use.
        self._full_at: dict[int, float] = {}

    def spend(self, user_id: int, now: float) -> None:
        while self._full_at and self._full_at[oldest := next(iter(self._full_at))] <= now:
            del self._full_at[oldest]
        full_at = max(self._full_at.get(user_id, now), now) + self._interval
        if full_at - now > self.burst * self._interval:
            raise Refused(self._refusal)
        self._full_at.pop(user_id, None)
        self._full_at[user_id] = full_at


class RequestLimiter:
    """Every command and click comes in here."""

    def __init__(self, now: Callable[[], float], servers: frozenset[int]) -> None:
        self._now = now
        self._servers = servers
        self._inside: list[tuple[int, float]] = []  # each request's sender, and when it came
        self._emptied = asyncio.Event()
        self._closed = False
        self.rolls = Allowance(1000, 2, "That is a great many rolls. Wait a few seconds.")
        self.lobbies = Allowance(100, 60, "That is a great many tables. Wait a minute.")

    def refusal(self, user_id: int, guild_id: int | None) -> str | None:
        if self._servers and guild_id and guild_id not in self._servers:
            return "This bot's host has not opened it to this server."
        if self._closed:
            return "I am restarting, so nothing was done. Try again in a minute."
        recent = self._now() - _SECONDS_A_REQUEST_COUNTS
        if sum(who == user_id and since > recent for who, since in self._inside) >= MOST_AT_ONCE:
            return f"I am still busy with your last {MOST_AT_ONCE} requests, so I skipped this one."
        return None

    @contextmanager
    def admitting(self, user_id: int) -> Iterator[None]:
        self._inside.append(request := (user_id, self._now()))
        self._emptied.clear()
        try:
            yield
        finally:
            self._inside.remove(request)
            if not self._inside:
                self._emptied.set()

    async def close(self, patience: float) -> None:
        """Let nobody else in, and let those inside finish."""
        self._closed = True
        if self._inside:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._emptied.wait(), patience)
