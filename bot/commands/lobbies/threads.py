"""Opening a thread for the game that someone has asked for."""

import discord

from bot.commands import places
from bot.commands.request import Request
from bot.services.posting.threads import Parent, create_thread, lacking_for_threads, parent_of
from bot.store.community.servers import ServerRules
from bot.tables.errors import Refused
from rules.record import listed

_NO_THREADS = "Games here go in threads, and this channel has none. Use a text channel."
_TOO_MANY = "This server has as many open threads as Discord allows. Close one, and try again."
_REFUSALS = {
    40067: "This forum wants a tag on each post. Make a post, and use `/game new` in it.",
    160006: _TOO_MANY,
    160007: _TOO_MANY,
}


def forum_of(request: Request, rules: ServerRules) -> discord.ForumChannel | None:
    """The forum that the admin has named for games, unless it has been deleted."""
    forum = request.bot.get_channel(rules.forum_id or 0)
    return forum if isinstance(forum, discord.ForumChannel) else None


async def require_parent(request: Request) -> Parent:
    """Where this request's threads go: the server's forum, or else this channel."""
    interaction = request.interaction
    here = parent_of(interaction.channel)
    parent = forum_of(request, await places.server_rules(request)) or here
    if parent is None:
        raise Refused(_NO_THREADS)
    await places.require_access(request, parent)
    is_here = parent == here
    if missing := lacking_for_threads(parent, interaction.app_permissions if is_here else None):
        where = "here" if is_here else f"in {parent.mention}"
        raise Refused(f"I cannot open a thread {where}. Ask an admin to give me {listed(missing)}.")
    if not is_here and not places.may_view(request, parent):
        raise Refused("Games on this server go in a forum that you cannot see. Ask an admin.")
    return parent


async def open_thread(request: Request, name: str) -> discord.Thread:
    parent, here = await require_parent(request), request.interaction.channel
    tags = here.applied_tags if isinstance(here, discord.Thread) and here.parent == parent else []
    try:
        return await create_thread(parent, name, tags)
    except discord.HTTPException as error:
        if error.code in _REFUSALS:
            raise Refused(_REFUSALS[error.code]) from None
        raise
