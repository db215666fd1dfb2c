"""`/game new`, the lobby's controls, and `Rematch`."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import discord
from discord import app_commands

from bot.commands import places
from bot.commands.clicks import click
from bot.commands.clocks.settings import welcome
from bot.commands.game_option import game_named, game_option
from bot.commands.groups import game_group
from bot.commands.lobbies import threads
from bot.commands.request import Interaction, Reply, Request, answering
from bot.messages.card import GREY, Card, primary
from bot.messages.lobbies.lobby import lobby_card
from bot.messages.table_names import thread_name
from bot.services.posting.threads import parent_of
from bot.store import tables
from bot.store.community import thread_guests
from bot.store.community.servers import ServerRules
from bot.store.outbox import LobbyUpdate
from bot.store.tables import Table
from bot.tables.change import Change
from bot.tables.errors import ChannelTaken, Refused
from bot.tables.loaded import LoadedTable, Person
from bot.tables.lobbies import lobby, starting
from bot.tables.upkeep.installed import installed_game
from bot.text import mention, one_line
from rules.game import AnyGame
from rules.record import as_typed, listed

_OPENED = "The lobby is open. Press **Start** once everyone has joined."
_OPENED_WITH_COMPUTER = "The lobby is open, and a computer has a seat. Press **Start**."
_OPENED_IN_DM = "The lobby is open. Press **Add computer**, and then **Start**."
_ONE_GAME_IN_A_DM = (
    "This DM holds one game at a time. Finish it, end it with `/game cancel`, or put it aside "
    "with `/game pause` and then `/game shelve`."
)


@game_group.command(name="new", description="Open a game in this channel")
@app_commands.describe(game="What to play", guests="Reserve seats: @mention one or more people")
@app_commands.rename(guests="with")
@game_option()
async def new(interaction: Interaction, game: str, guests: str = "") -> None:
    async with answering(interaction) as request:
        await open_game(request, game_named(game), _mentioned(request, guests))


async def open_game(
    request: Request, game: AnyGame, guests: Sequence[Person] = (), computer: str = ""
) -> None:
    """Open a lobby here, or in a thread, perhaps with a computer of this strength seated."""
    if guests:
        places.require_server(request, "nobody can be invited")
    if not game.refereed:
        places.require_server(request, "only games that a computer can play fit here")
    lobby.check_room(game, 1 + len(guests))
    rules, channel = await _rules_allowing(request), request.interaction.channel
    in_forum = threads.forum_of(request, rules) is not None
    own_thread = in_forum or rules.threads == "always"
    if own_thread and not isinstance(channel, discord.Thread):
        await _open_in_new_thread(request, game, guests, computer)
        return
    try:
        await _open_here(request, game, guests, computer)
    except ChannelTaken:
        if places.in_dm(request):
            raise Refused(_ONE_GAME_IN_A_DM) from None
        if not in_forum and (rules.threads == "never" or not parent_of(channel)):
            raise Refused("There is a game here already. Open yours somewhere else.") from None
        if computer:
            await _open_in_new_thread(request, game, guests, computer)
        else:
            await _offer_thread(request, game, guests)


@click("new-thread", Reply.IN_PLACE)
async def open_in_thread(request: Request, game: str, offer: str) -> None:
    guests = await thread_guests.of_offer(request.manager.database.reads, int(offer))
    if int(offer) and not guests:
        raise Refused("That offer has lapsed. Use `/game new` again.")
    await _rules_allowing(request)
    await _open_in_new_thread(
        request, installed_game(game), [Person(*each) for each in guests.items()]
    )


@click("thread", Reply.IN_PLACE)
async def open_in_thread_from_old_offer(request: Request, game: str) -> None:
    """The first release kept an offer's guests nowhere but in its text."""
    message = request.interaction.message
    view = discord.ui.LayoutView.from_message(message) if message else discord.ui.LayoutView()
    texts = [
        item.content for item in view.walk_children() if isinstance(item, discord.ui.TextDisplay)
    ]
    guests = _mentioned(request, " ".join(text for text in texts if "<@" in text))
    await _rules_allowing(request)
    await _open_in_new_thread(request, installed_game(game), guests)


@click("join", Reply.IN_PLACE)
async def join(request: Request, table: str) -> None:
    async with request.change(table) as change:
        lobby.join(change, request.person)
        starting.proceed_if_full(change, salt=request.interaction.id)
    await _redraw(request, table)
    await welcome(request)


@click("leave", Reply.IN_PLACE)
async def leave(request: Request, table: str) -> None:
    async with request.change(table) as change:
        lobby.leave(change, request.person)
    await _redraw(request, table)


@click("remove", Reply.IN_PLACE)
async def remove(request: Request, table: str) -> None:
    await _use_menu(
        request, table, lambda change: lobby.remove(change, request.person, request.values[0])
    )


@click("option", Reply.IN_PLACE)
async def set_option(request: Request, table: str, key: str) -> None:
    person, value = request.person, request.values[0]
    await _use_menu(
        request, table, lambda change: lobby.choose(change, person, key, value, of_table=False)
    )


@click("custom", Reply.IN_PLACE)
async def set_table_option(request: Request, table: str, key: str) -> None:
    person, value = request.person, request.values[0]
    await _use_menu(
        request, table, lambda change: lobby.choose(change, person, key, value, of_table=True)
    )


@click("start", Reply.IN_PLACE)
async def start(request: Request, table: str) -> None:
    async with request.change(table) as change:
        starting.start(change, request.person, salt=request.interaction.id)
    await _redraw(request, table)


@click("rematch", Reply.PRIVATE)
async def rematch(request: Request, table: str) -> None:
    earlier = (await request.manager.read(int(table))).table
    if await _join_rematch(request, earlier):
        return
    await _rules_allowing(request)
    await places.require_right_to_post_here(request)
    try:
        await lobby.rematch(request.manager, earlier, request.person)
    except ChannelTaken:
        # Another player's press may have opened it a moment ago.
        if not await _join_rematch(request, earlier):
            raise
    else:
        await welcome(request, _OPENED_WITH_COMPUTER if places.in_dm(request) else _OPENED)


async def _join_rematch(request: Request, earlier: Table) -> bool:
    """False where no rematch has been opened."""
    here = await tables.occupying(request.manager.database.reads, earlier.channel_id)
    if not here or (await request.manager.read(here)).table.rematch_of != earlier.id:
        return False
    await join_from_elsewhere(request, here)
    await welcome(request, "You have joined the rematch.")
    return True


async def join_from_elsewhere(request: Request, table_id: int) -> LoadedTable:
    """By a button that is not the lobby's own."""
    async with request.change(table_id) as change:
        lobby.join(change, request.person)
        starting.proceed_if_full(change, salt=request.interaction.id)
        change.post(LobbyUpdate())
    return change


async def _redraw(request: Request, table: str) -> None:
    await request.show(lobby_card(await request.manager.read(int(table))))


async def _use_menu(request: Request, table: str, use: Callable[[Change], None]) -> None:
    try:
        async with request.change(table) as change:
            use(change)
            starting.proceed_if_full(change, salt=request.interaction.id)
    finally:
        # Also after a refusal, or the menu would go on showing the refused choice.
        await _redraw(request, table)


async def _open_here(
    request: Request, game: AnyGame, guests: Sequence[Person], computer: str
) -> None:
    await places.require_right_to_post_here(request)
    await _open(request, game, request.channel_id, guests, computer)
    usual = _OPENED_IN_DM if places.in_dm(request) else _OPENED
    await welcome(request, _OPENED_WITH_COMPUTER if computer else usual)


async def _open(
    request: Request, game: AnyGame, channel_id: int, guests: Sequence[Person], computer: str
) -> None:
    guild_id = request.interaction.guild_id or 0
    table = lobby.new_table(request.manager, game, guild_id, channel_id, request.person)
    await lobby.open_table(request.manager, table, request.person, guests, computer)


async def _offer_thread(request: Request, game: AnyGame, guests: Sequence[Person]) -> None:
    card = Card(
        f"There is a game here already, but {game.title} can have a thread of its own.", GREY
    )
    card.text(f"With {listed(mention(guest.id) for guest in guests)}." if guests else "")
    offer, manager = request.interaction.id if guests else 0, request.manager
    async with manager.database.transaction() as sql:
        await thread_guests.add(sql, offer, {each.id: each.name for each in guests}, manager.now())
    await request.show(card.buttons(primary("Open a thread", f"new-thread:{game.key}:{offer}")))


async def _open_in_new_thread(
    request: Request, game: AnyGame, guests: Sequence[Person], computer: str = ""
) -> None:
    thread = await threads.open_thread(request, thread_name(game.title, [request.person.name]))
    await _open(request, game, thread.id, guests, computer)
    await welcome(request, f"The lobby is open in {thread.mention}.")


async def _rules_allowing(request: Request) -> ServerRules:
    """The server's rules, if they let this person open a table here."""
    rules = await places.server_rules(request)
    places.require_game_channel(rules, request.interaction.channel)
    places.require_opener_role(request, rules)
    await places.require_room_for_a_lobby(request)
    return rules


def _mentioned(request: Request, text: str) -> list[Person]:
    ids = dict.fromkeys(map(int, re.findall(r"<@!?([0-9]{1,19})>", text)))
    if text.strip() and not ids:
        raise Refused("In `with`, type @ and pick each person from the list that appears.")
    data: Mapping[str, Any] = request.interaction.data or {}
    known = data.get("resolved", {}).get("users", {})
    guests: list[Person] = []
    for user_id in ids:
        user = known.get(str(user_id), {})
        if user.get("bot") or user_id == request.interaction.application_id or user_id >= 1 << 63:
            raise Refused("Only people can be invited. For a computer player, press Add computer.")
        name = user.get("global_name") or user.get("username") or ""
        guests.append(Person(user_id, as_typed(one_line(name, 32)) or f"Guest {len(guests) + 1}"))
    return [guest for guest in guests if guest.id != request.person.id]
