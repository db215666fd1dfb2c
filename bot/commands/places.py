"""Where a game may be held, by the server's rules and the bot's permissions."""

import discord

from bot.commands.limits import MOST_OPEN_LOBBIES
from bot.commands.request import Request
from bot.store import servers, tables
from bot.store.servers import ServerRules
from bot.tables.errors import Refused
from rules.record import listed


async def server_rules(request: Request) -> ServerRules:
    return await servers.rules_of(request.manager.database.reads, request.interaction.guild_id or 0)


def require_opener_role(request: Request, rules: ServerRules) -> None:
    user, allowed = request.interaction.user, request.interaction.permissions
    has_role = isinstance(user, discord.Member) and any(map(user.get_role, rules.roles))
    if rules.roles and not has_role and not allowed.manage_guild:
        roles = listed((f"<@&{role}>" for role in rules.roles), "or")
        raise Refused(f"On this server, opening a table takes the role {roles}.")


async def require_room_for_a_lobby(request: Request) -> None:
    waiting = await tables.lobbies_opened_by(request.manager.database.reads, request.person.id)
    if len(waiting) >= MOST_OPEN_LOBBIES:
        channels = listed(f"<#{each}>" for each in waiting)
        raise Refused(f"You have {len(waiting)} lobbies open. Start or leave one: {channels}.")
    request.bot.limiter.lobbies.spend(request.person.id, request.manager.now())


def require_game_channel(rules: ServerRules, channel: object) -> None:
    """A thread counts as its channel."""
    ids = {getattr(channel, "id", None), getattr(channel, "parent_id", None)}
    if rules.channels and not ids & set(rules.channels):
        channels = listed((f"<#{each}>" for each in rules.channels), "or")
        raise Refused(f"On this server, games go in {channels}.")


def require_right_to_post(allowed: discord.Permissions, channel: object) -> None:
    if missing := lacking(allowed, channel):
        raise Refused(f"I cannot post there. Ask an admin to give me {listed(missing)}.")


def lacking(allowed: discord.Permissions, channel: object) -> list[str]:
    needed = {"View Channel": allowed.view_channel}
    if isinstance(channel, discord.Thread):
        needed["Send Messages in Threads"] = allowed.send_messages_in_threads
    else:
        needed["Send Messages"] = allowed.send_messages
    return [name for name, granted in needed.items() if not granted]
