-- The packs on offer. One without a server is from the host's folder.
CREATE TABLE packs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER,
    game TEXT NOT NULL,
    name TEXT NOT NULL,
    summary TEXT NOT NULL,
    file_name TEXT NOT NULL,
    file BLOB NOT NULL,
    -- The game's data that the file was last checked against, and what the file made of that.
    base_hash TEXT NOT NULL,
    data_hash TEXT NOT NULL
);
CREATE INDEX packs_by_server ON packs (guild_id, game);
CREATE INDEX packs_by_data ON packs (data_hash);

-- The hash of the data that a table's pack made.
ALTER TABLE tables ADD COLUMN pack TEXT;
CREATE INDEX tables_by_pack ON tables (pack) WHERE pack IS NOT NULL;

-- A pack's data holds people's own text, so it goes with the last offer or table that has it.
CREATE TRIGGER pack_removed AFTER DELETE ON packs BEGIN
    DELETE FROM data_sets WHERE hash = old.data_hash
    AND NOT EXISTS (SELECT 1 FROM packs WHERE data_hash = old.data_hash)
    AND NOT EXISTS (SELECT 1 FROM tables WHERE pack = old.data_hash);
END;
CREATE TRIGGER packed_table_deleted AFTER DELETE ON tables WHEN old.pack IS NOT NULL BEGIN
    DELETE FROM data_sets WHERE hash = old.pack
    AND NOT EXISTS (SELECT 1 FROM packs WHERE data_hash = old.pack)
    AND NOT EXISTS (SELECT 1 FROM tables WHERE pack = old.pack);
END;
CREATE TRIGGER pack_changed AFTER UPDATE OF pack ON tables WHEN old.pack IS NOT new.pack BEGIN
    DELETE FROM data_sets WHERE hash = old.pack
    AND NOT EXISTS (SELECT 1 FROM packs WHERE data_hash = old.pack)
    AND NOT EXISTS (SELECT 1 FROM tables WHERE pack = old.pack);
END;
