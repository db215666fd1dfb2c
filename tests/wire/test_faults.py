"""One real process meets each of Discord's faults in turn, each at a table of its own."""

import asyncio
import resource
from dataclasses import dataclass

import pytest
import pytest_asyncio

from tests.hosting.meddling import run_sql
from tests.wire.host import Host
from tests.wire.payloads import TOKEN, Channel
from tests.wire.screen import PATIENCE
from tests.wire.stand_in import StandIn

pytestmark = pytest.mark.asyncio(loop_scope="module")


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def host(tmp_path_factory):
    async with StandIn(guilds=3) as discord, Host(discord, tmp_path_factory.mktemp("bot")) as host:
        host.patches = {
            "bot.services.periodic._SECONDS_BETWEEN_ROUNDS": 0.2,
            "bot.services.posting.delivery._FIRST_RETRY": 0,
        }
        host.settings["TURNKEEPER_SERVERS"] = ",".join(map(str, discord.guilds[:2]))
        await host.serve()
        await host.until_logged("Backed up")
        yield host
        assert await host.stop() == 0
        assert TOKEN not in host.output


@dataclass
class Game:
    host: Host
    channel: Channel
    people: list
    moves: int = 0

    @classmethod
    async def start(cls, host, guild=0):
        channel = host.discord.channel(guild)
        game = cls(host, channel, await host.discord.seated(channel))
        await game.until_stored("SELECT count(*) = 0 FROM outbox WHERE table_id = ?")
        return game

    @property
    def posting(self):
        return f"POST /channels/{self.channel.id}/messages"

    @property
    def posts(self):
        return self.host.discord.posts[self.channel.id]

    async def try_move(self):
        person, move = self.people[self.moves % 2], f"warrior 1 a{self.moves + 1}"
        return await self.host.discord.send_command(person, self.channel, "move", move=move)

    async def move(self):
        panel = await (await self.try_move())
        self.moves += 1
        assert "Waiting for" in panel.text

    async def all_posted_once(self):
        await self.until_stored("SELECT count(*) = 0 FROM outbox WHERE table_id = ?")
        pinged = [{self.people[(n + 1) % 2].id} for n in range(self.moves)]
        assert [post.pinged for post in self.posts[2:]] == pinged

    async def until_stored(self, query):
        finding = "SELECT id FROM tables WHERE channel_id = ?"
        ((table_id,),) = run_sql(self.host.database, finding, self.channel.id)
        async with asyncio.timeout(PATIENCE):
            while True:
                if run_sql(self.host.database, query, table_id) == [(True,)]:
                    return
                await asyncio.sleep(0.05)


@pytest.mark.parametrize(("how", "times"), [(502, 1), (503, 4), (429, 6), ("lose the reply", 2)])
async def test_a_post_arrives_once_and_in_order_after_an_outage(host, how, times):
    game = await Game.start(host)
    fault = host.discord.fail(game.posting, how, times)
    await game.move()
    await game.move()
    await game.all_posted_once()
    assert fault.hits == times


async def test_a_hanging_channel_delays_neither_its_moves_nor_another_channel(host):
    stuck, other = await Game.start(host), await Game.start(host)
    fault = host.discord.fail(stuck.posting, "hang")
    await stuck.move()
    await host.discord.until(lambda: fault.hits)
    await stuck.move()
    await other.move()
    await other.all_posted_once()
    assert (len(stuck.posts), fault.hits) == (2, 1)
    fault.repair()
    await stuck.all_posted_once()


async def test_an_expired_interaction_plays_no_move(host):
    game = await Game.start(host)
    host.discord.fail("POST /interactions/*", 404, times=1, code=10062)
    await game.try_move()
    await host.until_logged("10062")
    await game.move()
    await game.all_posted_once()


@pytest.mark.parametrize("how", [502, "lose the reply"])
async def test_a_move_is_played_once_when_its_acknowledgement_fails_at_first(host, how):
    game = await Game.start(host)
    fault = host.discord.fail("POST /interactions/*", how, times=1)
    await game.move()
    await game.all_posted_once()
    assert fault.hits == 1


async def test_a_deleted_panel_loses_no_move(host):
    game = await Game.start(host)
    fault = host.discord.fail("PATCH /webhooks/*", 404, times=1, code=10008)
    assert "is saved" in (await (await game.try_move())).text
    game.moves += 1
    await game.all_posted_once()
    assert fault.hits == 1


async def test_a_deleted_post_holds_up_nothing(host):
    game = await Game.start(host)
    await game.move()
    await game.all_posted_once()
    game.posts.pop()
    assert "Taken back" in (await host.discord.slash(game.people[0], game.channel, "undo")).text
    game.moves = 0
    await game.move()
    await game.all_posted_once()
    editing = f"PATCH /channels/{game.channel.id}"
    assert any(line.startswith(editing) for line in host.discord.requests)


async def test_a_lost_permission_parks_the_table_until_it_is_back(host):
    game = await Game.start(host)
    fault = host.discord.fail(game.posting, 403, code=50013)
    await game.move()
    await game.until_stored("SELECT max(due_at) IS NULL FROM outbox WHERE table_id = ?")
    assert "cannot post" in (await host.discord.slash(game.people[1], game.channel, "play")).text
    fault.repair()
    await game.move()
    await game.all_posted_once()


async def test_removal_from_a_server_parks_its_games_and_keeps_them(host):
    game = await Game.start(host, guild=1)
    guild_id = game.channel.guild_id
    await host.discord.gateway.emit(guild_id, "GUILD_DELETE", {"id": str(guild_id)})
    await game.until_stored("SELECT parked_at > 0 FROM tables WHERE id = ?")
    await game.move()
    await game.all_posted_once()
    await game.until_stored("SELECT parked_at IS NULL FROM tables WHERE id = ?")


async def test_a_server_that_is_not_listed_is_told_so(host):
    channel, person = host.discord.channel(guild=2), host.discord.person("stranger")
    answer = await host.discord.slash(person, channel, "game new", game="armadora")
    assert "not opened it to this server" in answer.text
    assert not run_sql(host.database, "SELECT 1 FROM tables WHERE channel_id = ?", channel.id)


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
async def test_a_disk_that_takes_no_writes_refuses_moves_until_it_does(host):
    game = await Game.start(host)
    limits = resource.prlimit(host.bot.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(host.bot.pid, resource.RLIMIT_FSIZE, (0, limits[1]))
    refusal = await (await game.try_move())
    panel = await host.discord.slash(game.people[0], game.channel, "play")
    resource.prlimit(host.bot.pid, resource.RLIMIT_FSIZE, limits)
    assert "nothing was changed" in refusal.text
    assert panel.files
    await game.move()
    await game.all_posted_once()


async def test_backups_made_under_play_are_sound(host):
    discord = host.discord
    person, channel = discord.person("roller"), discord.channel()
    await discord.slash(person, channel, "roll", dice="d6")
    backing_up = asyncio.create_task(host.run("backup"))
    while not backing_up.done():
        await discord.slash(person, channel, "roll", dice="d6")
        await asyncio.sleep(0.02)
    status, said = backing_up.result()
    assert status == 0, said
    counts = "SELECT count, (SELECT count(*) FROM rolls) FROM roll_secrets"
    ((counted, stored),) = run_sql(said.strip(), counts)
    assert counted == stored > 0
    assert len(list((host.folder / "backups").glob("*-daily.db"))) == 1
