import hashlib

import pytest


async def open_lobby(server, **options):
    await server.slash(server.amber, "game new", game="armadora", **options)
    return server.post_with("Join")


async def test_a_lobby_seats_its_opener_and_commits_to_the_secret(server):
    lobby = await open_lobby(server)
    assert "**amber** (starts the game)" in lobby.text
    assert hashlib.sha256((await server.loaded()).table.secret).hexdigest() in lobby.text
    assert not lobby.pinged


async def test_a_game_needs_enough_players(server):
    await open_lobby(server)
    assert "is for 2, 3 or 4 players, not 1" in (await server.press(server.amber, "Start")).text


@pytest.mark.parametrize("label", ["Start", "Rules: advanced", "birch"])
async def test_only_the_opener_runs_the_lobby(server, label):
    lobby = await open_lobby(server)
    await server.press(server.birch, "Join")
    before = lobby.parts
    refusal = await server.press(server.birch, label)
    assert refusal.private
    assert "Only **amber**" in refusal.text
    assert lobby.parts == before


async def test_options_reach_the_match_and_the_closed_lobby(server):
    await server.start("armadora", 2, "Rules: advanced")
    assert (await server.loaded()).match.options["rules"] == "advanced"
    lobby = server.posts()[0]
    assert "Rules: advanced" in lobby.text
    assert not lobby.labels


async def test_reserved_seats_are_pinged_once_and_kept(server):
    guests = " ".join(person.mention for person in server.people[1:])
    lobby = await open_lobby(server, **{"with": f"{guests} {server.amber.mention} {guests}"})
    assert lobby.pinged == {person.id for person in server.people[1:]}
    assert "room for 4 players" in (await server.press(server.member("elm"), "Join")).text
    await server.press(server.birch, "Join")
    assert "still reserved" in (await server.press(server.amber, "Start")).text
    await server.press(server.coral, "Leave")
    await server.press(server.amber, (await server.loaded()).names[-1])
    await server.press(server.amber, "Start")
    assert sorted((await server.loaded()).names) == ["amber", "birch"]


async def test_with_must_name_people(server):
    answer = await server.slash(server.amber, "game new", game="armadora", **{"with": "birch"})
    assert "type @" in answer.text
    assert not server.posts()


async def test_the_lobby_passes_on_and_closes_with_its_last_player(server):
    lobby = await open_lobby(server)
    await server.press(server.birch, "Join")
    await server.press(server.amber, "Leave")
    assert "**birch** (starts the game)" in lobby.text
    await server.press(server.birch, "Leave")
    assert "closed without a game" in lobby.text
    assert (await open_lobby(server)).id != lobby.id


async def test_a_taken_channel_offers_a_thread_and_keeps_the_guests(server):
    await open_lobby(server)
    guest = {"with": server.dune.mention}
    offer = await server.slash(server.birch, "game new", game="armadora", **guest)
    await server.restart()
    await server.press(server.birch, "Open a thread", offer)
    (thread,) = server.channel.threads
    assert server.post_with("Join", thread).pinged == {server.dune.id}


async def test_a_thread_offer_keeps_its_guests_whatever_its_text_says(server):
    await open_lobby(server)
    guest = {"with": server.dune.mention}
    offer = await server.slash(server.birch, "game new", game="armadora", **guest)
    for part in offer.parts:
        if "content" in part:
            part["content"] = server.coral.mention
    await server.press(server.birch, "Open a thread", offer)
    (thread,) = server.channel.threads
    assert server.post_with("Join", thread).pinged == {server.dune.id}


async def test_a_thread_offer_whose_guests_were_dropped_says_so(server):
    await server.start()
    guest = {"with": server.dune.mention}
    offer = await server.slash(server.birch, "game new", game="armadora", **guest)
    await server.restart(downtime=61 * 86400)
    await server.slash(server.coral, "game new", game="armadora")
    assert "lapsed" in (await server.press(server.birch, "Open a thread", offer)).text


async def test_the_first_releases_thread_offer_keeps_its_guests(server):
    await open_lobby(server)
    guest = {"with": server.dune.mention}
    offer = await server.slash(server.birch, "game new", game="armadora", **guest)
    next(part for part in offer.parts if "custom_id" in part)["custom_id"] = "thread:armadora"
    await server.press(server.birch, "Open a thread", offer)
    (thread,) = server.channel.threads
    assert server.post_with("Join", thread).pinged == {server.dune.id}


async def test_two_people_cannot_take_the_last_seat(server):
    lobby = await open_lobby(server)
    await server.press(server.birch, "Join")
    await server.press(server.coral, "Join")
    await server.at_once((server.dune, "Join", lobby), (server.member("elm"), "Join", lobby))
    assert len((await server.loaded()).seats) == 4


async def test_a_double_click_starts_one_game(server):
    lobby = await open_lobby(server)
    await server.press(server.birch, "Join")
    await server.at_once(*[(server.amber, "Start", lobby)] * 2)
    assert len(server.posts()) == 2


async def test_a_missing_permission_is_named(server):
    channel = server.channel_denying(send_messages=True)
    answer = await server.slash(server.amber, "game new", channel, game="armadora")
    assert "Send Messages" in answer.text


async def test_a_rematch_reserves_the_same_seats_and_options(server):
    first, second = await server.start("armadora", 2, "Rules: advanced")
    await server.move(first, "pass")
    await server.move(second, "pass")
    assert "Only its players" in (await server.press(server.dune, "Rematch")).text
    await server.press(second, "Rematch")
    lobby = server.post_with("Join")
    assert lobby.pinged == {first.id}
    await server.press(first, "Rematch")
    assert "reserved" not in lobby.text
    await server.press(second, "Start")
    assert (await server.loaded()).match.options["rules"] == "advanced"
