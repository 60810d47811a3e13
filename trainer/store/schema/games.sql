-- One game or drill, from its first move to its last.
CREATE TABLE sittings (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL DEFAULT 'game',
    game TEXT NOT NULL,
    setup TEXT NOT NULL,
    started_at TEXT NOT NULL,
    played_at TEXT,
    ended_at TEXT,
    result TEXT,
    -- How many records have been narrated in full; -1 until the opening has been.
    seen INTEGER NOT NULL DEFAULT -1
);
CREATE INDEX sittings_by_game ON sittings (kind, game);

-- Append-only. Each record keeps the first `keep` moves and adds its own.
CREATE TABLE records (
    sitting_id INTEGER NOT NULL REFERENCES sittings (id) ON DELETE CASCADE,
    number INTEGER NOT NULL,
    kind TEXT NOT NULL,
    keep INTEGER NOT NULL,
    moves TEXT NOT NULL,
    PRIMARY KEY (sitting_id, number)
) WITHOUT ROWID;

CREATE TABLE players (
    folded_name TEXT PRIMARY KEY,
    settings TEXT NOT NULL
);

CREATE TABLE settings (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
);
