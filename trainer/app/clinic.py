"""The therapist's clients: settings, words, plans, notes, consent, and moving or erasing a record."""

import json
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import fields
from pathlib import Path
from typing import Any, TypeVar

from pydantic import ValidationError

from trainer.app.clinic_lists import card_named, word_list
from trainer.core.errors import BaouloError
from trainer.core.lexicon import message
from trainer.core.plain import plain
from trainer.drills.steps import SPACED, Step
from trainer.greek.sounds import phonemes
from trainer.store import backups, clients, erasure, takes, transfer
from trainer.store.clients import Client, ClientWord, Plan, Settings, client_named, tidy_name
from trainer.store.codec import from_json
from trainer.store.database import Database

T = TypeVar("T", Settings, Step)
_MOST_FORMS = 12


def open_client(database: Database, code: str) -> Client:
    """An unknown code starts a new profile."""
    with database.transaction():
        return clients.find_client(database, code) or clients.create_client(database, code)


def checked(kind: type[T], values: Mapping[str, Any]) -> T:
    """Settings or a step from what a form or a command line gave."""
    if unknown := set(values) - {field.name for field in fields(kind)}:
        raise BaouloError("clinic.bad_setting", name=min(unknown))
    try:
        return from_json(kind, json.dumps(plain(values)))
    except ValidationError as error:
        raise BaouloError("clinic.bad_setting", name=next(iter(error.errors()[0]["loc"]), "")) from error


def change_settings(database: Database, code: str, changes: Mapping[str, Any]) -> Client:
    """Any of `Settings`' fields. `levels` changes only the drills that it names."""
    with database.transaction() as connection:
        client = client_named(database, code)
        values = plain(client.settings) | {
            name: " ".join(unicodedata.normalize("NFC", value).split()) if isinstance(value, str) else value
            for name, value in changes.items()
        }
        if isinstance(values["levels"], Mapping):
            values["levels"] = {**client.settings.levels, **values["levels"]}
        if isinstance(question := values["question"], str) and question:
            values["question"] = question.rstrip("?; ") + ";" if question[-1] not in ".!" else question
        if values["question"] != client.settings.question and "answer" not in changes:
            values["answer"] = ""  # Or the old answer would be taught for the new question.
        settings = checked(Settings, values)
        if "word_list" in changes:
            values["word_list"] = word_list(database, settings.word_list, client.code).name
            settings = checked(Settings, values)
        if changes.get("daily_plan"):
            plan_named(database, code, settings.daily_plan)
        clients.save_settings(connection, client.id, settings)
        return clients.client_by_id(connection, client.id)


def set_word(
    database: Database, code: str, text: str, *, usable: bool | None = True, forms: Sequence[str] | None = ()
) -> ClientWord:
    """Sets a word aside, or keeps it with the client's ways of saying it. None leaves that as it is."""
    client = client_named(database, code)
    cards = word_list(database, client.settings.word_list, code).cards
    with database.transaction() as connection:
        # A word found by the check may have come from a list that was given just for that drill.
        known = clients.load_words(connection, client.id)
        text = text if text in known else card_named(cards, text).text
        before = known.get(text, ClientWord(text))
        usable, forms = before.usable if usable is None else usable, before.forms if forms is None else forms
        others = {phonemes(card.text): card.text for card in cards if card.text != text}
        tidy = tuple(dict.fromkeys(tidy_name(form, "form", 100) for form in forms))[:_MOST_FORMS]
        for form in tidy:
            if phonemes(form) in others:
                raise BaouloError("clinic.form_is_a_card", form=form, text=others[phonemes(form)])
        word = ClientWord(text, usable, tidy, before.by_voice and usable and tidy == before.forms)
        clients.save_word(connection, client.id, word)
    return word


def words_of(database: Database, client: Client) -> dict[str, ClientWord]:
    """Less those that were usable only by takes that have gone since."""
    voiced = {take.text for take in takes.load(database, client.id, audio=False)}
    with database.reading() as connection:
        words = clients.load_words(connection, client.id)
    return {text: word for text, word in words.items() if not word.by_voice or text in voiced}


def save_plan(
    database: Database, code: str, name: str, steps: Sequence[Mapping[str, Any]], minutes: float | None = None
) -> Plan:
    plan = Plan(tidy_name(name, "plan_name"), tuple(checked(Step, step) for step in steps), minutes)
    clients.save_plan(database, client_named(database, code).id, plan)
    return plan


def plan_named(database: Database, code: str, name: str) -> Plan:
    wanted = tidy_name(name, "plan_name")
    for plan in clients.load_plans(database, client_named(database, code).id):
        if plan.name == wanted:
            return plan
    raise BaouloError("clinic.no_plan", name=name)


def delete_plan(database: Database, code: str, name: str) -> None:
    with database.transaction():
        client, plan = client_named(database, code), plan_named(database, code, name)
        clients.delete_plan(database, client.id, plan.name)
        if client.settings.daily_plan == plan.name:
            change_settings(database, code, {"daily_plan": ""})


def daily_plan(database: Database, client: Client) -> Plan:
    """The plan chosen for the client's own practice, or else ten minutes of training."""
    for plan in clients.load_plans(database, client.id):
        if plan.name == client.settings.daily_plan:
            return plan
    question = (Step(SPACED),) if client.settings.question else ()
    return Plan(
        message("clinic.default_plan"), (*question, Step("trunk", minutes=6), Step("updating", minutes=4))
    )


def add_note(database: Database, code: str, text: str) -> None:
    clients.add_note(database, client_named(database, code).id, text)


def delete_note(database: Database, code: str, note_id: int) -> None:
    clients.delete_note(database, client_named(database, code).id, note_id)


def give_consent(database: Database, code: str, given_by: str) -> None:
    """From now on the audio of the client's answers is kept."""
    clients.give_consent(database, client_named(database, code).id, given_by)


def withdraw_consent(database: Database, code: str) -> list[str]:
    """Also erases the audio kept so far, as `delete_client` does."""
    return erase_everywhere(database, code, erasure.withdraw_consent)


def delete_client(database: Database, code: str) -> list[str]:
    """In the copies that a restore set aside too. Returns a warning for each file that may keep traces."""
    return erase_everywhere(database, code, erasure.erase_client)


def erase_everywhere(database: Database, code: str, erase: erasure.Erase) -> list[str]:
    return warnings_about(database, erasure.everywhere(database, code, erase))


def warnings_about(database: Database, unclean: Sequence[Path]) -> list[str]:
    return [
        message("clinic.traces_remain" if path == database.path else "clinic.copy_remains", path=path)
        for path in unclean
    ]


def export_client(database: Database, code: str, *, audio: bool = True) -> bytes:
    return transfer.export_client(database, client_named(database, code), audio=audio)


def read_file(path: Path, limit: int) -> bytes:
    """No more than one byte past the limit, which is enough for its reader to refuse it."""
    try:
        with path.open("rb") as file:
            return file.read(limit + 1)
    except OSError as error:
        raise BaouloError("clinic.cannot_read", path=path) from error


def import_file(database: Database, path: Path, code: str | None = None) -> Client:
    if path.is_file():
        transfer.check_size(path.stat().st_size)
    return transfer.import_client(database, read_file(path, transfer.MAX_BYTES), code)


def write_private(database: Database, path: Path, data: bytes) -> None:
    """For reports and exports: whole or not at all, and readable by the owner only."""
    backups.refuse_live(database.path, path)
    with backups.private_file(path) as partial:
        partial.write_bytes(data)
