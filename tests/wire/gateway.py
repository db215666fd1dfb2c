"""Discord's gateway: identify, heartbeats, events in sequence, and resuming."""

from contextlib import suppress
from dataclasses import dataclass, field

from aiohttp import WSMsgType, web

from tests.wire import payloads

_DISPATCH, _HEARTBEAT, _IDENTIFY, _RESUME, _HELLO, _HEARTBEAT_ACK = 0, 1, 2, 6, 10, 11


@dataclass
class Session:
    socket: web.WebSocketResponse
    request: web.Request
    events: list = field(default_factory=list)


class Gateway:
    def __init__(self, discord, shards):
        self._discord = discord
        self.shards = shards
        self.sessions = {}
        self.identified, self.resumed = [], []
        self.connections = 0

    def shard_of(self, guild_id):
        return (guild_id >> 22) % self.shards

    async def emit(self, guild_id, name, data):
        """An event for a shard that has dropped waits for it to resume."""
        await self._emit(self.sessions[self.shard_of(guild_id)], name, data)

    def drop(self, shard=0):
        """Cut the connection, as a failing network does."""
        self.sessions[shard].request.transport.abort()

    async def close(self, code):
        await self.sessions[0].socket.close(code=code)

    async def serve(self, request):
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        self.connections += 1
        try:
            await self._listen(socket, request)
        finally:
            self.connections -= 1
            self._discord.changed()
        return socket

    async def _listen(self, socket, request):
        with suppress(ConnectionError):
            await socket.send_json({"op": _HELLO, "d": {"heartbeat_interval": 41250}})
            async for frame in socket:
                if frame.type is WSMsgType.TEXT:
                    await self._hear(Session(socket, request), **frame.json())
                    self._discord.changed()

    async def _hear(self, session, op, d):
        if op == _HEARTBEAT:
            await session.socket.send_json({"op": _HEARTBEAT_ACK})
        elif op == _IDENTIFY:
            await self._identify(session, d)
        elif op == _RESUME:
            shard = int(d["session_id"])
            session.events = self.sessions[shard].events
            self.sessions[shard] = session
            for missed in session.events[d["seq"] :]:
                await session.socket.send_json(missed)
            await self._emit(session, "RESUMED", {})
            self.resumed.append(shard)

    async def _identify(self, session, greeting):
        shard = greeting["shard"][0]
        self.sessions[shard] = session
        guilds = [each for each in self._discord.guilds if self.shard_of(each) == shard]
        ready = {
            "user": payloads.user(payloads.BOT),
            "guilds": [{"id": str(each), "unavailable": True} for each in guilds],
            "session_id": str(shard),
            "resume_gateway_url": self._discord.gateway_url,
            "shard": greeting["shard"],
            "application": {"id": str(payloads.BOT.id), "flags": 0},
        }
        await self._emit(session, "READY", ready)
        for each in guilds:
            await self._emit(session, "GUILD_CREATE", payloads.guild(each, self._discord.channels))
        self.identified.append(greeting)

    async def _emit(self, session, name, data):
        session.events.append({"op": _DISPATCH, "t": name, "s": len(session.events) + 1, "d": data})
        with suppress(ConnectionError):
            await session.socket.send_json(session.events[-1])
