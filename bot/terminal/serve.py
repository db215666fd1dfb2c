"""`turnkeeper serve`."""

import asyncio
import logging
import signal
from contextlib import suppress

from bot.settings import Settings
from bot.store.migrate import migrate
from bot.terminal.hosting import fail, read_settings, sole_use_of

# To view, send, embed, attach, read history, create public threads, and send in threads.
PERMISSIONS = 309237763072


def serve() -> None:
    """Run the bot on Discord. It needs DISCORD_TOKEN, in the environment or in .env."""
    settings = read_settings()
    if settings.token is None:
        fail("DISCORD_TOKEN is not set: put your bot's token in the environment or in .env.")
    logging.basicConfig(level="INFO", format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    # At DEBUG discord.py would log whole messages, private panels among them.
    logging.getLogger("discord").setLevel(max(logging.INFO, getattr(logging, settings.log_level)))
    logging.getLogger("turnkeeper").setLevel(settings.log_level)
    with sole_use_of(settings.database), suppress(KeyboardInterrupt):
        migrate(settings.database)
        asyncio.run(_run(settings, settings.token.get_secret_value()))


async def _run(settings: Settings, token: str) -> None:
    # Imported here so that the other commands start without discord.py.
    import aiohttp
    import discord

    from bot.app import Turnkeeper

    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    if not (token.isascii() and token.strip().isprintable()):
        fail("DISCORD_TOKEN holds characters that no token has: copy it again.")
    task = asyncio.current_task()
    assert task
    with suppress(NotImplementedError):  # Windows has no such signal
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)
    bot = Turnkeeper(settings.database)
    try:
        await bot.login(token)
        permissions = discord.Permissions(PERMISSIONS)
        link = discord.utils.oauth_url(bot.application_id or 0, permissions=permissions)
        print(f"Games are kept in {settings.database}\nInvite the bot with {link}", flush=True)
        await bot.connect()
    except discord.LoginFailure:
        fail("Discord refused DISCORD_TOKEN: reset it in the Developer Portal, and copy it again.")
    except (aiohttp.ClientError, OSError, discord.HTTPException, discord.GatewayNotFound) as error:
        fail(f"Cannot reach Discord ({type(error).__name__}): check the network, and try again.")
    except asyncio.CancelledError:
        task.uncancel()
    finally:
        await bot.close()
