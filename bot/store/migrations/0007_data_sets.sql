-- The maps, cards and help that games began with. Saved matches name theirs by its hash.
CREATE TABLE data_sets (
    hash TEXT PRIMARY KEY,
    packed BLOB NOT NULL
);
