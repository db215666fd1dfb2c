-- An ended game's `log` and `turns`, as `archives.py` packs them. NULL until that is done.
CREATE TABLE archives (
    table_id INTEGER PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
    packed BLOB
);
CREATE INDEX archives_to_pack ON archives (table_id) WHERE packed IS NULL;

INSERT INTO archives SELECT id, NULL FROM tables JOIN matches ON table_id = id
WHERE ended_at IS NOT NULL;

CREATE TRIGGER archive_at_the_end AFTER UPDATE OF ended_at ON tables
WHEN old.ended_at IS NULL AND new.ended_at IS NOT NULL
BEGIN
    INSERT OR IGNORE INTO archives SELECT table_id, NULL FROM matches WHERE table_id = new.id;
END;
