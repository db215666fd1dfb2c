"""Opening a thread for a game: in a text or announcement channel, or as a forum's post."""

from typing import Final

import discord

from bot.commands import places
from bot.commands.request import Request
from bot.tables.errors import Refused
from rules.record import listed

_A_WEEK: Final = 10080  # minutes, the longest that Discord leaves a quiet thread open
_NO_THREADS = "Games here go in threads, and this channel has none. Use a text channel."
_TOO_MANY = "This server has as many open threads as Discord allows. Close one, and try again."
_REFUSALS = {
    40067: "This forum wants a tag on each post. Make a post, and use `/game new` in it.",
    160006: _TOO_MANY,
    160007: _TOO_MANY,
}


def parent_of(channel: object) -> discord.TextChannel | discord.ForumChannel | None:
    """The channel in which a thread can be opened from here."""
    parent = channel.parent if isinstance(channel, discord.Thread) else channel
    return parent if isinstance(parent, discord.TextChannel | discord.ForumChannel) else None


async def open_thread(request: Request, name: str) -> discord.Thread:
    here = request.interaction.channel
    parent = parent_of(here)
    if parent is None:
        raise Refused(_NO_THREADS)
    await places.require_access(request, parent)
    _require_permissions(request, parent)
    try:
        if isinstance(parent, discord.TextChannel):
            kinds = discord.ChannelType
            kind = kinds.news_thread if parent.is_news() else kinds.public_thread
            return await parent.create_thread(name=name, type=kind, auto_archive_duration=_A_WEEK)
        # Some forums want a tag, and only moderators may give those that are moderated.
        tags = here.applied_tags if isinstance(here, discord.Thread) else []
        post = await parent.create_thread(
            name=name,
            content="The game is played in this post.",
            applied_tags=[tag for tag in tags if not tag.moderated],
            auto_archive_duration=_A_WEEK,
        )
    except discord.HTTPException as error:
        if error.code in _REFUSALS:
            raise Refused(_REFUSALS[error.code]) from None
        raise
    return post.thread


def _require_permissions(
    request: Request, parent: discord.TextChannel | discord.ForumChannel
) -> None:
    allowed = request.interaction.app_permissions
    needed = {"View Channel": allowed.view_channel}
    if isinstance(parent, discord.ForumChannel):
        needed["Create Posts"] = parent.permissions_for(parent.guild.me).send_messages
    else:
        needed["Create Public Threads"] = allowed.create_public_threads
    needed["Send Messages in Threads"] = allowed.send_messages_in_threads
    if missing := [name for name, granted in needed.items() if not granted]:
        raise Refused(f"I cannot open a thread here. Ask an admin to give me {listed(missing)}.")
