-- A table that waits for its thread. The row goes in the transaction that opens the table.
CREATE TABLE bookings (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    game TEXT NOT NULL,
    name TEXT NOT NULL,
    options JSON NOT NULL,
    table_options JSON NOT NULL,
    players INTEGER NOT NULL,
    shuffled INTEGER NOT NULL,
    own_thread INTEGER NOT NULL,
    due_at REAL NOT NULL,
    lapses_at REAL,
    attempts INTEGER NOT NULL,
    thread_name TEXT,
    refusal INTEGER
);

CREATE TABLE booked_seats (
    booking_id INTEGER NOT NULL REFERENCES bookings ON DELETE CASCADE,
    number INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (booking_id, number)
) WITHOUT ROWID;

-- "Find me a game". Without `lapses_at`, it is still being filled in.
CREATE TABLE wishes (
    guild_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    channel_id INTEGER NOT NULL,
    games JSON NOT NULL,
    paces JSON NOT NULL,
    sizes JSON NOT NULL,
    tables INTEGER NOT NULL,
    made_at REAL NOT NULL,
    lapses_at REAL,
    PRIMARY KEY (guild_id, user_id)
) WITHOUT ROWID;

CREATE TABLE followers (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    PRIMARY KEY (table_id, user_id)
) WITHOUT ROWID;

-- What a table needs done outside its own posts: a result to report, a thread to name or archive.
CREATE TABLE errands (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    kind TEXT NOT NULL,
    nonce TEXT NOT NULL,
    attempts INTEGER NOT NULL,
    due_at REAL NOT NULL,
    first_tried_at REAL
);
CREATE INDEX errands_by_table ON errands (table_id);

-- The post that announced a lobby, kept so that it can be closed when the lobby is.
CREATE TABLE announcements (
    table_id INTEGER PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
    channel_id INTEGER NOT NULL,
    message_id INTEGER NOT NULL
);

ALTER TABLE servers ADD COLUMN forum_id INTEGER;
ALTER TABLE servers ADD COLUMN results_channel_id INTEGER;
ALTER TABLE servers ADD COLUMN announce_channel_id INTEGER;
ALTER TABLE servers ADD COLUMN announce_role_id INTEGER;
ALTER TABLE servers ADD COLUMN announced_at REAL;
ALTER TABLE servers ADD COLUMN role_pinged_at REAL;

-- The seat that a player has asked for in the lobby, counted from 0.
ALTER TABLE seats ADD COLUMN wants_seat INTEGER;
-- When the lobby's opener last did anything in it.
ALTER TABLE tables ADD COLUMN opener_seen_at REAL;
-- Whether the opener has been told since then that the lobby is full.
ALTER TABLE tables ADD COLUMN told_full INTEGER NOT NULL DEFAULT 0;
