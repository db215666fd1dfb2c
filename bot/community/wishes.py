"""Matching the people who are looking for a game."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import NamedTuple

from bot.community.bookings import book
from bot.store.community import wishes
from bot.store.community.bookings import Booking
from bot.store.community.wishes import DAYS_KEPT, Wish
from bot.store.database import Sql
from bot.store.people import preferences
from bot.store.people.preferences import DAY
from bot.tables.loaded import Person
from bot.tables.manager import TableManager
from bot.tables.options import TABLE_OPTIONS, counts_allowed
from rules import GAMES

MOST_AT_ONCE = 5
# Strangers need a deadline, so this is the pace wherever it suits them all.
USUAL_PACE = "2 days"


class Found(NamedTuple):
    game: str
    pace: str
    channel_id: int
    wishes: tuple[Wish, ...]


def sizes_by_game() -> dict[str, list[int]]:
    """The games that can be wished for, and how many can play each under its usual options."""
    return {key: counts_allowed(game, {}) for key, game in GAMES.items() if game.refereed}


def is_possible(wish: Wish) -> bool:
    return next(_modes(wish), None) is not None


async def place(
    sql: Sql, wish: Wish, channels: Mapping[int, bool], now: float, *, own_thread: bool
) -> list[Found]:
    """Book the tables that a new wish completes, and keep what is left of it.

    `channels` are those that its maker could play in, with whether everyone can see each.
    """
    wish.made_at, wish.lapses_at, wish.missed = now, now + DAYS_KEPT * DAY, []
    here, away = await _here_and_away(sql, await _others(sql, wish, now), now)
    for other in away:
        other.missed.append(now)
        await wishes.save(sql, other)
    return await _book_matches(sql, wish, here, channels, own_thread=own_thread)


async def ready_to_catch_up(sql: Sql, now: float) -> list[Wish]:
    """The wishes that were passed over, and whose makers are back."""
    here, _ = await _here_and_away(sql, await wishes.passed_over(sql, now), now)
    return here


async def catch_up(
    sql: Sql, wish: Wish, channels: Mapping[int, bool], now: float, *, own_thread: bool
) -> None:
    """Match a wish with those that it missed, and no others: it has had its chance with them."""
    missed = [each for each in await _others(sql, wish, now) if each.made_at in wish.missed]
    here, away = await _here_and_away(sql, missed, now)
    wish.missed = [each.made_at for each in away]
    await _book_matches(sql, wish, here, channels, own_thread=own_thread)


async def _others(sql: Sql, wish: Wish, now: float) -> list[Wish]:
    standing = await wishes.standing(sql, wish.guild_id, now)
    return [each for each in standing if each.user_id != wish.user_id]


async def _here_and_away(
    sql: Sql, made: Sequence[Wish], now: float
) -> tuple[list[Wish], list[Wish]]:
    people = await preferences.of_all(sql, (each.user_id for each in made))
    away = [each for each in made if people[each.user_id].is_away(now)]
    return [each for each in made if each not in away], away


async def _book_matches(
    sql: Sql, wish: Wish, others: Sequence[Wish], channels: Mapping[int, bool], *, own_thread: bool
) -> list[Found]:
    found = match(wish, others, channels)
    for each in found:
        booking = Booking(
            guild_id=wish.guild_id,
            channel_id=each.channel_id,
            game=each.game,
            name=GAMES[each.game].title,
            table_options={"pace": each.pace},
            shuffled=True,
            own_thread=own_thread,
            lapses_at=wish.lapses_at,
        )
        await book(sql, booking, [Person(w.user_id, w.name) for w in each.wishes])
    for used in [wish, *(w for each in found for w in each.wishes[:-1])]:
        if used.tables:
            await wishes.save(sql, used)
        else:
            await wishes.remove(sql, used.guild_id, used.user_id)
    return found


def match(new: Wish, others: Sequence[Wish], channels: Mapping[int, bool]) -> list[Found]:
    """Counts each table off its wishes. The same people get no two tables of one game."""
    found: list[Found] = []
    while new.tables:
        tables = _tables(new, others, channels, found)
        # Whoever has waited longest is served first, at the largest table that can be filled.
        best = min(
            tables, key=lambda each: (each.wishes[0].made_at, -len(each.wishes)), default=None
        )
        if best is None:
            break
        for wish in best.wishes:
            wish.tables -= 1
        found.append(best)
    return found


async def drop_lapsed(manager: TableManager) -> None:
    if await wishes.any_lapsed(manager.database.reads, manager.now()):
        async with manager.database.transaction() as sql:
            await wishes.drop_lapsed(sql, manager.now())


def _tables(
    new: Wish, others: Sequence[Wish], channels: Mapping[int, bool], found: Sequence[Found]
) -> Iterator[Found]:
    for (game, pace, size), (channel_id, is_public) in product(_modes(new), channels.items()):
        met = {wish.user_id for each in found if each.game == game for wish in each.wishes}
        willing = [
            wish
            for wish in others
            if wish.tables and wish.user_id not in met and _takes(wish, game, pace, size)
            if is_public or wish.channel_id == channel_id
        ]
        if len(willing) >= size - 1:
            yield Found(game, pace, channel_id, (*willing[: size - 1], new))


def _modes(wish: Wish) -> Iterator[tuple[str, str, int]]:
    paces = sorted(
        TABLE_OPTIONS["pace"].values, key=lambda p: (p != USUAL_PACE, p == "no deadline")
    )
    for game, sizes in sizes_by_game().items():
        for pace, size in product(paces, sizes):
            if _takes(wish, game, pace, size):
                yield game, pace, size


def _takes(wish: Wish, game: str, pace: str, size: int) -> bool:
    return (
        game in (wish.games or [game])
        and pace in (wish.paces or [pace])
        and size in (wish.sizes or [size])
    )
