-- Times are seconds since 1970, UTC. Columns of type JSON hold text.

CREATE TABLE facts (
    key TEXT PRIMARY KEY,
    value TEXT NOT NULL
) WITHOUT ROWID;

-- Ids are never used twice, because old buttons carry them.
CREATE TABLE tables (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    game TEXT NOT NULL,
    name TEXT NOT NULL,
    status TEXT NOT NULL,
    opener_id INTEGER NOT NULL,
    options JSON NOT NULL,
    customs JSON NOT NULL,
    secret BLOB NOT NULL,
    opened_at REAL NOT NULL,
    rematch_of INTEGER,
    lobby_message_id INTEGER,
    posted_through INTEGER NOT NULL,
    rated INTEGER NOT NULL,
    parked_at REAL,
    ended_at REAL
);
CREATE UNIQUE INDEX one_table_a_channel ON tables (channel_id) WHERE status IN ('lobby', 'playing');
CREATE INDEX tables_by_channel ON tables (channel_id, id);
CREATE INDEX tables_by_guild ON tables (guild_id, status);

CREATE TABLE matches (
    table_id INTEGER PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
    state BLOB NOT NULL
);

CREATE TABLE seats (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    number INTEGER NOT NULL,
    user_id INTEGER,
    name TEXT NOT NULL,
    computer TEXT,
    reserved INTEGER NOT NULL,
    awaited_since REAL,
    acted_at_entry INTEGER NOT NULL,
    turns_taken INTEGER NOT NULL,
    seconds_taken REAL NOT NULL,
    note TEXT NOT NULL,
    PRIMARY KEY (table_id, number)
) WITHOUT ROWID;
CREATE INDEX seats_by_user ON seats (user_id);
CREATE INDEX thinking_seats ON seats (awaited_since) WHERE computer IS NOT NULL AND awaited_since IS NOT NULL;

-- An entry holds either the engine's record of an input, or a remark of the bot's.
CREATE TABLE log (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    at REAL NOT NULL,
    record JSON,
    remark TEXT,
    withdrawn INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX log_by_table ON log (table_id, id);

-- The match at each hand-over, and the log entries that its post tells of.
CREATE TABLE turns (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    number INTEGER NOT NULL,
    after_entry INTEGER NOT NULL,
    last_entry INTEGER NOT NULL,
    withdrawn INTEGER NOT NULL DEFAULT 0,
    message_id INTEGER,
    snapshot BLOB NOT NULL,
    PRIMARY KEY (table_id, number)
);

CREATE TABLE proposals (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    motion TEXT NOT NULL,
    subject TEXT NOT NULL,
    question TEXT NOT NULL,
    proposer INTEGER,
    at_input INTEGER NOT NULL,
    undecided JSON NOT NULL,
    verdict TEXT
);
CREATE INDEX proposals_by_table ON proposals (table_id);

-- A row without `due_at` is held until something happens at its table.
CREATE TABLE outbox (
    id INTEGER PRIMARY KEY,
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    post JSON NOT NULL,
    nonce TEXT NOT NULL,
    attempts INTEGER NOT NULL,
    due_at REAL
);
CREATE INDEX outbox_by_table ON outbox (table_id, id);
CREATE INDEX outbox_by_time ON outbox (due_at) WHERE due_at IS NOT NULL;
