"""Questions to the table: what they say, when they lapse, and what ignoring them costs."""

from rules.computer import choose


def agree_buttons(server):
    return sum("Agree" in post.labels for post in server.posts())


async def answered_turn(server):
    first, second = await server.start()
    await server.move(first, "warrior 1 a1")
    await server.move(second, "warrior 1 a2")
    return first, second


async def test_an_undo_says_how_far_back_it_goes_and_what_was_seen(server):
    first, second = await server.start("armadora", 2, "Rules: advanced")
    await server.move(first, "warrior 5 a1")
    for move in ("faction mage", "look a1", "warrior 1 a2"):
        await server.move(second, move)
    answer = await server.slash(first, "undo")
    question = server.post_with("Agree").text
    for text in (question, answer.text):
        assert "takes back 2 turns" in text
        assert f"**{second.name}** looks at" in text.partition("cannot be unseen")[2]
    assert "is a 5" not in question


async def test_an_undo_of_open_moves_warns_of_nothing_seen(server):
    first, _ = await answered_turn(server)
    await server.slash(first, "undo")
    question = server.post_with("Agree").text
    assert ("a1" in question, "a2" in question, "unseen" in question) == (True, True, False)


async def test_a_question_loses_its_buttons_when_play_goes_on(server):
    first, _ = await answered_turn(server)
    await server.slash(first, "undo")
    question = server.post_with("Agree")
    await server.restart()
    await server.move(first, "warrior 1 a3")
    assert not question.labels
    assert "moved on" in question.text


async def test_questions_lose_their_buttons_when_the_players_change_or_the_game_ends(server):
    first, second, third = await server.start("armadora", 3)
    await server.slash(first, "game draw")
    await server.press(third, "Resign", await server.slash(third, "game resign"))
    assert agree_buttons(server) == 0
    await server.slash(first, "game cancel")
    await server.slash(first, "game draw")
    assert agree_buttons(server) == 2
    await server.slash(second, "game draw")
    assert agree_buttons(server) == 0


async def test_a_draw_offer_outlasts_ten_moves_and_no_more(server):
    seated = await server.start()
    await server.slash(seated[0], "game draw")
    for number in range(11):
        assert agree_buttons(server) == 1
        match = (await server.loaded()).match
        (up,) = match.waiting()
        await server.move(seated[up], next(m for m in match.moves(up) if m.startswith("warrior")))
        assert (await server.loaded()).match.inputs == number + 2
    assert agree_buttons(server) == 0


async def move_and_queue(server):
    """A player whose last move can be taken back freely, and who has since queued a pass."""
    seated = await server.start("51st-state")
    while "pass" not in (match := (await server.loaded()).match).moves(match.waiting()[0]):
        await server.move(seated[match.waiting()[0]], choose(match.view(match.waiting()[0]), 0))
    (up,) = match.waiting()
    for move in match.moves(up):
        trial = type(match).load(match.dump())
        trial.play(up, move)
        if move != "pass" and trial.can_undo(up) and trial.waiting() != (up,):
            await server.move(seated[up], move)
            await server.slash(seated[up], "move", move="pass", queue=True)
            assert (await server.loaded()).match.view(up).queue
            return seated[up]
    raise AssertionError("no move can be taken back")


async def test_the_undo_button_says_that_it_emptied_the_queue(server):
    panel = await server.tap(await move_and_queue(server), "Undo")
    assert "Your queue is emptied: `pass`" in panel.text


async def test_the_undo_command_says_that_it_emptied_the_queue(server):
    panel = await server.slash(await move_and_queue(server), "undo")
    assert "Your queue is emptied: `pass`" in panel.text
