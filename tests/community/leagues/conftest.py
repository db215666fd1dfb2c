from tests.discord.conftest import server

__all__ = ["server"]
