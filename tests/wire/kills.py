"""Kills the real bot at random moments while people play, and then checks what they saw.

python -m tests.wire.kills --kills 200 --seed 1
"""

import argparse
import asyncio
import json
import shutil
import signal
import tempfile
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

import msgspec

from bot.store.upkeep import files
from rules import GAMES, Match
from rules.record import Record
from tests.wire.host import Host
from tests.wire.payloads import Channel
from tests.wire.screen import PATIENCE
from tests.wire.stand_in import StandIn

_TABLES = 3
_MOVES_A_TABLE = 60
_MOST_REQUESTS_A_LIFE = 70


@dataclass
class Witness:
    """What a table's players saw: moves confirmed, and each seat's highest decision number."""

    channel: Channel
    moves: int = 0
    decisions: dict[int, int] = field(default_factory=dict)

    def see(self, panel):
        """Gives the panel's decision number. It must never fall."""
        place = next(i for _, i, _ in panel.controls if i.startswith(("m:", "panel:")))
        seat, decision = map(int, place.split(":")[-5:-3])
        assert decision >= self.decisions.get(seat, 0), "a confirmed move was lost"
        self.decisions[seat] = decision
        return decision


class Ordeal:
    def __init__(self, discord, host, seed):
        self.discord, self.host, self.seed = discord, host, seed
        self.witnesses, self.rolls = [], {}
        self.tally = Counter()
        self._identified_before = 0
        self._over = False

    async def run(self, kills):
        pipes = dict.fromkeys(("stdin", "stdout"), asyncio.subprocess.PIPE)
        with (self.host.folder / "output.txt").open("ab") as output:
            self._respawner = await self.host.launch(
                "serve", launcher="tests.wire.respawner", stderr=output, **pipes
            )
        assert await self._respawner.stdout.readline() == b"ready\n", self.host.output
        try:
            async with asyncio.TaskGroup() as group:
                watch = group.create_task(self._fail_if_the_launcher_ends())
                for lane in range(_TABLES):
                    group.create_task(self._keep_playing(lane))
                group.create_task(self._keep_rolling())
                await self._keep_killing(kills)
                watch.cancel()
                self._over = True
                self.discord.changed()
            await self.discord.until(self._connected)
            async with asyncio.timeout(PATIENCE):
                while True:
                    if not self._rows("SELECT 1 FROM outbox"):
                        break
                    await asyncio.sleep(0.05)
        finally:
            await self._respawner.communicate(b"")
        self._check()
        return self.tally

    async def _fail_if_the_launcher_ends(self):
        """Or the players would wait for a bot until their patience ran out."""
        await self._respawner.wait()
        raise AssertionError(self.host.output)

    # The killer

    async def _keep_killing(self, kills):
        chance, discord = Random(self.seed), self.discord
        self._respawner.stdin.write(b"start\n")
        for _ in range(kills):
            # Counted in requests, so that a slow machine is killed in the same sort of places.
            fatal = len(discord.requests) + chance.randint(1, _MOST_REQUESTS_A_LIFE)
            await discord.until(lambda fatal=fatal: len(discord.requests) >= fatal)
            await asyncio.sleep(chance.choice((0, 0.003, 0.03)) * chance.random())
            self._respawner.stdin.write(b"kill\n")
            assert int(await self._respawner.stdout.readline()) == -signal.SIGKILL
            # A greeting that the dead bot left on the wire must not pass for the next one's.
            await discord.until(lambda: not discord.gateway.connections)
            self.tally["kills"] += 1
            self._identified_before = len(discord.gateway.identified)
            discord.changed()
            self._check_a_copy()
            if chance.random() < 0.5:
                self.tally["restarts after Discord forgot its nonces"] += 1
                discord.nonces.clear()
            self._respawner.stdin.write(b"start\n")
        await discord.until(lambda: self.rolls and any(each.moves for each in self.witnesses))

    def _check_a_copy(self):
        """Opening the database itself would recover it, and that is for the next bot to do."""
        with tempfile.TemporaryDirectory() as folder:
            for path in self.host.folder.glob("games.db*"):
                shutil.copy(path, folder)
            with files.reading(Path(folder, "games.db")) as connection:
                assert files.flaws(connection) == []

    # The players

    def _connected(self):
        return len(self.discord.gateway.identified) > self._identified_before

    async def _insist(self, send, *arguments, **options):
        """Do the same thing again until it is answered, as a player would."""
        while True:
            await self.discord.until(self._connected)
            life = self.tally["kills"]
            exchange = await send(*arguments, **options)
            await self.discord.until(
                lambda e=exchange, n=life: e.answers or self.tally["kills"] > n
            )
            if exchange.answers:
                return exchange
            self.tally["requests cut off and repeated"] += 1

    async def _click(self, person, channel, message, control):
        exchange = await self._insist(
            self.discord.send_click, person, channel, message, *control[1:]
        )
        return exchange.answers[0]

    async def _keep_rolling(self):
        person, channel = self.discord.person("roller"), self.discord.channel()
        while not self._over:
            send = self.discord.send_command
            exchange = await self._insist(send, person, channel, "roll", dice="10d1000")
            self.rolls[exchange.id] = exchange.answers[0].text
            wanted = len(self.discord.requests) + 8
            await self.discord.until(lambda n=wanted: self._over or len(self.discord.requests) >= n)

    async def _keep_playing(self, lane):
        chance = Random(f"{self.seed} {lane}")
        games = [key for key, game in GAMES.items() if game.refereed]
        while not self._over:
            witness = Witness(self.discord.channel())
            game = games[len(self.witnesses) % len(games)]
            self.witnesses.append(witness)
            people = [self.discord.person(name) for name in ("amber", "birch")]
            await self._open(witness.channel, people, game)
            await self._play(witness, people, chance)

    async def _open(self, channel, people, game):
        await self._insist(self.discord.send_command, people[0], channel, "game new", game=game)
        lobby = await self.discord.post_number(channel, 0)
        controls = dict(zip(lobby.labels, lobby.controls, strict=True))
        await self._click(people[1], channel, lobby, controls["Join"])
        await self._click(people[0], channel, lobby, controls["Start"])

    async def _play(self, witness, people, chance):
        channel = witness.channel
        while not self._over and witness.moves < _MOVES_A_TABLE:
            people.reverse()
            opening = await self._insist(self.discord.send_command, people[0], channel, "play")
            panel = opening.answers[0]
            if "The game is over" in panel.text:
                return
            while not self._over and (picks := [c for c in panel.controls if c[1][:2] == "m:"]):
                before = witness.see(panel)
                panel = await self._click(people[0], channel, panel, chance.choice(picks))
                witness.moves += witness.see(panel) > before
                self.tally["repeats refused as stale"] += "out of date" in panel.text

    # The reckoning

    def _rows(self, query, *values):
        with files.reading(self.host.database) as connection:
            return connection.execute(query, values).fetchall()

    def _check(self):
        assert self._rows("PRAGMA integrity_check") == [("ok",)]
        assert "ERROR" not in self.host.output, self.host.output
        for witness in self.witnesses:
            query = (
                "SELECT id, state FROM tables JOIN matches ON table_id = id WHERE channel_id = ?"
            )
            ((table_id, state),) = self._rows(query, witness.channel.id)
            self._check_moves(witness, table_id, Match.load(state))
            self._check_posts(witness, table_id)
        stored = dict(self._rows("SELECT id, telling FROM rolls"))
        for roll_id, seen in self.rolls.items():
            assert json.loads(stored[roll_id])["dice"] in seen, "a roll changed"
        numbers = [number for (number,) in self._rows("SELECT number FROM rolls ORDER BY id")]
        assert numbers == list(range(1, len(numbers) + 1))
        self.tally["rolls seen"] = len(self.rolls)
        self.tally["rolls stored but cut off unseen"] = len(stored) - len(self.rolls)
        self.tally["repeated posts that Discord dropped"] = self.discord.repeats_dropped

    def _check_moves(self, witness, table_id, match):
        query = "SELECT record FROM log WHERE table_id = ? AND record IS NOT NULL ORDER BY id"
        _, *records = [msgspec.json.decode(r, type=Record) for (r,) in self._rows(query, table_id)]
        assert len(records) == witness.moves, "a move was lost, or applied twice"
        again = Match.start(match.game.key, match.players, match.options, seed=match.seed)
        for record in records:
            given = record.input
            assert again.play(given.seat, given.move, given.text) == record, "a draw changed"
        assert [again.view(seat) for seat in (0, 1)] == [match.view(seat) for seat in (0, 1)]
        self.tally["moves confirmed"] += witness.moves

    def _check_posts(self, witness, table_id):
        posts = self.discord.game_posts(witness.channel)
        query = "SELECT message_id FROM turns WHERE table_id = ? ORDER BY number"
        turns = [message_id for (message_id,) in self._rows(query, table_id)]
        assert [post.id for post in posts if post.id in turns] == turns, "a turn post is missing"
        distinct = {post.body["nonce"] for post in posts}
        full = any("is full: press Start" in post.text for post in posts)
        assert len(distinct) == 1 + full + len(turns), "a post was queued twice"
        self.tally["turn posts"] += len(turns)
        self.tally["duplicate posts"] += len(posts) - len(distinct)


async def _main(kills, seed):
    with tempfile.TemporaryDirectory() as folder:
        async with StandIn() as discord, Host(discord, Path(folder)) as host:
            for name, count in (await Ordeal(discord, host, seed).run(kills)).items():
                print(f"{count:6} {name}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    asyncio.run(_main(**vars(parser.parse_args())))
