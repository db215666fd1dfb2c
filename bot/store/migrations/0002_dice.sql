-- All that names a person is kept apart from secrets and faces. So an export of a person's rows
-- holds no live secret, and erasing them leaves no gap in a channel's count.

-- Ids are never used twice, because old buttons carry them.
CREATE TABLE roll_secrets (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER,
    channel_id INTEGER NOT NULL,
    private INTEGER NOT NULL,
    secret BLOB NOT NULL,
    salt TEXT NOT NULL,
    count INTEGER NOT NULL,
    size INTEGER NOT NULL,
    revealed_at REAL
);
CREATE INDEX roll_secrets_by_channel ON roll_secrets (channel_id, private, id);
CREATE UNIQUE INDEX one_live_secret_a_channel ON roll_secrets (channel_id)
    WHERE revealed_at IS NULL AND NOT private;

CREATE TABLE private_rollers (
    secret_id INTEGER PRIMARY KEY REFERENCES roll_secrets ON DELETE CASCADE,
    user_id INTEGER NOT NULL
);
CREATE INDEX private_rollers_by_user ON private_rollers (user_id);
CREATE TRIGGER private_secrets_go_with_their_owner AFTER DELETE ON private_rollers BEGIN
    DELETE FROM roll_secrets WHERE id = OLD.secret_id;
END;

CREATE TABLE roll_draws (
    secret_id INTEGER NOT NULL REFERENCES roll_secrets ON DELETE CASCADE,
    number INTEGER NOT NULL,
    draws JSON NOT NULL,
    PRIMARY KEY (secret_id, number)
);

-- A roll's id is that of the interaction that asked for it, so a retry finds it.
CREATE TABLE rolls (
    id INTEGER PRIMARY KEY,
    secret_id INTEGER NOT NULL REFERENCES roll_secrets ON DELETE CASCADE,
    number INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    at REAL NOT NULL,
    request TEXT NOT NULL,
    saved JSON NOT NULL,
    sets JSON NOT NULL,
    results JSON NOT NULL,
    telling JSON NOT NULL,
    shown INTEGER NOT NULL,
    UNIQUE (secret_id, number)
);
CREATE INDEX rolls_by_user ON rolls (user_id, id);

CREATE TABLE saved_rolls (
    user_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    dice TEXT NOT NULL,
    PRIMARY KEY (user_id, name)
) WITHOUT ROWID;
