"""Nothing final happens by one slip of the finger, or by two presses at once."""

from unittest.mock import Mock

import discord
import pytest

from bot.services.posting import digests
from bot.store.community import standings
from bot.tables import privacy
from bot.tables.loaded import Person
from tests.discord.harness import DAY
from tests.discord.test_privacy import everything_stored
from tests.discord.waiting import jump


async def finished(server):
    seated = await server.start()
    for person in seated:
        await server.move(person, "pass")
    return seated


async def resign(server, person):
    await server.press(person, "Resign", await server.slash(person, "game resign"))


async def holders(server):
    return [seat.user_id for seat in (await server.loaded()).seats]


async def test_an_admin_confirms_before_a_game_is_called_off_and_is_named(server):
    await server.start()
    warden = server.member("warden", manage_channels=True)
    question = await server.slash(warden, "game cancel")
    assert (await server.loaded()).table.status == "playing"
    await server.press(warden, "Call it off", question)
    assert (await server.loaded()).table.status == "cancelled"
    assert "**warden** has called off" in server.posts()[-2].text


async def test_an_admin_confirms_before_closing_anothers_lobby(server):
    await server.slash(server.amber, "game new", game="armadora")
    warden = server.member("warden", manage_channels=True)
    question = await server.slash(warden, "game cancel")
    assert (await server.loaded()).table.status == "lobby"
    await server.press(warden, "Call it off", question)
    assert "**warden** has called off" in server.posts()[-1].text


async def test_an_admin_who_plays_may_ask_the_others_instead(server):
    warden = server.member("warden", manage_channels=True)
    await server.start("armadora", [warden, server.birch])
    await server.press(warden, "Ask the others", await server.slash(warden, "game cancel"))
    assert (await server.loaded()).table.status == "playing"
    assert server.post_with("Agree").pinged == {server.birch.id}


async def test_an_old_confirmation_does_not_end_the_next_game(server):
    seated = await server.start()
    warden = server.member("warden", manage_channels=True)
    question = await server.slash(warden, "game cancel")
    await resign(server, seated[0])
    await server.start()
    assert "no game running" in (await server.press(warden, "Call it off", question)).text
    assert (await server.loaded()).table.status == "playing"


async def test_closing_a_table_from_the_servers_list_names_the_admin(server):
    await server.start()
    admin = server.member("admin", manage_guild=True)
    await server.tap(
        admin, "Tables", "Armadöra", "Close it", on=await server.slash(admin, "server")
    )
    assert "**admin** has called off" in server.posts()[-2].text


async def test_a_withdrawn_offer_cannot_be_accepted(server):
    first, second = await server.start()
    await server.slash(first, "game substitute")
    offer = server.post_with("Accept")
    _, answer = await server.at_once((first, "Withdraw", offer), (server.dune, "Accept", offer))
    assert await holders(server) == [first.id, second.id]
    assert "is off" in answer.text


async def test_withdrawing_ends_every_offer_of_the_seat_but_not_a_later_one(server):
    first, second = await server.start()
    await server.slash(first, "game substitute", player=server.dune)
    earlier = server.post_with("Accept")
    await server.slash(first, "game substitute")
    await server.press(first, "Withdraw")
    await server.slash(first, "game substitute", player=server.coral)
    await server.restart()
    assert "is off" in (await server.press(server.dune, "Accept", earlier)).text
    await server.press(server.coral, "Accept")
    assert await holders(server) == [server.coral.id, second.id]


async def test_declining_ends_only_the_offers_to_oneself(server):
    first, second = await server.start()
    offers = []
    for heir in (server.coral, server.dune, server.dune):
        await server.slash(first, "game substitute", player=heir)
        offers.append(server.post_with("Accept"))
    await server.press(server.dune, "Decline", offers[2])
    assert "is off" in (await server.press(server.dune, "Accept", offers[1])).text
    await server.press(server.coral, "Accept", offers[0])
    assert await holders(server) == [server.coral.id, second.id]


async def test_an_old_offer_does_not_come_back_with_its_maker(server):
    first, _ = await server.start()
    await server.slash(first, "game substitute")
    old = server.post_with("Accept")
    for holder, heir in ((first, server.dune), (server.dune, first)):
        await server.slash(holder, "game substitute", player=heir)
        await server.press(heir, "Accept")
    assert "is off" in (await server.press(server.coral, "Accept", old)).text


async def test_a_withdrawn_invitation_cannot_be_accepted_and_leaves_the_others(server):
    host, _ = await server.start("freeform", 2, "Game master: on")
    await server.slash(host, "game add", player=server.coral)
    other = server.post_with("Accept")
    await server.slash(host, "game add", player=server.dune)
    offer = server.post_with("Accept")
    await server.at_once((host, "Decline", offer), (server.dune, "Accept", offer))
    await server.press(server.coral, "Accept", other)
    assert (await holders(server))[2:] == [server.coral.id]


@pytest.mark.parametrize("order", [1, -1])
async def test_a_rematch_does_not_bring_back_someone_who_is_erasing_their_data(server, order):
    await finished(server)
    panel = await server.tap(
        server.amber, "Erase my data", on=await server.slash(server.amber, "privacy")
    )
    presses = [
        (server.amber, "Erase everything", panel),
        (server.birch, "Rematch", server.post_with("Rematch")),
    ]
    await server.at_once(*presses[::order])
    stored = everything_stored(server)
    assert "amber" not in stored
    assert str(server.amber.id) not in stored


async def test_a_failed_dm_does_not_bring_back_someone_who_erased_their_data(server, monkeypatch):
    first, _ = await server.start()
    await server.slash(first, "settings", where="dm")

    async def erase_then_fail(*_, **__):
        await privacy.erase(server.bot.manager, Person(first.id, first.name))
        raise discord.Forbidden(Mock(status=403), {"code": 50007})

    monkeypatch.setattr(digests, "send_ping", erase_then_fail)
    await jump(server, DAY)
    assert str(first.id) not in everything_stored(server)


async def test_two_people_may_erase_their_data_at_once(server):
    presses = []
    for person in await finished(server):
        panel = await server.tap(person, "Erase my data", on=await server.slash(person, "privacy"))
        presses.append((person, "Erase everything", panel))
    assert all("is erased" in answer.text for answer in await server.at_once(*presses))
    assert 'INSERT INTO "tables"' not in everything_stored(server)


async def test_two_rematch_presses_at_once_seat_both(server):
    first, second = await finished(server)
    final = server.post_with("Rematch")
    await server.at_once((first, "Rematch", final), (second, "Rematch", final))
    assert [seat.reserved for seat in (await server.loaded()).seats] == [False, False]


@pytest.mark.parametrize("command", ["replay", "game export", "log", "board"])
async def test_the_last_game_can_be_looked_at_while_a_rematch_gathers(server, command):
    first, _ = await finished(server)
    before = (await server.slash(first, command)).text
    await server.press(first, "Rematch")
    assert (await server.slash(first, command)).text == before


async def test_a_private_roll_is_shown_once(server):
    hidden = await server.slash(server.amber, "roll", dice="d20", private=True)
    await server.at_once(*[(server.amber, "Show to channel", hidden)] * 2)
    await server.wait(3600)
    again = await server.press(server.amber, "Show to channel", hidden)
    assert (again.private, "already" in again.text) == (True, True)
    assert len(server.posts()) == 1


async def test_a_private_roll_whose_post_was_lost_can_be_shown_again(server):
    hidden = await server.slash(server.amber, "roll", dice="d20", private=True)
    server.env.inject_error("PATCH", "/webhooks/*", status=403, times=1)
    await server.press(server.amber, "Show to channel", hidden)
    assert not server.posts()
    await server.wait(120)
    assert not (await server.press(server.amber, "Show to channel", hidden)).private


async def test_an_early_ending_shows_no_score_against_its_verdict(server):
    first, second = await server.start()
    await server.move(first, "warrior 1 a1")
    await resign(server, first)
    final = server.post_with("Rematch")
    assert f"**{second.name}** wins\n<@{second.id}> won · **{first.name}** resigned" in final.text
    assert final.pinged == {second.id}


async def test_someone_who_resigned_has_no_score_in_a_game_that_is_played_out(server):
    first, second, third = await server.start("armadora", 3)
    await server.move(first, "warrior 1 a1")
    await resign(server, first)
    for person in (second, third):
        await server.move(person, "pass")
    assert f"**{third.name}** 0 · <@{first.id}> resigned" in server.post_with("Rematch").text


@pytest.mark.parametrize("players", [3, 4])
async def test_all_who_resign_come_last_and_lose_the_same(server, players):
    *leavers, _ = await server.start("51st-state", players)
    for person in leavers:
        await resign(server, person)
    results = await standings.results_at(server.bot.database.reads, 1)
    (loss,) = {each.rating_change for each in results if each.result == "resigned"}
    assert loss < 0


async def test_resigning_against_a_far_better_player_gains_nothing(server):
    first, second, third = await server.start("armadora", 3)
    async with server.bot.database.transaction() as sql:
        expert = standings.Rating(server.guild.id, "armadora", third.id, "", mu=45, sigma=2)
        await standings.save_rating(sql, expert)
    for person in (first, second):
        await resign(server, person)
    results = await standings.results_at(server.bot.database.reads, 1)
    assert max(each.rating_change for each in results if each.result == "resigned") <= 0
