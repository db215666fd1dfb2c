"""`/stats` and `/leaderboard`."""

from collections import Counter
from collections.abc import Sequence
from datetime import timedelta
from statistics import median

import discord
from discord import app_commands

from bot.commands.game_option import game_named, game_option
from bot.commands.groups import offered
from bot.commands.request import Interaction, answering, person_from
from bot.community.ratings import points
from bot.messages.card import Card
from bot.store.community import standings
from bot.store.community.standings import GameResult, Rating
from bot.tables.errors import Refused
from bot.tables.upkeep.installed import title_of
from bot.text import plain
from bot.times.durations import in_words
from rules.record import counted, listed

_UNRATED = "-# Games with a computer, a hint or a substitute are unrated."
# How many games fit a message.
_MOST_RECORDS, _MOST_LADDERS = 20, 8


@offered()
@app_commands.command(description="A player's results, ratings and pace on this server")
@app_commands.describe(player="You, if left out", game="All games, if left out")
@game_option()
async def stats(
    interaction: Interaction, player: discord.User | None = None, game: str | None = None
) -> None:
    async with answering(interaction) as request:
        sql, guild_id = request.manager.database.reads, interaction.guild_id or 0
        person = person_from(player) if player else request.person
        results = await standings.results_of(sql, guild_id, person.id)
        wanted = game and game_named(game).key
        tally = Counter(r.game for r in results if wanted in (None, r.game))
        played = [key for key, _ in tally.most_common()]
        if not played:
            raise Refused(f"**{plain(person.name)}** has finished no such game on this server yet.")
        card = Card(f"## {plain(person.name)}")
        for key in played[:_MOST_RECORDS]:
            rating = await standings.rating(sql, guild_id, key, person.id)
            card.text(
                f"**{title_of(key)}**", _record([r for r in results if r.game == key], rating)
            )
        await request.show(card.text(_left_out(played[_MOST_RECORDS:]), _UNRATED))


@offered()
@app_commands.command(description="This server's best players")
@app_commands.describe(game="The top few of every game, if left out")
@game_option()
async def leaderboard(interaction: Interaction, game: str | None = None) -> None:
    async with answering(interaction) as request:
        sql, guild_id = request.manager.database.reads, interaction.guild_id or 0
        wanted = game and game_named(game).key
        keys = [key for key in await standings.rated_games(sql, guild_id) if wanted in (None, key)]
        if not keys:
            raise Refused(f"No such rated game has finished on this server yet.\n{_UNRATED}")
        card = Card()
        for key in keys[:_MOST_LADDERS]:
            ranked = sorted(await standings.ratings(sql, guild_id, key), key=points, reverse=True)
            lines = (
                f"**{place}.** {plain(each.name)} · {points(each)} · {counted(each.games, 'game')}"
                for place, each in enumerate(ranked, start=1)
                if place <= (20 if len(keys) == 1 else 5) or each.user_id == request.person.id
            )
            card.text(f"### {title_of(key)}", *lines)
        await request.show(card.text(_left_out(keys[_MOST_LADDERS:]), _UNRATED))


def _left_out(keys: Sequence[str]) -> str:
    titles = listed(plain(title_of(key)) for key in keys)
    return f"-# Name the `game` to see {titles}." if keys else ""


def _record(results: Sequence[GameResult], rating: Rating | None) -> str:
    tally = Counter(result.result for result in results)
    parts = [f"{len(results)} played: " + ", ".join(f"{n} {word}" for word, n in tally.items())]
    if rating:
        parts.append(f"rating {points(rating)}")
    if paces := [r.seconds_a_turn for r in results if r.seconds_a_turn is not None]:
        parts.append(f"typically {_roughly(median(paces))} a turn")
    return " · ".join(parts)


def _roughly(seconds: float) -> str:
    unit = 3600 if seconds > 7200 else 60
    return in_words(timedelta(seconds=max(1, round(seconds / unit)) * unit))
