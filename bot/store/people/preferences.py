"""When and where each person wants to hear from the bot."""

from collections.abc import Iterable
from datetime import UTC, datetime, time, tzinfo

import msgspec
from msgspec.structs import asdict

from bot.store.database import Sql
from bot.times.quiet_hours import QuietHours
from bot.times.zones import zone_named
from rules.picker import Confirming

HOUR, DAY = 3600.0, 86400.0

OF_SEVERAL = "SELECT * FROM preferences WHERE user_id IN (SELECT value FROM json_each(?))"


class Preferences(msgspec.Struct, kw_only=True):
    user_id: int
    # Seconds until the first reminder of a turn; None for never.
    remind_after: float | None = DAY
    zone: str | None = None
    quiet_from: str | None = None
    quiet_until: str | None = None
    by_dm: bool = False
    # Discord refused a DM. None is tried again until the person chooses DMs anew.
    dms_closed: bool = False
    away_until: float | None = None
    confirming: Confirming = "menus"
    # A later time away, announced ahead.
    planned_from: float | None = None
    planned_until: float | None = None

    @property
    def local(self) -> tzinfo:
        return zone_named(self.zone or "UTC")

    @property
    def quiet(self) -> QuietHours | None:
        if not self.quiet_from or not self.quiet_until:
            return None
        start, end = map(time.fromisoformat, (self.quiet_from, self.quiet_until))
        return QuietHours(start, end, self.local)

    @property
    def takes_dms(self) -> bool:
        return self.by_dm and not self.dms_closed

    def is_away(self, now: float) -> bool:
        return self.back_at(now) is not None

    def back_at(self, now: float) -> float | None:
        """When the present time away ends. None for someone who is here."""
        until = max(self.away_until or now, now)
        if self.planned_from and self.planned_until and self.planned_from <= until:
            until = max(until, self.planned_until)
        return until if until > now else None

    def plan(self, now: float) -> tuple[float, float] | None:
        """The start and end of a time away that is still to begin."""
        start, end = self.planned_from, self.planned_until
        return (start, end) if start and end and start > max(self.away_until or now, now) else None

    def is_quiet(self, at: float) -> bool:
        return self.awake(at) > at

    def awake(self, at: float) -> float:
        """The first moment from this one on that is outside the quiet hours."""
        quiet, moment = self.quiet, datetime.fromtimestamp(at, UTC)
        return quiet.ends(moment).timestamp() if quiet and quiet.is_quiet(moment) else at


async def stored(sql: Sql, user_id: int) -> Preferences | None:
    return await sql.one(Preferences, "SELECT * FROM preferences WHERE user_id = ?", user_id)


async def get(sql: Sql, user_id: int) -> Preferences:
    return await stored(sql, user_id) or Preferences(user_id=user_id)


async def of_all(sql: Sql, user_ids: Iterable[int]) -> dict[int, Preferences]:
    wanted = list(user_ids)
    return or_defaults(wanted, await sql.all(Preferences, OF_SEVERAL, wanted) if wanted else [])


def or_defaults(user_ids: list[int], found: list[Preferences]) -> dict[int, Preferences]:
    defaults = {user_id: Preferences(user_id=user_id) for user_id in user_ids}
    return defaults | {each.user_id: each for each in found}


async def save(sql: Sql, preferences: Preferences) -> None:
    await sql.put("preferences", asdict(preferences))


async def note_dms_closed(sql: Sql, user_id: int) -> None:
    """It adds no row: the person may have erased their data while the DM was on its way."""
    await sql.write("UPDATE preferences SET dms_closed = 1 WHERE user_id = ?", user_id)
