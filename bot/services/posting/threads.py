"""Making a game's thread: in a text or announcement channel, or as a forum's post."""

from collections.abc import Sequence
from typing import Final

import discord

Parent = discord.TextChannel | discord.ForumChannel

_A_WEEK: Final = 10080  # minutes, the longest that Discord leaves a quiet thread open


def parent_of(channel: object) -> Parent | None:
    """The channel in which a thread can be opened from here."""
    parent = channel.parent if isinstance(channel, discord.Thread) else channel
    return parent if isinstance(parent, Parent) else None


def lacking_for_threads(parent: Parent, allowed: discord.Permissions | None = None) -> list[str]:
    """The permissions that the bot still needs, to hold games in threads there."""
    own = parent.permissions_for(parent.guild.me)
    allowed = own if allowed is None else allowed
    needed = {"View Channel": allowed.view_channel}
    if isinstance(parent, discord.ForumChannel):
        needed["Create Posts"] = own.send_messages
    else:
        needed["Create Public Threads"] = allowed.create_public_threads
    needed["Send Messages in Threads"] = allowed.send_messages_in_threads
    return [name for name, granted in needed.items() if not granted]


async def create_thread(
    parent: Parent, name: str, tags: Sequence[discord.ForumTag] = ()
) -> discord.Thread:
    if isinstance(parent, discord.TextChannel):
        kinds = discord.ChannelType
        kind = kinds.news_thread if parent.is_news() else kinds.public_thread
        return await parent.create_thread(name=name, type=kind, auto_archive_duration=_A_WEEK)
    post = await parent.create_thread(
        name=name,
        content="The game is played in this post.",
        applied_tags=[tag for tag in tags if not tag.moderated] or _tags_for(parent, name),
        auto_archive_duration=_A_WEEK,
    )
    return post.thread


def _tags_for(forum: discord.ForumChannel, name: str) -> list[discord.ForumTag]:
    """One that names the game, or else any if the forum wants one. Some are for moderators."""
    free = [tag for tag in forum.available_tags if not tag.moderated]
    title = name.rpartition(": ")[0].casefold()
    fitting = [tag for tag in free if tag.name.casefold() in title]
    return (fitting or (free if forum.flags.require_tag else []))[:1]
