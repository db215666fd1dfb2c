"""Reading a time that a person has typed, in their own zone."""

from datetime import UTC, datetime

from bot.commands.request import Request
from bot.messages.preferences import which_one
from bot.store import preferences
from bot.tables.errors import Refused
from bot.times.reading import AmbiguousTime, UnreadableTime, read_moment


async def read_or_ask(request: Request, text: str, click_id: str) -> float | None:
    """None where the person has been asked which moment they mean."""
    now = request.manager.now()
    person = await preferences.get(request.manager.database.reads, request.person.id)
    try:
        return read_moment(text, datetime.fromtimestamp(now, UTC), person.local).timestamp()
    except AmbiguousTime as question:
        await request.show(which_one(question, person, click_id, now))
        return None
    except UnreadableTime as error:
        raise Refused(str(error)) from None
