"""The two ways to send a message unasked. Only `send_ping` can notify, and it takes no `Card`."""

from collections.abc import Collection

import discord

from bot.messages.card import Card
from bot.messages.ping import Ping


async def send_ping(
    channel: discord.PartialMessageable | discord.DMChannel,
    ping: Ping,
    user_ids: Collection[int] = (),
    *,
    nonce: str,
    silent: bool = False,
    role_id: int | None = None,
) -> int:
    message = await channel.send(
        ping.content(user_ids),
        view=ping.view(),
        nonce=nonce,
        silent=silent,
        suppress_embeds=True,
        allowed_mentions=_only(user_ids, role_id),
    )
    return message.id


async def send_card(
    channel: discord.PartialMessageable, card: Card, *, nonce: str, silent: bool
) -> int:
    message = await channel.send(view=card.view(), files=card.files(), nonce=nonce, silent=silent)
    return message.id


async def edit_to_card(
    message: discord.PartialMessage, card: Card, highlighted: Collection[int]
) -> None:
    """An edit notifies nobody, but a mention that it does not allow loses its highlight."""
    await message.edit(
        content=None,
        view=card.view(),
        attachments=card.files(),
        allowed_mentions=_only(highlighted),
    )


def _only(user_ids: Collection[int], role_id: int | None = None) -> discord.AllowedMentions:
    users = [discord.Object(user_id) for user_id in user_ids]
    roles = [discord.Object(role_id)] if role_id else False
    return discord.AllowedMentions(everyone=False, roles=roles, users=users)
