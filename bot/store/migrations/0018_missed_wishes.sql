-- When each wish was made that passed this one over, because its maker was away.
ALTER TABLE wishes ADD COLUMN missed JSON NOT NULL DEFAULT '[]';
