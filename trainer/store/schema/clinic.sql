-- Everything here hangs on a client and goes with them, except the word lists that are everyone's.
CREATE TABLE clients (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    code TEXT NOT NULL,
    folded_code TEXT NOT NULL UNIQUE,
    settings TEXT NOT NULL,
    consent_at TEXT,
    consent_by TEXT
);

-- What the word check, or the therapist, found about a word.
CREATE TABLE client_words (
    client_id INTEGER NOT NULL REFERENCES clients (id) ON DELETE CASCADE,
    text TEXT NOT NULL,
    usable INTEGER NOT NULL,
    forms TEXT NOT NULL,
    PRIMARY KEY (client_id, text)
);

CREATE TABLE plans (
    client_id INTEGER NOT NULL REFERENCES clients (id) ON DELETE CASCADE,
    name TEXT NOT NULL,
    plan TEXT NOT NULL,
    PRIMARY KEY (client_id, name)
);

CREATE TABLE notes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    client_id INTEGER NOT NULL REFERENCES clients (id) ON DELETE CASCADE,
    written_at TEXT NOT NULL,
    text TEXT NOT NULL
);
CREATE INDEX notes_by_client ON notes (client_id);

-- A list with a client is theirs alone: it may hold the names of their family.
CREATE TABLE word_lists (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    client_id INTEGER REFERENCES clients (id) ON DELETE CASCADE,
    name TEXT NOT NULL,
    cards TEXT NOT NULL
);
CREATE UNIQUE INDEX word_lists_by_name ON word_lists (coalesce(client_id, 0), name);

CREATE TABLE word_recordings (
    list_id INTEGER NOT NULL REFERENCES word_lists (id) ON DELETE CASCADE,
    text TEXT NOT NULL,
    audio BLOB NOT NULL,
    PRIMARY KEY (list_id, text)
);

-- The clinical record of one sitting. An imported visit has no journal.
CREATE TABLE visits (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    client_id INTEGER NOT NULL REFERENCES clients (id) ON DELETE CASCADE,
    sitting_id INTEGER UNIQUE REFERENCES sittings (id) ON DELETE SET NULL,
    started_at TEXT NOT NULL,
    attended INTEGER NOT NULL,
    seconds REAL NOT NULL DEFAULT 0,
    steps TEXT NOT NULL DEFAULT '[]'
);
CREATE INDEX visits_by_client ON visits (client_id);

CREATE TABLE trials (
    visit_id INTEGER NOT NULL REFERENCES visits (id) ON DELETE CASCADE,
    number INTEGER NOT NULL,
    answered_at TEXT NOT NULL,
    trial TEXT NOT NULL,
    -- A person's later ruling, laid over `trial` so that resuming the sitting cannot erase it.
    review TEXT,
    PRIMARY KEY (visit_id, number)
) WITHOUT ROWID;

-- Only while the client's consent stands.
CREATE TABLE answer_recordings (
    visit_id INTEGER NOT NULL,
    number INTEGER NOT NULL,
    audio BLOB NOT NULL,
    PRIMARY KEY (visit_id, number),
    FOREIGN KEY (visit_id, number) REFERENCES trials (visit_id, number) ON DELETE CASCADE
);
