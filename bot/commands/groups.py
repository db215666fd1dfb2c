"""Where slash commands are collected. A module adds its own when it is imported."""

from collections.abc import Callable
from typing import Any, TypeVar

from discord import app_commands

Command = app_commands.Command[Any, ..., Any]
C = TypeVar("C", bound=Command | app_commands.Group)

MOST_SUGGESTIONS = 25  # Discord's limit for autocomplete
COMMANDS: list[Command | app_commands.Group] = []


def offered(*, in_dms: bool = False, user_install: bool = False) -> Callable[[C], C]:
    """Offer a command or group on servers that have the bot, and perhaps elsewhere too."""

    def add(command: C) -> C:
        command.allowed_contexts = app_commands.AppCommandContext(
            guild=True, dm_channel=in_dms or user_install, private_channel=user_install
        )
        command.allowed_installs = app_commands.AppInstallationType(guild=True, user=user_install)
        COMMANDS.append(command)
        return command

    return add


game_group = offered(in_dms=True)(
    app_commands.Group(name="game", description="Open, leave or manage a game")
)
