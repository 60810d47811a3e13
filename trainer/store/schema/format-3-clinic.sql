-- The class of error that a person chose.
ALTER TABLE rulings ADD COLUMN error TEXT;

CREATE TABLE goals (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    client_id INTEGER NOT NULL REFERENCES clients (id) ON DELETE CASCADE,
    set_at TEXT NOT NULL,
    goal TEXT NOT NULL
);
CREATE INDEX goals_by_client ON goals (client_id);

-- Named by a hash of the picture. Each client has their own copy, which goes with them.
CREATE TABLE photographs (
    id INTEGER PRIMARY KEY,
    client_id INTEGER REFERENCES clients (id) ON DELETE CASCADE,
    name TEXT NOT NULL,
    -- Until a list or a draft has used it.
    uploaded_at TEXT,
    jpeg BLOB NOT NULL
);
CREATE UNIQUE INDEX photographs_by_name ON photographs (name, coalesce(client_id, 0));
CREATE INDEX photographs_by_client ON photographs (client_id, name, uploaded_at);

-- The list editor's unsaved work, on a saved list or on a new one.
CREATE TABLE list_drafts (
    client_id INTEGER REFERENCES clients (id) ON DELETE CASCADE,
    list_id INTEGER REFERENCES word_lists (id) ON DELETE CASCADE,
    draft TEXT NOT NULL
);
CREATE UNIQUE INDEX list_drafts_by_list ON list_drafts (coalesce(client_id, 0), coalesce(list_id, 0));
