import pytest

from bot import pack_checks
from bot.runaways import Runaway
from bot.services import confined
from bot.services.packs import Packs
from rules import data_sets
from rules.computer import choose
from rules.export import verify
from rules.games.border_reivers import muster, turn
from tests.discord.harness import DAY, HOUR
from tests.packs.samples import LIGHTHOUSE, TWIN_DALES, file_of

SHORT = TWIN_DALES + b"[figures]\nwinning_gold = 8\n"
REAL_CHECK = confined.check_pack


@pytest.fixture(autouse=True)
def _quick_checks(monkeypatch):
    """The computer games and the worker have tests of their own."""

    async def check(content, name, play=True):
        return pack_checks.check(content, name, play=False)

    monkeypatch.setattr(confined, "check_pack", check)


@pytest.fixture
def admin(server):
    return server.member("warden", manage_guild=True)


async def add(server, admin, content=TWIN_DALES):
    return await server.slash(admin, "pack add", file=("pack.toml", content))


async def remove(server, admin, name="Twin Dales"):
    await server.press(admin, "Remove", await server.slash(admin, "pack remove", pack=name))


async def lobby_of(server, game="border-reivers", channel=None):
    await server.slash(server.amber, "game new", channel, game=game)
    return server.post_with("Join", channel)


async def count(server, table):
    return await server.bot.database.reads.value(int, f"SELECT count(*) FROM {table}")


async def test_a_packed_game_is_played_to_its_end_unrated_and_verifies(server, admin):
    await add(server, admin, SHORT)
    people = await server.start("border-reivers", 2, "Pack: Twin Dales")
    await remove(server, admin)
    data_sets._known.pop((await server.loaded()).table.pack)
    await server.restart()
    while not (match := (await server.loaded()).match).outcome():
        seat = match.waiting()[0]
        server.env.backend.advance_clock(60)
        await server.move(people[seat], choose(match.view(seat), seconds=0))
    assert "c11" in match.position.state.land
    assert (await count(server, "results"), await count(server, "ratings")) == (2, 0)

    (file,) = (await (await server.slash(people[0], "game export")).files()).values()
    verdict = verify(file)
    assert not verdict.misfit
    assert "inputs replay" in verdict.findings[-1]

    await server.press(people[0], "Rematch")
    assert "Pack: Twin Dales" in server.post_with("Join").text


async def test_a_real_check_draws_the_card_and_look_ups_follow_the_pack(server, admin, monkeypatch):
    monkeypatch.setattr(confined, "check_pack", REAL_CHECK)
    added = await add(server, admin, LIGHTHOUSE)
    assert "Adds Lighthouse." in added.text
    assert list(await added.files()) == ["card-lighthouse.png"]
    await server.start("51st-state", 2, "Pack: The Lighthouse")
    entry = await server.slash(server.amber, "rules", card="lighthouse")
    assert "with the pack The Lighthouse" in entry.text
    assert "Its values are from a pack." in entry.text


async def test_a_lobby_offers_only_its_servers_packs_for_its_game(server, admin):
    await add(server, admin)
    lobby = await lobby_of(server)
    (menu,) = [part for part in lobby.parts if part.get("custom_id", "").startswith("pack:")]
    assert menu["options"][1]["description"] == "Changes the map for 2 players."
    other_game = await lobby_of(server, "armadora", server.guild.create_text_channel("two"))
    assert "Pack: none" not in other_game.labels
    guild = server.env.create_guild()
    channel = guild.create_text_channel("games")
    await guild.add_member(server.env.create_user("elm")).slash(
        channel, "game new", game="border-reivers"
    )
    assert "Pack: none" not in server.post_with("Join", channel).labels


async def test_only_the_opener_chooses_and_the_lobby_keeps_a_replaced_pack(server, admin):
    await add(server, admin)
    lobby = await lobby_of(server)
    await server.press(server.birch, "Pack: Twin Dales", lobby)
    assert (await server.loaded()).table.pack is None
    await server.press(server.amber, "Pack: Twin Dales", lobby)
    assert "Replaced" in (await add(server, admin, SHORT)).text
    assert (await server.loaded()).game.data.figures.winning_gold == 40
    rules = await server.press(server.birch, "Rules", lobby)
    assert "Changes the map for 2 players: a new map" in rules.text
    assert await count(server, "data_sets") == 2
    await server.press(server.amber, "Pack: none", lobby)
    assert await count(server, "data_sets") == 1


async def test_a_removed_pack_cannot_be_chosen_from_an_old_menu(server, admin):
    await add(server, admin)
    lobby = await lobby_of(server)
    await remove(server, admin)
    await server.press(server.amber, "Pack: Twin Dales", lobby)
    assert (await server.loaded()).table.pack is None
    assert "Pack: none" not in lobby.labels


async def test_a_bad_pack_changes_nothing(server, admin):
    await add(server, admin)
    answer = await add(server, admin, TWIN_DALES.replace(b"mountains", b"montains"))
    assert "Did you mean `mountains`?" in answer.text
    many = "\n".join(f"[{'x' * 40}{number}]" for number in range(500))
    assert "more." in (await add(server, admin, file_of("armadora", many))).text
    assert "Twin Dales" in (await server.slash(admin, "pack list")).text
    assert await count(server, "packs") == 1


async def test_a_packs_text_stays_text(server, admin):
    words = "@everyone **x** <@1> [a](https://b)"
    await add(server, admin, file_of("armadora", "[board]\npalisades = 9", words, words))
    lobby = await lobby_of(server, "armadora")
    await server.press(server.amber, f"Pack: {words}", lobby)
    rules = await server.press(server.amber, "Rules", lobby)
    for shown in (lobby, rules, await server.slash(admin, "pack list")):
        assert "everyone" in shown.text
        assert not any(each in shown.text for each in ("@everyone", "**x", "<@1", "[a]", "s://"))


async def test_a_game_has_as_many_packs_as_a_menu_holds(server, admin):
    for number in range(12):
        content = file_of("armadora", f"[board]\npalisades = {number}", f"Pack {number}")
        result = await server.bot.packs.add(server.guild.id, content, "a.toml")
    assert "Remove one first" in result[0].text


async def test_the_hosts_folder_is_offered_and_followed(server, admin, tmp_path):
    (tmp_path / "dales.toml").write_bytes(TWIN_DALES)
    (tmp_path / "bad.toml").write_bytes(b"[pack")
    server.bot.packs._folder = tmp_path
    await server.bot.packs.refresh()
    assert "Pack: Twin Dales" in (await lobby_of(server)).labels
    assert "The host removes" in (await server.slash(admin, "pack remove", pack="Twin Dales")).text
    (tmp_path / "dales.toml").write_bytes(SHORT)
    await server.bot.packs.refresh()
    assert "the figures" in (await server.slash(admin, "pack list")).text
    (tmp_path / "dales.toml").unlink()
    await server.bot.packs.refresh()
    assert (await count(server, "packs"), await count(server, "data_sets")) == (0, 0)


async def test_a_pack_is_laid_over_the_data_of_a_new_release(server, admin):
    await add(server, admin)
    sql = server.bot.database.reads
    before = await sql.run("SELECT id, base_hash, data_hash FROM packs")
    async with server.bot.database.transaction() as writing:
        await writing.run("UPDATE packs SET base_hash = 'older', data_hash = 'older'")
    await Packs(server.bot.database, None).refresh()
    assert list(map(tuple, await sql.run("SELECT id, base_hash, data_hash FROM packs"))) == list(
        map(tuple, before)
    )


async def test_packs_and_their_data_go_with_a_removed_server(server, admin):
    await add(server, admin)
    await add(server, admin, LIGHTHOUSE)
    await server.start("border-reivers", 2, "Pack: Twin Dales")
    server.env.backend.remove_guild(server.guild.id)
    await server.env.settle()
    await server.wait(30 * DAY + 2 * HOUR, step=31 * DAY)
    assert (await count(server, "packs"), await count(server, "data_sets")) == (0, 0)


def endless(*_):
    while True:
        pass


@pytest.mark.logs_errors
async def test_a_loop_after_a_move_does_not_ask_for_another(server, admin, monkeypatch):
    def stopped(*_, **__):
        raise Runaway

    await add(server, admin)
    first, _ = await server.start("border-reivers", 2, "Pack: Twin Dales")
    move = (await server.loaded()).match.moves(0)[0]
    monkeypatch.setattr("bot.commands.playing.move.show_panel", stopped)
    assert "What you did is saved" in (await server.move(first, move)).text


@pytest.mark.logs_errors
async def test_a_pack_that_loops_in_play_is_stopped_and_other_tables_go_on(
    server, admin, monkeypatch
):
    await add(server, admin)
    first, _ = await server.start("border-reivers", 2, "Pack: Twin Dales")
    other = server.guild.create_text_channel("two")
    elsewhere, _ = await server.start(channel=other)
    move = (await server.loaded()).match.moves(0)[0]
    server.bot.watchdog.seconds = 0.3
    # The opening roll may win a card or an army, which is then the first choice.
    for step in (turn.Actions, muster.ChooseCard, muster.Recruit):
        monkeypatch.setattr(step, "play", endless)
    assert "keeps the rules busy" in (await server.move(first, move)).text
    assert (await server.loaded()).match.inputs == 1
    await server.move(elsewhere, "warrior 1 a1", other)
    assert (await server.loaded(other)).match.inputs == 2
