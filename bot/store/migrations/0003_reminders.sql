-- A person has a row once they have been offered the settings, or have used them.
CREATE TABLE preferences (
    user_id INTEGER PRIMARY KEY,
    remind_after REAL,
    zone TEXT,
    quiet_from TEXT,
    quiet_until TEXT,
    by_dm INTEGER NOT NULL,
    dms_closed INTEGER NOT NULL,
    away_until REAL
);

-- One row for each table that is not over. The scheduler reads only the index.
CREATE TABLE alarms (
    table_id INTEGER PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
    due_at REAL,
    lobby_closes_at REAL,
    paused INTEGER NOT NULL,
    asleep INTEGER NOT NULL,
    nudged_at REAL,
    skips JSON NOT NULL,
    ballot INTEGER NOT NULL,
    votes JSON NOT NULL,
    ballot_closes_at REAL
);
CREATE INDEX alarms_by_time ON alarms (due_at) WHERE due_at IS NOT NULL;

-- One row for each awaited seat that no computer holds.
CREATE TABLE waits (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    user_id INTEGER,
    clock TEXT NOT NULL,
    counted_at REAL NOT NULL,
    used REAL NOT NULL,
    silent REAL NOT NULL,
    excused REAL NOT NULL,
    told_at REAL NOT NULL,
    reminders INTEGER NOT NULL,
    snoozed_until REAL,
    warned INTEGER NOT NULL,
    owed TEXT,
    digest_at REAL,
    overdue TEXT,
    on_ballot INTEGER NOT NULL,
    PRIMARY KEY (table_id, seat)
) WITHOUT ROWID;
CREATE INDEX waits_by_user ON waits (user_id);
CREATE INDEX waits_by_digest ON waits (digest_at) WHERE digest_at IS NOT NULL;
