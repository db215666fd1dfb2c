-- The servers that the bot has been seen in, and since when it has known that one removed it.
CREATE TABLE memberships (
    guild_id INTEGER PRIMARY KEY,
    removed_at REAL
);
