"""Finds the handler of a button, menu or form by the first part of its id.

discord.py's own views live in memory, and its dynamic items can unregister one another, so the
bot routes every click itself.
"""

from collections.abc import Awaitable, Callable, Mapping
from typing import Any, TypeVar

from bot.commands.request import Interaction, Reply, answering, report
from bot.tables.errors import Refused

Handler = Callable[..., Awaitable[None]]
H = TypeVar("H", bound=Handler)

_HANDLERS: dict[str, tuple[Handler, Reply]] = {}


def click(name: str, reply: Reply) -> Callable[[H], H]:
    """Handle the id `name:a:b` as `handler(request, "a", "b")`."""

    def register(handler: H) -> H:
        assert name not in _HANDLERS, name
        _HANDLERS[name] = (handler, reply)
        return handler

    return register


async def route(interaction: Interaction) -> None:
    data: Mapping[str, Any] = interaction.data or {}
    name, *arguments = data["custom_id"].split(":")
    handler, reply = _HANDLERS.get(name, (_unknown, Reply.PRIVATE))
    try:
        async with answering(interaction, reply) as request:
            await handler(request, *arguments)
    except Exception as error:
        report(interaction, error)


async def _unknown(*_: object) -> None:
    raise Refused(
        "This release of the bot does not know that button. `/help` lists what it can do."
    )
