-- One season of a league.
CREATE TABLE leagues (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    parent_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    season INTEGER NOT NULL,
    game TEXT NOT NULL,
    format TEXT NOT NULL,
    table_size INTEGER NOT NULL,
    options JSON NOT NULL,
    pace TEXT NOT NULL,
    swiss_rounds INTEGER,
    opened_at REAL NOT NULL,
    status TEXT NOT NULL,
    seed INTEGER NOT NULL,
    size INTEGER NOT NULL,
    round INTEGER NOT NULL,
    withdrawn JSON NOT NULL,
    message_id INTEGER,
    next_season_id INTEGER
);
CREATE INDEX leagues_by_server ON leagues (guild_id);

-- People have rows of their own, so that erasing one leaves the league whole.
CREATE TABLE league_organisers (
    league_id INTEGER PRIMARY KEY REFERENCES leagues ON DELETE CASCADE,
    user_id INTEGER NOT NULL
);

CREATE TABLE league_members (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    league_id INTEGER NOT NULL REFERENCES leagues ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    player INTEGER,
    replaced INTEGER NOT NULL
);
CREATE INDEX league_members_by_league ON league_members (league_id);

CREATE TABLE league_pairings (
    league_id INTEGER NOT NULL REFERENCES leagues ON DELETE CASCADE,
    round INTEGER NOT NULL,
    number INTEGER NOT NULL,
    players JSON NOT NULL,
    playing JSON NOT NULL,
    replays INTEGER NOT NULL,
    booking_id INTEGER,
    table_id INTEGER REFERENCES tables ON DELETE SET NULL,
    obsolete_table_id INTEGER REFERENCES tables ON DELETE SET NULL,
    stuck_since REAL,
    decided TEXT,
    places JSON NOT NULL,
    teams JSON NOT NULL,
    forfeits JSON NOT NULL,
    late JSON NOT NULL,
    PRIMARY KEY (league_id, round, number)
);
CREATE INDEX league_pairings_by_table ON league_pairings (table_id);
CREATE INDEX league_pairings_by_obsolete_table ON league_pairings (obsolete_table_id);
CREATE INDEX league_pairings_by_booking ON league_pairings (booking_id);

-- What waits to be posted in a league's channel. `user_id` is whoever did what it tells of.
CREATE TABLE league_posts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    league_id INTEGER NOT NULL REFERENCES leagues ON DELETE CASCADE,
    news JSON NOT NULL,
    user_id INTEGER,
    nonce TEXT NOT NULL,
    attempts INTEGER NOT NULL,
    due_at REAL NOT NULL
);
