"""Every refereed game is played to its end on the real process, while all goes wrong around it.

Each table has a second match here, begun from the same state and never restarted. It says who must
be pinged after each move, and what the bot must hold at the end.
"""

import asyncio
import re
from dataclasses import dataclass, field

import msgspec

from rules import GAMES, Match, saving
from rules.computer import choose
from rules.record import Record
from tests.editing_data import EDITS, edited_copy
from tests.hosting.meddling import run_sql
from tests.wire import stand_in
from tests.wire.payloads import Channel
from tests.wire.screen import PATIENCE

_SHORT_OPTIONS = {"battlelore": {"scenario": "dash"}, "north-river": {"tiles": "24"}}
_MOVES_A_LIFE = 8
_PASSING = [stand_in.CLOUDFLARE_BLOCK, (403, 0), 503, "lose the reply"]
_LASTING = [stand_in.NO_PERMISSION, stand_in.NO_ACCESS, stand_in.THREAD_LOCKED]


@dataclass
class Table:
    channel: Channel
    people: list
    match: Match
    records: list = field(default_factory=list)
    pings: list = field(default_factory=list)
    panels: list = field(default_factory=list)

    @property
    def posting(self):
        return f"POST /channels/{self.channel.id}/messages"

    @property
    def editing(self):
        return f"PATCH /channels/{self.channel.id}/messages/*"


class FiveGames:
    """The stand-in needs two servers. The second limits uploads."""

    def __init__(self, discord, host, long):
        self.discord, self.host, self.long = discord, host, long
        self.tables, self.faults = [], []
        host.patches = {
            "bot.services.periodic._SECONDS_BETWEEN_ROUNDS": 0.2,
            "bot.services.posting.delivery._FIRST_RETRY": 0,
            "bot.services.posting.digests._SECONDS_UNTIL_RETRY": 0,
            "bot.store.parked._DAY": 1,
        }
        if not long:
            host.patches["bot.messages.board.render"] = {"name": "tests.wire.launcher.no_picture"}

    async def run(self):
        # The bot runs in the host's folder, so a data/ there comes before the checkout's.
        edited_copy(self.host.folder, {})
        await self.host.serve()
        games = [key for key, game in GAMES.items() if game.refereed]
        for number, game in enumerate(games):
            players = 3 if self.long and 3 in GAMES[game].player_counts else 2
            self.tables.append(await self._open(game, players, guild=int(number == 0)))
        self._fail(self.tables[0].editing, stand_in.UPLOADS_LIMITED, float("inf"))
        for life in range(4 if self.long else 2):
            self._spoil_requests(life)
            await self._play_all(_MOVES_A_LIFE)
            await self._kill_between_ping_and_board(self.tables[life + 1])
            edited_copy(self.host.folder, dict(list(EDITS.items())[life:]))
            await self._serve_with_a_late_gateway()
            await self._check_new_games_get_the_edit()
        await self._check_dms()
        self._spoil_requests(life=0)
        await self._play_all(float("inf"))
        await self._until_delivered()
        assert await self.host.stop() == 0
        assert "ERROR" not in self.host.output, self.host.output
        assert all(fault.hits for fault in self.faults), self.faults
        for table in self.tables:
            self._check_moves(table)
            self._check_posts(table)
        assert any("```" in panel for table in self.tables for panel in table.panels)

    # The players

    async def _open(self, game, players, guild=0):
        discord = self.discord
        channel = discord.channel(guild)
        people = [discord.person(name) for name in ("amber", "birch", "coral")[:players]]
        options = {} if self.long else _SHORT_OPTIONS.get(game, {})
        labels = [f"{GAMES[game].options[key].label}: {value}" for key, value in options.items()]
        await discord.start_game(channel, people, game, labels)
        by_id = {person.id: person for person in people}
        seats = self._rows("SELECT user_id FROM seats WHERE {} ORDER BY number", channel)
        return Table(channel, [by_id[each] for (each,) in seats], self._stored(channel))

    async def _play_all(self, most):
        async def play(table):
            last = len(table.records) + most
            while len(table.records) < last and not table.match.outcome():
                await self._move(table)

        await asyncio.gather(*map(play, self.tables))

    async def _move(self, table):
        """Gives those whom it must ping."""
        match, seat = table.match, table.match.waiting()[0]
        move = choose(match.view(seat), seconds=0)
        panel = await self.discord.slash(table.people[seat], table.channel, "move", move=move)
        assert "you are" in panel.text, (move, panel.text)
        table.panels.append(panel.text)
        table.records.append(record := match.play(seat, move))
        told = range(match.players) if match.outcome() else record.newly_awaited
        pinged = {table.people[each].id for each in told if each != seat and record.handed_over}
        table.pings += [pinged] if pinged else []
        return pinged

    # What goes wrong

    def _fail(self, request, how, times=1):
        self.faults.append(self.discord.fail(request, how, times))
        return self.faults[-1]

    def _spoil_requests(self, life):
        for table in self.tables:
            self._fail(table.posting, _LASTING[life % len(_LASTING)])
            for how in _PASSING:
                self._fail(table.posting, how)
                self._fail(table.editing, how)
        self._fail("PATCH /webhooks/*", stand_in.UPLOADS_LIMITED, 3)
        self._fail("PATCH /webhooks/*", stand_in.TOO_LARGE, 3)

    async def _kill_between_ping_and_board(self, table):
        await self._until_delivered(table)
        hanging = self.discord.fail(table.editing, "hang", first=True)
        while not await self._move(table):
            pass
        await self.discord.until(lambda: hanging.hits)
        self.host.bot.kill()
        await self.host.bot.wait()
        hanging.repair()
        # Only the bot's own record can now keep it from sending that ping again.
        del self.discord.nonces[self.discord.posts[table.channel.id][-1].body["nonce"]]

    async def _serve_with_a_late_gateway(self):
        late = self._fail("GET /gateway/bot", "delay")
        serving = asyncio.create_task(self.host.serve())
        starts = set()

        def clocks_were_put_back_twice():
            starts.update(run_sql(self.host.database, "SELECT min(counted_at) FROM waits"))
            return len(starts) > 2

        await self.discord.until(lambda: late.hits)
        await _polling(clocks_were_put_back_twice)
        late.repair()
        await serving

    # The reckoning

    def _rows(self, query, channel):
        at_table = "table_id = (SELECT id FROM tables WHERE channel_id = ?)"
        return run_sql(self.host.database, query.format(at_table), channel.id)

    def _state(self, channel):
        return self._rows("SELECT state FROM matches WHERE {}", channel)[0][0]

    def _stored(self, channel):
        return Match.load(self._state(channel))

    async def _until_delivered(self, *tables):
        waiting = "SELECT 1 FROM outbox WHERE {}"
        channels = [table.channel for table in tables or self.tables]
        await _polling(lambda: not any(self._rows(waiting, channel) for channel in channels))

    async def _check_new_games_get_the_edit(self):
        """Or the edits would prove nothing."""
        channel, people = self.discord.channel(), [self.discord.person(n) for n in ("dune", "elm")]
        (old,) = (table.channel for table in self.tables if table.match.game.key == "north-river")
        await self.discord.start_game(channel, people, "north-river")
        assert saving.data_hash_in(self._state(channel)) != saving.data_hash_in(self._state(old))

    async def _check_dms(self):
        """A DM that is refused for now comes later; one refused for good, in the channel."""
        discord = self.discord
        self._fail("POST /users/@me/channels", stand_in.DMS_TOO_FAST, 2)
        for refusal in (stand_in.CLOUDFLARE_BLOCK, stand_in.DMS_CLOSED):
            channel = discord.channel()
            first, second = await discord.seated(channel)
            await discord.slash(second, channel, "settings", where="dm")
            self._fail(f"POST /channels/{second.id}/messages", refusal)
            await discord.slash(first, channel, "move", move="warrior 1 a1")
            if refusal == stand_in.DMS_CLOSED:
                ping = await discord.post_number(channel, 3)
                assert (ping.pinged, discord.posts[second.id]) == ({second.id}, [])
            else:
                ping = await discord.post_number(second, 0)
            assert re.search("Armadöra.*your turn", ping.notification, re.DOTALL)

    def _check_moves(self, table):
        query = "SELECT record FROM log WHERE {} AND record IS NOT NULL ORDER BY id"
        _, *rows = self._rows(query, table.channel)
        assert [msgspec.json.decode(row, type=Record) for (row,) in rows] == table.records
        assert self._stored(table.channel).outcome() == table.match.outcome() is not None

    def _check_posts(self, table):
        _lobby, _first_turn, *posts = self.discord.game_posts(table.channel)
        pings = [post for post in posts if post.pinged]
        assert [post.pinged for post in pings] == table.pings, "a ping was lost or repeated"
        assert all(table.match.game.title in post.notification for post in pings)
        assert len(posts) == sum(record.handed_over for record in table.records)
        assert all(post.files or "```" in post.text for post in posts), "a post has no board"
        assert "Rematch" in posts[-1].labels


async def _polling(condition):
    async with asyncio.timeout(PATIENCE):
        while True:
            if condition():
                return
            await asyncio.sleep(0.05)
