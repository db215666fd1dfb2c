-- They are looked for once a minute, which must not read every table.
CREATE INDEX parked_tables ON tables (parked_at) WHERE parked_at IS NOT NULL;
