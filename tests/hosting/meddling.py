"""What a test does to a database behind the bot's back."""

import sqlite3
from contextlib import closing

from bot.store.migrate import migrations


def run_sql(path, statement, *values):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(statement, values).fetchall()


def damage_game(path, table_id=1):
    run_sql(path, "UPDATE matches SET state = substr(state, 1, 99) WHERE table_id = ?", table_id)


def damage_file(path):
    """Overwrites the second half, which leaves the header readable."""
    content = path.read_bytes()
    path.write_bytes(content[: len(content) // 2].ljust(len(content), b"\xff"))


def first_release(path):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(f"{migrations()[0]}; PRAGMA user_version = 1;")
    run_sql(path, "INSERT INTO facts VALUES ('kept', 'yes')")
