"""`turnkeeper doctor --discord`: tries the bot's set-up and its messages on Discord itself.

It opens no gateway session and never touches the real database, so it can run beside the bot.
"""

import platform
import re
from collections.abc import AsyncIterator
from importlib.metadata import version

import aiohttp
import discord

from bot.findings import Finding
from bot.services.discord_check import installation, trial_posts
from bot.services.discord_check.installation import Stop


async def check(token: str, channel_id: int, servers: frozenset[int]) -> AsyncIterator[Finding]:
    """No sentence holds the token, an id, a path, or the name of a server, channel or person."""
    yield (
        "note",
        (
            f"Turnkeeper {version('turnkeeper')}, discord.py {discord.__version__}, "
            f"Python {platform.python_version()}, {platform.system()}."
        ),
    )
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    nobody = discord.AllowedMentions.none()
    async with discord.Client(
        intents=discord.Intents(guilds=True), allowed_mentions=nobody
    ) as client:
        try:
            async for verdict, sentence in _steps(client, token, channel_id, servers):
                yield verdict, re.sub(r"\d{15,}", "…", sentence.replace(token, "…"))
        except Stop as stop:
            yield "PROBLEM", str(stop)
        except discord.LoginFailure:
            yield "PROBLEM", "Discord refused DISCORD_TOKEN: reset it, and copy it again."
        except discord.HTTPException as error:
            yield "PROBLEM", f"Discord answered with status {error.status}, error {error.code}."
        except (aiohttp.ClientError, OSError) as error:
            yield "PROBLEM", f"Cannot reach Discord ({type(error).__name__}): check the network."


async def _steps(
    client: discord.Client, token: str, channel_id: int, servers: frozenset[int]
) -> AsyncIterator[Finding]:
    await client.login(token)
    yield "ok", "Discord accepts the token."
    assert client.application
    for finding in (*installation.scopes(client.application), await installation.commands(client)):
        yield finding
    channel, allowed = await installation.channel_and_permissions(client, channel_id)
    if servers and channel.guild.id not in servers:
        yield "PROBLEM", "That channel's server is not in TURNKEEPER_SERVERS, so it is refused."
    for finding in installation.permissions(channel, allowed):
        yield finding
    async for finding in trial_posts.try_each(client.get_partial_messageable(channel_id)):
        yield finding
