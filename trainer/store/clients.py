"""Clients, known only by a code: their settings, words, plans, notes and consent."""

import json
import sqlite3
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime

from trainer.core.errors import BaouloError
from trainer.drills.catalogue import check_level, check_steps
from trainer.drills.steps import Step
from trainer.greek.letters import bare
from trainer.reports.records import Note
from trainer.store.codec import dumps, from_json, local_time, now
from trainer.store.database import Database

MAX_NAME_LENGTH = 40
MAX_NOTE_LENGTH = 5000
MAX_QUESTIONS = 12
_GREEK_AS_LATIN = str.maketrans("ΑΒΕΖΗΙΚΜΝΟΡΤΥΧ", "ABEZHIKMNOPTYX")


def tidy_name(name: str, what: str, most: int = MAX_NAME_LENGTH) -> str:
    """A code, a name or another short text, on one line. `what` picks the message if it is unfit."""
    visible = "".join(letter for letter in name if unicodedata.category(letter) != "Cf")
    name = " ".join(unicodedata.normalize("NFC", visible).split())
    if not 0 < len(name) <= most or not name.isprintable():
        raise BaouloError(f"clinic.bad_{what}", most=most)
    return name


def folded_code(code: str) -> str:
    """«κ01», «Κ01» and a Latin "K01" are one client: nobody can tell them apart on paper."""
    return bare(tidy_name(code, "code")).upper().translate(_GREEK_AS_LATIN)


@dataclass(frozen=True, slots=True)
class Settings:
    patience_s: float = 12.0
    lenient: bool = False
    voice: str = ""
    """Empty for the laptop's own choice."""
    pace: float = 1.0
    word_list: str = ""
    """A list's name; empty for the game's deck."""
    levels: Mapping[str, int] = field(default_factory=dict)
    """Where each training drill starts. Training moves it unless it is locked."""
    locked: bool = False
    question: str = ""
    answer: str = ""
    daily_plan: str = ""
    more_questions: tuple[tuple[str, str], ...] = ()
    """After the first, each with its answer."""
    naming_words: tuple[str, ...] = ()
    """The pool's pictures that they name; empty for the usual ones."""
    untreated: tuple[str, ...] = ()
    """Pictures, of the pool or of a list, that are named with no cue and no feedback."""

    @property
    def questions(self) -> tuple[tuple[str, str], ...]:
        first = [(self.question, self.answer)] if self.question else []
        return tuple(dict.fromkeys((*first, *self.more_questions)))

    def __post_init__(self) -> None:
        if not 3 <= self.patience_s <= 120:
            raise BaouloError("clinic.bad_patience", least=3, most=120)
        if not 0.5 <= self.pace <= 1.5:
            raise BaouloError("clinic.bad_pace")
        if bool(self.question) != bool(self.answer):
            raise BaouloError("drills.no_question")
        if len(self.questions) > MAX_QUESTIONS:
            raise BaouloError("drills.many_questions", most=MAX_QUESTIONS)
        for question, answer in self.questions:
            tidy_name(question, "question", 200)
            if not any(map(str.isalnum, answer)) or len(answer.split()) > 12:
                raise BaouloError("clinic.bad_answer", most=100)
            tidy_name(answer, "answer", 100)
        for drill, level in self.levels.items():
            check_level(drill, level)


@dataclass(frozen=True, slots=True)
class Consent:
    given_at: datetime
    given_by: str


@dataclass(frozen=True, slots=True)
class Client:
    id: int
    code: str
    settings: Settings
    consent: Consent | None
    """To keeping the audio of their answers, and their takes."""


@dataclass(frozen=True, slots=True)
class ClientWord:
    text: str
    usable: bool = True
    forms: tuple[str, ...] = ()
    by_voice: bool = False
    """Whether only the client's takes made it usable. When they go, it is checked again."""


@dataclass(frozen=True, slots=True)
class Plan:
    name: str
    steps: tuple[Step, ...]
    minutes: float | None = None
    """A limit for the whole plan."""

    def __post_init__(self) -> None:
        tidy_name(self.name, "plan_name")
        check_steps(self.steps)
        if self.minutes is not None and not 1 <= self.minutes <= 120:
            raise BaouloError("drills.bad_minutes", least=1, most=120)


def _client(row: sqlite3.Row) -> Client:
    consent = Consent(local_time(row["consent_at"]), row["consent_by"]) if row["consent_at"] else None
    return Client(row["id"], row["code"], from_json(Settings, row["settings"]), consent)


def find_client(database: Database, code: str) -> Client | None:
    with database.reading() as connection:
        row = connection.execute(
            "SELECT * FROM clients WHERE folded_code = ?", (folded_code(code),)
        ).fetchone()
    return _client(row) if row else None


def client_named(database: Database, code: str) -> Client:
    client = find_client(database, code)
    if client is None:
        raise BaouloError("clinic.no_client", code=code)
    return client


def client_by_id(connection: sqlite3.Connection, client_id: int) -> Client:
    return _client(connection.execute("SELECT * FROM clients WHERE id = ?", (client_id,)).fetchone())


def create_client(database: Database, code: str, settings: Settings | None = None) -> Client:
    with database.transaction() as connection:
        if existing := find_client(database, code):
            raise BaouloError("clinic.client_exists", code=existing.code)
        (client_id,) = connection.execute(
            "INSERT INTO clients (code, folded_code, settings) VALUES (?, ?, ?) RETURNING id",
            (tidy_name(code, "code"), folded_code(code), dumps(settings or Settings())),
        ).fetchone()
        return client_by_id(connection, client_id)


def list_clients(database: Database) -> list[tuple[Client, datetime | None]]:
    """Each with the start of their last visit."""
    with database.reading() as connection:
        rows = connection.execute(
            "SELECT *, (SELECT started_at FROM visits WHERE client_id = clients.id AND seconds > 0"
            " ORDER BY id DESC LIMIT 1) AS last FROM clients ORDER BY folded_code"
        ).fetchall()
    return [(_client(row), row["last"] and local_time(row["last"])) for row in rows]


def save_settings(connection: sqlite3.Connection, client_id: int, settings: Settings) -> None:
    connection.execute("UPDATE clients SET settings = ? WHERE id = ?", (dumps(settings), client_id))


def give_consent(database: Database, client_id: int, given_by: str, given_at: str | None = None) -> None:
    with database.transaction() as connection:
        connection.execute(
            "UPDATE clients SET consent_at = ?, consent_by = ? WHERE id = ?",
            (given_at or now(), tidy_name(given_by, "consent", 100), client_id),
        )


def load_words(connection: sqlite3.Connection, client_id: int) -> dict[str, ClientWord]:
    rows = connection.execute("SELECT * FROM client_words WHERE client_id = ? ORDER BY text", (client_id,))
    return {
        row["text"]: ClientWord(
            row["text"], bool(row["usable"]), tuple(json.loads(row["forms"])), bool(row["by_voice"])
        )
        for row in rows
    }


def save_word(connection: sqlite3.Connection, client_id: int, word: ClientWord) -> None:
    connection.execute(
        "REPLACE INTO client_words VALUES (?, ?, ?, ?, ?)",
        (client_id, word.text, word.usable, dumps(word.forms), word.by_voice),
    )


def forget_word(connection: sqlite3.Connection, client_id: int, text: str) -> None:
    connection.execute("DELETE FROM client_words WHERE client_id = ? AND text = ?", (client_id, text))


def load_plans(database: Database, client_id: int) -> list[Plan]:
    with database.reading() as connection:
        rows = connection.execute("SELECT plan FROM plans WHERE client_id = ? ORDER BY name", (client_id,))
        return [from_json(Plan, row[0]) for row in rows]


def save_plan(database: Database, client_id: int, plan: Plan) -> None:
    with database.transaction() as connection:
        connection.execute("REPLACE INTO plans VALUES (?, ?, ?)", (client_id, plan.name, dumps(plan)))


def delete_plan(database: Database, client_id: int, name: str) -> None:
    with database.transaction() as connection:
        connection.execute("DELETE FROM plans WHERE client_id = ? AND name = ?", (client_id, name))


def load_notes(database: Database, client_id: int) -> tuple[Note, ...]:
    with database.reading() as connection:
        rows = connection.execute("SELECT * FROM notes WHERE client_id = ? ORDER BY id", (client_id,))
        return tuple(Note(row["id"], local_time(row["written_at"]), row["text"]) for row in rows)


def add_note(database: Database, client_id: int, text: str, written_at: str | None = None) -> None:
    lines = (" ".join(line.split()) for line in unicodedata.normalize("NFC", text).strip().splitlines())
    text = "\n".join("".join(filter(str.isprintable, line)) for line in lines)
    if not 0 < len(text) <= MAX_NOTE_LENGTH:
        raise BaouloError("clinic.bad_note", most=MAX_NOTE_LENGTH)
    with database.transaction() as connection:
        connection.execute(
            "INSERT INTO notes (client_id, written_at, text) VALUES (?, ?, ?)",
            (client_id, written_at or now(), text),
        )


def delete_note(database: Database, client_id: int, note_id: int) -> None:
    with database.transaction() as connection:
        connection.execute("DELETE FROM notes WHERE client_id = ? AND id = ?", (client_id, note_id))
