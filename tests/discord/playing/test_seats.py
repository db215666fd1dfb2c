import discord

from tests.discord.harness import DAY, HOUR
from tests.discord.waiting import decide, dms, jump, reminders, shown_time


async def test_a_substitute_gets_the_seat_and_the_old_holder_loses_it(server):
    first, _ = await server.start()
    await server.slash(first, "notes", text="my own plan")
    old_panel = await server.tap(first, "Palisade")
    await server.slash(first, "game substitute", player=server.dune)
    assert server.post_with("Accept").pinged == {server.dune.id}
    assert "someone else" in (await server.press(server.coral, "Accept")).text

    await server.restart()
    await server.press(server.dune, "Accept")
    panel = await server.tap(server.dune)
    assert "Your warriors" in panel.text
    assert "my own plan" not in panel.text
    await server.press(first, "c4-d4", old_panel)
    assert "watching" in old_panel.text
    assert (await server.loaded()).match.inputs == 1


async def test_nobody_holds_two_seats(server):
    first, second = await server.start()
    assert "already have" in (await server.slash(first, "game substitute", player=second)).text
    await server.slash(first, "game substitute")
    assert "already have" in (await server.press(second, "Accept")).text


async def test_an_offer_lapses_or_is_withdrawn(server):
    first, _ = await server.start()
    await server.slash(first, "game substitute")
    await server.restart(downtime=8 * DAY)
    assert "lapsed" in (await server.press(server.dune, "Accept")).text
    assert "not yours" in (await server.press(server.dune, "Withdraw")).text
    assert not (await server.press(first, "Withdraw")).labels


async def test_a_computer_takes_a_seat_if_the_table_agrees(server):
    first, second = await server.start()
    await server.slash(first, "game substitute", to="a computer")
    assert (await server.loaded()).seats[0].computer is None
    await server.press(second, "Agree")
    assert (await server.loaded()).match.waiting() == (1,)
    assert "**Hard bot**" in server.posts()[-1].text


async def test_a_game_moves_to_another_channel(server):
    first, second = await server.start()
    other = server.guild.create_text_channel("other")
    assert "Only its players" in (await server.slash(server.dune, "game relocate", to=other)).text
    await server.slash(first, "game relocate", to=other)
    assert server.posts(other)[0].pinged == {second.id}
    await server.move(first, "warrior 1 a1", other)
    assert "a1" in server.posts(other)[-1].text
    assert "no game here" in (await server.move(second, "pass")).text


async def test_a_game_does_not_move_onto_another_or_where_the_bot_is_mute(server):
    first, _ = await server.start()
    taken = server.guild.create_text_channel("taken")
    await server.slash(server.dune, "game new", taken, game="armadora")
    assert "already has a game" in (await server.slash(first, "game relocate", to=taken)).text
    mute = server.channel_denying(send_messages=True)
    assert "Send Messages" in (await server.slash(first, "game relocate", to=mute)).text


async def test_a_game_is_fetched_from_a_deleted_channel(server):
    doomed = server.guild.create_text_channel("doomed")
    first, _ = await server.start(channel=doomed)
    table_id = (await server.loaded(doomed)).table.id
    await server.bot.get_channel(doomed.id).delete()
    await server.env.settle()
    assert (await server.bot.manager.read(table_id)).table.parked_at

    (choice,) = await first.autocomplete(server.channel, "game relocate", "game", "arma")
    await server.slash(first, "game relocate", game=choice["value"])
    assert "Palisade" in (await server.tap(first)).labels
    assert (await server.loaded()).table.parked_at is None


async def test_an_archived_thread_wakes_for_a_turn_post(server):
    await server.slash(server.dune, "game new", game="armadora")
    offer = await server.slash(server.amber, "game new", game="armadora")
    await server.press(server.amber, "Open a thread", offer)
    (thread,) = server.channel.threads
    for person, label in ((server.birch, "Join"), (server.amber, "Start")):
        await server.press(person, label, server.post_with(label, thread))
    metadata = server.env.backend.channels[thread.id].thread_metadata
    metadata.archived = True
    await server.press(
        server.amber, "Resign", await server.slash(server.amber, "game resign", thread)
    )
    assert "wins" in server.posts(thread)[-1].text
    assert not metadata.archived


async def test_a_substitute_in_an_overdue_seat_gets_a_clock_and_reminders_of_their_own(server):
    first, second = await server.start("armadora", 2, "Pace: 2 days")
    await server.slash(first, "settings", where="dm")
    await server.wait(2 * DAY, step=12 * HOUR)
    told = len(dms(server, first))
    await server.slash(first, "game substitute")
    await server.press(server.dune, "Accept")
    assert "settled" in (await decide(server, second, "End unrated")).text
    assert shown_time(await server.tap(server.dune), "deadline") == "01-05 00:00"
    await jump(server, DAY)
    assert [post.pinged for post in reminders(server)] == [{server.dune.id}]
    assert len(dms(server, first)) == told

    await server.move(server.dune, "pass")
    await server.move(second, "pass")
    assert "no such game" in (await server.slash(first, "stats")).text
    assert "rating" not in (await server.slash(server.dune, "stats")).text
    await server.press(second, "Rematch")
    assert server.post_with("Start").pinged == {server.dune.id}


async def test_votes_and_open_seats_move_with_their_game(server):
    _, second, third, fourth = await server.start("freeform", 4)
    await jump(server, 7 * DAY)
    await server.tap(
        fourth, "Erase my data", "Erase everything", on=await server.slash(fourth, "privacy")
    )
    await server.slash(second, "game draw")
    other = server.guild.create_text_channel("other")
    await server.slash(third, "game relocate", to=other)
    await jump(server, HOUR)
    labels = {label for post in server.posts(other) for label in post.labels}
    assert {"Agree", "Take this seat", "End unrated"} <= labels


async def test_a_shelved_game_that_is_moved_says_that_it_is_shelved(server):
    first, second = await server.start()
    await server.slash(first, "game pause")
    await server.slash(first, "game shelve")
    other = server.guild.create_text_channel("other")
    await server.slash(first, "game relocate", to=other)
    (post,) = server.posts(other)
    await server.press(second, "Take up again", post)
    assert (await server.loaded(other)).table.status == "playing"


async def test_managing_one_channel_gives_no_hold_on_the_games_of_another(server):
    await server.start()
    manages = {server.dune: discord.PermissionOverwrite(manage_channels=True)}
    own = server.guild.create_text_channel("own", overwrites=manages)
    game = str((await server.loaded()).table.id)
    assert "Only its" in (await server.slash(server.dune, "game relocate", own, game=game)).text
    warden = server.member("warden", manage_channels=True)
    assert "is now in" in (await server.slash(warden, "game relocate", own, game=game)).text


async def test_a_thread_that_the_bot_cannot_see_gets_an_answer(server):
    first, _ = await server.start()
    offer = await server.slash(server.dune, "game new", game="armadora")
    await server.press(server.dune, "Open a thread", offer)
    (thread,) = server.channel.threads
    # Discord does not tell a bot of archived threads, or of private ones that it is not in.
    server.bot.get_guild(server.guild.id)._threads.clear()
    assert "cannot see" in (await server.slash(first, "game relocate", to=thread)).text


async def test_a_full_table_invites_nobody(server):
    people = [server.member(f"player{number}") for number in range(12)]
    await server.start("freeform", people, "Game master: on")
    assert (
        "12 players at most" in (await server.slash(people[0], "game add", player=server.dune)).text
    )
