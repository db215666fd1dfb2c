"""A game against computers in a DM with the bot."""

import discord
import pytest

from bot.tables import privacy
from bot.tables.loaded import Person
from tests.discord.harness import DAY, Message
from tests.discord.waiting import jump, reminders


class Dm:
    """Amber's DM with the bot."""

    def __init__(self, server):
        self.server, self.user = server, server.amber.user
        self.channel = self.user.dm_channel

    async def slash(self, name, /, **options):
        result = await self.user.slash(name, **options)
        return Message(self.server.env, (result.followups or [result.response])[-1]._message)

    async def press(self, label, message=None):
        message = message or self.server.post_with(label, self.channel)
        return await self.server.press(self.user, label, message)

    async def loaded(self):
        return await self.server.loaded(self.channel)

    async def start(self):
        await self.slash("game new", game="armadora")
        await self.press("Easy", await self.press("Add computer"))
        await self.press("Start")
        return (await self.loaded()).number_of(self.user.id)

    async def warriors(self):
        return len((await self.loaded()).match.position.state.warriors)

    async def take_a_turn(self, seat):
        moves = (await self.loaded()).match.moves(seat)
        await self.slash("move", move=next(move for move in moves if move.startswith("warrior")))


@pytest.fixture
def dm(server, monkeypatch):
    """Discord gives a bot none of a channel's usual permissions in a DM."""
    real = discord.Interaction.app_permissions.fget
    in_dm = discord.Permissions(attach_files=True, embed_links=True)
    allowed = property(lambda self: real(self) if self.guild_id else in_dm)
    monkeypatch.setattr(discord.Interaction, "app_permissions", allowed)
    return Dm(server)


async def test_a_game_is_played_to_its_end_and_then_replayed_exported_and_repeated(server, dm):
    seat = await dm.start()
    await dm.take_a_turn(seat)
    await server.restart()
    assert (await dm.press("Play")).alt_text
    for command in ("play", "board", "replay"):
        assert (await dm.slash(command)).alt_text
    assert "places a warrior" in (await dm.slash("log")).text
    await dm.slash("move", move="pass")

    table = (await dm.loaded()).table
    assert (table.status, table.rated) == ("finished", False)
    assert server.posts() == []
    assert (await dm.press("Replay")).alt_text
    assert await (await dm.press("Export")).files()
    await dm.press("Rematch")
    await dm.press("Start")
    assert (await dm.loaded()).table.status == "playing"


async def test_its_lobby_has_no_join_and_no_pace(server, dm):
    assert "Add computer" in (await dm.slash("game new", game="armadora")).text
    labels = server.post_with("Start", dm.channel).labels
    assert not [label for label in labels if label.startswith(("Join", "Pace"))]
    assert "Hints: on" in labels


async def test_a_turn_is_taken_back_without_asking_anyone(dm):
    seat = await dm.start()
    before = await dm.warriors()
    await dm.take_a_turn(seat)
    assert await dm.warriors() > before
    await dm.slash("undo")
    assert await dm.warriors() == before


async def test_turns_and_reminders_lead_to_the_dm(server, dm):
    await dm.start()
    link = f"https://discord.com/channels/@me/{dm.channel.id}"
    assert link in (await server.slash(server.amber, "turns")).text
    await jump(server, DAY + 60)
    assert len(reminders(server, dm.channel)) == 1
    assert "Armadöra" not in (await server.slash(server.birch, "tables")).text


async def test_what_needs_other_people_is_refused_with_the_cause(server, dm):
    alone = "Only you and I are in this DM"
    invited = await dm.slash("game new", game="armadora", **{"with": f"<@{server.birch.id}>"})
    assert alone in invited.text
    assert alone in (await dm.slash("game new", game="freeform")).text
    assert server.posts(dm.channel) == []

    await dm.start()
    assert alone in (await dm.slash("game substitute")).text
    assert alone in (await dm.slash("game add", player=server.birch.user)).text
    assert "one game at a time" in (await dm.slash("game new", game="armadora")).text


async def test_a_game_with_other_people_cannot_be_brought_into_a_dm(server, dm):
    await server.start()
    async with server.bot.manager.change((await server.loaded()).table.id) as change:
        change.table.parked_at = change.now
    answer = await dm.slash("game relocate", game=str(change.table.id))
    assert "cannot be moved into or out of a DM" in answer.text


async def test_a_game_is_put_aside_for_another_and_cancelled_without_a_vote(dm):
    await dm.start()
    await dm.slash("game pause")
    await dm.slash("game shelve")
    await dm.start()
    await dm.slash("game cancel")
    assert (await dm.loaded()).table.status == "cancelled"


async def test_closed_dms_park_the_game_which_can_then_move_to_a_server(server, dm):
    seat = await dm.start()
    game = str((await dm.loaded()).table.id)
    assert "stays there" in (await server.slash(server.amber, "game relocate", game=game)).text

    server.env.inject_error("POST", "/channels/*/messages", status=403, code=50007, times=50)
    await dm.take_a_turn(seat)
    assert "I cannot send you DMs" in (await server.slash(server.amber, "turns")).text
    assert "is now in" in (await server.slash(server.amber, "game relocate", game=game)).text


async def test_erasure_deletes_the_whole_game(server, dm):
    await dm.start()
    posts = len(server.posts(dm.channel))
    await dm.press("Erase everything", await dm.press("Erase my data", await dm.slash("privacy")))
    await jump(server, 2 * DAY)
    assert not await server.bot.database.reads.run("SELECT * FROM tables")
    assert len(server.posts(dm.channel)) == posts


async def test_erasure_while_the_computer_thinks_is_no_failure(server, dm, monkeypatch):
    seat = await dm.start()

    async def think(_go, view, _strength):
        await privacy.erase(server.bot.manager, Person(dm.user.id, "amber"))
        return view.moves[0]

    monkeypatch.setattr("bot.services.computers._Go.choose", think)
    await dm.take_a_turn(seat)
    assert not await server.bot.database.reads.run("SELECT * FROM tables")


async def test_a_lesson_in_a_dm_ends_in_a_game_there(server, dm):
    panel = await dm.slash("learn", game="armadora")
    while "Play a computer" not in panel.buttons:
        confirm = (label for label, each in panel.buttons.items() if ":confirm:" in each)
        label = next((x for x in ("Show me", "Next", "Finish") if x in panel.buttons), None)
        panel = await dm.press(label or next(confirm), panel)
    assert "Find a table" not in panel.buttons
    await dm.press("Play a computer", panel)
    await dm.press("Start")
    assert (await dm.loaded()).table.status == "playing"
