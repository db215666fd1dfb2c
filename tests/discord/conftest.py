import logging
import shutil
from io import BytesIO

import pytest
import simcord
from PIL import Image

from bot import create_bot
from bot.messages import board
from bot.store.migrate import migrate
from tests.discord.harness import Server, enforce_limits


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    migrate(path := tmp_path_factory.mktemp("empty") / "games.db")
    return path


@pytest.fixture
async def server(tmp_path, empty_database, monkeypatch, caplog, request):
    """Fails the test if the bot logs an error, unless the test is marked `logs_errors`."""
    enforce_limits(monkeypatch)
    if not request.node.get_closest_marker("real_pictures"):
        monkeypatch.setattr(board, "render", _blank_picture)
    database = shutil.copy(empty_database, tmp_path / "games.db")
    env = simcord.Env(create_bot(database=database), shard_count=1, settle_timeout=30)
    await env.start()
    yield Server(env, database)
    await env.bot.close()
    await env.shutdown()
    env.raise_errors()
    if not request.node.get_closest_marker("logs_errors"):
        logged = caplog.get_records("call")
        assert not [record.getMessage() for record in logged if record.levelno >= logging.ERROR]


def _blank_picture(*_, **__):
    """Drawing has tests of its own, and would be most of these tests' time."""
    file = BytesIO()
    Image.new("RGB", (4, 3)).save(file, "PNG")
    return file.getvalue()
