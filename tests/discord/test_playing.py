import random
import re
from pathlib import Path

import pytest

from rules import GAMES
from rules.games.armadora.turn import Turn
from tests.discord.harness import DAY
from tests.playing import random_move

WARRIOR_ON_C4 = ("c4",)
THREE_ON_C4 = "Warrior 3 on c4 (1 left)"


async def warriors(server):
    return (await server.loaded()).match.position.state.warriors


async def test_a_turn_by_buttons_makes_one_post_that_pings_the_next_player(server):
    first, second = await server.start()
    posts = len(server.posts())
    panel = await server.tap(first, *WARRIOR_ON_C4)
    assert "Warrior › c4 › **How strong?**" in panel.text
    assert not await warriors(server)

    await server.press(first, THREE_ON_C4, panel)
    (post,) = server.posts()[posts:]
    assert f"**{first.name}** places a warrior on c4." in post.text
    assert post.pinged == {second.id}
    assert "Armadöra" in post.alt_text
    assert f"Waiting for **{second.name}**" in panel.text


async def test_a_small_move_needs_no_confirming_and_makes_no_post(server):
    first, _ = await server.start()
    posts = len(server.posts())
    panel = await server.tap(first, "Palisade", "c4-d4")
    assert "Build a second palisade" in panel.text
    assert len(server.posts()) == posts
    await server.tap(first, "Undo", on=panel)
    assert not (await server.loaded()).match.position.state.palisades
    assert "c4-d4" not in (await server.slash(first, "log")).text


async def test_back_leads_to_the_first_choice(server):
    first, _ = await server.start()
    opening = (await server.tap(first)).labels
    panel = await server.tap(first, *WARRIOR_ON_C4)
    await server.tap(first, "Back", on=panel)
    assert panel.labels == opening


async def test_a_restart_between_any_two_clicks_loses_nothing(server):
    first, _ = await server.start()
    panel = await server.tap(first)
    for label in (*WARRIOR_ON_C4, THREE_ON_C4):
        await server.restart()
        await server.press(first, label, panel)
    assert list(await warriors(server)) == ["c4"]


async def test_a_double_click_plays_once(server):
    first, _ = await server.start()
    panel = await server.tap(first, "Palisade")
    await server.at_once((first, "c4-d4", panel), (first, "c3-d3", panel))
    assert len((await server.loaded()).match.position.state.palisades) == 1


async def test_a_panel_from_last_month_changes_nothing(server):
    first, second = await server.start()
    old = await server.tap(first, *WARRIOR_ON_C4)
    await server.move(first, "warrior 1 a1")
    await server.move(second, "warrior 1 a2")
    await server.restart(downtime=30 * DAY)
    await server.press(first, THREE_ON_C4, old)
    assert "out of date" in old.text
    assert "Palisade" in old.labels
    assert "c4" not in await warriors(server)


async def test_play_on_the_first_post_opens_the_present_panel(server):
    first, second = await server.start()
    oldest = server.post_with("Play")
    await server.move(first, "warrior 1 a1")
    panel = await server.press(second, "Play", oldest)
    assert "places a warrior on a1" in panel.text
    assert "Palisade" in panel.labels


async def test_a_value_reaches_nobody_but_its_owner(server):
    first, second = await server.start()
    await server.move(first, "warrior 5 c4")
    assert "A5" in (await server.slash(first, "board", style="text")).text
    assert "strength 5" in (await server.slash(first, "log")).text
    for other in (second, server.dune):
        assert "A?" in (await server.slash(other, "board", style="text")).text
        assert "strength" not in (await server.slash(other, "log")).text
        assert "strength" not in (await server.tap(other)).text


async def test_a_spectator_watches_and_cannot_move(server):
    await server.start()
    panel = await server.tap(server.dune)
    assert "watching" in panel.text
    assert panel.labels == ["Refresh", "Follow", "Log"]
    assert "not playing in this game" in (await server.move(server.dune, "pass")).text


@pytest.mark.parametrize("command", ["board", "log", "undo", "play", "game resign", "game cancel"])
async def test_a_command_where_no_game_runs_says_how_to_start_one(server, command):
    answer = await server.slash(server.amber, command)
    assert answer.private
    assert "/game new" in answer.text


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("warrior 3 d1", "d1 is a mine"),
        ("warrior 9 c4", "no warrior of strength 9"),
        ("warior 3 c4", "`warrior 3 c4`"),
        ("pa", "more than one move"),
        ("@everyone **", "not a legal move"),
    ],
)
async def test_a_wrong_move_gets_a_private_reason(server, typed, reason):
    first, _ = await server.start()
    answer = await server.move(first, typed)
    assert answer.private
    assert reason in answer.text
    assert (await server.loaded()).match.inputs == 1


async def test_a_move_out_of_turn_names_who_is_awaited(server):
    first, second = await server.start()
    assert f"waiting for **{first.name}**" in (await server.move(second, "pass")).text


async def test_moves_are_completed_for_their_player_alone(server):
    first, second = await server.start()

    async def suggested(person):
        return await person.autocomplete(server.channel, "move", "move", "w 5 c")

    assert [each["value"] for each in await suggested(first)][:4] == [
        f"warrior 5 c{row}" for row in (1, 2, 3, 4)
    ]
    assert await suggested(second) == await suggested(server.dune) == []


@pytest.mark.real_pictures
async def test_names_stay_text(server):
    people = [server.member(name) for name in ("@everyone", "**_", "棋士", "⟦1⟧ <@1>")]
    seated = await server.start("armadora", people)
    for person in seated:
        await server.move(person, "pass")
    text = "\n".join(post.text for post in server.posts())
    assert "@everyone" not in text
    assert "<@1>" not in text
    assert r"**\*\*\_**" in text
    assert "**棋士**" in text


async def test_the_text_board_stands_in_where_files_are_not_allowed(server):
    channel = server.channel_denying(attach_files=True)
    await server.start(channel=channel)
    post = server.post_with("Play", channel)
    assert post.alt_text is None
    assert "35 palisades left" in post.text


@pytest.mark.logs_errors
async def test_a_fault_in_the_rules_loses_nothing_and_logs_no_secret(server, monkeypatch, caplog):
    first, _ = await server.start()

    def broken(self, play, seat, words):
        play.state.palisades.append("a1-a2")
        raise KeyError(" ".join(words))

    monkeypatch.setattr(Turn, "play", broken)
    assert "Your game is safe" in (await server.move(first, "warrior 5 c4")).text
    assert "KeyError" in caplog.text
    assert "warrior 5" not in caplog.text
    assert not (await server.loaded()).match.position.state.palisades


@pytest.mark.parametrize(("players", "rules"), [(2, "basic"), (3, "advanced"), (4, "advanced")])
async def test_a_whole_game_by_typing(server, players, rules):
    seated, rng = await server.start("armadora", players, f"Rules: {rules}"), random.Random(players)
    while not (match := (await server.loaded()).match).outcome():
        (seat,) = match.waiting()
        await server.move(seated[seat], random_move(match, seat, rng).upper() + ".")
        assert (await server.loaded()).match.inputs == match.inputs + 1
    final = server.post_with("Rematch")
    assert all(line.split(":")[0] in final.text for line in match.outcome().lines)
    assert match.seed[:32].hex() in final.text
    assert "This game is over" in (await server.move(seated[0], "pass")).text

    page = await server.slash(server.dune, "log")
    text = page.text
    while "Earlier" in page.labels:
        text += (await server.press(server.dune, "Earlier", page)).text
    assert text.count("palisade on") == len(match.position.state.palisades)
    assert "The gold is dealt" in page.text


@pytest.mark.parametrize("key", GAMES)
async def test_rules_teach_each_game_page_by_page(server, key):
    page = await server.slash(server.amber, "rules", game=key)
    assert page.alt_text
    for title in GAMES[key].help_pages():
        assert f"### {title}" in page.text
        if "Next" in page.buttons:
            await server.press(server.amber, "Next", page)
    for name in list(GAMES[key].glossary())[:3]:
        assert name in (await server.slash(server.amber, "rules", game=key, card=name.lower())).text


async def test_help_leads_to_every_command_and_game(server):
    page = await server.slash(server.amber, "help")
    assert set(page.choices) == {game.title for game in GAMES.values()}
    listing = (await server.press(server.amber, "All commands", page)).text
    assert all(f"`/{name}`" in listing for name in server.amber.available_commands(server.channel))


async def test_the_players_guide_names_every_command(server):
    guide = (Path(__file__).parents[2] / "docs/playing.md").read_text("utf-8")
    commands = server.member("owner", administrator=True).available_commands(server.channel)
    assert set(re.findall(r"`/([a-z ]+)`", guide)) == set(commands)


async def test_a_long_text_that_is_refused_is_handed_back(server):
    first, second = await server.start("freeform")
    note = "The ogre stirs. " * 5
    assert note in (await server.move(second, f"end-turn {note}!")).text
    assert "You wrote" not in (await server.move(first, "hand 9")).text
