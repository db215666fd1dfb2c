"""Discord's HTTP API and gateway on loopback, for the real discord.py to talk to.

async with StandIn() as discord, Host(discord, folder) as host:
    channel, amber = discord.channel(), discord.person("amber")
    await host.serve()
    exchange = await discord.send_command(amber, channel, "roll", dice="d20")
    answer = await exchange
    print(answer.text, exchange.seconds_to_acknowledge, exchange.seconds_to_answer)
"""

import asyncio
import itertools
import json
from collections import defaultdict
from dataclasses import dataclass, field
from fnmatch import fnmatch

from aiohttp import web

from tests.wire import payloads
from tests.wire.gateway import Gateway
from tests.wire.payloads import Channel, Person
from tests.wire.screen import PATIENCE, Exchange, Message, blank_notification

_API = "/api/v10"
_COMMAND, _CLICK = 2, 3
_THINKS, _UPDATES_LATER = 5, 6
_COMPONENTS_V2 = 1 << 15

# Discord's errors, as (status, code).
CLOUDFLARE_BLOCK = 403, 40333
NO_ACCESS, NO_PERMISSION, THREAD_LOCKED = (403, 50001), (403, 50013), (403, 160005)
UNKNOWN_CHANNEL, UNKNOWN_SERVER, UNKNOWN_MESSAGE = (404, 10003), (404, 10004), (404, 10008)
THREAD_ARCHIVED = 400, 50083
DMS_TOO_FAST, DMS_CLOSED, NO_SERVER_IN_COMMON = (403, 40003), (400, 50007), (403, 50278)
UPLOADS_LIMITED, TOO_LARGE = (403, 400001), (413, 40005)


@dataclass
class Fault:
    """`how` is a status, one of the errors above, "hang", "delay" or "lose the reply".

    A hang or a delay lasts until `repair`. The last two do as they were asked.
    An error about uploads spares a request without files.
    """

    request: str
    how: int | tuple[int, int] | str
    times: float
    code: int
    hits: int = 0
    repaired: asyncio.Event = field(default_factory=asyncio.Event)

    def repair(self):
        self.times = 0
        self.repaired.set()


class StandIn:
    def __init__(self, shards=1, guilds=1):
        self._ids = itertools.count(3 << 50, 1 << 22)
        self.gateway = Gateway(self, shards)
        # Neighbours are on different shards.
        self.guilds = [next(self._ids) for _ in range(guilds)]
        self.channels = []
        # Each as "POST /channels/1/messages".
        self.requests = []
        self.commands = []
        self.scopes, self.permissions = ("bot", "applications.commands"), payloads.PERMISSIONS
        self.deleted = []
        # What the bot posted by itself, by channel. A DM's channel has its reader's id.
        self.posts = defaultdict(list)
        # Discord forgets these after a few minutes; clear them to stand for that.
        self.nonces = {}
        self.repeats_dropped = 0
        # Leaving the stand-in fails if the bot sent any.
        self.blank_notifications = []
        self._dm_channels = set()
        self._exchanges, self._faults = {}, []
        self._changed = asyncio.Event()

    async def __aenter__(self):
        app = web.Application(middlewares=[self._serve], client_max_size=25 << 20)
        app.router.add_get("/", self.gateway.serve)
        for method, path, handler in self._routes():
            app.router.add_route(method, _API + path, handler)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.port = self._runner.addresses[0][1]
        self.gateway_url = f"ws://127.0.0.1:{self.port}/"
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()
        assert not self.blank_notifications, self.blank_notifications

    # The scene

    def person(self, name):
        return Person(next(self._ids), name)

    def channel(self, guild=0):
        self.channels.append(Channel(next(self._ids), self.guilds[guild]))
        return self.channels[-1]

    def fail(self, request, how, times=float("inf"), code=0, first=False):
        """Spoil requests that match a pattern such as "POST /channels/*/messages"."""
        fault = Fault(request, how, times, code)
        self._faults.insert(0 if first else len(self._faults), fault)
        return fault

    def changed(self):
        self._changed.set()
        self._changed = asyncio.Event()

    async def until(self, condition):
        """Wait until what the bot has sent makes `condition()` true, and give its value."""
        async with asyncio.timeout(PATIENCE):
            while not (found := condition()):
                await self._changed.wait()
        return found

    async def post_number(self, channel, number):
        """The channel's post with this index, once it has arrived. A turn's ping gets its board."""
        await self.until(lambda: len(self.posts[channel.id]) > number)
        post = self.posts[channel.id][number]
        await self.until(lambda: not (post.body.get("content") and "Log" in post.labels))
        return post

    # What people do. `send_…` gives the exchange at once; `slash` and `press` give its answer.

    async def send_command(self, person, channel, name, /, **options):
        return await self._send(_COMMAND, person, channel, payloads.command(name, options))

    async def send_click(self, person, channel, message, custom_id, value=None):
        data = {"custom_id": custom_id, "component_type": 2}
        if value is not None:
            data |= {"component_type": 3, "values": [value]}
        return await self._send(_CLICK, person, channel, data, message)

    async def slash(self, person, channel, name, /, **options):
        return await (await self.send_command(person, channel, name, **options))

    async def press(self, person, channel, message, label):
        _, custom_id, value = message.controls[message.labels.index(label)]
        return await (await self.send_click(person, channel, message, custom_id, value))

    async def start_game(self, channel, people, game="armadora", choices=()):
        """Gives the first turn post."""
        before = len(self.posts[channel.id])
        await self.slash(people[0], channel, "game new", game=game)
        lobby = await self.post_number(channel, before)
        for person in people[1:]:
            await self.press(person, channel, lobby, "Join")
        for label in (*choices, "Start"):
            await self.press(people[0], channel, lobby, label)
        post = await self.post_number(channel, before + 1)
        return await self.post_number(channel, before + 2) if _says_full(post) else post

    def game_posts(self, channel):
        """The lobby and what follows its start, without word to the opener that it is full."""
        return [post for post in self.posts[channel.id] if not _says_full(post)]

    async def seated(self, channel):
        """Start a game for two new people, and give them in the order in which they move."""
        people = [self.person("amber"), self.person("birch")]
        post = await self.start_game(channel, people)
        return people[::-1] if post.pinged else people

    async def _send(self, kind, person, channel, data, message=None):
        exchange = Exchange(next(self._ids), channel.id, message)
        self._exchanges[str(exchange.id)] = exchange
        event = payloads.interaction(exchange.id, kind, person, channel, data)
        if message:
            event["message"] = payloads.message(message)
        await self.gateway.emit(channel.guild_id, "INTERACTION_CREATE", event)
        return exchange

    # HTTP

    def _routes(self):
        def giving(make):
            async def handler(_request):
                return _json(make())

            return handler

        limits = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        shards = {"shards": self.gateway.shards, "session_start_limit": limits}
        return [
            ("GET", "/users/@me", giving(lambda: payloads.user(payloads.BOT))),
            ("GET", "/oauth2/applications/@me", giving(lambda: payloads.application(self.scopes))),
            ("GET", "/applications/{app}/commands", giving(lambda: self.commands)),
            ("GET", "/channels/{channel}", self._get_channel),
            ("GET", "/guilds/{guild}", self._get_guild),
            (
                "GET",
                "/guilds/{guild}/members/{user}",
                giving(lambda: payloads.member(payloads.BOT)),
            ),
            ("DELETE", "/channels/{channel}/messages/{message}", self._delete_post),
            ("GET", "/gateway/bot", giving(lambda: shards | {"url": self.gateway_url})),
            ("PUT", "/applications/{app}/commands", self._sync),
            ("POST", "/users/@me/channels", self._open_dm),
            ("POST", "/channels/{channel}/messages", self._post),
            ("PATCH", "/channels/{channel}/messages/{message}", self._edit_post),
            ("POST", "/interactions/{id}/{token}/callback", self._acknowledge),
            ("PATCH", "/webhooks/{app}/{token}/messages/@original", self._edit_original),
            ("DELETE", "/webhooks/{app}/{token}/messages/@original", giving(dict)),
            ("POST", "/webhooks/{app}/{token}", self._follow_up),
        ]

    @web.middleware
    async def _serve(self, request, handler):
        if not request.path.startswith(_API):
            return await handler(request)
        line = f"{request.method} {request.path.removeprefix(_API)}"
        self.requests.append(line)
        try:
            if request.headers.get("Authorization") not in (None, f"Bot {payloads.TOKEN}"):
                return _error(401, 0)
            for fault in self._faults:
                if fault.how in (UPLOADS_LIMITED, TOO_LARGE) and not _has_files(request):
                    continue
                if fault.hits < fault.times and fnmatch(line, fault.request):
                    return await self._spoil(fault, request, handler)
            return await handler(request)
        except ConnectionError:
            return _error(400, 0)  # the bot died in mid-request
        finally:
            self.changed()

    async def _spoil(self, fault, request, handler):
        fault.hits += 1
        if isinstance(fault.how, int):
            return _error(fault.how, fault.code)
        if isinstance(fault.how, tuple):
            return _error(*fault.how)
        if fault.how in ("hang", "delay"):
            self.changed()
            await fault.repaired.wait()
            return _error(503, 0) if fault.how == "hang" else await handler(request)
        reply = await handler(request)
        request.transport.abort()
        return reply

    async def _sync(self, request):
        self.commands = await request.json()
        return _json([])

    async def _get_channel(self, request):
        found = [each for each in self.channels if each.id == int(request.match_info["channel"])]
        return _json(payloads.channel(found[0])) if found else _error(*UNKNOWN_CHANNEL)

    async def _get_guild(self, request):
        return _json(payloads.guild(int(request.match_info["guild"]), [], self.permissions))

    async def _delete_post(self, request):
        posts = self.posts[int(request.match_info["channel"])]
        self.deleted += [post for post in posts if post.id == int(request.match_info["message"])]
        posts[:] = [post for post in posts if post not in self.deleted]
        return web.Response(status=204)

    async def _open_dm(self, request):
        reader = Person(int((await request.json())["recipient_id"]), "reader")
        self._dm_channels.add(reader.id)
        return _json({"id": str(reader.id), "type": 1, "recipients": [payloads.user(reader)]})

    async def _post(self, request):
        channel_id = int(request.match_info["channel"])
        body, files = await _read(request)
        if blank := blank_notification(body, channel_id in self._dm_channels):
            self.blank_notifications.append(blank)
        if _is_malformed(body):
            return _error(400, 50035)
        nonce = body["nonce"]
        if body.get("enforce_nonce") and nonce in self.nonces:
            self.repeats_dropped += 1
        else:
            shown = body.get("content") or ""
            self.nonces[nonce] = Message(next(self._ids), channel_id, body, files, shown)
            self.posts[channel_id].append(self.nonces[nonce])
        return _json(payloads.message(self.nonces[nonce]))

    async def _edit_post(self, request):
        for post in self.posts[int(request.match_info["channel"])]:
            if post.id == int(request.match_info["message"]):
                return _edited(post, *await _read(request))
        return _error(404, 10008)

    async def _acknowledge(self, request):
        exchange = self._exchanges[request.match_info["token"]]
        body, files = await _read(request)
        if exchange.seconds_to_acknowledge is not None:
            return _error(400, 40060)
        exchange.acknowledge()
        if body["type"] != _UPDATES_LATER:
            data = body.get("data") or {}
            exchange.original = Message(next(self._ids), exchange.channel_id, data, files)
        if body["type"] not in (_THINKS, _UPDATES_LATER):
            exchange.answer(exchange.original)
        return _json({"interaction": {"id": str(exchange.id), "type": _COMMAND}})

    async def _edit_original(self, request):
        exchange = self._exchanges[request.match_info["token"]]
        reply = _edited(exchange.original, *await _read(request))
        exchange.answer(exchange.original)
        return reply

    async def _follow_up(self, request):
        exchange = self._exchanges[request.match_info["token"]]
        message = Message(next(self._ids), exchange.channel_id, *await _read(request))
        exchange.answer(message)
        return _json(payloads.message(message))


def _says_full(post):
    return post.labels == ["Start"]


async def _read(request):
    """The JSON and the files."""
    if not _has_files(request):
        return await request.json(), {}
    body, files = {}, {}
    async for part in await request.multipart():
        if part.name == "payload_json":
            body = json.loads(await part.read())
        else:
            files[part.filename] = bytes(await part.read())
    return body, files


def _has_files(request):
    return request.content_type.startswith("multipart/")


def _is_malformed(body):
    most = 0 if body.get("flags", 0) & _COMPONENTS_V2 else 2000
    return len(body.get("content") or "") > most


def _edited(message, body, files):
    if _is_malformed(message.body | body):
        return _error(400, 50035)
    message.body, message.files = message.body | body, files
    return _json(payloads.message(message))


def _error(status, code):
    return _json({"message": "Spoilt", "code": code, "retry_after": 0.25, "global": False}, status)


def _json(data, status=200):
    # discord.py reads no other content type, and takes a 429 without `Via` for a ban.
    headers = {"Content-Type": "application/json", "Via": "1.1 stand-in"}
    return web.Response(body=json.dumps(data).encode(), status=status, headers=headers)
