"""The database as a whole: copying it, restoring it and checking it."""
