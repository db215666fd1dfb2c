"""Opening a league, and joining it."""

import discord
import pytest

from bot.community.leagues import sign_up
from bot.store.community import memberships, standings
from tests.community.leagues.organiser import Organiser
from tests.discord.harness import DAY


async def new(server, channel=None, **options):
    options = {"game": "armadora", "format": "swiss"} | options
    return await server.slash(server.amber, "league new", channel, **options)


@pytest.mark.parametrize(
    ("denied", "named"),
    [
        ("create_public_threads", "Create Public Threads"),
        ("send_messages_in_threads", "Send Messages in Threads"),
        ("send_messages", "Send Messages"),
    ],
)
async def test_a_missing_permission_is_named_before_sign_up_opens(server, denied, named):
    answer = await new(server, server.channel_denying(**{denied: True}))
    assert named in answer.text
    assert await Organiser(server, []).count("leagues") == 0


async def test_what_cannot_be_played_is_refused(server):
    assert "for 2 players, not 3" in (await new(server, game="battlelore", table_size=3)).text
    assert "Only a Swiss" in (await new(server, format="knock-out", rounds=3)).text
    await new(server, game="51st-state", table_size=6)
    assert "factions" in (await server.press(server.amber, "Start")).text


async def test_the_sign_up_states_its_rules_and_follows_every_change(server, monkeypatch):
    monkeypatch.setattr(sign_up, "MOST_PLAYERS", 3)
    panel = await new(server, name="@everyone **Cup")
    post = server.post_with("Join")
    assert r"everyone \*\*Cup" in post.text
    assert "Tie-breaks: opponents' points" in post.text
    await server.press(server.birch, "Join", post)
    assert "at least 2" in (await server.press(server.amber, "Start", post)).text
    assert "already" in (await server.press(server.birch, "Join", post)).text
    await server.press(server.coral, "Join", await server.slash(server.coral, "league show"))
    await server.press(server.dune, "Join", post)
    assert "full" in (await server.press(server.amber, "Join", post)).text
    assert "birch, coral, dune" in post.text
    await server.press(server.dune, "Leave", post)
    await server.tap(server.amber, "Pace: 3 days", "Remove a player", "birch", on=panel)
    assert "1 of up to 3 players**\ncoral\n" in post.text
    assert "A turn may take 3 days" in post.text
    for label in ("Start", "Manage"):
        assert "Only the league's organiser" in (await server.press(server.coral, label, post)).text
    admin = server.member("admin", manage_guild=True)
    await server.tap(admin, "Manage", "Cancel league", "Cancel it", on=post)
    assert "closed without a league" in post.text


async def test_a_sign_up_lapses_and_one_organiser_cannot_open_many(server):
    for _ in range(sign_up.MOST_AN_ORGANISER):
        await new(server)
    assert "Finish or cancel one" in (await new(server)).text
    await server.wait(30 * DAY, 30 * DAY)
    assert all("closed without a league" in post.text for post in server.posts())


async def test_seeds_go_by_rating(server):
    async with server.bot.database.transaction() as sql:
        for mu, person in enumerate(server.people, 30):
            rating = standings.Rating(server.guild.id, "armadora", person.id, "", mu, 1)
            await standings.save_rating(sql, rating)
    cup = await Organiser.start(server, "knock-out")
    assert (await cup.season()).names == ["dune", "coral", "birch", "amber"]


async def test_a_players_open_lobbies_do_not_stop_a_league(server):
    for number in range(20):
        channel = server.guild.create_text_channel(f"room{number}")
        answer = await server.slash(server.amber, "game new", channel, game="armadora")
        if "lobbies open" in answer.text:
            break
    assert "lobbies open" in answer.text
    cup = await Organiser.start(server, "swiss")
    assert len(await cup.games()) == 2


async def test_a_league_in_a_hidden_channel_is_not_listed(server):
    hidden = {server.birch: discord.PermissionOverwrite(view_channel=False)}
    await new(server, server.guild.create_text_channel("club", overwrites=hidden))
    assert "no league" in (await server.slash(server.birch, "league show")).text
    assert "Join" in (await server.slash(server.coral, "league show")).labels


async def test_leagues_go_with_a_removed_server(server):
    cup = await Organiser.start(server, "swiss")
    async with server.bot.database.transaction() as sql:
        await memberships.delete_the_rest(sql, server.guild.id, 0)
    for rows in ("leagues", "league_members", "league_organisers", "league_pairings"):
        assert await cup.count(rows) == 0
