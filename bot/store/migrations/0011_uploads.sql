-- Pictures that players have added to a table. A match holds only their keys.
CREATE TABLE uploads (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    key TEXT NOT NULL,
    user_id INTEGER NOT NULL,
    at REAL NOT NULL,
    jpeg BLOB NOT NULL,
    PRIMARY KEY (table_id, key, user_id)
);
CREATE INDEX uploads_by_user ON uploads (user_id);
