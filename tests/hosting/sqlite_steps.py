"""Counts the database's work without a clock."""


def steps_from_now(database):
    """A list that grows by one at each step of SQLite's virtual machine."""
    steps = []
    for connection in database._connections:
        connection.set_progress_handler(lambda: steps.append(1), 1)
    return steps
