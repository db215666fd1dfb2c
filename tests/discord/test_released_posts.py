"""Offers, notices and questions as the first release left them, in channels and in its database."""

import gzip
import sqlite3
from contextlib import closing
from datetime import datetime

from bot.store import outbox
from bot.store.migrate import migrate
from bot.store.outbox import TextNotice, TurnPost
from tests.discord.harness import DAY
from tests.discord.test_privacy import erase, everything_stored
from tests.discord.test_released_data import RELEASED


async def post_offer(server, accept, maker, addressee):
    await server.wait(60)
    now = datetime.fromisoformat(server.env.backend.now_iso()).timestamp()
    async with server.bot.manager.change(1) as change:
        terms = f"1:{maker.id}:{addressee.id}"
        until = int(now + 7 * DAY)
        buttons = (("Accept", f"{accept}:{terms}:{until}"), ("Decline", f"no-offer:{terms}"))
        change.post(TextNotice("Will you?", buttons))
    await server.restart()
    return server.post_with("Accept")


async def test_released_offers_can_be_withdrawn_and_accepted(server):
    host, other = await server.start("freeform", 2, "Game master: on")
    for accept in ("stand-in", "admit"):
        offer = await post_offer(server, accept, host, server.dune)
        _, answer = await server.at_once((host, "Decline", offer), (server.dune, "Accept", offer))
        assert "is off" in answer.text
    await server.press(
        server.coral, "Accept", await post_offer(server, "admit", host, server.coral)
    )
    await server.press(
        server.dune, "Accept", await post_offer(server, "stand-in", other, server.dune)
    )
    assert (await server.loaded()).names == [host.name, "dune", "coral"]


async def test_erasing_drops_released_notices_but_only_the_ping_of_a_turn(server):
    await server.start()
    amber, birch = server.amber.id, server.birch.id
    async with server.bot.database.transaction() as sql:
        for post in (
            TextNotice("**amber** is back."),
            TextNotice(f"<@{amber}>: will you join?"),
            TextNotice("Anyone?", (("Accept", f"stand-in:1:{amber}:0:1"),)),
            TextNotice("**birch** is back."),
            TurnPost(1, pings=(amber, birch)),
        ):
            await outbox.add(sql, 1, post, now=2e9)
    server.env.inject_error("POST", "/channels/*/messages", status=403, code=50013, times=99)
    await erase(server, server.amber)
    stored = everything_stored(server)
    assert ("amber" in stored, str(amber) in stored) == (False, False)
    assert "**birch** is back." in stored
    assert f'"pings":[{birch}]' in stored


def test_a_released_question_keeps_its_age(tmp_path):
    path = tmp_path / "games.db"
    path.write_bytes(gzip.decompress((RELEASED / "format-1" / "games.db.gz").read_bytes()))
    with closing(sqlite3.connect(path)) as sql, sql:
        last = """SELECT table_id, max(json_extract(record, '$.number')) FROM log
                  JOIN tables ON tables.id = table_id
                  WHERE game = 'armadora' AND status = 'playing'"""
        table_id, number = sql.execute(last).fetchone()
        row = "INSERT INTO proposals VALUES (99, ?, 'draw', '', 'A draw?', 0, ?, '[1]', NULL)"
        sql.execute(row, (table_id, number - 3))
    migrate(path)
    with closing(sqlite3.connect(path)) as sql:
        assert sql.execute("SELECT inputs_since FROM proposals WHERE id = 99").fetchone() == (3,)
