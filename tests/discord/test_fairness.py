"""Commitments, reveals and their files, through the real commands."""

import json
import re

from typer.testing import CliRunner

from bot.cli import app
from bot.tables import rolling
from rules.dice.ledger import verify


def hashes(message):
    return re.findall("[0-9a-f]{64}", message.text)


async def roll(server, dice, person=None, **options):
    return await server.slash(person or server.amber, "roll", dice=dice, **options)


async def revealed(server, person, label="Reveal to channel"):
    reply = await server.press(person, label, await server.slash(person, "fairness"))
    (file,) = (await reply.files()).values()
    assert verify(file).startswith("Checked")
    return reply, json.loads(file)


async def test_the_file_holds_the_rolls_that_the_channel_saw_under_the_promised_hash(server):
    promised = hashes(await server.slash(server.birch, "fairness"))
    await server.slash(server.amber, "dice save", name="attack", dice="d20+7")
    first = await roll(server, "attack")
    await server.restart()
    second = await roll(server, "5d{coin}", server.birch)
    post, file = await revealed(server, server.coral)
    assert not post.private
    assert hashes(first) == promised == [file["commitment"]]
    for reply, entry in zip((first, second), file["rolls"], strict=True):
        assert f"## {entry['results'][0]}\n" in reply.text
    following = await roll(server, "d6")
    assert "Roll 1 " in following.text
    assert hashes(post) == promised + hashes(following)
    assert hashes(following) != promised


async def test_a_second_click_does_not_reveal_the_next_secret(server):
    await roll(server, "d6")
    card = await server.slash(server.amber, "fairness")
    first = await server.press(server.amber, "Reveal to channel", card)
    await roll(server, "d6")
    again = await server.press(server.amber, "Reveal to channel", card)
    assert hashes(again) == hashes(first)
    assert (first.private, again.private) == (False, True)
    assert "Roll 2 " in (await roll(server, "d6")).text


async def test_private_rolls_have_a_secret_of_their_own(server):
    await roll(server, "d6")
    hidden = await roll(server, "d20 # ambush", private=True)
    _, public = await revealed(server, server.birch)
    assert [entry["request"] for entry in public["rolls"]] == ["d6"]
    reply, mine = await revealed(server, server.amber, "Reveal my private rolls")
    assert reply.private
    assert [mine["commitment"]] == hashes(hidden) != [public["commitment"]]
    labels = (await server.slash(server.birch, "fairness")).labels
    assert labels
    assert not any("private" in label for label in labels)


async def test_a_secret_retires_before_its_file_outgrows_an_upload(server, monkeypatch):
    monkeypatch.setattr(rolling, "LARGEST_FILE", 500)
    await roll(server, "100d6")
    assert "Roll 1 " in (await roll(server, "d6")).text
    (label,) = (await server.slash(server.birch, "fairness")).choices
    reply, file = await revealed(server, server.birch, label)
    assert reply.private
    assert [entry["request"] for entry in file["rolls"]] == ["100d6"]


async def test_the_hash_of_the_channels_game_is_shown_too(server):
    await server.slash(server.amber, "game new", game="armadora")
    (promised,) = hashes(server.post_with("Join"))
    assert promised in hashes(await server.slash(server.birch, "fairness"))


async def test_nothing_is_revealed_where_the_file_cannot_be_sent(server):
    channel = server.channel_denying(attach_files=True)
    await server.slash(server.amber, "roll", channel, dice="d6")
    card = await server.slash(server.amber, "fairness", channel)
    refusal = await server.press(server.amber, "Reveal to channel", card)
    assert refusal.private
    assert len(server.posts(channel)) == 1
    assert "Attach Files" in refusal.text
    assert hashes(await server.slash(server.amber, "fairness", channel)) == hashes(card)


async def test_a_persons_export_has_their_rolls_but_no_live_secret(server):
    await server.slash(server.amber, "dice save", name="attack", dice="d20+7")
    await roll(server, "d8 # ambush", private=True)
    await roll(server, "d6 # not hers", server.birch)
    card = await server.slash(server.amber, "privacy")
    (file,) = (await (await server.press(server.amber, "Export my data", card)).files()).values()
    stored = json.loads(file)
    assert [row["request"] for row in stored["rolls"]] == ["d8 # ambush"]
    assert [row["dice"] for row in stored["saved_rolls"]] == ["d20+7"]
    assert "roll_secrets" not in stored


async def test_erasing_a_person_leaves_the_count_unbroken(server):
    mine = await roll(server, "d20 # my diary")
    await roll(server, "d8", private=True)
    await roll(server, "d6", server.birch)
    card = await server.slash(server.amber, "privacy")
    await server.tap(server.amber, "Erase my data", "Erase everything", on=card)
    assert not await server.bot.database.reads.run("SELECT id FROM roll_secrets WHERE private")
    _, file = await revealed(server, server.birch)
    assert [entry.get("request") for entry in file["rolls"]] == [None, "d6"]
    assert "no longer stored" in (await server.press(server.birch, "Roll again", mine)).text


async def test_the_terminal_checks_a_revealed_file(server, tmp_path):
    await roll(server, "4d6kh3")
    _, file = await revealed(server, server.amber)
    path = tmp_path / "rolls.json"
    path.write_text(json.dumps(file))
    assert CliRunner().invoke(app, ["verify", str(path)]).exit_code == 0
    file["rolls"][0]["results"] = ["19"]
    path.write_text(json.dumps(file))
    result = CliRunner().invoke(app, ["verify", str(path)])
    assert result.exit_code == 1
    assert "Roll 1 was altered" in result.output
