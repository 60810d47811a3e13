"""Whose a list is, and the photographs that go with it."""

import base64
import json

import pytest

from tests.support.clinic import FAMILY, database_fixture, full_client, photograph  # noqa: F401
from trainer.app import clinic, clinic_lists
from trainer.core.cards import Card
from trainer.core.errors import BaouloError
from trainer.store import backups, list_drafts, photographs, transfer

CARDS = tuple(map(Card, FAMILY))


def saved(database, code):
    return [(one.name, one.private) for one in clinic_lists.all_lists(database, code) if one.saved_id]


def test_a_clients_own_list_hides_a_shared_one_of_its_name_and_leaves_it_to_the_others(database):
    clinic.open_client(database, "Κ01")
    clinic_lists.save_list(database, "Σπίτι", CARDS)
    for name in ("Σπίτι", "ΣΠΙΤΙ"):
        clinic_lists.save_list(database, name, CARDS[:3], "Κ01")
    assert saved(database, "Κ01") == [("Σπίτι", True)]
    assert clinic_lists.word_list(database, "Σπίτι").cards == CARDS


def test_an_imported_client_takes_up_the_shared_list_that_is_already_here(database):
    clinic.open_client(database, "Κ01")
    clinic_lists.save_list(database, "Σπίτι", CARDS)
    clinic.change_settings(database, "Κ01", {"word_list": "Σπίτι"})
    transfer.import_client(database, clinic.export_client(database, "Κ01"), "Κ02")
    assert saved(database, "Κ02") == [("Σπίτι", False)]


def owners(database):
    with database.reading() as connection:
        return [row[0] for row in connection.execute("SELECT client_id FROM photographs ORDER BY client_id")]


def shown(database, code):
    (name,) = photographs.names_in(clinic_lists.word_list(database, "Οικογένεια", code).cards)
    return photographs.load(database, name, clinic.open_client(database, code).id)


def test_photographs_go_with_export_backup_and_deletion(database, tmp_path):
    full_client(database, "Κ01")
    jpeg = shown(database, "Κ01")
    transfer.import_client(database, clinic.export_client(database, "Κ01", audio=False), "Κ02")
    backups.back_up(database.path, tmp_path / "backup")
    clinic.delete_client(database, "Κ01")
    assert (owners(database), shown(database, "Κ02")) == ([2], jpeg)
    clinic.delete_client(database, "Κ02")
    assert jpeg[-200:] not in database.path.read_bytes()
    backups.restore(database.path, tmp_path / "backup")
    assert shown(database, "Κ01") == jpeg


def test_an_export_with_a_damaged_photograph_adds_nothing(database):
    full_client(database, "Κ01")
    export = json.loads(clinic.export_client(database, "Κ01"))
    for spoilt in ("<svg/>", base64.b64encode(b"<svg/>").decode(), export["photographs"][0][:400]):
        with pytest.raises(BaouloError, match="εισαγωγή"):
            transfer.import_client(database, json.dumps(export | {"photographs": [spoilt]}).encode(), "Κ02")
    assert owners(database) == [1]


def test_a_list_takes_its_recordings_and_photographs_when_it_changes_hands(database):
    full_client(database, "Κ01")
    clinic_lists.set_private(database, "Οικογένεια", "Κ01", False)
    assert owners(database) == [None]
    clinic.open_client(database, "Κ02")
    clinic.change_settings(database, "Κ02", {"word_list": "Οικογένεια"})
    with pytest.raises(BaouloError, match="και σε άλλη καρτέλα"):
        clinic_lists.set_private(database, "Οικογένεια", "Κ01", True)
    clinic.change_settings(database, "Κ02", {"word_list": ""})
    clinic_lists.set_private(database, "Οικογένεια", "Κ01", True)
    assert (owners(database), saved(database, "Κ02")) == ([1], [])
    assert list(clinic_lists.recordings_of(database, clinic_lists.word_list(database, "Οικογένεια", "Κ01")))


def test_a_photograph_goes_when_no_list_or_draft_shows_it(database):
    clinic.open_client(database, "Κ01")
    clinic_lists.set_photograph(database, "Εγγόνια", "Ελένη", photograph("red"), "Κ01")
    clinic_lists.set_photograph(database, "Εγγόνια", "ελενη ", photograph("blue"), "Κ01", cue="η εγγονή σας")
    (card,) = clinic_lists.word_list(database, "Εγγόνια", "Κ01").cards
    assert (card.text, card.cue, owners(database)) == ("Ελένη", "η εγγονή σας", [1])
    list_drafts.keep(database, 1, None, json.dumps({"rows": [{"picture": card.picture}]}))
    clinic_lists.delete_list(database, "Εγγόνια", "Κ01")
    assert owners(database) == [1]
    list_drafts.discard(database, 1, None)
    assert owners(database) == []
    with pytest.raises(BaouloError, match="δεν αποθηκεύτηκε"):
        clinic_lists.set_photograph(database, "Εγγόνια", "Maria", photograph(), "Κ01")
    assert owners(database) == []
