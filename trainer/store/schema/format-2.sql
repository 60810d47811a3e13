-- A process writes to a sitting only while this is what it read. A restore changes every one.
ALTER TABLE sittings ADD COLUMN token TEXT NOT NULL DEFAULT '';
UPDATE sittings SET token = hex(randomblob(16));

-- The order in which they were last played, whatever the clock said.
ALTER TABLE sittings ADD COLUMN recency INTEGER NOT NULL DEFAULT 0;
UPDATE sittings SET recency = ranked.place
    FROM (SELECT id, row_number() OVER (ORDER BY played_at, id) AS place FROM sittings) AS ranked
    WHERE ranked.id = sittings.id;
CREATE INDEX sittings_by_recency ON sittings (recency);

-- With `seen`, how far the telling has come.
ALTER TABLE sittings ADD COLUMN peeked INTEGER NOT NULL DEFAULT 0;
ALTER TABLE sittings ADD COLUMN paused INTEGER NOT NULL DEFAULT 0;

-- Of format 1's records, only the time of the last is known.
ALTER TABLE records ADD COLUMN written_at TEXT;
ALTER TABLE records ADD COLUMN uptime_s REAL;
UPDATE records SET written_at = (SELECT played_at FROM sittings WHERE id = sitting_id)
    WHERE number = (SELECT max(number) FROM records AS own WHERE own.sitting_id = records.sitting_id);

ALTER TABLE trials RENAME TO old_trials;
ALTER TABLE answer_recordings RENAME TO old_recordings;

-- Only appended to. Of the rows with one number the last stands, and one with no trial takes it back.
CREATE TABLE trials (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    visit_id INTEGER NOT NULL REFERENCES visits (id) ON DELETE CASCADE,
    number INTEGER NOT NULL,
    answered_at TEXT NOT NULL,
    written_at TEXT NOT NULL,
    trial TEXT
);
CREATE INDEX trials_by_visit ON trials (visit_id, number);

-- Only appended to. A trial's last ruling stands, and one with no decision and no ticks takes it back.
CREATE TABLE rulings (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    visit_id INTEGER NOT NULL REFERENCES visits (id) ON DELETE CASCADE,
    number INTEGER NOT NULL,
    -- Format 1 kept no such time.
    ruled_at TEXT,
    decision TEXT,
    ticks TEXT
);
CREATE INDEX rulings_by_visit ON rulings (visit_id, number);

-- Only while the client's consent stands.
CREATE TABLE answer_recordings (
    visit_id INTEGER NOT NULL REFERENCES visits (id) ON DELETE CASCADE,
    number INTEGER NOT NULL,
    audio BLOB NOT NULL,
    PRIMARY KEY (visit_id, number)
);

INSERT INTO trials (visit_id, number, answered_at, written_at, trial)
    SELECT visit_id, number, answered_at, answered_at, trial FROM old_trials ORDER BY visit_id, number;
INSERT INTO rulings (visit_id, number, decision, ticks)
    SELECT visit_id, number, json_extract(trial, '$.person'), json_extract(trial, '$.ticks') FROM old_trials
    WHERE CASE WHEN json_valid(trial)
        THEN coalesce(json_extract(trial, '$.person'), json_extract(trial, '$.ticks')) IS NOT NULL END;
INSERT INTO rulings (visit_id, number, decision, ticks)
    SELECT visit_id, number, json_extract(review, '$[0]'), json_extract(review, '$[1]') FROM old_trials
    WHERE json_valid(review);
INSERT INTO answer_recordings SELECT visit_id, number, audio FROM old_recordings;
DROP TABLE old_recordings;
DROP TABLE old_trials;

-- Rows go only with their visit, when the client is erased.
CREATE TRIGGER trials_stay_as_written BEFORE UPDATE ON trials
    BEGIN SELECT RAISE(ABORT, 'trials are only appended to'); END;
CREATE TRIGGER trials_stay BEFORE DELETE ON trials WHEN EXISTS (SELECT 1 FROM visits WHERE id = old.visit_id)
    BEGIN SELECT RAISE(ABORT, 'trials are only appended to'); END;
CREATE TRIGGER rulings_stay_as_written BEFORE UPDATE ON rulings
    BEGIN SELECT RAISE(ABORT, 'rulings are only appended to'); END;
CREATE TRIGGER rulings_stay BEFORE DELETE ON rulings WHEN EXISTS (SELECT 1 FROM visits WHERE id = old.visit_id)
    BEGIN SELECT RAISE(ABORT, 'rulings are only appended to'); END;
