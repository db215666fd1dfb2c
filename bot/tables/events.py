"""The posts that a game's events ask for: long writing and photos, and calls to other seats."""

from bot.store.notices.events import Called
from bot.store.outbox import WritingPost
from bot.tables.change import Change
from bot.tables.saving import Effects
from rules.record import Event

# Each character may need an escape, and a message holds 4000.
_CHARACTERS_A_POST = 1900
_CHARACTERS_A_NAME = 40


async def post_events(change: Change, effects: Effects) -> None:
    events = [event for record in change.records for event in record.events]
    for page in _pages([event for event in events if event.posted]):
        change.post(WritingPost(tuple(page)))
    for event in () if effects.just_ended else events:
        called = (change.seats[seat].user_id for seat in event.calls)
        if pings := tuple(each for each in called if each and each != change.actor_id):
            change.post(Called(event.text, pings=pings, silent=effects.silent))


def _pages(events: list[Event]) -> list[list[Event]]:
    pages: list[list[Event]] = []
    room = 0
    for event in events:
        length = _CHARACTERS_A_NAME + len(event.quote)
        if length > room or event.picture:
            pages.append([])
            room = _CHARACTERS_A_POST
        pages[-1].append(event)
        room -= length
    return pages
