from tests.discord.harness import DAY
from tests.discord.waiting import hours_of, jump, reminders, shown_time


async def suggested(server, command, option, typed):
    found = await server.amber.autocomplete(server.channel, command, option, typed)
    return [each["name"] for each in found]


async def test_a_holiday_announced_ahead_stops_the_clock_only_while_it_lasts(server):
    first, second = await server.start()
    await server.slash(first, "away", until="Jan 3-5")
    assert shown_time(server.posts()[-1], "will be away from") == "01-03 00:00"
    await server.restart()
    assert await hours_of(server, reminders, 4 * 24, step=12) == [24]
    assert "did not nudge" in (await server.slash(second, "nudge")).text
    assert await hours_of(server, reminders, 24, step=12) == [24]


async def test_a_later_holiday_does_not_end_the_present_one_and_back_takes_them_in_turn(server):
    first, _ = await server.start()
    await server.slash(first, "away", until="3 days")
    await server.slash(first, "away", until="Jan 20-27")
    await jump(server, DAY)
    turns = await server.slash(first, "turns")
    assert shown_time(turns, "are away until") == "01-04 00:00"
    assert shown_time(await server.slash(first, "back"), "will be away from") == "01-20 00:00"
    assert "called off" in (await server.slash(first, "back")).text
    assert "not be away after all" in server.posts()[-1].text
    assert "not away" in (await server.slash(first, "back")).text


async def test_something_unlikely_takes_effect_only_when_confirmed(server):
    amber = server.amber
    question = await server.slash(amber, "away", until="Dec 20-27")
    assert "away" not in (await server.slash(amber, "turns")).text
    answer = await server.press(amber, question.labels[0], question)
    assert shown_time(answer, "away from") == "12-20 00:00"

    question = await server.slash(amber, "settings", quiet="8am-11pm")
    assert "Quiet hours:" not in (await server.slash(amber, "settings")).text
    assert (
        "**Quiet hours:** 08:00–23:00" in (await server.press(amber, "08:00–23:00", question)).text
    )


async def test_each_unsure_setting_gets_its_own_question(server):
    amber = server.amber
    last = await server.slash(amber, "settings", zone="Georgia", quiet="9-5")
    assert last.labels == ["09:00–17:00", "21:00–05:00"]
    question = await server.slash(amber, "settings", zone="Georgia")
    card = await server.press(amber, "Tbilisi, Georgia (04:00 now)", question)
    assert "Asia/Tbilisi" in card.text


async def test_an_offset_is_used_with_a_word_about_summer_time(server):
    card = await server.slash(server.amber, "settings", zone="UTC+2")
    assert ("it is 02:00" in card.text, "summer time" in card.text) == (True, True)
    assert (
        shown_time(await server.slash(server.amber, "away", until="today"), "until")
        == "01-01 22:00"
    )


async def test_the_reading_is_shown_while_typing(server):
    assert await suggested(server, "away", "until", "jan 20-27") == [
        "Tue 20 January 2026 through Tue 27 January 2026"
    ]
    assert len(await suggested(server, "away", "until", "3/4")) == 2
    assert "passed" in (await suggested(server, "away", "until", "yesterday"))[0]
    assert await suggested(server, "away", "until", "x" * 500) == ["That is too long to be a time."]
    assert await suggested(server, "settings", "quiet", "11-7") == ["23:00–07:00"]
    assert await suggested(server, "settings", "remind", "1,5h") == ["1 hour 30 minutes"]
