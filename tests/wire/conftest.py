import pytest

from tests.wire.host import Host
from tests.wire.stand_in import StandIn


@pytest.fixture
async def discord():
    async with StandIn(shards=2, guilds=2) as stand_in:
        yield stand_in


@pytest.fixture
async def host(discord, tmp_path):
    async with Host(discord, tmp_path) as machine:
        yield machine
