"""`turnkeeper demo`, driven through the HTTP interface that its page uses."""

import asyncio
import itertools
import re
import socket
from contextlib import asynccontextmanager

import aiohttp

from tests.wire.screen import PATIENCE


class Page:
    def __init__(self, session, state):
        self._session, self._sequence = session, itertools.count(1)
        self._headers = {"X-Simcord-Context": state["context"]["id"]}

    async def _get(self, what):
        return await (await self._session.get(f"/api/{what}", headers=self._headers)).json()

    async def _act(self, kind, **details):
        state, sequence = await self._get("state"), next(self._sequence)
        body = details | {
            "kind": kind,
            "protocol_version": state["protocolVersion"],
            "sequence": sequence,
            "request_id": str(sequence),
            "generation": state["context"]["generation"],
            "bot_generation": state["botGeneration"],
            "published_revision": state["publishedRevision"],
        }
        reply = await self._session.post("/api/action", json=body, headers=self._headers)
        assert not (await reply.json())["rejected"], await reply.text()

    async def parts(self):
        """Every component on the page, with the id of its message."""

        def walk(components):
            for part in components:
                yield part
                yield from walk(part.get("components", []))

        messages = (await self._get("state"))["messages"]
        return [(key, part) for key, each in messages.items() for part in walk(each["components"])]

    async def text(self):
        return "\n".join(part.get("content", "") for _, part in await self.parts())

    async def view_as(self, name):
        viewers = {each["name"]: each["id"] for each in (await self._get("state"))["viewers"]}
        await self._act("viewer", viewer_id=viewers[name])

    async def slash(self, name, **options):
        entries = (await self._get("commands"))["entries"]
        entry = next(each for each in entries if each["invocation"] == name)
        await self._act(
            "run_command",
            command_id=entry["commandId"],
            path=entry["path"],
            schema_fingerprint=entry["schemaFingerprint"],
            options=options,
        )

    async def go(self, channel_id):
        await self.slash("go", to=channel_id)
        assert (await self._get("state"))["channelId"] == channel_id

    async def press(self, label):
        message_id, button = next(
            each for each in await self.parts() if each[1].get("label") == label
        )
        await self._act("click", target_id=message_id, control_key=button["control_key"])


@asynccontextmanager
async def demo(host):
    process = await host.launch("demo", stdout=asyncio.subprocess.PIPE)
    line = await asyncio.wait_for(process.stdout.readline(), PATIENCE)
    address, _, capability = line.decode().split()[-1].partition("/#")
    assert address.startswith("http://127.0.0.1:")
    headers = {"X-Simcord-Capability": capability, "Origin": address}
    async with aiohttp.ClientSession(address, headers=headers) as session:
        yield Page(session, await (await session.post("/api/pages", json={})).json())
    process.terminate()
    assert await asyncio.wait_for(process.wait(), PATIENCE) == 0


async def test_a_port_that_is_taken_is_named(host):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        status, said = await host.run("demo", "--port", port)
    assert (status, port in said, "Traceback" in said) == (1, True, False)


async def test_the_demo_keeps_its_game_across_two_processes(host):
    async with demo(host) as page:
        await page.slash("game new", game="armadora")
        await page.view_as("Birch")
        await page.press("Join")
        await page.view_as("Amber")
        await page.press("Start")
        first, second = ("Birch", "Amber") if "<@" in await page.text() else ("Amber", "Birch")
        await page.view_as(first)
        await page.slash("move", move="warrior 1 a1")

    async with demo(host) as page:
        assert " a1" in await page.text()
        await page.view_as(second)
        await page.press("Play")
        await page.slash("move", move="warrior 1 a2")
        await page.view_as(first)
        assert " a2" in await page.text()
    assert host.discord.requests == []


async def test_the_demo_brings_back_a_thread_its_question_and_its_final_post(host):
    async with demo(host) as page:
        for name in ("Amber", "Birch"):
            await page.view_as(name)
            await page.slash("tables")
            await page.press("Find me a game")
            await page.press("Start looking")
        thread = await thread_of(page)
        await page.go(thread)
        await page.slash("game draw")

    async with demo(host) as page:
        assert await thread_of(page) == thread
        await page.go(thread)
        await page.press("Agree")

    async with demo(host) as page:
        await page.go(thread)
        assert "A draw" in await page.text()
        assert "Rematch" in [part.get("label") for _, part in await page.parts()]


async def test_the_demo_has_lessons_and_keeps_a_game_in_a_dm(host):
    async with demo(host) as page:
        await page.view_as("Birch")
        await page.slash("go")
        await page.slash("learn", game="armadora")
        for label in ("Show me", "Confirm", "Next"):
            await page.press(label)
        await page.slash("game new", game="north-river")

    async with demo(host) as page:
        await page.view_as("Birch")
        await page.slash("go")
        assert "North River" in await page.text()
        await page.slash("go")
        assert "North River" not in await page.text()
        await page.slash("learn", game="armadora")
        assert "2 of 6" in await page.text()
        await page.view_as("Amber")


async def thread_of(page):
    await page.slash("tables")
    return re.findall(r"-# <#(\d+)>", await page.text())[-1]
