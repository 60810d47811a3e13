-- A word as one person says it. A client's outlast their day only while consent stands.
CREATE TABLE takes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    client_id INTEGER REFERENCES clients (id) ON DELETE CASCADE,
    player TEXT,
    text TEXT NOT NULL,
    enrolled INTEGER NOT NULL,
    day TEXT NOT NULL,
    -- A visit and its trial, or a game and its move.
    origin INTEGER,
    number INTEGER,
    alike TEXT NOT NULL,
    audio BLOB NOT NULL,
    CHECK ((client_id IS NULL) <> (player IS NULL))
);
CREATE INDEX takes_by_owner ON takes (client_id, player, text);

-- A player's answer to the offer to remember how they say a card.
CREATE TABLE take_consents (
    player TEXT NOT NULL,
    text TEXT NOT NULL,
    agreed INTEGER NOT NULL,
    answered_at TEXT NOT NULL,
    PRIMARY KEY (player, text)
);

-- Whether only the client's takes made it usable.
ALTER TABLE client_words ADD COLUMN by_voice INTEGER NOT NULL DEFAULT 0;
-- Where each word lies in it, should a ruling confirm the answer.
ALTER TABLE answer_recordings ADD COLUMN cuts TEXT NOT NULL DEFAULT '{}';
