"""`/move` with several moves."""

import pytest

from bot.tables import moves
from tests.discord.playing.test_trips import match_of, staged
from tests.rules.games.border_reivers.staging import table


@pytest.mark.parametrize("typed", ["palisade c4-d4; palisade c3-d3", ";c4-d4;;C3-D3 ; "])
async def test_a_whole_go_makes_one_post(server, typed):
    first, _ = await server.start()
    posts = len(server.posts())
    await server.move(first, typed)
    assert len((await match_of(server)).position.state.palisades) == 2
    assert len(server.posts()) == posts + 1


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("palisade c4-d4; palisade z9-z8", "“palisade z9-z8”. There is no square z9"),
        ("warrior 1 a1; warrior 1 a2", "not your turn"),
        ("warrior 1 d1; pass", "d1 is a mine"),
    ],
)
async def test_a_wrong_move_refuses_the_whole_go(server, typed, reason):
    first, _ = await server.start()
    answer = await server.move(first, typed)
    assert "Nothing was done" in answer.text
    assert reason in answer.text
    assert (await match_of(server)).inputs == 1


async def test_a_roll_stands_although_a_later_move_is_wrong(server):
    match = table("c2 city 2", "c10 city", gold=[9], muster=True)
    first, _ = await staged(server, match)
    panel = await server.move(first, "card c2 9; roll; move c2 c3 1; end")
    assert "Not played: move c2 c3 1; end" in panel.text
    assert "Choose your card first" in panel.text
    assert (await match_of(server)).inputs == match.inputs + 2


async def test_a_semicolon_in_prose_is_part_of_it(server):
    first, _ = await server.start("freeform")
    await server.move(first, "end-turn I hide; then I wait")
    assert "I hide; then I wait" in server.posts()[-1].text


async def test_suggestions_go_on_from_the_moves_typed_so_far(server):
    await server.start()
    loaded = await server.loaded()
    assert moves.suggestions(loaded, 0, "m", "c4-d4; do", 25) == ["palisade c4-d4; done"]
    assert moves.suggestions(loaded, 0, "m", "nonsense; do", 25) == []
    assert moves.suggestions(loaded, 0, "m", "warrior 1 a1; w", 25) == []
