"""A host's machine: a folder, and real `turnkeeper` processes that see only the stand-in."""

import asyncio
import json
import os
import sys
from contextlib import suppress
from pathlib import Path

from tests.wire.payloads import TOKEN
from tests.wire.screen import PATIENCE

_CHECKOUT = Path(__file__).parents[2]


class Host:
    def __init__(self, discord, folder):
        self.discord, self.folder = discord, folder
        self.database = folder / "games.db"
        self.settings = {"DISCORD_TOKEN": TOKEN, "TURNKEEPER_DATABASE": str(self.database)}
        # Starting workers would double most tests' time.
        self.settings["TURNKEEPER_DRAWING_WORKERS"] = "0"
        # See the launcher. A slow machine must not turn a test's pictures into text.
        self.patches = {"bot.services.drawing.LONGEST_WAIT": PATIENCE}
        self.bot = None
        self._processes = []

    async def __aenter__(self):
        return self

    async def __aexit__(self, *_):
        for process in self._processes:
            with suppress(ProcessLookupError):
                process.kill()
            await process.wait()

    @property
    def output(self):
        """All that the served bots have printed and logged."""
        return (self.folder / "output.txt").read_text()

    async def until_logged(self, text):
        async with asyncio.timeout(PATIENCE):
            while True:
                if text in self.output:
                    return
                await asyncio.sleep(0.05)

    async def serve(self):
        """Start the bot, and wait until every shard is connected."""
        gateway = self.discord.gateway
        wanted = len(gateway.identified) + gateway.shards
        with (self.folder / "output.txt").open("ab") as output:
            self.bot = await self.launch("serve", stdout=output, stderr=output)
        ready = asyncio.create_task(self.discord.until(lambda: len(gateway.identified) >= wanted))
        ended = asyncio.create_task(self.bot.wait())
        _, (pending, *_) = await asyncio.wait([ready, ended], return_when=asyncio.FIRST_COMPLETED)
        pending.cancel()
        assert len(gateway.identified) >= wanted, self.output

    async def stop(self):
        """Send SIGTERM, and give the exit status."""
        self.bot.terminate()
        return await asyncio.wait_for(self.bot.wait(), PATIENCE)

    async def run(self, *arguments):
        """Run a command to its end. Gives its exit status, and all that it printed."""
        pipes = {"stdout": asyncio.subprocess.PIPE, "stderr": asyncio.subprocess.STDOUT}
        process = await self.launch(*arguments, **pipes)
        output, _ = await asyncio.wait_for(process.communicate(), PATIENCE)
        return process.returncode, output.decode()

    async def launch(self, *arguments, launcher="tests.wire.launcher", **pipes):
        # Nothing of the developer's own settings may reach it: not a token, nor a data folder.
        environment = {"PATH": os.defpath, "HOME": str(self.folder), "PYTHONPATH": str(_CHECKOUT)}
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", launcher, str(self.discord.port), json.dumps(self.patches)),
            *arguments,
            cwd=self.folder,
            env=environment | self.settings,
            **pipes,
        )
        self._processes.append(process)
        return process
