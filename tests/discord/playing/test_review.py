import asyncio
from io import BytesIO

import pytest
from PIL import Image
from simcord.backend.errors import BackendError
from simcord.http import router

from bot.services import reviews
from bot.store import archives
from rules.computer import review
from tests.discord.harness import DAY, Message
from tests.discord.test_released_data import RELEASED, move_in
from tests.rules.computer.clock import Ticks


@pytest.fixture
def jobs(server, monkeypatch):
    """The reviews that were worked out, here in a thread, by a clock that repeats exactly."""
    done, costliest = [], review.costliest_goes

    async def run(_, job, *arguments):
        done.append(await asyncio.to_thread(job, *arguments))
        return done[-1]

    monkeypatch.setattr(type(server.bot.long_jobs), "run", run)
    monkeypatch.setattr(review, "costliest_goes", lambda goes, *_: costliest(goes, 0.1, Ticks()))
    return done


def refuse_uploads(monkeypatch):
    dispatch = router.dispatch

    def refusing(*arguments, files=None, **rest):
        if files:
            raise BackendError(403, 400001, "Access to file uploads has been limited")
        return dispatch(*arguments, files=files, **rest)

    monkeypatch.setattr(router, "dispatch", refusing)


async def second_seat_gives_up(server, channel=None):
    first, second = await server.start(channel=channel)
    await server.move(first, "warrior 5 c4", channel)
    await server.move(second, "pass", channel)
    await server.move(first, "pass", channel)
    return first, second


async def test_a_review_shows_a_packed_games_costly_go_after_a_restart(server, monkeypatch):
    monkeypatch.setattr(review, "SECONDS", 1)
    _, second = await second_seat_gives_up(server)
    await archives.pack_ended(server.bot.database, server.bot.manager.now() + DAY)
    assert not await server.bot.database.reads.run("SELECT 1 FROM turns")
    await server.restart()
    shown = await server.press(second, "Review")
    assert shown.private
    assert all(words in shown.text for words in ("estimates", "1. Turn 1", "`pass`", "Better"))
    files = await shown.files()
    assert [Image.open(BytesIO(png)).width for png in files.values()] == [1280, 1280]
    assert "lowest at turn" in shown.alt_text
    assert "1 of 3" in (await server.press(second, "Replay turn 1", shown)).text


async def test_a_go_is_judged_and_shown_as_its_player_saw_it(server, jobs):
    _, second = await second_seat_gives_up(server)
    await server.press(second, "Review")
    (mistake,) = jobs[0].mistakes
    assert (mistake.view.seat, mistake.view.board.warriors["c4"].value) == (1, 0)
    assert (list(jobs[0].chances), jobs[0].chances[3]) == ([0, 1, 2, 3], 0)


async def test_a_double_tap_does_the_work_once_and_each_player_gets_their_own(server, jobs):
    first, second = await second_seat_gives_up(server)
    press = (second, "Review", server.post_with("Review"))
    answers = await server.at_once(press, press)
    assert (len(jobs), ["`pass`" in each.text for each in answers]) == (1, [True, True])
    await server.press(first, "Review")
    assert jobs[1].chances[3] == 1


async def test_a_review_is_for_the_players_of_a_game_with_rules(server, jobs):
    await second_seat_gives_up(server)
    assert "no seat" in (await server.press(server.dune, "Review")).text
    await server.start("freeform")
    async with server.bot.manager.change((await server.loaded()).table.id) as change:
        change.match.abandon()
    await server.wait(60, step=60)
    assert ("Review" in server.post_with("Rematch").labels, jobs) == (False, [])


async def test_a_review_says_when_no_go_cost_much(server, jobs, monkeypatch):
    monkeypatch.setattr(review, "NOTABLE", 1.0)
    _, second = await second_seat_gives_up(server)
    shown = await server.press(second, "Review")
    assert ("No go cost you much" in shown.text, len(await shown.files())) == (True, 1)


async def test_a_game_that_was_called_off_at_once_has_nothing_to_judge(server, jobs):
    first, _ = await server.start()
    async with server.bot.manager.change((await server.loaded()).table.id) as change:
        change.match.abandon()
    await server.wait(60, step=60)
    assert "no go for me to judge" in (await server.press(first, "Review")).text
    assert list(jobs[0].chances) == [0]


async def test_a_long_game_is_sampled_and_says_so(server, jobs, monkeypatch):
    monkeypatch.setattr(reviews, "MOST_GOES", 1)
    monkeypatch.setattr(reviews, "MOST_POINTS", 2)
    first, _ = await second_seat_gives_up(server)
    assert "time for 1 of your 2 goes" in (await server.press(first, "Review")).text
    assert list(jobs[0].chances) == [0, 3]


@pytest.mark.parametrize("refused_by", ["permission", "discord"])
async def test_without_pictures_a_review_is_text(server, jobs, monkeypatch, refused_by):
    channel = server.channel_denying(attach_files=False) if refused_by == "permission" else None
    _, second = await second_seat_gives_up(server, channel)
    if refused_by == "discord":
        refuse_uploads(monkeypatch)
    board = await server.press(second, "Review", server.post_with("Review", channel))
    assert (board.private, "```" in board.text, "Better" in board.text) == (True, True, True)
    chart = Message(server.env, server._messages(channel)[-2])
    assert ("█" in chart.text, chart.private, chart.alt_text) == (True, True, None)


async def test_a_game_that_the_first_release_finished_is_reviewed_from_its_replay(server, jobs):
    await server.bot.close()
    move_in(server, RELEASED / "format-1" / "games.db.gz")
    await server.restart()
    async with server.bot.manager.change(7) as change:
        change.table.channel_id = server.channel.id
    shown = await server.tap(server.amber, "Review", on=await server.slash(server.amber, "replay"))
    assert "Your chance of winning" in shown.text
    assert jobs[0].goes == jobs[0].goes_weighed > 0


@pytest.mark.parametrize("key", ["battlelore", "border-reivers", "51st-state", "north-river"])
async def test_a_game_that_the_first_release_began_is_reviewed(server, jobs, monkeypatch, key):
    chosen, choices_from = [], review.choices_from

    def noting(match, records, seat):
        found = list(choices_from(match, records, seat))
        chosen.extend(found)
        return found

    monkeypatch.setattr(review, "choices_from", noting)
    await server.bot.close()
    channel = move_in(server, RELEASED / "format-1" / "games.db.gz")[key]
    await server.restart()
    async with server.bot.manager.change((await server.loaded(channel)).table.id) as change:
        change.match.resign(0)
    await server.wait(60, step=60)
    shown = await server.press(server.amber, "Review", server.post_with("Review", channel))
    assert "chances.png" in await shown.files()
    assert len(chosen) > 1


async def test_a_hint_gives_its_reason_and_the_runner_up(server):
    first, _ = await server.start("armadora", 2, "Hints: on")
    hint, runner_up = (await server.slash(first, "hint")).text.split("Runner-up:")
    assert "It raises" in hint
    assert runner_up.startswith("** `")
