-- The guests of a /game new that was offered a thread. A button's id has no room for them all.
CREATE TABLE thread_guests (
    offer_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    offered_at REAL NOT NULL
);
