-- Which of a person's moves get a page with Confirm: 'always', 'menus' or 'warnings'.
ALTER TABLE preferences ADD COLUMN confirming TEXT NOT NULL DEFAULT 'menus';
