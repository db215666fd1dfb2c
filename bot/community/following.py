"""Telling a game's followers how it ended."""

from bot.store.community import followers
from bot.store.notices.following import FollowedGameOver
from bot.store.people import preferences
from bot.tables.change import Change
from bot.tables.saving import Effects

_MOST_MENTIONS_A_POST = 50


async def tell_followers(change: Change, effects: Effects) -> None:
    """Those in their quiet hours get a post of their own, which leaves only a badge."""
    if not effects.just_ended:
        return
    user_ids = await followers.take_all(change.sql, change.table.id)
    people = await preferences.of_all(change.sql, (u for u in user_ids if not change.seat_of(u)))
    for quiet in (False, True):
        told = [user_id for user_id, each in people.items() if each.is_quiet(change.now) == quiet]
        for first in range(0, len(told), _MOST_MENTIONS_A_POST):
            pings = tuple(told[first:][:_MOST_MENTIONS_A_POST])
            change.post(FollowedGameOver(pings=pings, silent=quiet))
