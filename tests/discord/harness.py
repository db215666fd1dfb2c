"""The real bot on a simulated Discord. All that the tests know about simcord is here."""

from fnmatch import fnmatch

import discord
import simcord
from simcord.backend.errors import BackendError
from simcord.http import router
from simcord.results import ResponseMessage

from bot import create_bot
from tests.wire.screen import blank_notification

HOUR, DAY = 3600, 86400
_BUTTON, _TEXT, _GALLERY = 2, 10, 12
_EPHEMERAL, _SILENT = 1 << 6, 1 << 12

simcord.Env._settle_internal.__kwdefaults__["idle"] = 0.001  # its default polls every 50 ms


def _walk(components):
    for part in components:
        yield part
        yield from _walk(part.get("components", []))
        yield from _walk([part["accessory"]] if "accessory" in part else [])


class Message:
    """A live message, as a player sees it."""

    def __init__(self, env, stored):
        self._stored = stored
        self.handle = ResponseMessage(env, stored)
        self.id = stored.id

    @property
    def parts(self):
        return list(_walk(self._stored.components))

    @property
    def text(self):
        texts = (part["content"] for part in self.parts if part["type"] == _TEXT)
        return self._stored.content or "\n".join(texts)

    @property
    def buttons(self):
        return {p["label"]: p.get("custom_id") for p in self.parts if p["type"] == _BUTTON}

    @property
    def choices(self):
        """Each menu entry's label, with its menu's id and its value."""
        return {
            option["label"]: (part["custom_id"], option["value"])
            for part in self.parts
            for option in part.get("options", [])
        }

    @property
    def labels(self):
        return [*self.buttons, *self.choices]

    @property
    def alt_text(self):
        """None where the message has no picture."""
        galleries = (part for part in self.parts if part["type"] == _GALLERY)
        return next((gallery["items"][0]["description"] for gallery in galleries), None)

    @property
    def private(self):
        return bool(self._stored.flags & _EPHEMERAL)

    @property
    def silent(self):
        return bool(self._stored.flags & _SILENT)

    @property
    def pinged(self):
        return set(self._stored.ping_user_ids)

    async def files(self):
        return {each.filename: await each.read() for each in self.handle.attachments}

    def __repr__(self):
        return f"<{self.text!r} {self.labels}>"


class Server:
    """A guild with a channel, and four members: amber, birch, coral and dune."""

    def __init__(self, env, database):
        self.env, self.database = env, database
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("games")
        self.people = [self.member(name) for name in ("amber", "birch", "coral", "dune")]
        self.amber, self.birch, self.coral, self.dune = self.people

    @property
    def bot(self):
        return self.env.bot

    def member(self, name, **permissions):
        allowed = discord.Permissions(**permissions)
        roles = [self.guild.create_role(name, permissions=allowed)] if permissions else []
        return self.guild.add_member(self.env.create_user(name), roles=roles)

    def channel_denying(self, **permissions):
        """A new channel in which the bot lacks these permissions."""
        denied = discord.PermissionOverwrite(**dict.fromkeys(permissions, False))
        return self.guild.create_text_channel("limited", overwrites={self.bot.user: denied})

    # What is on the screen

    def _messages(self, channel):
        stored = self.env.backend.messages.get((channel or self.channel).id, {}).values()
        return sorted(stored, key=lambda message: message.id)

    def posts(self, channel=None):
        messages = (Message(self.env, stored) for stored in self._messages(channel))
        return [message for message in messages if not message.private]

    def notifications(self):
        """The text that each ping or DM was created with, which is all that a phone shows."""
        sent = (r for r in self.env.backend.http_requests if r.method == "POST" and r.json)
        return [r.json["content"] for r in sent if r.json.get("content")]

    def post_with(self, label, channel=None):
        return [post for post in self.posts(channel) if label in post.labels][-1]

    def private(self, person, channel=None):
        """The newest message that only this person sees."""
        mine = [
            m for m in self._messages(channel) if m.flags & _EPHEMERAL and m.visible_to(person.id)
        ]
        return Message(self.env, mine[-1])

    # What people do. Each gives the message that answers, or else the one that was clicked.

    async def slash(self, person, name, channel=None, /, **options):
        return self._answer(await person.slash(channel or self.channel, name, **options))

    async def press(self, person, label, message=None):
        """Use a button or a menu entry: on `message`, or else on the newest post that has it."""
        message = message or self.post_with(label)
        return self._answer(await self._use(person, label, message), message)

    async def select(self, person, message, custom_id, *things):
        """Choose channels, roles or people in a menu of them."""
        return self._answer(
            await person.select(message.handle, things, custom_id=custom_id), message
        )

    async def tap(self, person, *labels, on=None):
        """Open the panel, unless one is given, and press these in turn."""
        panel = on or await self.press(person, "Play")
        for label in labels:
            panel = await self.press(person, label, panel)
        return panel

    async def fill_in(self, person, label, message, *texts):
        """Press a button that opens a form, and submit that."""
        return await self.submit(
            person, await self._use(person, label, message), *texts, over=message
        )

    async def submit(self, person, shown, *texts, over=None):
        ids = [field["component"]["custom_id"] for field in shown.modal["components"]]
        return self._answer(
            await person.submit_modal(shown, dict(zip(ids, texts, strict=True))), over
        )

    async def at_once(self, *presses):
        """Presses, as (person, label, message), that all reach the bot before it handles any."""
        held, emit = [], self.env.backend.emit
        self.env.backend.emit = lambda *event, **named: held.append((event, named))
        try:
            results = [await self._use(*press) for press in presses]
        finally:
            self.env.backend.emit = emit
        for event, named in held:
            emit(*event, **named)
        await self.env.settle()
        return [self._answer(r, press[2]) for r, press in zip(results, presses, strict=True)]

    async def _use(self, person, label, message):
        if label in message.buttons:
            return await person.click(message.handle, custom_id=message.buttons[label])
        assert label in message.choices, f"no {label!r} in {message}"
        custom_id, value = message.choices[label]
        return await person.select(message.handle, [value], custom_id=custom_id)

    def _answer(self, result, clicked=None):
        assert result.acknowledged
        answer = result.followups[-1] if result.followups else result.response
        return Message(self.env, answer._message) if answer else clicked

    # Games

    async def start(self, game="armadora", players=2, *choices, channel=None):
        """Open and start a game; gives its people in the order of their seats."""
        people = self.people[:players] if isinstance(players, int) else players
        await self.slash(people[0], "game new", channel, game=game)
        lobby = self.post_with("Join", channel)
        for person in people[1:]:
            await self.press(person, "Join", lobby)
        for choice in (*choices, "Start"):
            await self.press(people[0], choice, lobby)
        by_id = {person.id: person for person in people}
        return [by_id.get(seat.user_id) for seat in (await self.loaded(channel)).seats]

    async def move(self, person, move, channel=None):
        return await self.slash(person, "move", channel, move=move)

    async def loaded(self, channel=None):
        return await self.bot.manager.read(
            await self.bot.manager.find((channel or self.channel).id)
        )

    # Time

    async def restart(self, downtime=0):
        await self.bot.close()
        self.env.backend.advance_clock(downtime)
        await self.env.restart_bot(create_bot(database=self.database))

    async def wait(self, seconds, step=HOUR):
        """Let time pass with the bot running, doing its timed jobs once each `step`."""
        while seconds > 0:
            self.env.backend.advance_clock(min(step, seconds))
            seconds -= step
            await self.env.advance_time(0)


def enforce_limits(monkeypatch):
    """Hold the bot to the rules of Discord's that simcord lets pass."""
    dispatch, sent = router.dispatch, {}

    def strict(backend, method, path, *, json=None, files=None, **rest):
        body = json if isinstance(json, dict) else {}
        _check_sizes(path, body, files or [])
        _check_notification(backend, method, path, body)
        nonce = body.get("nonce")
        if nonce and (path, nonce) in sent:
            return sent[path, nonce]
        _check_thread(backend, method, path)
        sent[path, nonce] = dispatch(backend, method, path, json=json, files=files, **rest)
        return sent[path, nonce]

    monkeypatch.setattr(router, "dispatch", strict)


def _check_sizes(path, body, files):
    choices = (body.get("data") or {}).get("choices", [])
    assert len(choices) <= 25
    assert all(0 < len(each["name"]) <= 100 and len(str(each["value"])) <= 100 for each in choices)
    assert len(files) <= 10
    assert all(len(file.description or "") <= 1024 for file in files)
    assert all(len(file.fp.getvalue()) <= 10 << 20 for file in files)
    assert len(str(body.get("nonce", ""))) <= 25
    assert not path.endswith("/threads") or len(body["name"]) <= 100


def _check_notification(backend, method, path, body):
    if method == "POST" and fnmatch(path, "/channels/*/messages"):
        channel = backend.channels.get(int(path.split("/")[2]))
        assert not (fault := blank_notification(body, channel and not channel.guild_id)), fault


def _check_thread(backend, method, path):
    parts = path.strip("/").split("/")
    is_message = parts[0] == "channels" and parts[2:3] == ["messages"]
    channel = backend.channels.get(int(parts[1])) if is_message else None
    thread = channel and channel.thread_metadata
    if thread and thread.archived:
        if thread.locked or method != "POST":
            raise BackendError(403 if thread.locked else 400, 50083, "Thread is archived")
        thread.archived = False
