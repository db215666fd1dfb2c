-- A question counts the public inputs that follow it, so that nothing has to search the log.
ALTER TABLE proposals ADD COLUMN inputs_since INTEGER NOT NULL DEFAULT 0;
UPDATE proposals SET inputs_since = (
    SELECT count(*) FROM log
    WHERE log.table_id = proposals.table_id AND json_extract(record, '$.number') > at_input
    AND (json_extract(record, '$.input.kind') NOT IN ('order', 'queue', 'unqueue')
         OR json_extract(record, '$.handed_over'))
) WHERE verdict IS NULL;
CREATE INDEX open_proposals ON proposals (table_id) WHERE verdict IS NULL;

-- The posts that ask it, and what an undo would take back.
ALTER TABLE proposals ADD COLUMN message_ids JSON NOT NULL DEFAULT '[]';
ALTER TABLE proposals ADD COLUMN rewind JSON;

-- An offer's button carries the time at which it lapses. A seat's offers that lapse no later than
-- `through` are off: those made to `user_id`, or without one, every offer of the seat itself.
CREATE TABLE closed_offers (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    user_id INTEGER,
    through INTEGER NOT NULL,
    PRIMARY KEY (table_id, through)
) WITHOUT ROWID;
CREATE INDEX closed_offers_by_user ON closed_offers (user_id);

-- Set while a private roll is on its way to the channel. If the post is lost, it can be sent again.
ALTER TABLE rolls ADD COLUMN show_again_at REAL;
