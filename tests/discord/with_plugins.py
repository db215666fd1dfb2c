"""The bot with Pig and thirty copies of it. `tests/plugins` runs this, having installed them."""

import pytest
from typer.testing import CliRunner

from bot.cli import app
from bot.store.community import wishes
from rules import GAMES

REFEREED = [game.title for game in GAMES.values() if game.refereed]


@pytest.mark.real_pictures
async def test_pig_is_played_against_a_computer_and_verified(server, tmp_path):
    amber = server.amber
    await server.slash(amber, "game new", game="pig")
    await server.press(amber, "Medium", await server.press(amber, "Add computer"))
    await server.press(amber, "Start")
    while not (loaded := await server.loaded()).match.outcome():
        if loaded.match.moves(loaded.number_of(amber.id)):
            await server.move(
                amber, "hold" if loaded.match.position.state.at_stake > 15 else "roll"
            )
        else:
            await server.env.settle()
    await server.env.settle()
    assert "at stake" in server.post_with("Rematch").alt_text
    ((name, content),) = (await (await server.slash(amber, "game export")).files()).items()
    (tmp_path / name).write_bytes(content)
    verified = CliRunner().invoke(app, ["verify", str(tmp_path / name)])
    assert verified.exit_code == 0, verified.output
    assert "inputs replay" in verified.output


async def test_the_log_names_each_plugin(server, caplog):
    caplog.set_level("INFO")
    await server.restart()
    assert "The plug-in game (exiting 1) is skipped: it exits as it loads" in caplog.text
    assert "The plug-in pig (turnkeeper-pig 1.0) adds Pig." in caplog.text


@pytest.mark.parametrize("command", ["game new", "rules", "stats", "leaderboard", "league new"])
async def test_each_game_option_finds_any_game(server, command):
    async def suggested(typed):
        found = await server.amber.autocomplete(server.channel, command, "game", typed)
        return [each["value"] for each in found]

    assert len(await suggested("")) == 25
    assert (await suggested("sow 29"))[0] == "sow29"
    assert (await suggested("reiv"))[0] == "border-reivers"


@pytest.mark.parametrize(("typed", "key"), [("armadora", "armadora"), (" SOW 29", "sow29")])
async def test_a_game_is_opened_by_its_key_or_title(server, typed, key):
    await server.slash(server.amber, "game new", game=typed)
    assert (await server.loaded()).table.game == key
    assert GAMES[key].title in (await server.slash(server.birch, "tables")).text


async def test_a_name_that_is_no_games_is_refused(server):
    for command in ("game new", "rules", "stats", "leaderboard"):
        answer = await server.slash(server.amber, command, game="battlelor")
        assert "no game called battlelor. Did you mean **BattleLore**?" in answer.text


async def test_help_lists_every_game(server):
    card = await server.slash(server.amber, "help")
    assert {game.title for game in GAMES.values()} <= set(card.choices)
    assert "Roll as often as you dare" in (await server.press(server.amber, "Sow 29", card)).text


async def test_a_wish_takes_games_from_each_menu(server):
    amber = server.amber
    card = await server.press(amber, "Find me a game", await server.slash(amber, "tables"))
    assert set(REFEREED) <= set(card.choices)
    for title in ("Armadöra", "Sow 28", "Sow 29"):
        card = await server.press(amber, title, card)
    now = server.bot.manager.now()
    wish = await wishes.get(server.bot.database.reads, server.guild.id, amber.id, now)
    assert wish.games == ["armadora", "sow29"]


async def test_a_league_plays_a_plugin(server):
    await server.slash(server.amber, "league new", game="sow29", format="swiss")
    assert "Sow 29 league" in server.post_with("Join").text


async def test_results_in_more_games_than_fit_a_message(server):
    for number in range(22):
        await server.start(f"sow{number:02}")
        async with server.bot.manager.change((await server.loaded()).table.id) as change:
            change.match.resign(0)
        await server.wait(60, step=60)
    for command in ("stats", "leaderboard"):
        text = (await server.slash(server.amber, command)).text
        assert all(f"Sow {number:02}" in text for number in range(22))
        assert "Name the `game` to see" in text
