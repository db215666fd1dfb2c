"""The controls of "Find me a game"."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

from bot.commands import places
from bot.commands.clicks import click
from bot.commands.clocks.settings import welcome
from bot.commands.lobbies import threads
from bot.commands.request import Reply, Request
from bot.community.wishes import MOST_AT_ONCE, Found, is_possible, place, sizes_by_game
from bot.messages.game_menus import in_menus
from bot.messages.lobbies.wishes import draft_card, wish_card
from bot.services.posting.channels import is_public
from bot.services.posting.threads import Parent, lacking_for_threads
from bot.store.community import bookings, wishes
from bot.store.community.servers import ServerRules
from bot.store.community.wishes import Wish
from bot.tables.errors import Refused
from bot.tables.upkeep.installed import installed_game
from rules.record import listed


@click("wish", Reply.IN_PLACE)
async def open_wish(request: Request) -> None:
    async with _changing(request):
        pass
    await _show(request)


@click("wish-change", Reply.IN_PLACE)
async def change_wish(request: Request) -> None:
    async with _changing(request) as wish:
        wish.lapses_at = None
    await _show(request)


@click("wish-for", Reply.IN_PLACE)
async def fill_in(request: Request, part: str, menu: str = "0") -> None:
    async with _changing(request) as wish:
        wish.lapses_at = None
        if part == "games":
            others = (each for n, each in enumerate(in_menus(sizes_by_game())) if n != int(menu))
            kept = [key for keys in others for key in keys if key in wish.games]
            wish.games = list(dict.fromkeys([*kept, *request.values]))
        elif part == "paces":
            wish.paces = request.values
        elif part == "sizes":
            wish.sizes = sorted(map(int, request.values))
        else:
            wish.tables = min(int(request.values[0]), MOST_AT_ONCE)
    await _show(request)


@click("wish-withdraw", Reply.IN_PLACE)
async def withdraw(request: Request) -> None:
    async with request.manager.database.transaction() as sql:
        await wishes.remove(sql, *_key(request))
    await _show(request)


@click("wish-place", Reply.IN_PLACE)
async def start_looking(request: Request) -> None:
    manager, rules = request.manager, await places.server_rules(request)
    places.require_opener_role(request, rules)
    own_thread = rules.threads != "never" or threads.forum_of(request, rules) is not None
    home = await _home(request, rules, own_thread=own_thread)
    found: list[Found] = []
    async with manager.database.transaction() as sql:
        wish = await wishes.get(sql, *_key(request), manager.now())
        # Only a draft is placed, so a second tap books no second table.
        if wish and wish.lapses_at is None:
            if not is_possible(wish):
                for key in wish.games:
                    installed_game(key)
                raise Refused(f"None of those games is for {listed(wish.sizes, 'or')} players.")
            wish.channel_id, wish.name = home, request.person.name
            standing = await wishes.standing(sql, rules.guild_id, manager.now())
            others = (each.channel_id for each in standing if own_thread)
            channels = _usable(request, rules, home, *others)
            found = await place(sql, wish, channels, manager.now(), own_thread=own_thread)
    request.bot.booked_tables.wake(rules.guild_id)
    await _show(request, found)
    await welcome(request)


async def _home(request: Request, rules: ServerRules, *, own_thread: bool) -> int:
    """The channel that a wish made here would be played in."""
    if not own_thread:
        places.require_game_channel(rules, request.interaction.channel)
        await places.require_right_to_post_here(request)
        return request.channel_id
    parent = await threads.require_parent(request)
    places.require_game_channel(rules, parent)
    return parent.id


def _usable(request: Request, rules: ServerRules, home: int, *others: int) -> dict[int, bool]:
    """Where this person's table could go, with whether everyone can see each place."""
    usable = {home: False}
    for channel in map(request.bot.get_channel, dict.fromkeys([home, *others])):
        if not isinstance(channel, Parent):
            continue
        if channel.id == home or (
            threads.forum_of(request, rules) is None
            and channel.id in (rules.channels or [channel.id])
            and places.may_view(request, channel)
            and not lacking_for_threads(channel)
        ):
            usable[channel.id] = is_public(channel)
    return usable


@asynccontextmanager
async def _changing(request: Request) -> AsyncIterator[Wish]:
    """The person's wish, or else a new draft."""
    (guild_id, user_id), now = _key(request), request.manager.now()
    async with request.manager.database.transaction() as sql:
        wish = await wishes.get(sql, guild_id, user_id, now) or Wish(
            guild_id=guild_id, user_id=user_id, name=request.person.name, made_at=now
        )
        yield wish
        await wishes.save(sql, wish)


async def _show(request: Request, found: Sequence[Found] = ()) -> None:
    sql = request.manager.database.reads
    wish = await wishes.get(sql, *_key(request), request.manager.now())
    waiting = [each for each in await bookings.of_person(sql, *_key(request)) if each.attempts]
    if wish and wish.lapses_at is None:
        await request.show(draft_card(wish, waiting))
    else:
        await request.show(wish_card(wish, found, waiting))


def _key(request: Request) -> tuple[int, int]:
    return request.interaction.guild_id or 0, request.person.id
