-- How far a person has come in a game's lesson. The row goes when they finish it.
CREATE TABLE lessons (
    user_id INTEGER NOT NULL,
    game TEXT NOT NULL,
    step INTEGER NOT NULL,
    tasks_done INTEGER NOT NULL,
    PRIMARY KEY (user_id, game)
);
