-- Copied from the match, so that lists and clocks need not read it.
ALTER TABLE seats ADD COLUMN has_left INTEGER NOT NULL DEFAULT 0;

-- The people whose quiet hours held back the ping for a question.
ALTER TABLE alarms ADD COLUMN sleepers JSON NOT NULL DEFAULT '[]';
