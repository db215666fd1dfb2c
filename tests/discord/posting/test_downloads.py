"""Files that are too big for one upload."""

import gzip
import json
import random

import pytest

from bot.commands import downloads
from rules.dice import ledger
from rules.export import verify
from tests.discord.harness import Message

LIMIT = 700


@pytest.fixture(autouse=True)
def small_uploads(monkeypatch):
    monkeypatch.setattr(downloads, "MOST_UPLOAD", LIMIT)


async def joined(server, stem, *, private):
    shown = [Message(server.env, stored) for stored in server._messages(None)]
    messages = [m for m in shown if any(stem in each.filename for each in m.handle.attachments)]
    parts = [part for message in messages for part in (await message.files()).values()]
    assert len(parts) == len(messages) > 1
    assert f"part 1 of {len(parts)}" in messages[0].text
    assert {message.private for message in messages} == {private}
    assert max(map(len, parts)) <= LIMIT
    return gzip.decompress(b"".join(parts))


async def test_an_export_and_a_persons_data_come_privately_in_parts(server):
    first, second = await server.start("freeform")
    rng = random.Random(1)
    notes = ["".join(rng.choices("абвгдежзиклмнопрст", k=480)) for _ in range(4)]
    for person, note in zip([first, second] * 2, notes, strict=True):
        await server.move(person, f"end-turn {note}")
    await server.move(first, "finish")
    await server.move(second, "finish")

    await server.slash(first, "game export")
    verdict = verify(await joined(server, "freeform", private=True))
    assert verdict.findings[-1].startswith("All 7 inputs replay")

    await server.press(first, "Export my data", await server.slash(first, "privacy"))
    (game,) = json.loads(await joined(server, "my-data", private=True))["games"]
    assert [each["input"].get("text") for each in game["your_seat_played"]][:2] == notes[::2]


async def test_revealed_rolls_come_publicly_in_parts(server):
    await server.slash(server.amber, "roll", dice="300d1000")
    await server.press(
        server.amber, "Reveal to channel", await server.slash(server.amber, "fairness")
    )
    assert "Checked 1 roll" in ledger.verify(await joined(server, "rolls-", private=False))
