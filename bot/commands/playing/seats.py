"""`/game substitute`, `/game add` and `/game relocate`."""

from typing import Literal

import discord
from discord import app_commands

from bot.commands import places
from bot.commands.clicks import click
from bot.commands.clocks.settings import welcome
from bot.commands.groups import MOST_SUGGESTIONS, game_group
from bot.commands.playing.move import progress
from bot.commands.request import Interaction, Reply, Request, answering
from bot.messages.card import GREY, Card, primary
from bot.store import tables
from bot.store.tables import Table
from bot.tables import seating
from bot.tables.errors import Refused
from bot.tables.upkeep import relocating
from bot.text import plain, shortened
from rules.record import listed

_OFFERED = "The offer is posted, and stands for 7 days unless you press Withdraw or Decline."

_Place = app_commands.AppCommandChannel | app_commands.AppCommandThread


class _AsNamed(app_commands.Transformer[discord.Client]):
    """discord.py would fail, with no answer, on a thread that is not in its cache."""

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[discord.ChannelType]:
        return places.KINDS

    async def transform(self, interaction: discord.Interaction, value: _Place, /) -> _Place:
        return value


@game_group.command(description="Hand your seat, with its secrets, to someone who accepts")
@app_commands.describe(player="Who should take over", to="Instead of naming a player")
async def substitute(
    interaction: Interaction,
    player: discord.User | None = None,
    to: Literal["anyone", "a computer"] = "anyone",
) -> None:
    async with answering(interaction) as request:
        places.require_server(request, "nobody can take over your seat")
        answer = f"{_OFFERED} The seat is yours until someone accepts."
        async with request.change_here() as change:
            seat = change.player(request.person.id).number
            if player is None and to == "a computer":
                answer = progress(await seating.propose_computer(change, seat, seat))
            else:
                await seating.offer_seat(
                    change, request.person, _person_id(player) if player else None
                )
        await request.show(answer)


@game_group.command(name="add", description="As game master, invite another player to the table")
@app_commands.describe(player="Who should join")
async def add_player(interaction: Interaction, player: discord.User) -> None:
    async with answering(interaction) as request:
        places.require_server(request, "nobody can be invited")
        async with request.change_here() as change:
            await seating.invite(change, request.person, _person_id(player))
        await request.show(_OFFERED)


@click("stand-in", Reply.IN_PLACE)
async def stand_in(request: Request, table: str, holder: str, heir: str, until: str) -> None:
    _require_addressee(request, heir)
    async with request.change(table) as change:
        await seating.accept_seat(
            change, int(holder), request.person, int(until), for_anyone=heir == "0"
        )
    await _announce_newcomer(request, table, "has taken over a seat")


@click("take-seat", Reply.IN_PLACE)
async def take_seat(request: Request, table: str, seat: str) -> None:
    async with request.change(table) as change:
        await seating.take_open_seat(change, int(seat), request.person)
    await _announce_newcomer(request, table, "has taken over the open seat")


@click("seat-computer", Reply.PRIVATE)
async def seat_computer(request: Request, table: str, seat: str) -> None:
    async with request.change(table) as change:
        proposer = change.player(request.person.id).number
        proposal = await seating.propose_computer(change, proposer, int(seat))
    await request.show(progress(proposal))


@click("drop-seat", Reply.PRIVATE)
async def drop_seat(request: Request, table: str, seat: str) -> None:
    async with request.change(table) as change:
        proposer = change.player(request.person.id).number
        proposal = await seating.propose_dropping(change, proposer, int(seat))
    await request.show(progress(proposal))


@click("admit", Reply.IN_PLACE)
async def join_late(request: Request, table: str, host: str, guest: str, until: str) -> None:
    _require_addressee(request, guest)
    async with request.change(table) as change:
        await seating.admit(change, int(host), request.person, int(until))
    await _announce_newcomer(request, table, "has joined the table")


@click("no-offer", Reply.IN_PLACE)
async def drop_offer(request: Request, table: str, maker: str, addressee: str) -> None:
    """The first release put this button on invitations too."""
    await _drop(request, table, maker, addressee, whole_seat=request.person.id == int(maker))


@click("no-invitation", Reply.IN_PLACE)
async def drop_invitation(request: Request, table: str, host: str, guest: str) -> None:
    await _drop(request, table, host, guest, whole_seat=False)


async def _drop(
    request: Request, table: str, maker: str, addressee: str, *, whole_seat: bool
) -> None:
    if str(request.person.id) not in (maker, addressee):
        raise Refused("That offer is not yours to turn down.")
    async with request.change(table) as change:
        if int(addressee):
            await seating.close_offers(change, int(maker), int(addressee))
        if whole_seat:
            await seating.close_offers(change, int(maker), None)
    await request.show("Every offer of this seat is off." if whole_seat else "This offer is off.")


@game_group.command(description="Move a game to another channel or thread")
@app_commands.describe(
    to="Where it should go; here, if left out",
    game="One of your games; this channel's, if left out",
)
async def relocate(
    interaction: Interaction,
    to: app_commands.Transform[_Place, _AsNamed] | None = None,
    game: str | None = None,
) -> None:
    async with answering(interaction) as request:
        if places.in_dm(request):
            raise Refused("A game cannot be moved into or out of a DM. Use this on a server.")
        if to is None and game is None:
            raise Refused(
                "Say where this game should go, with `to`, or which to bring here, with `game`."
            )
        if game is not None and not (game.isdecimal() and len(game) < 19):
            raise Refused("Pick the game from the list that appears as you type.")
        await _require_fit_place(request, to)
        channel_id = to.id if to else request.channel_id
        async with request.change(game or await request.manager.find(request.channel_id)) as change:
            if change.table.in_dm and change.table.parked_at is None:
                raise Refused("A game in a DM stays there, unless I can no longer post in it.")
            guild_id, may_manage = interaction.guild_id or 0, _may_manage(request, change.table)
            await relocating.relocate(change, request.person, guild_id, channel_id, may_manage)
        await request.show(f"**{plain(change.table.name)}** is now in <#{channel_id}>.")


@relocate.autocomplete("game")
async def suggest_tables(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    sql = interaction.client.database.reads
    choices: list[app_commands.Choice[str]] = []
    for table in await tables.with_seat_of(sql, interaction.user.id):
        if table.ended_at is None and len(choices) < MOST_SUGGESTIONS:
            players = listed(seat.name for seat in await tables.seats(sql, table.id))
            name = shortened(f"{table.name}, with {players}", 100)
            if typed.casefold() in name.casefold():
                choices.append(app_commands.Choice(name=name, value=str(table.id)))
    return choices


def _may_manage(request: Request, table: Table) -> bool:
    """The right to manage one channel gives no hold on the games of another."""
    interaction = request.interaction
    if table.channel_id == request.channel_id:
        return interaction.permissions.manage_channels
    asker = interaction.user
    return isinstance(asker, discord.Member) and asker.guild_permissions.manage_channels


async def _require_fit_place(request: Request, named: _Place | None) -> None:
    interaction, to = request.interaction, named.resolve() if named else None
    if named and to is None:
        raise Refused("I cannot see that thread. Use `/game relocate` in it, and pick the `game`.")
    channel = to or interaction.channel
    places.require_game_channel(await places.server_rules(request), channel)
    allowed = to.permissions_for(to.guild.me) if to else interaction.app_permissions
    await places.require_right_to_post(request, channel, allowed)
    asker = interaction.user
    if to and isinstance(asker, discord.Member) and places.lacking(to.permissions_for(asker), to):
        raise Refused("You cannot post there yourself.")


def _person_id(user: discord.User) -> int:
    if user.bot:
        raise Refused("That is a bot. Choose a person.")
    return user.id


def _require_addressee(request: Request, user_id: str) -> None:
    if int(user_id) not in (0, request.person.id):
        raise Refused("That offer is for someone else.")


async def _announce_newcomer(request: Request, table: str, deed: str) -> None:
    card = Card(f"**{plain(request.person.name)}** {deed}.", GREY)
    await request.show(card.buttons(primary("Play", f"play:{table}")))
    await welcome(request)
