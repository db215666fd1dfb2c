"""Finding a channel, and who can see it."""

import discord

from bot.services.posting.discord_errors import Failure, failure_of

Channel = discord.abc.GuildChannel | discord.Thread


async def find_channel(client: discord.Client, channel_id: int | None) -> Channel | None:
    """None if it is gone, or hidden from the bot. An archived thread is not in the cache."""
    if not channel_id:
        return None
    try:
        channel = client.get_channel(channel_id) or await client.fetch_channel(channel_id)
    except discord.HTTPException as error:
        if failure_of(error) is Failure.CHANNEL_CLOSED:
            return None
        raise
    return channel if isinstance(channel, Channel) else None


async def can_see(member: discord.Member, channel: Channel) -> bool:
    parent = _parent(channel)
    if parent is None or parent.guild.id != member.guild.id:
        return False
    allowed = parent.permissions_for(member)
    if not allowed.view_channel:
        return False
    if isinstance(channel, discord.Thread) and channel.is_private() and not allowed.manage_threads:
        try:
            await channel.fetch_member(member.id)
        except (discord.NotFound, discord.Forbidden):
            return False
    return True


def is_public(channel: discord.abc.GuildChannel) -> bool:
    denied = any(each.view_channel is False for each in channel.overwrites.values())
    return not denied and channel.permissions_for(channel.guild.default_role).view_channel


def may_be_told_in(source: Channel, target: discord.abc.GuildChannel) -> bool:
    """Whether all who can see `target` can see `source`. In doubt, they cannot."""
    parent, guild = _parent(source), target.guild
    if parent is None or (isinstance(source, discord.Thread) and source.is_private()):
        return False
    if is_public(parent):
        return True
    roles = (role for role in guild.roles if not role.is_bot_managed())
    if any(_shows(target, role) and not _shows(parent, role) for role in roles):
        return False
    here, there = _exceptions(parent), _exceptions(target)
    return all(
        here.get(each) is True or there.get(each) is False
        for each in here.keys() | there.keys()
        if here.get(each) is False or (there.get(each) and not _is_role(guild, each))
    )


def _parent(channel: Channel) -> discord.abc.GuildChannel | None:
    return channel.parent if isinstance(channel, discord.Thread) else channel


def _shows(channel: discord.abc.GuildChannel, role: discord.Role) -> bool:
    return channel.permissions_for(role).view_channel


def _is_role(guild: discord.Guild, an_id: int) -> bool:
    return guild.get_role(an_id) is not None


def _exceptions(channel: discord.abc.GuildChannel) -> dict[int, bool | None]:
    """The roles and people that are let in or kept out by name, besides the bot."""
    usual = channel.guild.id, channel.guild.me.id
    return {
        who.id: each.view_channel for who, each in channel.overwrites.items() if who.id not in usual
    }
