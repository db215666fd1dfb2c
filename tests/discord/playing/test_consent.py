from rules.game import ASK
from tests.discord.harness import DAY
from tests.discord.waiting import jump, shown_time


async def warriors(server):
    return sorted((await server.loaded()).match.position.state.warriors)


async def test_a_turn_is_taken_back_freely_until_it_is_answered(server):
    first, second = await server.start()
    await server.move(first, "palisade a1-b1")
    await server.move(first, "palisade c1-c2")
    post = server.posts()[-1]
    await server.slash(first, "undo")
    assert "taken back" in post.text
    assert post.alt_text is None
    assert "not your turn" in (await server.move(second, "pass")).text

    await server.move(first, "palisade g1-g2")
    text = server.posts()[-1].text
    assert ("a1-b1" in text, "c1-c2" in text, "g1-g2" in text) == (True, False, True)


async def test_after_an_answer_undo_needs_everyone(server):
    first, second, third = await server.start("armadora", 3)
    await server.move(first, "warrior 1 a1")
    await server.move(second, "warrior 1 a2")
    withdrawn = server.posts()[-2:]
    assert "have been asked" in (await server.slash(first, "undo")).text
    assert server.post_with("Agree").pinged == {second.id, third.id}
    assert "not waiting for your answer" in (await server.press(first, "Agree")).text
    assert "not playing" in (await server.press(server.dune, "Agree")).text
    await server.press(second, "Agree")
    assert await warriors(server) == ["a1", "a2"]

    await server.restart()
    await server.press(third, "Agree")
    assert await warriors(server) == []
    assert all("taken back" in post.text for post in withdrawn)
    assert server.posts()[-1].pinged == {first.id}


async def test_one_refusal_keeps_the_turn(server):
    first, second = await server.start()
    await server.move(first, "warrior 1 a1")
    await server.move(second, "warrior 1 a2")
    await server.slash(first, "undo")
    assert "Declined" in (await server.press(second, "Decline")).text
    assert await warriors(server) == ["a1", "a2"]


async def test_a_request_to_undo_lapses_once_play_goes_on(server):
    first, second = await server.start()
    await server.move(first, "warrior 1 a1")
    await server.move(second, "warrior 1 a2")
    await server.slash(first, "undo")
    question = server.post_with("Agree")
    await server.move(first, "warrior 1 a3")
    assert "moved on" in question.text
    assert await warriors(server) == ["a1", "a2", "a3"]


async def test_there_is_nothing_to_undo_before_a_first_move(server):
    first, _ = await server.start()
    assert "no move to take back" in (await server.slash(first, "undo")).text


async def test_resigning_asks_first_and_the_rest_play_on(server):
    first, second, third = await server.start("armadora", 3)
    question = await server.slash(first, "game resign")
    assert (await server.loaded()).match.waiting() == (0,)
    await server.press(first, "Resign", question)
    assert server.posts()[-1].pinged == {second.id}
    await server.press(second, "Resign", await server.slash(second, "game resign"))
    assert f"**{third.name}** wins" in server.post_with("Rematch").text


async def test_two_offers_of_a_draw_make_one(server):
    first, second = await server.start()
    await server.slash(first, "game draw")
    assert "asked already" in (await server.slash(first, "game draw")).text
    await server.slash(second, "game draw")
    assert "A draw" in server.post_with("Rematch").text


async def test_players_cancel_together_and_free_the_channel(server):
    first, second = await server.start()
    assert "not playing" in (await server.slash(server.dune, "game cancel")).text
    await server.slash(first, "game cancel")
    assert (await server.loaded()).table.status == "playing"
    await server.press(second, "Agree")
    assert "No winner" in server.posts()[-1].text
    assert "lobby is open" in (await server.slash(first, "game new", game="armadora")).text


async def test_whoever_manages_the_channel_cancels_alone(server):
    await server.start()
    warden = server.member("warden", manage_channels=True)
    await server.press(warden, "Call it off", await server.slash(warden, "game cancel"))
    assert (await server.loaded()).table.status == "cancelled"


async def test_a_panel_is_out_of_date_once_the_turn_before_it_is_taken_back(server):
    first, second = await server.start()
    await server.move(first, "warrior 1 a1")
    panel = await server.tap(second, "Palisade")
    await server.slash(first, "undo")
    assert "out of date" in (await server.press(second, "c4-d4", panel)).text


async def test_an_agreed_undo_pings_its_asker_and_gives_a_whole_turn(server):
    first, second = await server.start("armadora", 2, "Pace: 2 days")
    await server.move(first, "warrior 1 a1")
    await server.move(second, "warrior 1 a2")
    await server.slash(first, "undo")
    await jump(server, DAY)
    await server.press(second, "Agree")
    assert server.posts()[-1].pinged == {first.id}
    assert shown_time(server.posts()[-1], "deadline") == "01-04 00:00"


async def test_a_question_does_not_betray_a_standing_order_by_lapsing(server):
    first, second = await server.start("border-reivers")
    await server.slash(first, "game draw")
    async with server.bot.manager.change((await server.loaded()).table.id) as change:
        for _ in range(11):
            change.match.set_order(0, "retreat", ASK)
    assert "Agreed" in (await server.press(second, "Agree")).text
