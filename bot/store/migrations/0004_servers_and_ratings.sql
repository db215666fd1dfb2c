-- A server without a row has the defaults. An empty list allows all.
CREATE TABLE servers (
    guild_id INTEGER PRIMARY KEY,
    channels JSON NOT NULL,
    threads TEXT NOT NULL,
    roles JSON NOT NULL
);

-- openskill's two numbers, for each person, server and game.
CREATE TABLE ratings (
    guild_id INTEGER NOT NULL,
    game TEXT NOT NULL,
    user_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    mu REAL NOT NULL,
    sigma REAL NOT NULL,
    games INTEGER NOT NULL,
    PRIMARY KEY (guild_id, game, user_id)
) WITHOUT ROWID;
CREATE INDEX ratings_by_user ON ratings (user_id);

-- How each finished game went for each person. Its key keeps a game from counting twice.
CREATE TABLE results (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    result TEXT NOT NULL,
    seconds_a_turn REAL,
    rating_change INTEGER,
    PRIMARY KEY (table_id, user_id)
) WITHOUT ROWID;
CREATE INDEX results_by_user ON results (user_id);
