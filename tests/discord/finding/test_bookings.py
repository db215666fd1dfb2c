"""Tables that the bot opens by itself."""

import pytest

from bot.community import bookings as booked
from bot.store.community import bookings
from bot.store.community.bookings import Booking
from bot.tables import privacy
from bot.tables.loaded import Person


async def book(server, people, channel=None, game="armadora", **more):
    booking = Booking(
        guild_id=server.guild.id,
        channel_id=(channel or server.channel).id,
        game=game,
        name="Cup",
        **more,
    )
    async with server.bot.database.transaction() as sql:
        return await booked.book(sql, booking, [Person(p.id, p.name) for p in people])


async def test_a_booking_starts_in_its_own_thread_in_the_order_given(server):
    people, opened = [server.dune, server.amber, server.coral], []

    async def note(change, booking):
        opened.append((booking.id, change.table.status))

    server.bot.booked_tables.on_open.append(note)
    booking_id = await book(server, people, table_options={"pace": "1 day"})
    await server.wait(120, 60)
    (thread,) = server.channel.threads
    loaded = await server.loaded(thread)
    assert thread.name == "Cup: amber, coral and dune"
    assert loaded.names == ["dune", "amber", "coral"]
    assert loaded.table.table_options == {"pace": "1 day"}
    assert opened == [(booking_id, "playing")]
    assert sorted(each for post in server.posts(thread) for each in post.pinged) == sorted(
        person.id for person in people
    )


async def test_a_booking_in_a_forum_is_a_post(server):
    forum = server.guild.create_forum_channel("tables")
    await book(server, server.people[:2], forum)
    await server.wait(60)
    (post,) = forum.threads
    assert server.post_with("Play", post)


@pytest.mark.logs_errors
async def test_a_thread_made_just_before_a_kill_is_used_after_it(server, monkeypatch):
    await book(server, server.people[:2])
    await book(server, server.people[:2])
    with monkeypatch.context() as patch:
        patch.setattr(booked, "open_booked", None)
        await server.wait(60)
    assert [server.posts(thread) for thread in server.channel.threads] == [[], []]
    await server.restart(3600)
    await server.wait(60)
    assert len({(await server.loaded(each)).table.id for each in server.channel.threads}) == 2
    assert len(server.channel.threads) == 2


async def test_a_refused_thread_is_tried_again(server):
    server.env.inject_error("POST", "/channels/*/threads", status=400, code=160006, times=1)
    booking_id = await book(server, server.people[:2])
    await server.wait(60)
    assert (await bookings.get(server.bot.database.reads, booking_id)).refusal == 160006
    await server.wait(60)
    assert len(server.channel.threads) == 1


async def test_someone_erased_meanwhile_leaves_an_open_seat(server):
    await book(server, server.people[:2])
    await privacy.erase(server.bot.manager, Person(server.amber.id, "amber"))
    await server.wait(60)
    (thread,) = server.channel.threads
    loaded = await server.loaded(thread)
    assert (thread.name, loaded.names) == ("Cup: birch", ["Former player", "birch"])
    assert not loaded.table.rated


async def test_what_cannot_be_played_cannot_be_booked(server):
    with pytest.raises(ValueError, match="2 players"):
        await book(server, server.people[:3], game="battlelore")
