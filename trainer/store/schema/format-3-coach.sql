-- What format 3 adds for daily training.

CREATE TABLE trainees (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    folded_name TEXT NOT NULL UNIQUE,
    name TEXT NOT NULL,
    -- The stops of the walk through their home, as a JSON list.
    places TEXT NOT NULL DEFAULT '[]'
);

-- Whose a sitting is, and the local date on which it was begun.
CREATE TABLE trainings (
    sitting_id INTEGER PRIMARY KEY REFERENCES sittings (id) ON DELETE CASCADE,
    trainee_id INTEGER NOT NULL REFERENCES trainees (id) ON DELETE CASCADE,
    date TEXT NOT NULL
);
CREATE INDEX trainings_by_trainee ON trainings (trainee_id);

-- The log names a thing by its id, so an id is never used again.
CREATE TABLE own_things (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    trainee_id INTEGER NOT NULL REFERENCES trainees (id) ON DELETE CASCADE,
    question TEXT NOT NULL,
    answers TEXT NOT NULL
);
