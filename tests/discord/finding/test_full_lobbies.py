"""A lobby's length, seats and start."""

import pytest

from tests.discord.finding.steps import open_lobby, put_to_sleep
from tests.discord.harness import DAY, HOUR


def pings(server):
    return [post for post in server.posts() if post.pinged]


async def choose(server, person, label, lobby):
    return await server.press(person, label, await server.press(person, "More", lobby))


async def test_a_lobby_says_its_length_under_its_options(server):
    lobby = await open_lobby(server, "north-river")
    assert "About 160 turns: 3 months at two a day." in lobby.text
    assert "For a shorter game, choose **Tiles: 24** (about 60 turns: 4 weeks)" in lobby.text
    await server.press(server.amber, "Tiles: 24", lobby)
    assert "About 60 turns" in lobby.text
    assert "shorter" not in lobby.text


async def test_a_full_lobby_tells_its_opener_once(server):
    lobby = await open_lobby(server, "battlelore", server.birch)
    await server.tap(server.birch, "Leave", on=lobby)
    await server.press(server.coral, "Join", lobby)
    (told,) = pings(server)
    assert (told.pinged, told.silent) == ({server.amber.id}, False)
    assert told.text.startswith(f"BattleLore: {server.amber.mention}, your table is full")
    await server.restart()
    await server.at_once(*[(server.amber, "Start", told)] * 2)
    assert "Started, with" in lobby.text
    assert (told.labels, len(server.posts())) == ([], 3)


async def test_full_is_by_the_options_and_keeps_quiet_hours(server):
    await put_to_sleep(server, server.amber)
    await open_lobby(server, "51st-state", server.birch, server.coral)
    assert pings(server) == []
    await server.press(server.dune, "Join")
    assert [post.silent for post in pings(server)] == [True]


async def test_an_opener_who_fills_the_lobby_is_not_told(server):
    await open_lobby(server, "battlelore")
    offer = await server.press(server.amber, "Add computer")
    await server.press(server.amber, offer.labels[0], offer)
    assert pings(server) == []


@pytest.mark.parametrize(
    ("label", "players"), [("Start when full", 4), ("Start with 3 players", 3)]
)
async def test_a_lobby_can_start_by_itself(server, label, players):
    lobby = await open_lobby(server)
    await choose(server, server.amber, label, lobby)
    assert f"Starts by itself with {players - 1} more" in lobby.text
    for person in server.people[1 : players - 1]:
        await server.press(person, "Join", lobby)
    assert (await server.loaded()).table.status == "lobby"
    await server.at_once(
        (server.people[players - 1], "Join", lobby), (server.member("elm"), "Join", lobby)
    )
    loaded = await server.loaded()
    assert (loaded.table.status, len(loaded.seats)) == ("playing", players)
    assert sum(server.amber.id in post.pinged for post in server.posts()) == 1


async def test_any_player_may_start_after_a_day_of_the_openers_silence(server):
    lobby = await open_lobby(server, "armadora", server.birch)
    await server.wait(20 * HOUR, 20 * HOUR)
    await server.press(server.amber, "Rules: advanced", lobby)
    await server.wait(DAY - 60, DAY)
    assert "If they stay silent" in (await server.press(server.birch, "Start", lobby)).text
    await server.wait(60)
    assert "Only **amber**" in (await server.press(server.coral, "Start", lobby)).text
    await server.press(server.birch, "Start", lobby)
    assert (await server.loaded()).table.status == "playing"


async def test_a_guest_who_never_came_does_not_hold_up_the_others(server):
    await server.slash(server.amber, "game new", game="armadora", **{"with": server.dune.mention})
    await server.press(server.birch, "Join")
    await server.wait(DAY, DAY)
    await server.press(server.birch, "Start")
    assert sorted((await server.loaded()).names) == ["amber", "birch"]


async def test_players_choose_partners(server):
    lobby = await open_lobby(server, "armadora", *server.people[1:])
    await choose(server, server.dune, "Seat 2, team B", lobby)
    assert (
        "**dune** has chosen" in (await choose(server, server.amber, "Seat 2, team B", lobby)).text
    )
    await choose(server, server.amber, "Seat 4, team B", lobby)
    await choose(server, server.coral, "Seat 1, team A", lobby)
    assert "**dune** · Seat 2, team B" in lobby.text
    await server.press(server.amber, "Start", lobby)
    assert (await server.loaded()).names == ["coral", "dune", "birch", "amber"]


async def test_a_player_chooses_a_side(server):
    lobby = await open_lobby(server, "battlelore", server.birch)
    await choose(server, server.amber, "Seat 2, Uthuk", lobby)
    await server.press(server.amber, "Start", lobby)
    assert "you are Uthuk" in (await server.press(server.amber, "Play")).text


async def test_a_seat_that_the_game_turns_out_to_lack_is_no_choice(server):
    lobby = await open_lobby(server, "armadora", server.birch)
    await choose(server, server.amber, "Seat 4, team B", lobby)
    await choose(server, server.birch, "Seat 2, team B", lobby)
    assert "no seat" in (await server.press(server.coral, "More", lobby)).text
    await server.press(server.amber, "Start", lobby)
    assert (await server.loaded()).names == ["amber", "birch"]
