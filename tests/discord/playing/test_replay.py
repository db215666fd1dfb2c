import json
from io import BytesIO

import pytest
from PIL import Image

from bot.community.ratings import placings
from bot.messages.playing import replay
from renderers.animation import animate
from rules import Match
from rules.export import verify
from tests.playing import played_at_random


async def first_seat_wins(server, people=2):
    first, *others = await server.start("armadora", people)
    await server.move(first, "warrior 5 c4")
    for person in (*others, first):
        await server.move(person, "pass")
    return first, *others


@pytest.fixture
def replayed(monkeypatch):
    """The views that replays have shown."""
    views, add_board = [], replay.add_board

    async def spy(card, view, *arguments, **named):
        views.append(view)
        await add_board(card, view, *arguments, **named)

    monkeypatch.setattr(replay, "add_board", spy)
    return views


async def test_a_replay_keeps_secrets_until_the_game_is_over(server, replayed):
    first, second = await server.start()
    await server.move(first, "warrior 5 c4")
    page = await server.tap(second, "Next", on=await server.slash(second, "replay"))
    assert "1 of 1" in page.text
    assert replayed[-1].board.warriors["c4"].value == 0
    assert not page.choices

    await server.move(second, "pass")
    await server.move(first, "pass")
    page = await server.press(second, "Replay")
    await server.tap(second, "Next", f"As {first.name} saw it", on=page)
    assert replayed[-1].board.warriors["c4"].value == 5
    assert "strength 5" in page.text


async def test_a_replay_leaves_out_what_was_taken_back(server):
    first, _ = await server.start()
    await server.move(first, "warrior 5 c4")
    await server.slash(first, "undo")
    await server.move(first, "warrior 5 a1")
    page = await server.tap(first, "Last", on=await server.slash(first, "replay"))
    assert ("1 of 1" in page.text, "a1" in page.text, "c4" in page.text) == (True, True, False)


async def test_an_export_holds_only_what_was_seen_until_it_can_be_verified(server):
    first, second = await server.start()
    await server.move(first, "warrior 5 c4")
    (early,) = (await (await server.slash(second, "game export")).files()).values()
    assert b"warrior 5" not in early
    assert "seed" not in json.loads(early)

    await server.move(second, "warrior 1 a1")
    await server.slash(first, "undo")
    await server.press(second, "Agree")
    await server.move(first, "pass")
    await server.move(second, "pass")
    (whole,) = (await (await server.press(server.dune, "Export")).files()).values()
    assert json.loads(whole)["commitment"] in server.posts()[0].text
    assert verify(whole).misfit == ""


async def test_the_final_post_offers_an_animation(server):
    first, _ = await first_seat_wins(server)
    assert "Score chart" not in server.post_with("Rematch").labels
    files = await (await server.press(first, "Animation")).files()
    assert Image.open(BytesIO(files["game.gif"])).n_frames == 4


def test_an_animation_drops_frames_to_fit_its_limit():
    views = [played_at_random("armadora", moves=count).view(None) for count in range(0, 24, 4)]
    whole = animate(views, (), most_bytes=1 << 30)
    smaller = animate(views, (), most_bytes=len(whole) - 1)
    assert len(smaller) < len(whole)
    assert Image.open(BytesIO(smaller)).n_frames < len(views)


async def test_a_game_with_a_running_score_offers_a_chart(server):
    first, _ = await server.start("north-river")
    await server.press(first, "Resign", await server.slash(first, "game resign"))
    files = await (await server.press(first, "Score chart")).files()
    assert Image.open(BytesIO(files["scores.png"])).width == 1280


async def test_a_finished_game_is_rated_once(server):
    assert "No such rated game" in (await server.slash(server.amber, "leaderboard")).text
    winner, loser = await first_seat_wins(server)
    assert f"{winner.name} +" in server.post_with("Rematch").text
    await server.restart()
    await server.slash(winner, "game cancel")
    board = (await server.slash(server.dune, "leaderboard", game="armadora")).text
    assert board.index(winner.name) < board.index(loser.name)
    assert board.count("1 game") == 2
    assert "1 played: 1 lost" in (await server.slash(winner, "stats", player=loser)).text


async def test_stats_give_the_typical_time_and_count_unrated_games_too(server):
    first, second = await server.start()
    await server.wait(3 * 3600)
    await server.move(first, "pass")
    await server.slash(second, "game substitute", player=server.dune)
    await server.press(server.dune, "Accept")
    await server.move(server.dune, "pass")
    stats = (await server.slash(first, "stats")).text
    assert "1 played: 1 drawn · typically 3 hours a turn" in stats
    assert "No such rated game" in (await server.slash(first, "leaderboard")).text


def test_partners_are_placed_together_and_those_who_resigned_last():
    match = Match.start("armadora", 4, seed=b"teams")
    match.play(0, "warrior 1 a1")
    match.resign(2)
    for seat in (1, 3, 0):
        match.play(seat, "pass")
    assert placings(match) == [([0], 0), ([1, 3], 1), ([2], 2)]


def test_level_players_share_a_place():
    match = Match.start("armadora", 3, seed=b"level")
    for seat, move in ((0, "pass"), (1, "warrior 1 a1"), (2, "pass"), (1, "pass")):
        match.play(seat, move)
    assert placings(match) == [([0], 1), ([1], 0), ([2], 1)]
