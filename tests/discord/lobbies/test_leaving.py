"""What becomes of votes, pings and lists when a player resigns or is replaced."""

from tests.discord.harness import DAY, HOUR
from tests.discord.waiting import ballots, decide, jump


async def resign(server, person):
    await server.press(person, "Resign", await server.slash(person, "game resign"))


async def test_whoever_has_left_has_no_say_and_is_left_in_peace(server):
    master, removed, other = await server.start("freeform", 3, "Game master: on")
    await server.move(master, "remove 2")
    posts = len(server.posts())
    for command in ("game pause", "game cancel", "game draw", "game substitute", "nudge"):
        assert "You are out" in (await server.slash(removed, command)).text
    await server.slash(removed, "away", until="3 days")
    assert len(server.posts()) == posts
    assert "none at the moment" in (await server.slash(removed, "turns")).text
    await server.slash(removed, "roll", dice="d6 # heckling")
    assert "heckling" not in (await server.slash(other, "log")).text

    new = server.guild.create_text_channel("new")
    assert "Only its players" in (await server.slash(removed, "game relocate", to=new)).text
    await server.slash(master, "game relocate", to=new)
    assert server.posts(new)[0].pinged == {other.id}


async def test_a_resigned_seat_does_not_use_up_the_vote_on_a_late_one(server):
    first, second, third = await server.start("freeform", 3, "Turns: at-once", "Pace: 12 hours")
    await resign(server, third)
    await server.wait(15 * HOUR, step=3 * HOUR)
    await server.move(second, "end-turn")
    await jump(server, HOUR)
    assert f"**{first.name}** is out of time" in ballots(server)[0].text


async def test_a_vote_goes_with_whoever_cast_it(server):
    _, second, _ = await server.start("freeform", 3)
    await jump(server, 7 * DAY)
    await decide(server, second, "End unrated")
    await resign(server, second)
    await jump(server, DAY)
    assert (await server.loaded()).table.status == "playing"


async def test_a_question_lapses_when_a_player_leaves_and_can_be_asked_again(server):
    first, second, third = await server.start("armadora", 3)
    await server.slash(first, "game draw")
    await server.press(second, "Agree")
    await resign(server, third)
    assert "have been asked." in (await server.slash(first, "game draw")).text
    await server.press(second, "Agree")
    assert "## A draw between" in server.post_with("Rematch").text


async def test_a_substitute_is_not_bound_by_the_offers_of_the_old_holder(server):
    first, second = await server.start()
    await server.slash(first, "game draw")
    question = server.post_with("Agree")
    await server.slash(first, "game substitute")
    await server.at_once((server.dune, "Accept", server.posts()[-1]), (second, "Agree", question))
    assert "moved on" in question.text


async def test_the_last_person_cannot_hand_over_to_a_computer(server):
    await server.slash(server.amber, "game new", game="armadora")
    await server.press(server.amber, "Easy", await server.press(server.amber, "Add computer"))
    await server.press(server.amber, "Start")
    assert (
        "No person" in (await server.slash(server.amber, "game substitute", to="a computer")).text
    )
    assert (await server.loaded()).table.status == "playing"


async def test_the_rest_may_agree_to_play_on_without_an_open_seat(server):
    _, second, third = await server.start("freeform", 3, "Pace: 12 hours", "Out of time: open seat")
    await server.wait(12 * HOUR, step=3 * HOUR)
    await server.press(second, "Play on without it")
    assert (await server.loaded()).match.waiting() == (0,)
    await server.press(third, "Agree")
    assert server.posts()[-1].pinged == {second.id}
    assert "out of the game" in (await server.press(server.dune, "Take this seat")).text
    assert "out of the game" in (await server.press(second, "Play on without it")).text

    await server.wait(12 * HOUR, step=3 * HOUR)
    assert server.posts()[-1].labels == ["Take this seat"]


async def test_being_put_out_of_a_game_is_not_resigning(server):
    master, removed, other = await server.start("freeform", 3, "Game master: on")
    await server.move(master, "remove 2")
    await resign(server, other)
    assert "1 lost" in (await server.slash(removed, "stats")).text
    assert "1 resigned" in (await server.slash(other, "stats")).text
