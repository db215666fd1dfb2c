from tests.discord.conftest import empty_database, server

__all__ = ["empty_database", "server"]
