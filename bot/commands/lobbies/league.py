"""`/league`, and the buttons that any player may use."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import discord
from discord import app_commands

from bot.commands import places
from bot.commands.clicks import click
from bot.commands.clocks.settings import welcome
from bot.commands.game_option import game_named, game_option
from bot.commands.groups import MOST_SUGGESTIONS, offered
from bot.commands.lobbies import threads
from bot.commands.request import Interaction, Reply, Request, answering
from bot.community.leagues import organising, sign_up
from bot.community.leagues.errors import Why
from bot.community.leagues.season import Season, changing, load
from bot.messages.league import cards, organiser
from bot.messages.league.words import FORMATS
from bot.store.community import leagues
from bot.store.community.league_posts import SignUpChanged
from bot.store.community.leagues import League
from bot.store.database import Sql
from bot.tables.errors import Refused
from bot.tables.options import TABLE_OPTIONS
from bot.text import one_line
from rules.record import as_typed

OPENED = "Sign-up is open. Check these settings, and press **Start** there once all have joined."
_LONGEST_NAME = 32
_PACES = [app_commands.Choice(name=each, value=each) for each in TABLE_OPTIONS["pace"].choices]

group = offered()(app_commands.Group(name="league", description="Tournaments that run themselves"))


@group.command(description="Open sign-up for a round robin, a Swiss or a knock-out")
@app_commands.describe(
    game="What to play",
    kind="Round robin: all meet. Swiss: a few rounds among equals. Knock-out: winners go on",
    name="What the league is called",
    table_size="Players to a table; 2 unless you say",
    pace="The time for each turn; 2 days unless you say",
    rounds="For a Swiss; by default, enough to find one winner",
)
@app_commands.rename(kind="format")
@game_option(lambda game: game.refereed)
@app_commands.choices(
    kind=[app_commands.Choice(name=name, value=str(key)) for key, name in FORMATS.items()],
    pace=_PACES,
)
async def new(
    interaction: Interaction,
    game: str,
    kind: str,
    name: app_commands.Range[str, 1, _LONGEST_NAME] = "",
    table_size: app_commands.Range[int, 2, 6] | None = None,
    pace: str = "2 days",
    rounds: app_commands.Range[int, 1, 20] | None = None,
) -> None:
    async with answering(interaction) as request:
        if rounds and kind != "swiss":
            raise Refused("Only a Swiss takes `rounds`. The others last as long as they need.")
        chosen = game_named(game)
        league = League(
            guild_id=interaction.guild_id or 0,
            channel_id=request.channel_id,
            parent_id=await require_place(request),
            name=as_typed(one_line(name, _LONGEST_NAME)) or f"{chosen.title} league",
            game=chosen.key,
            format=next(each for each in FORMATS if each == kind),
            table_size=table_size or min(chosen.player_counts),
            pace=pace,
            swiss_rounds=rounds,
            opened_at=request.manager.now(),
        )
        async with request.manager.database.transaction() as sql:
            league_id = await sign_up.open_league(sql, league, request.person.id)
        request.bot.leagues.wake(league.guild_id)
        await request.show(organiser.panel(await read(request, league_id), OPENED))


@group.command(description="A league's sign-up or standings, and your game in it")
async def show(interaction: Interaction) -> None:
    async with answering(interaction) as request:
        sql = request.manager.database.reads
        found = await leagues.of_server(sql, interaction.guild_id or 0, MOST_SUGGESTIONS)
        visible = [league for league in found if _may_see(request, league)]
        if len(visible) == 1:
            await show_page(request, str(visible[0].id))
        else:
            await request.show(cards.list_card(visible))


@click("league-pick", Reply.IN_PLACE)
async def pick(request: Request) -> None:
    await show_page(request, request.values[0])


@click("league", Reply.PRIVATE)
@click("league-page", Reply.IN_PLACE)
async def show_page(request: Request, league: str, page: str = "0") -> None:
    await _show(request, league, picture=request.pictures, page=int(page))


@click("league-text", Reply.IN_PLACE)
async def show_as_text(request: Request, league: str) -> None:
    await _show(request, league, picture=False)


@click("league-round", Reply.PRIVATE)
@click("league-games", Reply.IN_PLACE)
async def show_games(request: Request, league: str, number: str) -> None:
    season = await read(request, league)
    await request.show(
        cards.games_card(season, int(number), await _threads(request, season, number))
    )


@click("league-join", Reply.IN_PLACE)
async def join(request: Request, league: str) -> None:
    async with changing_sign_up(request, league) as (_, season):
        sign_up.join(season, request.person)
    await request.show(cards.sign_up_card(await read(request, league)))
    await welcome(request)


@click("league-leave", Reply.IN_PLACE)
async def leave(request: Request, league: str) -> None:
    async with changing_sign_up(request, league) as (_, season):
        sign_up.leave(season, request.person.id)
    await request.show(cards.sign_up_card(await read(request, league)))


@click("league-withdraw", Reply.IN_PLACE)
async def ask_before_withdrawing(request: Request, league: str) -> None:
    await request.show(cards.withdrawal_card((await read(request, league)).league))


@click("league-withdrawn", Reply.IN_PLACE)
async def withdraw(request: Request, league: str) -> None:
    async with change(request, league) as (_, season):
        member = season.member(request.person.id)
        if member is None or member.player is None:
            raise Refused(Why.NOT_IN)
        organising.withdraw(season, member.player)
    await request.show("You have withdrawn. The organiser can give you your place back.")


async def require_place(request: Request) -> int:
    """Where a league that opens here would have its threads, if all is allowed."""
    rules = await places.server_rules(request)
    places.require_game_channel(rules, request.interaction.channel)
    places.require_opener_role(request, rules)
    await places.require_right_to_post_here(request)
    return (await threads.require_parent(request)).id


async def read(request: Request, league: int | str) -> Season:
    return _of_this_server(request, await load(request.manager.database.reads, int(league)))


@asynccontextmanager
async def change(request: Request, league: str) -> AsyncIterator[tuple[Sql, Season]]:
    request.stored = False
    async with changing(request.manager.database, int(league)) as (sql, season):
        yield sql, _of_this_server(request, season)
    request.stored = True
    request.bot.leagues.wake(season.league.guild_id)


@asynccontextmanager
async def changing_sign_up(request: Request, league: str) -> AsyncIterator[tuple[Sql, Season]]:
    """The public post is brought up to date, unless it is the one that was clicked."""
    async with change(request, league) as (sql, season):
        yield sql, season
        clicked = request.interaction.message
        if clicked is None or clicked.id != season.league.message_id:
            season.post(SignUpChanged())


async def _show(request: Request, league: str, *, picture: bool, page: int = 0) -> None:
    season = await read(request, league)
    if not season.league.size:
        await request.show(cards.sign_up_card(season))
        return
    where, asker = await _threads(request, season, season.league.round), request.person.id
    await request.show(await cards.standings_card(season, asker, where, picture=picture, page=page))


async def _threads(request: Request, season: Season, number: int | str) -> dict[int, int]:
    return await leagues.threads(request.manager.database.reads, season.league.id, int(number))


def _of_this_server(request: Request, season: Season) -> Season:
    if season.league.guild_id != request.interaction.guild_id:
        raise Refused(Why.NOT_STORED)
    return season


def _may_see(request: Request, league: League) -> bool:
    """A league whose channel has gone is listed, so that its organiser can still end it."""
    channel = request.bot.get_channel(league.channel_id) or request.bot.get_channel(
        league.parent_id
    )
    if league.channel_id == request.channel_id:
        return True
    if isinstance(channel, discord.Thread):
        if channel.is_private():
            return False
        channel = channel.parent
    return not isinstance(channel, discord.abc.GuildChannel) or places.may_view(request, channel)
