import pytest

from tests.discord.harness import DAY, HOUR, Message
from tests.discord.waiting import MINUTE, ballots, dms, hours_of, jump, reminders, shown_time

SENDING = ("POST", "/channels/*/messages")


def chosen(card):
    menus = (part["options"] for part in card.parts if "options" in part)
    return [option["label"] for menu in menus for option in menu if option.get("default")]


async def test_a_first_join_offers_the_settings_and_holds_nothing_up(server):
    await server.slash(server.amber, "game new", game="armadora")
    offer = await server.press(server.birch, "Join")
    assert (offer.private, "Time zone" in offer.labels) == (True, True)
    assert "birch" in server.post_with("Join").text
    await server.press(server.birch, "Leave")
    await server.restart()
    assert "Time zone" not in (await server.press(server.birch, "Join")).labels


async def test_settings_can_all_be_made_by_tapping(server):
    amber = server.amber
    card = await server.slash(amber, "settings")
    wanted = ["Remind me after 4 hours", "Quiet 23:00–07:00", "Send me one DM for all my games"]
    wanted.append("Confirm only moves with a warning")
    await server.tap(amber, *wanted, on=card)
    await server.fill_in(amber, "Time zone", card, "munich")
    await server.restart()
    card = await server.slash(amber, "settings")
    assert chosen(card) == wanted
    assert "Europe/Berlin, where it is 01:00" in card.text
    await server.tap(amber, "Never remind me", "No quiet hours", on=card)
    assert chosen(card)[:2] == ["Never remind me", "No quiet hours"]


async def test_a_city_completes_to_its_zone(server):
    found = await server.amber.autocomplete(server.channel, "settings", "zone", "seatt")
    assert found[0]["value"] == "America/Los_Angeles"


@pytest.mark.parametrize(
    ("option", "typed", "reason"),
    [
        ("remind", "@everyone", "not a length of time"),
        ("remind", "5s", "from 10 minutes to 14 days"),
        ("quiet", "late", "a start and an end"),
        ("zone", "Berlinn", "Did you mean Europe/Berlin"),
    ],
)
async def test_a_bad_setting_is_explained_and_the_good_ones_are_kept(server, option, typed, reason):
    card = await server.slash(server.amber, "settings", where="dm", **{option: typed})
    assert reason in card.text
    assert chosen(card) == [
        "Remind me after 1 day",
        "No quiet hours",
        "Send me one DM for all my games",
        "Confirm unless a green button names the move",
    ]


async def test_a_delay_is_echoed_and_a_bare_number_is_asked_about(server):
    card = await server.slash(server.amber, "settings", remind="1,5 h")
    assert shown_time(card, "began now") == "01-01 01:30"
    question = await server.slash(server.amber, "settings", remind="12")
    assert question.labels == ["12 minutes", "12 hours", "12 days"]
    assert "after 12 hours" in (await server.press(server.amber, "12 hours", question)).text


async def test_in_quiet_hours_the_post_is_silent_and_one_ping_follows(server):
    first, second = await server.start()
    await server.slash(second, "settings", quiet="10pm to 8am", zone="Berlin")
    await server.move(first, "warrior 1 a1")
    post = server.posts()[-1]
    assert (post.silent, post.pinged) == (True, set())
    await server.restart()
    assert await hours_of(server, reminders, 24) == [7]
    assert (reminders(server)[0].silent, reminders(server)[0].pinged) == (False, {second.id})


async def test_no_ping_follows_a_turn_that_was_taken_in_the_night(server):
    first, second = await server.start()
    await server.slash(second, "settings", quiet="22:00-08:00")
    await server.move(first, "warrior 1 a1")
    await server.move(second, "warrior 1 a2")
    assert await hours_of(server, reminders, 12) == []


async def test_one_sleeper_does_not_silence_the_others(server):
    await server.slash(server.birch, "settings", quiet="22:00-08:00")
    await server.start("freeform", 3, "Turns: at-once")
    assert (server.posts()[-1].silent, server.posts()[-1].pinged) == (False, {server.coral.id})


async def test_a_question_and_the_end_of_a_game_keep_quiet_hours_too(server):
    first, second = await server.start()
    await server.slash(second, "settings", quiet="22:00-08:00")
    await server.slash(first, "game draw")
    assert server.post_with("Agree").silent
    await server.press(first, "Resign", await server.slash(first, "game resign"))
    assert server.post_with("Rematch").silent


async def test_quiet_hours_follow_the_change_to_summer_time(server):
    await jump(server, 86 * DAY)  # 28 March; Berlin's clocks go forward in the next night
    first, _ = await server.start()
    await server.slash(first, "settings", quiet="22:00-08:00", zone="Berlin")
    assert await hours_of(server, reminders, 32) == [24 + 6]


async def test_dms_come_as_one_digest_and_leave_the_channels_quiet(server):
    amber, birch = server.amber, server.birch
    await server.slash(birch, "settings", where="dm")
    channels = [server.channel, server.guild.create_text_channel("second")]
    for channel in channels:
        await server.start("freeform", channel=channel)
        await server.move(amber, "end-turn", channel)
    await server.restart()
    (digest,) = dms(server, birch)
    assert all(f"/{channel.id})" in digest.text for channel in channels)

    assert await hours_of(server, lambda _: dms(server, birch), 80, step=4) == [24, 72]
    assert not any(birch.id in post.pinged for each in channels for post in server.posts(each))
    assert not dms(server, amber)


async def test_a_digest_opens_the_panel_and_snoozes_every_game(server):
    first, _ = await server.start()
    await server.slash(first, "settings", where="dm")
    await jump(server, DAY)
    (digest,) = dms(server, first)
    opened = await first.user.click(digest.handle, custom_id=digest.buttons["Play"])
    assert "you are" in Message(server.env, opened.response._message).text
    await server.press(first.user, "Snooze", digest)
    assert await hours_of(server, lambda _: dms(server, first), 6) == [4]


async def test_a_digest_waits_for_the_morning(server):
    first, second = await server.start()
    await server.slash(second, "settings", where="dm", quiet="22:00-08:00")
    await server.move(first, "warrior 1 a1")
    assert await hours_of(server, lambda _: dms(server, second), 10) == [8]


async def test_closed_dms_fall_back_to_the_channel_and_are_not_tried_again(server):
    first, _ = await server.start()
    await server.slash(first, "settings", where="dm")
    server.env.inject_error(*SENDING, status=403, code=50007, times=1)
    await jump(server, DAY)
    await server.restart()
    assert [post.pinged for post in reminders(server)] == [{first.id}]
    await jump(server, 2 * DAY)
    assert (len(reminders(server)), dms(server, first)) == (2, [])
    assert "could not DM you" in (await server.slash(first, "settings")).text


async def test_a_digest_is_tried_again_after_an_outage(server):
    first, _ = await server.start()
    await server.slash(first, "settings", where="dm")
    server.env.inject_error(*SENDING, status=503, times=1)
    await jump(server, DAY)
    assert not dms(server, first)
    await jump(server, 3 * MINUTE)
    await jump(server, HOUR)
    assert (len(dms(server, first)), reminders(server)) == (1, [])


async def test_an_opener_and_a_substitute_are_offered_the_settings_once(server):
    opened = await server.slash(server.amber, "game new", game="armadora")
    assert ("lobby is open" in opened.text, "Time zone" in opened.labels) == (True, True)
    await server.press(server.amber, "Leave")
    assert not (await server.slash(server.amber, "game new", game="armadora")).labels
    await server.press(server.birch, "Join")
    await server.press(server.amber, "Start")
    await server.slash(server.amber, "game substitute")
    assert "Time zone" in (await server.press(server.dune, "Accept")).labels


async def test_a_question_asked_in_the_night_is_asked_again_if_it_still_stands(server):
    first, second, third, fourth = await server.start("armadora", 4)
    for sleeper in (second, third):
        await server.slash(sleeper, "settings", quiet="22:00-08:00")
    await server.slash(first, "game draw")
    assert server.post_with("Agree").pinged == {fourth.id}
    await server.press(third, "Agree")
    await server.restart()
    assert await hours_of(server, lambda _: server.posts(), 12, step=4) == [8]
    assert (server.post_with("Agree").silent, server.posts()[-1].pinged) == (False, {second.id})


async def test_a_vote_and_an_invitation_wait_for_the_morning(server):
    await server.slash(server.birch, "settings", quiet="11:00-18:00")
    await server.start("freeform", 2, "Pace: 12 hours")
    await server.wait(12 * HOUR, step=3 * HOUR)
    other = server.guild.create_text_channel("other")
    await server.slash(
        server.amber, "game new", other, game="armadora", **{"with": f"<@{server.birch.id}>"}
    )
    await server.wait(9 * HOUR, step=3 * HOUR)
    for night, morning in (ballots(server), server.posts(other)):
        assert (night.silent, morning.silent, morning.pinged) == (True, False, {server.birch.id})
