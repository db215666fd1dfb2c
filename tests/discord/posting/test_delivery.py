from tests.discord.harness import DAY

SENDING = ("POST", "/channels/*/messages")


def attempts(server):
    requests = server.env.backend.http_requests
    return sum(r.method == "POST" and r.path.endswith("/messages") for r in requests)


async def test_posts_held_up_by_an_outage_arrive_in_order_and_as_they_were(server):
    first, second = await server.start()
    before = len(server.posts())
    server.env.inject_error(*SENDING, status=503, times=2)
    await server.move(first, "warrior 1 a1")
    await server.move(second, "warrior 1 a2")
    assert len(server.posts()) == before

    await server.restart(downtime=120)
    one, two = server.posts()[before:]
    assert ("a1" in one.text, "a2" in one.text, one.pinged) == (True, False, {second.id})
    assert ("a1" in two.text, "a2" in two.text, two.pinged) == (False, True, {first.id})


async def test_a_lost_permission_parks_the_table_until_someone_plays(server):
    first, second = await server.start()
    before = len(server.posts())
    server.env.inject_error(*SENDING, status=403, code=50013, times=1)
    await server.move(first, "warrior 1 a1")
    tried = attempts(server)
    await server.wait(DAY / 2)
    assert attempts(server) == tried
    assert "cannot post" in (await server.tap(second)).text

    await server.move(second, "warrior 1 a2")
    assert len(server.posts()) == before + 2
    assert (await server.loaded()).table.parked_at is None


async def test_a_failed_panel_neither_undoes_the_move_nor_delays_the_post(server):
    first, second = await server.start()
    server.env.inject_error("PATCH", "/webhooks/*", status=500, times=2)
    await first.slash(server.channel, "move", move="warrior 1 a1")
    assert server.posts()[-1].pinged == {second.id}


async def test_commands_are_synced_only_when_they_changed(server):
    await server.restart()
    assert sum(request.method == "PUT" for request in server.env.backend.http_requests) == 1


async def test_chores_run_on_the_simulated_clock_and_do_not_make_up_for_a_gap(server):
    rounds = []

    async def count():
        rounds.append(server.bot.manager.now())

    server.bot.jobs.append(count)
    # With a real timer behind the rounds, this would wait for one of them.
    await server.env.settle(timeout=90)
    assert rounds == []
    await server.wait(DAY, step=DAY)
    await server.env.advance_time(125)
    assert [round(moment - rounds[0]) for moment in rounds] == [0, 60, 120]
