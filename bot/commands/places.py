"""Where a game may be held, by the server's rules and the bot's permissions."""

import discord

from bot.commands.limits import MOST_OPEN_LOBBIES
from bot.commands.request import Request
from bot.services.posting.discord_errors import Failure, failure_of
from bot.store import tables
from bot.store.community import servers
from bot.store.community.servers import ServerRules
from bot.tables.errors import Refused
from rules.record import listed

# The kinds of channel that a game can be posted in. A forum holds games only in its posts.
KINDS = [
    discord.ChannelType.text,
    discord.ChannelType.news,
    discord.ChannelType.voice,
    discord.ChannelType.stage_voice,
    discord.ChannelType.public_thread,
    discord.ChannelType.private_thread,
    discord.ChannelType.news_thread,
]


def in_dm(request: Request) -> bool:
    return request.interaction.guild_id is None


def require_server(request: Request, deed: str) -> None:
    """`deed` is something that takes other people."""
    if in_dm(request):
        raise Refused(f"Only you and I are in this DM, so {deed}. Use `/game new` on a server.")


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
    if rules.channels and not ids & {*rules.channels, rules.forum_id or 0}:
        channels = listed((f"<#{each}>" for each in rules.channels), "or")
        raise Refused(f"On this server, games go in {channels}.")


async def require_right_to_post_here(request: Request) -> None:
    interaction = request.interaction
    if not in_dm(request):  # a DM has no permissions to lack
        await require_right_to_post(request, interaction.channel, interaction.app_permissions)


async def require_right_to_post(
    request: Request, channel: object, allowed: discord.Permissions
) -> None:
    """It may ask Discord, so it must not be called inside a change."""
    if missing := lacking(allowed, channel):
        raise Refused(f"I cannot post there. Ask an admin to give me {listed(missing)}.")
    if isinstance(channel, discord.Thread) and channel.locked and not allowed.manage_threads:
        raise Refused("That thread is locked, so I cannot post there. Ask an admin to unlock it.")
    await require_access(request, channel)


async def require_access(request: Request, channel: object) -> None:
    """Commands also come from places that the bot is not in, whatever its permissions say."""
    if not isinstance(channel, discord.abc.GuildChannel | discord.Thread):
        return
    if request.bot.get_guild(channel.guild.id) is None:
        cause = (
            "This server has my commands, but I am not a member, so I cannot post. "
            "Ask an admin to add me with the invite link that my host has."
        )
    elif channel.type is discord.ChannelType.private_thread:
        cause = (
            "I am not in that private thread, so I cannot post there. "
            f"Mention {channel.guild.me.mention} in it to add me, and try again."
        )
    else:
        return
    try:
        await request.bot.fetch_channel(channel.id)
    except discord.HTTPException as error:
        if failure_of(error) is Failure.CHANNEL_CLOSED:
            raise Refused(cause) from None
        raise


def lacking(allowed: discord.Permissions, channel: object) -> list[str]:
    needed = {"View Channel": allowed.view_channel}
    if isinstance(channel, discord.Thread):
        needed["Send Messages in Threads"] = allowed.send_messages_in_threads
    else:
        needed["Send Messages"] = allowed.send_messages
    if isinstance(channel, discord.VoiceChannel | discord.StageChannel):
        needed["Connect"] = allowed.connect
    return [name for name, granted in needed.items() if not granted]


def may_view(request: Request, channel: object) -> bool:
    """By the channel's permissions alone, which do not tell who is in a private thread."""
    member = request.interaction.user
    channel = channel.parent if isinstance(channel, discord.Thread) else channel
    if not isinstance(member, discord.Member) or not isinstance(channel, discord.abc.GuildChannel):
        return False
    return channel.permissions_for(member).view_channel
