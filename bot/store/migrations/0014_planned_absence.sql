-- A time away that was announced ahead. It is apart from away_until, so that it can follow one.
ALTER TABLE preferences ADD COLUMN planned_from REAL;
ALTER TABLE preferences ADD COLUMN planned_until REAL;
