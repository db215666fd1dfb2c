"""Checks the application's scopes and commands, and the bot's permissions in one channel."""

from collections.abc import Iterator, Mapping
from typing import Any

import discord
from discord import app_commands

from bot.commands import import_all
from bot.commands.groups import COMMANDS
from bot.commands.places import KINDS, lacking
from bot.findings import Finding
from bot.settings import PERMISSIONS
from rules.record import listed

Channel = discord.abc.GuildChannel | discord.Thread
_PORTAL = "in the Developer Portal"


class Stop(Exception):
    """Nothing further can be tried. The message says why."""


def scopes(application: discord.AppInfo) -> Iterator[Finding]:
    if application.interactions_endpoint_url:
        yield "PROBLEM", f"Clear Interactions Endpoint URL {_PORTAL}, or no click reaches the bot."
    install = application.guild_integration_config
    asked = (install.oauth2_install_params if install else None) or application.install_params
    if asked is None:
        yield "note", "There are no Default Install Settings, so invite by the link from `serve`."
    elif missing := sorted({"bot", "applications.commands"} - set(asked.scopes)):
        yield "PROBLEM", f"Default Install Settings, {_PORTAL}, lack the scope {listed(missing)}."
    else:
        yield "ok", "Default Install Settings have the scopes bot and applications.commands."
    if application.user_integration_config is None:
        yield "note", f"User Install is off {_PORTAL}. `/roll` needs it, to be taken anywhere."


async def commands(client: discord.Client) -> Finding:
    import_all()
    tree = app_commands.CommandTree(client)
    ours = {each.name: _shape(each.to_dict(tree)) for each in COMMANDS}
    registered = await client.http.get_global_commands(client.application_id or 0)
    theirs = {each["name"]: _shape(each) for each in registered}
    if not theirs:
        return "PROBLEM", "Discord has none of the commands. `turnkeeper serve` registers them."
    if differing := sorted(name for name in ours | theirs if ours.get(name) != theirs.get(name)):
        names = listed(f"/{name}" for name in differing)
        return "PROBLEM", f"Discord's {names} and this release's differ. Restart the bot."
    return "ok", f"Discord has all {len(ours)} commands, with their options."


def _shape(command: Mapping[str, Any]) -> list[object]:
    options = command.get("options") or ()
    return [(each["name"], each["type"], _shape(each)) for each in options]


async def channel_and_permissions(
    client: discord.Client, channel_id: int
) -> tuple[Channel, discord.Permissions]:
    assert client.user
    try:
        found = await client.fetch_channel(channel_id)
    except (discord.NotFound, discord.Forbidden) as error:
        raise Stop(
            f"The bot cannot see that channel (error {error.code}). Check its id, that the bot "
            "is in its server, and that it has View Channel there."
        ) from None
    if not isinstance(found, Channel) or found.type not in KINDS:
        raise Stop("That is no place for a game. Give a text channel, a thread or a forum's post.")
    # Without a gateway session nothing is cached, so the roles and overwrites are asked for.
    guild = await client.fetch_guild(found.guild.id)
    ruling = await guild.fetch_channel(
        found.parent_id if isinstance(found, discord.Thread) else found.id
    )
    return found, ruling.permissions_for(await guild.fetch_member(client.user.id))


def permissions(channel: Channel, allowed: discord.Permissions) -> Iterator[Finding]:
    needed = lacking(allowed, channel)
    if needed:
        yield "PROBLEM", f"No game can be played there without {listed(needed)}."
    wanted = (name for name, asked in discord.Permissions(PERMISSIONS) if asked)
    absent = [name.replace("_", " ").title() for name in wanted if not getattr(allowed, name)]
    if absent and not needed:
        yield "PROBLEM", f"The bot lacks {listed(absent)} in that channel."
    elif not needed:
        yield "ok", f"The bot has every permission that it asks for in that {channel.type} channel."
