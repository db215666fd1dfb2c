"""The host edits data/ while games are stored."""

import asyncio
import json
from pathlib import Path

import pytest

from rules import GAMES
from rules.computer import choose_at
from rules.export import verify
from tests.editing_data import restart_with
from tests.hosting.meddling import damage_game, run_sql

DATABASE = Path("games.db")


@pytest.fixture
def edit(monkeypatch, tmp_path):
    monkeypatch.setenv("DISCORD_TOKEN", "not.a.token")
    return lambda *edits: restart_with(monkeypatch, tmp_path / "edited", *edits)


def problems(said):
    return [line for line in said.splitlines() if line.startswith("PROBLEM")]


async def test_old_and_new_tables_each_play_explain_and_export_their_own(server, edit):
    first, second = await server.start()
    await server.start(channel=server.guild.create_text_channel("same"))
    edit()
    await server.restart()
    later = server.guild.create_text_channel("later")
    newcomer, _ = await server.start(channel=later)
    await server.move(first, "warrior 5 a1")
    await server.move(newcomer, "warrior 6 a1", later)
    assert [(await server.loaded(each)).match.inputs for each in (None, later)] == [2, 2]
    assert run_sql(DATABASE, "SELECT count(*) FROM data_sets") == [(2,)]
    assert not any(
        json.loads(row[0])["data"] for row in run_sql(DATABASE, "SELECT state FROM matches")
    )

    page = await server.press(first, "Rules")
    assert "as this table began it" in page.text
    await server.press(first, "Previous", await server.press(first, "Next", page))
    assert "from 1 to 5" in page.text
    assert "from 1 to 5" in (await server.slash(first, "rules", game="armadora")).text
    assert "from 1 to 6" in (await server.slash(first, "rules", later)).text

    await server.move(second, "pass")
    await server.move(first, "pass")
    assert "from 1 to 6" in (await server.slash(first, "rules", game="armadora")).text
    (file,) = (await (await server.slash(first, "game export")).files()).values()
    edit()
    assert "All 4 inputs replay" in verify(file).findings[-1]


async def test_a_card_is_looked_up_as_the_table_has_it(server, edit):
    await server.start("51st-state")
    edit()
    await server.restart()
    assert "### Quarry" in (await server.slash(server.amber, "rules", card="quarry")).text
    elsewhere = server.guild.create_text_channel("elsewhere")
    assert (
        "### Stone Pit"
        in (await server.slash(server.amber, "rules", elsewhere, card="stone pit")).text
    )


async def test_a_worker_thinks_under_the_tables_data(server, edit):
    await server.start()
    edit(
        {
            "armadora": {
                "values.2 = [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 3, 4, 5]": "values.2 = [9]"
            }
        }
    )
    await server.restart()
    view = (await server.loaded()).match.view(0)
    assert await server.bot.workers.run(choose_at, view, "easy") in view.moves


@pytest.mark.parametrize(
    ("edits", "blamed"),
    [
        ({"armadora": {"palisades =": "palisdaes ="}}, "data/armadora/pieces.toml: "),
        ({"armadora": {"values.3": "values.33"}}, "data/armadora: with these values and 3 seated"),
        ({"north_river": {"cheese =": "chese ="}}, "data/north_river/pieces.toml: The recipe"),
        ({"fifty_first_state": {'"Quarry"': '"Quary"'}}, "data/fifty_first_state/base.toml: Quary"),
    ],
)
async def test_the_doctor_blames_a_typo_on_its_file(server, turnkeeper, edit, edits, blamed):
    await server.start()
    edit(edits)
    status, said = turnkeeper("doctor")
    (problem,) = problems(said)
    assert (status, blamed in problem, "Every stored game opens" in said) == (1, True, True)


@pytest.mark.logs_errors
async def test_with_a_typo_old_games_go_on_and_new_ones_name_the_file(server, edit):
    first, _ = await server.start()
    edit({"armadora": {"palisades =": "palisdaes ="}})
    await server.restart()
    await server.move(first, "warrior 5 a1")
    assert (await server.loaded()).match.inputs == 2
    elsewhere = server.guild.create_text_channel("elsewhere")
    assert "pieces.toml" in (await server.slash(first, "rules", elsewhere, game="armadora")).text
    await server.slash(server.amber, "game new", elsewhere, game="armadora")
    lobby = server.post_with("Join", elsewhere)
    await server.press(server.birch, "Join", lobby)
    assert "pieces.toml" in (await server.press(server.amber, "Start", lobby)).text


@pytest.mark.parametrize(
    ("broken", "cause"), [("bot.game_checks.render", "be drawn"), ("rules.Match.play", "A move")]
)
async def test_the_doctor_draws_and_tries_a_move(
    server, turnkeeper, edit, monkeypatch, broken, cause
):
    await server.start()
    monkeypatch.setattr(broken, lambda *_: {}["a secret card"])
    (problem,) = (line for line in problems(turnkeeper("doctor")[1]) if "Table 1" in line)
    assert (cause in problem, "secret" in problem) == (True, False)


async def test_a_damaged_game_is_mended_under_its_own_data(server, turnkeeper, edit):
    await server.start()
    await server.bot.close()
    damage_game(DATABASE)
    edit()
    status, said = await asyncio.to_thread(turnkeeper, "doctor", "--mend")
    assert (status, "back at its last turn" in said) == (0, True)


async def test_damaged_stored_data_is_reported_and_is_healed_while_it_is_known(
    server, turnkeeper, edit
):
    first, _ = await server.start()
    run_sql(DATABASE, "UPDATE data_sets SET packed = x'00'")
    await server.move(first, "warrior 5 a1")
    assert run_sql(DATABASE, "SELECT packed FROM data_sets") == [
        (GAMES["armadora"].data_set.packed,)
    ]
    run_sql(DATABASE, "UPDATE data_sets SET packed = x'00'")
    edit()
    (problem,) = problems(turnkeeper("doctor")[1])
    assert "cards that this game began with are missing" in problem
