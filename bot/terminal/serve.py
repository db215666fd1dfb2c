"""`turnkeeper serve`."""

import asyncio
import gc
import logging
import signal
import sqlite3
from contextlib import suppress

from bot.logs import log
from bot.settings import PERMISSIONS, Settings, misspellings, token_fault
from bot.store.migrate import migrate
from bot.store.upkeep import checkup, files
from bot.terminal.hosting import fail, read_settings, sole_use_of

_AUTHENTICATION_FAILED = 4004
_REFUSED = "Discord refused DISCORD_TOKEN: reset it in the Developer Portal, and copy it again."


def serve() -> None:
    """Run the bot on Discord. It needs DISCORD_TOKEN, in the environment or in .env."""
    settings = read_settings()
    if fault := token_fault(settings):
        fail(fault)
    assert settings.token
    logging.basicConfig(level="INFO", format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    # At DEBUG discord.py would log whole messages, private panels among them.
    logging.getLogger("discord").setLevel(max(logging.INFO, getattr(logging, settings.log_level)))
    logging.getLogger("turnkeeper").setLevel(settings.log_level)
    for sentence in misspellings():
        log.warning("%s", sentence)
    with sole_use_of(settings.database), suppress(KeyboardInterrupt):
        migrate(settings.database, settings.shelf)
        asyncio.run(_run(settings, settings.token.get_secret_value()))


async def _run(settings: Settings, token: str) -> None:
    # Imported here so that the other commands start without discord.py.
    import aiohttp
    import discord

    from bot.app import CommandsRefused, Turnkeeper
    from bot.services.drawing import DRAWING
    from bot.services.maintenance import Maintenance
    from bot.services.monitoring import metrics
    from bot.services.monitoring.monitor import Monitor

    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    logging.getLogger("discord.client").setLevel(logging.WARNING)
    task = asyncio.current_task()
    assert task
    with suppress(NotImplementedError):  # Windows has no such signal
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)
    gc.freeze()  # or each full collection would go through all that was imported
    DRAWING.use_processes(settings.drawing_workers)
    try:
        trace = metrics.serve(settings.metrics_port) if settings.metrics_port else None
    except OSError as error:
        fail(f"Cannot listen on TURNKEEPER_METRICS_PORT {settings.metrics_port}: {error.strerror}.")
    bot = Turnkeeper(
        settings.database, guild_ids=settings.servers, pack_folder=settings.packs, http_trace=trace
    )
    watches = []
    try:
        await bot.login(token)
        permissions = discord.Permissions(PERMISSIONS)
        link = discord.utils.oauth_url(bot.application_id or 0, permissions=permissions)
        print(f"Games are kept in {settings.database}\nInvite the bot with {link}", flush=True)
        _log_start(settings)
        watchers = (
            Maintenance(bot, settings),
            Monitor(settings.database, bot.database, bot.is_online),
        )
        watches = [asyncio.create_task(each.keep_watch()) for each in watchers]
        await bot.connect()
    except discord.LoginFailure:
        fail(_REFUSED)
    except CommandsRefused as error:
        fail(str(error))
    except discord.ConnectionClosed as error:
        refused = error.code == _AUTHENTICATION_FAILED
        fail(_REFUSED if refused else f"Discord closed the connection, with code {error.code}.")
    except sqlite3.Error as error:
        fail(f"Cannot use the database {settings.database}: {error}.")
    except (aiohttp.ClientError, OSError, discord.HTTPException, discord.GatewayNotFound) as error:
        fail(f"Cannot reach Discord ({type(error).__name__}): check the network, and try again.")
    except asyncio.CancelledError:
        task.uncancel()
        log.info("Stopping, as asked.")
    finally:
        for watch in watches:
            watch.cancel()
        await bot.close()
        DRAWING.close()


def _log_start(settings: Settings) -> None:
    with files.reading(settings.database) as connection:
        playing = checkup.statuses(connection).get("playing", 0)
        for key, count in checkup.without_their_game(connection).items():
            log.warning("The game %s is not installed. Tables that wait for it: %d.", key, count)
        unsent = sum(each.posts for each in checkup.backlogs(connection))
    folder = settings.shelf.folder
    log.info("Games in play: %d. Posts to send: %d. Backups go to %s", playing, unsent, folder)
