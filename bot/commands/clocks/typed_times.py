"""Reading a time that a person has typed, in their own zone."""

from collections.abc import Callable
from datetime import UTC, datetime, tzinfo

from bot.commands.request import Request
from bot.messages.clocks.typed_times import which_one
from bot.store.people import preferences
from bot.tables.errors import Refused
from bot.times.errors import AmbiguousTime, UnreadableTime
from bot.times.periods import Period


async def read_or_ask(
    request: Request, read: Callable[[str, datetime, tzinfo], Period], text: str, click_id: str
) -> Period | None:
    """None where the person has been asked what they mean."""
    now = request.manager.now()
    person = await preferences.get(request.manager.database.reads, request.person.id)
    try:
        return read(text, datetime.fromtimestamp(now, UTC), person.local)
    except AmbiguousTime as question:
        await request.show(which_one(question, person, click_id, now))
        return None
    except UnreadableTime as error:
        raise Refused(str(error)) from None
