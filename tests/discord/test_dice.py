"""Rolling in chat, through the real commands."""

import re

import pytest

from bot.commands import dice as commands
from bot.messages.dice import tell
from bot.tables import rolling
from rules.dice import limits, parse
from rules.dice.roller import Roller


def dice_of(message):
    """The total and the dice, without the heading and the small print."""
    return [line for line in message.text.splitlines()[1:] if not line.startswith("-#")]


async def roll(server, dice, person=None, **options):
    return await server.slash(person or server.amber, "roll", dice=dice, **options)


async def save(server, name, dice):
    return await server.slash(server.amber, "dice save", name=name, dice=dice)


async def suggested(server, typed, person=None):
    choices = await (person or server.amber).autocomplete(server.channel, "roll", "dice", typed)
    return [choice["value"] for choice in choices]


async def test_a_roll_shows_its_dice_total_comment_and_reading(server):
    reply = await roll(server, "3d1kh2+5 the orc")
    assert not reply.private
    assert reply.text.splitlines()[:4] == [
        "**amber** rolled 3d1kh2+5 · the orc",
        "## 7",
        "[~~1~~, 1, 1] + 5",
        "-# Roll 1 · Read as: 3d1 (keep the highest 2) plus 5",
    ]


async def test_a_slip_is_refused_in_private_and_uses_no_number(server):
    reply = await roll(server, "2d6>=7")
    assert reply.private
    assert "At character 1" in reply.text
    assert "Try `(2d6)>=7`" in reply.text
    assert not server.posts()
    assert "Roll 1 " in (await roll(server, "d6")).text


async def test_anyone_can_roll_again_after_a_restart(server):
    await save(server, "attack", "1d1+7")
    first = await roll(server, "attack+1")
    await save(server, "attack", "1d1")
    await server.restart()
    again = await server.press(server.birch, "Roll again", first)
    assert again.text.startswith("**birch** rolled attack+1\n## 9\n")
    assert "Roll 2 " in again.text
    assert len(server.posts()) == 2


async def test_rolls_at_the_same_moment_get_different_numbers(server):
    first = await roll(server, "d20")
    replies = await server.at_once(*((person, "Roll again", first) for person in server.people))
    assert sorted(re.search(r"Roll (\d)", reply.text)[1] for reply in replies) == list("2345")


async def test_a_repeated_request_gets_the_stored_roll(server):
    roller = rolling.Roller(server.amber.id, server.channel.id, None)
    casts = [
        await rolling.roll(server.bot.manager, roller, 7, parse("9d100"), tell, private=False)
        for _ in range(2)
    ]
    assert casts[0] == casts[1]


async def test_a_private_roll_is_shown_later_unchanged(server):
    secret = await roll(server, "10d100 # ambush", private=True)
    assert secret.private
    assert (await server.press(server.amber, "Roll again", secret)).private
    assert not server.posts()
    await server.restart(downtime=86400)
    shown = await server.press(server.amber, "Show to channel", secret)
    assert not shown.private
    assert dice_of(shown) == dice_of(secret)
    assert "in private" in shown.text
    assert "Private roll 1 " in shown.text
    assert not (await server.press(server.birch, "Roll again", shown)).private


@pytest.mark.parametrize(
    "text",
    [
        "d6 # @everyone {0} **",
        "d{{@everyone,@everyone}}",
        "d6[{0}] # [a](https://b.c)",
        "{0}`@here",
    ],
)
async def test_typed_words_stay_text(server, text):
    reply = await roll(server, text.format(f"<@{server.birch.id}>"))
    assert not reply.pinged
    assert not re.search(r"@everyone|@here|<@\d|[^\\]\]\(", reply.text)


@pytest.mark.parametrize(
    "text",
    [
        "20x 400d100 # " + "*" * 480,
        "20x " + "+".join(["d1000000"] * 55),
        "20x 9d{" + "*" * 32 + "," + "*" * 32 + "}+d1000000*d1000000/7 #" + "_" * 390,
    ],
)
async def test_a_long_result_keeps_every_total(server, text):
    reply = await roll(server, text)
    (row,) = await server.bot.database.reads.run("SELECT results FROM rolls")
    totals = [line.replace("\\*", "*").split("  ←")[0] for line in dice_of(reply)]
    assert totals == [f"**{result}**" for result in row["results"]]


async def test_a_roll_that_runs_away_still_uses_its_number(server, monkeypatch):
    monkeypatch.setattr(Roller.__init__, "__defaults__", (1,))
    assert f"limit of {limits.DRAWS:,} draws" in (await roll(server, "2d6")).text
    assert "Roll 2 " in (await roll(server, "d6")).text


async def test_saved_rolls_are_personal_and_last(server):
    assert "Saved `attack` as 1d1 plus 7" in (await save(server, "Attack", "1d1+7")).text
    await server.restart()
    assert "## 16" in (await roll(server, "2*attack")).text
    assert (await roll(server, "attack", server.birch)).private
    assert "`attack` 1d1+7" in (await server.slash(server.amber, "dice list")).text


async def test_forgetting_a_roll_names_those_that_needed_it(server):
    await save(server, "damage", "d8")
    await save(server, "crit", "damage+damage")
    assert "`crit`" in (await server.slash(server.amber, "dice forget", name="damage")).text
    assert "no saved roll" in (await server.slash(server.amber, "dice forget", name="damage")).text


async def test_what_cannot_be_rolled_cannot_be_saved(server, monkeypatch):
    monkeypatch.setattr(commands, "MOST_SAVED", 1)
    await save(server, "attack", "d20")
    for name, dice, cause in [
        ("d20", "d6", "dice notation"),
        ("attack", "4d6kh5", "keep 5 of 4"),
        ("attack", "attack+1", "uses itself"),
        ("other", "d6", "limit is 1 saved"),
    ]:
        assert cause in (await save(server, name, dice)).text
    assert (await server.slash(server.amber, "dice list")).text.endswith("rolls\n`attack` d20")


async def test_autocomplete_offers_what_was_typed_then_recent_and_saved_rolls(server):
    await save(server, "attack", "d20+7")
    await roll(server, "2d6+3", private=True)
    assert (await suggested(server, ""))[:2] == ["2d6+3", "attack"]
    assert await suggested(server, "2d6") == ["2d6", "2d6+3"]
    assert await suggested(server, "d4+At") == ["d4+attack"]
    assert await suggested(server, "3d{coi") == ["3d{coin}"]
    assert await suggested(server, "2d6", server.birch) == ["2d6"]
    assert await suggested(server, "d6+" * 40 + "1") == []


async def test_odds_come_with_a_chart(server):
    reply = await server.slash(server.amber, "odds", dice="2d6", target=8)
    assert reply.private
    assert "Mean: **7** · Range: **2 to 12** · At least 8: **41.67%**" in reply.text
    assert "tallest bar is 7" in reply.alt_text
    assert (await reply.files())["odds.png"].startswith(b"\x89PNG")


async def test_odds_need_no_chart_where_files_are_not_allowed(server):
    channel = server.channel_denying(attach_files=True)
    reply = await server.slash(server.amber, "odds", channel, dice="3d{hit,miss}", public=True)
    assert (reply.private, reply.alt_text) == (False, None)
    assert "**miss**: mean 1.5, at least one 87.5%" in reply.text


async def test_every_example_in_the_help_can_be_rolled(server):
    lines = (await server.slash(server.amber, "dice help")).text.splitlines()
    examples = [line.split("`")[1] for line in lines if line.startswith("`")]
    assert len(examples) > 10
    assert all(parse(example).reading for example in examples)


async def test_dice_are_offered_in_dms_and_to_user_installs(server):
    for name in ("roll", "odds", "fairness", "dice"):
        listed = server.bot.tree.get_command(name).to_dict(server.bot.tree)
        assert (listed["contexts"], listed["integration_types"]) == ([0, 1, 2], [0, 1])


async def test_a_players_open_roll_enters_the_log_of_a_table_without_rules(server):
    await server.start("freeform", 2)
    await roll(server, "2d1 # to hit")
    await roll(server, "3d1", server.coral)
    hidden = await roll(server, "4d1", private=True)
    log = (await server.slash(server.birch, "log")).text
    assert "**amber** rolled 2d1 (to hit): 2." in log
    assert "3d1" not in log
    assert "4d1" not in log
    for _ in range(2):
        await server.press(server.amber, "Show to channel", hidden)
    assert (await server.slash(server.birch, "log")).text.count("private roll of 4d1: 4.") == 1


async def test_a_refereed_game_logs_no_chat_rolls(server):
    await server.start("armadora", 2)
    await roll(server, "2d1")
    assert "2d1" not in (await server.slash(server.birch, "log")).text


async def test_a_dm_has_rolls_of_its_own(server):
    await roll(server, "d6")
    for number in (1, 2):
        result = await server.amber.user.slash("roll", dice="2d1")
        assert (
            f"## 2\n[1, 1]\n-# Roll {number} "
            in server.posts(server.amber.user.dm_channel)[-1].text
        )
        assert result.acknowledged
