"""Tables wait unharmed while their game is not installed. Armadöra stands in for a plug-in."""

import sqlite3
from contextlib import asynccontextmanager, closing

import pytest

from bot.store import outbox
from bot.store.notices.tables import Trouble
from bot.store.upkeep import checkup, vital_signs
from bot.terminal import doctor
from rules import GAMES
from tests.discord.harness import DAY, HOUR
from tests.discord.waiting import dms

NOT_INSTALLED = "**Armadora** is not installed"


@asynccontextmanager
async def uninstalled(server):
    await server.bot.close()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(GAMES, "data", {k: game for k, game in GAMES.items() if k != "armadora"})
        await server.restart()
        yield
        await server.bot.close()
    await server.restart()


def stored(server, *names):
    with closing(sqlite3.connect(server.database)) as connection:
        return [connection.execute(f"SELECT * FROM {name}").fetchall() for name in names]


async def test_no_clock_runs_and_the_game_goes_on_when_it_is_back(server):
    first, _ = await server.start("armadora", 2, "Pace: 1 day", "Out of time: forfeit")
    await server.wait(2 * HOUR)
    posts, before = len(server.posts()), stored(server, "tables", "seats", "matches")
    async with uninstalled(server):
        await server.wait(40 * DAY, step=4 * DAY)
        assert len(server.posts()) == posts
    await server.wait(2 * HOUR)
    assert stored(server, "tables", "seats", "matches") == before
    await server.move(first, "warrior 1 a1")
    assert (await server.loaded()).match.waiting() == (1,)


async def test_the_clock_runs_on_from_where_it_stopped(server):
    await server.start("armadora", 2, "Pace: 1 day", "Out of time: forfeit")
    await server.wait(10 * HOUR, step=5 * HOUR)
    async with uninstalled(server):
        await server.wait(4 * DAY, step=DAY)
    await server.wait(12 * HOUR, step=3 * HOUR)
    assert (await server.loaded()).table.status == "playing"
    await server.wait(6 * HOUR)
    assert (await server.loaded()).table.status == "finished"


async def test_a_lobby_neither_lapses_nor_takes_players(server):
    await server.slash(server.amber, "game new", game="armadora")
    async with uninstalled(server):
        assert NOT_INSTALLED in (await server.press(server.birch, "Join")).text
        await server.wait(10 * DAY, step=2 * DAY)
    await server.wait(HOUR)
    loaded = await server.loaded()
    assert (loaded.table.status, loaded.names) == ("lobby", ["amber"])


async def test_whatever_needs_the_game_says_why_it_cannot_be_done(server):
    first, second = await server.start()
    before = stored(server, "tables", "seats", "matches", "outbox")
    async with uninstalled(server):
        assert "gold is dealt" in (await server.press(first, "Log")).text
        for label in server.post_with("Play").buttons.keys() - {"Log"}:
            assert NOT_INSTALLED in (await server.press(first, label)).text, label
            await server.wait(60)
        assert NOT_INSTALLED in (await server.move(first, "warrior 1 a1")).text
        for command in ("board", "game pause", "game cancel", "game export", "nudge"):
            assert NOT_INSTALLED in (await server.slash(second, command)).text, command
        assert not server.bot.suspects_damage
    assert stored(server, "tables", "seats", "matches", "outbox") == before


async def test_so_does_whatever_looks_back_at_a_finished_game(server):
    first, second = await server.start()
    await server.move(first, "warrior 1 a1")
    async with server.bot.manager.change(1) as change:
        change.match.resign(0)
    await server.move(second, "pass")  # too late, but lets the last post out
    await server.wait(HOUR)
    ending = server.post_with("Rematch")
    async with uninstalled(server):
        for label in ending.buttons.keys() - {"Log"}:
            assert NOT_INSTALLED in (await server.press(first, label, ending)).text, label
            await server.wait(60)
        for command in ("replay", "board"):
            assert NOT_INSTALLED in (await server.slash(first, command)).text, command


async def test_what_spans_tables_goes_on(server):
    other, ended = (server.guild.create_text_channel(name) for name in ("other", "ended"))
    await server.start(channel=ended)
    async with server.bot.manager.change((await server.loaded(ended)).table.id) as change:
        change.match.resign(0)
    first, _ = await server.start()
    await server.start("north-river", channel=other)
    async with uninstalled(server):
        turns = (await server.slash(first, "turns")).text
        assert NOT_INSTALLED in turns
        assert "North River" in turns
        tables = (await server.slash(first, "tables")).text
        assert "North River" in tables
        assert "Armad" not in tables
        for command in ("stats", "leaderboard"):
            assert "Armadora" in (await server.slash(first, command)).text
        assert "1d1" in (await server.slash(first, "roll", dice="1d1")).text
        assert "Learn" in (await server.slash(first, "rules")).text.title()
        await server.slash(first, "away", until="3 days")
        assert "away" in server.posts(other)[-1].text
        await server.wait(DAY, step=DAY)


async def test_its_posts_and_its_computer_wait(server):
    await server.slash(server.amber, "game new", game="armadora")
    await server.press(server.amber, "Easy", await server.press(server.amber, "Add computer"))
    await server.bot.computers.close()
    await server.press(server.amber, "Start")
    loaded = await server.loaded()
    if loaded.match.moves(loaded.number_of(server.amber.id)):
        await server.move(server.amber, "warrior 1 a1")
    inputs, posts = (await server.loaded()).match.inputs, len(server.posts())
    async with server.bot.database.transaction() as sql:
        await outbox.add(sql, loaded.table.id, Trouble("restored"), 0)
    async with uninstalled(server):
        await server.wait(5 * HOUR)
        assert len(server.posts()) == posts
        assert (await vital_signs.waiting(server.bot.database.reads)).posts == 0
    await server.wait(HOUR)
    assert "restored a backup" in server.posts()[posts].text
    assert (await server.loaded()).match.inputs > inputs


async def test_an_admin_can_free_the_channel(server):
    await server.start()
    admin = server.member("admin", manage_channels=True)
    async with uninstalled(server):
        await server.press(admin, "Call it off", await server.slash(admin, "game cancel"))
        assert "has called off" in server.posts()[-1].text
        await server.start("north-river")
        assert (await server.loaded()).table.game == "north-river"


async def test_a_person_is_erased_and_their_seat_offered_once_it_is_back(server):
    lobby = server.guild.create_text_channel("lobby")
    await server.start("armadora", 3)
    await server.slash(server.amber, "game new", lobby, game="armadora")
    async with uninstalled(server):
        card = await server.slash(server.amber, "privacy")
        (mine,) = (
            await (await server.press(server.amber, "Export my data", card)).files()
        ).values()
        assert b'"armadora"' in mine
        await server.tap(server.amber, "Erase my data", "Erase everything", on=card)
        assert "amber" not in str(stored(server, "seats", "outbox"))
    await server.wait(HOUR)
    await server.press(server.dune, "Take this seat")
    assert (await server.loaded()).plays(server.dune.id)


async def test_a_league_waits(server):
    await server.slash(server.amber, "league new", game="armadora", format="swiss")
    sign_up = server.post_with("Join")
    for person in (server.amber, server.birch):
        await server.press(person, "Join", sign_up)
    async with uninstalled(server):
        assert NOT_INSTALLED in (await server.press(server.amber, "Start", sign_up)).text
        await server.wait(40 * DAY, step=10 * DAY)
    await server.wait(HOUR)
    await server.press(server.amber, "Start", sign_up)
    await server.wait(HOUR)
    before = stored(server, "leagues", "tables", "matches")
    assert before[1]
    async with uninstalled(server):
        await server.wait(30 * DAY, step=5 * DAY)
        assert NOT_INSTALLED in (await server.slash(server.birch, "league show")).text
    await server.wait(HOUR)
    assert stored(server, "leagues", "tables", "matches") == before


async def test_a_league_gives_up_on_no_stuck_table_meanwhile(server):
    await server.slash(server.amber, "league new", game="armadora", format="swiss")
    for person, label in ((server.amber, "Join"), (server.birch, "Join"), (server.amber, "Start")):
        await server.press(person, label)
    await server.wait(HOUR)
    async with server.bot.manager.change(1) as change:
        change.table.status = "shelved"
    await server.wait(HOUR)
    async with uninstalled(server):
        await server.wait(10 * DAY, step=5 * DAY)
    await server.wait(HOUR)
    assert (await server.bot.manager.read(1)).table.status == "shelved"
    await server.wait(8 * DAY, step=4 * DAY)
    assert (await server.bot.manager.read(1)).table.status == "cancelled"


async def test_a_digest_tells_of_the_other_games(server):
    other = server.guild.create_text_channel("other")
    for person in (server.amber, server.birch):
        await server.slash(person, "settings", where="dm")
    await server.start()
    await server.start("north-river", channel=other)
    if (first := (await server.loaded()).seats[0]).user_id != _awaited(await server.loaded(other)):
        await server.move(_person(server, first.user_id), "warrior 1 a1")
    reader = _person(server, _awaited(await server.loaded(other)))
    await server.wait(HOUR)
    told = len(dms(server, reader))
    async with uninstalled(server):
        await server.wait(30 * HOUR, step=6 * HOUR)
        (digest,) = dms(server, reader)[told:]
    assert "North River" in digest.text
    assert "Armad" not in digest.text


def _awaited(loaded):
    return loaded.seats[loaded.match.waiting()[0]].user_id


def _person(server, user_id):
    return next(each for each in server.people if each.id == user_id)


async def test_doctor_notes_it_and_finds_no_damage(server):
    await server.start()
    async with uninstalled(server):
        findings = list(doctor._database(server.database))
        assert checkup.damaged_among(server.database, [(await server.loaded()).table.id]) == []
    assert (
        "note",
        "The game armadora is not installed. 1 table waits for it, unharmed.",
    ) in findings
    assert [each for each in findings if each[0] == "PROBLEM"] == []
