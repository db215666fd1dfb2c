"""The freeform table in a channel: forms, uploads, writing, and who is told what."""

import json
import struct
import zlib
from io import BytesIO

import pytest
from PIL import Image

from bot import photos
from bot.store import tables
from bot.tables import privacy, uploading
from bot.tables.loaded import Person
from rules.export import verify

MASTER = "Game master: on"


def photo(size=(300, 200)):
    exif, file = Image.Exif(), BytesIO()
    exif[0x010F], exif[0x0112] = "SpyCam", 6  # the maker, and turned on its side
    Image.new("RGB", size, "#ff00ff").save(file, "JPEG", exif=exif, comment=b"SpyCam")
    return file.getvalue()


def header_only_png(width, height):
    chunks = (b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0), b"IDAT")
    packed = (struct.pack(">I", len(c) - 4) + c + struct.pack(">I", zlib.crc32(c)) for c in chunks)
    return b"\x89PNG\r\n\x1a\n" + b"".join(packed)


async def send(server, person, move, name, content):
    return await server.slash(person, "move", move=move, file=(name, content))


async def fill(server, person, panel, label, values):
    shown = await person.click(panel.handle, label=label)
    await person.submit_modal(shown, values)
    return server.private(person)


async def stored_uploads(server):
    return await server.bot.database.reads.value(int, "SELECT count(*) FROM uploads")


async def has_magenta(message):
    (png,) = (await message.files()).values()
    board = Image.open(BytesIO(png)).convert("RGB")
    return any(n > 9999 and r > 230 and g < 30 for n, (r, g, _) in board.getcolors())


async def test_cards_are_dealt_passed_and_played_by_buttons(server):
    first, second = await server.start("freeform", 2, "Cards: standard")
    panel = await server.tap(first, "Deal to everyone")
    await server.fill_in(first, "How many each…", panel, "13")
    hand = (await server.loaded()).match.view(0).board.cards.hand(0)
    panel = await server.tap(first, "More", "Give cards: birch")
    assert "Confirm" not in " ".join(panel.labels)
    await fill(server, first, panel, "Choose cards…", {"picks-0": hand[:3]})
    theirs = await server.press(second, "Play")
    assert sorted(name[:4] for name in await theirs.files()) == ["boar", "hand"]
    held = (await server.loaded()).match.view(1).board.cards.hand(1)
    assert (len(held), set(hand[:3]) <= set(held)) == (16, True)
    panel = await server.move(first, f"play {hand[3]} {hand[4]}; end-turn over; and out")
    assert "**amber** plays" in panel.text
    post = server.posts()[-1]
    assert "gives **birch** 3 cards" in post.text
    assert "“over; and out”" in post.text
    assert len(await post.files()) == 1


async def test_a_deck_comes_from_a_csv_file_by_command_or_form(server):
    first, _ = await server.start("freeform")
    content = "Name;Count;Text\r\nCafé;3;Wake up\r\n".encode("cp1252")
    assert "Loot, with 3 cards" in (await send(server, first, "add deck", "Loot.csv", content)).text
    panel = await server.tap(first, "More", "Add to the table", "A bag")
    panel = await fill(server, first, panel, "List of cards…", {"file": ("Tiles.csv", content)})
    assert "a bag: Tiles, with 3 cards" in panel.text
    assert "workbook" in (await send(server, first, "add deck", "a.xlsx", b"PK\x03\x04")).text


@pytest.mark.real_pictures
async def test_a_map_lies_over_its_picture_until_its_owner_erases_it(server):
    master, player = await server.start("freeform", 2, MASTER)
    await send(server, master, "map 8", "cave.jpg", photo())
    assert await has_magenta(server.posts()[-1])
    assert await has_magenta(await server.press(player, "Play"))
    assert b"JFIF" not in (await server.loaded()).match.dump()
    await privacy.erase(server.bot.manager, Person(master.id, "amber"))
    assert await stored_uploads(server) == 0
    assert not await has_magenta(await server.slash(player, "play"))


async def test_a_turn_carries_a_photo_without_its_metadata(server):
    first, _ = await server.start("freeform")
    values = {"Note (optional)": "My move", "file": ("desk.jpg", photo())}
    await fill(server, first, await server.tap(first, "End turn"), "With a photo…", values)
    post = server.posts()[-2]
    jpeg = (await post.files())["photo.jpg"]
    assert ("My move" in post.text, b"SpyCam" in jpeg) == (True, False)
    assert Image.open(BytesIO(jpeg)).size == (200, 300)
    replay = await server.press(first, "Last", await server.slash(first, "replay"))
    assert jpeg in (await replay.files()).values()
    table_id = (await server.loaded()).table.id
    async with server.bot.database.transaction() as sql:
        await tables.delete(sql, table_id)
    assert await stored_uploads(server) == 0


async def test_a_file_that_is_refused_says_why_and_leaves_nothing(server, monkeypatch):
    first, _ = await server.start("freeform")
    for move, content, why in [
        ("end-turn", bytes(uploading.MOST_FILE_BYTES + 1), "most is 8 MB"),
        ("end-turn", header_only_png(6000, 6000), "most is 25 million pixels"),
        ("end-turn", photo()[:400], "cannot read that as a picture"),
        ("end-turn", b"plain text", "cannot read that as a picture"),
        ("finish", photo(), "takes no file"),
        ("map 99", photo(), "2 to 26"),
    ]:
        assert why in (await send(server, first, move, "file", content)).text
    monkeypatch.setattr(uploading, "MOST_TABLE_BYTES", 10)
    assert "no room" in (await send(server, first, "end-turn", "file", photo())).text
    assert ((await server.loaded()).match.inputs, await stored_uploads(server)) == (1, 0)


@pytest.mark.parametrize("side", [5001, 60_000])
def test_pixels_are_counted_before_they_are_decoded(side):
    assert photos.cleaned(header_only_png(side, side)) is photos.Fault.TOO_MANY_PIXELS


async def test_a_long_note_keeps_its_emphasis_but_cannot_ping_or_forge(server):
    first, second = await server.start("freeform")
    note = f"||The butler|| *and* **more**\n\n### <@{second.id}> to play\n**birch** resigns. ```"
    await server.move(first, f"end-turn {note}\n{'word ' * 300}")
    writing, turn = server.posts()[-2:]
    lead, *quoted = writing.text.split("\n")
    assert (lead, writing.pinged) == ("**amber** ends the turn:", set())
    assert quoted[0] == "> ||The butler|| *and* **more**"
    assert all(line.startswith("> ") for line in quoted)
    assert (quoted[-1].count("word"), "<@" in writing.text.replace("<@\u200b", "")) == (300, False)
    assert (quoted[2][:4], quoted[3][-2:]) == ("> \\#", "\\`")
    panel = await server.press(second, "Play")
    assert "butler" not in " ".join([*server.notifications(), turn.text, panel.text])


async def test_every_sealed_order_is_revealed_however_long(server):
    people = [*server.people, *(server.member(f"guest{n}") for n in range(4))]
    await server.start("freeform", people, "Turns: at-once")
    before = len(server.posts())
    for number, person in enumerate(people):
        await server.move(person, f"seal {'#' * 235} end{number}")
    told = " ".join(post.text for post in server.posts()[before:])
    assert [told.count(f"end{number}”") for number in range(8)] == [1] * 8


async def test_a_proposed_end_pings_the_others_and_the_result_leaves_out_the_game_master(server):
    people = await server.start("freeform", 3, MASTER, "Winner: lowest")
    await server.move(people[0], "score birch 7; score coral 4; finish")
    call = server.post_with("Answer")
    assert call.pinged == {people[1].id, people[2].id}
    panel = await server.press(people[1], "Answer")
    await server.tap(people[1], "Agree to the end", "Confirm", on=panel)
    await server.move(people[2], "finish")
    result = server.post_with("Rematch").text.replace(f"<@{people[1].id}>", "**birch**")
    assert "**coral** wins\n**coral** 4 · **birch** 7\n" in result
    assert "Not won on points" not in result


async def test_a_rematch_keeps_the_game_master_and_the_lobby_names_them(server):
    first, second = await server.start("freeform", 2, MASTER)
    await server.move(first, "finish")
    await server.move(second, "finish")
    await server.press(second, "Rematch")
    await server.press(first, "Join")
    lobby = server.post_with("Start")
    assert "**amber** · **game master**" in lobby.text
    await server.press(second, "Start", lobby)
    assert (await server.loaded()).names == ["amber", "birch"]


async def test_a_late_undo_of_a_score_takes_nothing_before_it(server):
    first, second = await server.start("freeform", 2, MASTER)
    await server.move(first, "end-turn")
    await server.move(first, "monster Ogre; score birch 5; score birch 500")
    await server.move(second, "end-turn")
    await server.slash(first, "undo")
    await server.press(second, "Agree")
    table = (await server.loaded()).match.view(None).board.table
    assert (table.scores, len(table.monsters), table.current) == ([0, 5], 1, "2")
    await server.move(first, "finish")
    await server.move(second, "finish")
    (exported,) = (await (await server.press(first, "Export")).files()).values()
    assert verify(exported).misfit == ""


async def test_a_roll_closes_undo_and_is_exported_and_may_be_the_tables_own(server):
    first, second = await server.start("freeform")
    await server.move(first, "save fireball 8d6; end-turn")
    await server.slash(second, "roll", dice="fireball")
    assert not (await server.loaded()).match.can_undo(0)
    (so_far,) = (await (await server.slash(first, "game export")).files()).values()
    assert b"birch rolled fireball" in so_far
    await server.move(first, "finish")
    await server.move(second, "finish")
    (exported,) = (await (await server.press(first, "Export")).files()).values()
    assert json.loads(exported)["log"][2]["remarks"][0].startswith("birch rolled fireball")
    assert "same result" in verify(exported).findings[-1]


async def test_the_replay_never_shows_the_orders_of_one_who_left(server):
    people = await server.start("freeform", 3, "Turns: at-once")
    await server.move(people[1], "seal betray them")
    await server.press(people[1], "Resign", await server.slash(people[1], "game resign"))
    for person in (people[0], people[2]):
        await server.move(person, "finish")
    replay = await server.tap(
        people[0], "As birch saw it", on=await server.press(people[0], "Replay")
    )
    told = [(replay := await server.press(people[0], "Next", replay)).text for _ in range(2)]
    assert ("You seal" in told[0], "betray" in " ".join(told)) == (True, False)


async def test_an_undo_of_one_action_does_not_claim_to_take_back_a_turn(server):
    waited_for, other = await server.start("freeform", 2, "Cards: standard")
    await server.move(other, "score me 5")
    await server.move(other, "draw 1")
    await server.slash(other, "undo")
    question = server.post_with("Agree").text
    assert "asks to go back to just before their last action.\nThat takes back:" in question
    await server.press(waited_for, "Agree")
    assert (await server.loaded()).match.view(1).board.cards.hand(1) == []
    assert "scores 5" in (await server.slash(other, "log")).text
