from tests.wire.host import Host
from tests.wire.kills import Ordeal
from tests.wire.stand_in import StandIn


async def test_a_killed_bot_loses_nothing_and_repeats_no_move(tmp_path):
    async with StandIn() as discord, Host(discord, tmp_path) as host:
        tally = await Ordeal(discord, host, seed=1).run(kills=5)
    assert tally["kills"] == 5
    assert tally["moves confirmed"]
    assert tally["requests cut off and repeated"]
    assert tally["duplicate posts"] <= 3 * tally["restarts after Discord forgot its nonces"]
