"""Which answers become a client's takes, and how long those are kept."""

import base64
import json
from dataclasses import replace
from datetime import date, timedelta

import pytest

from tests.support.clinic import database_fixture  # noqa: F401
from tests.support.drilling import visit
from tests.support.own_voice import THEIR_WAY, said
from trainer.app import clinic, clinic_lists, clinic_reports, clinic_takes
from trainer.core.cards import Card
from trainer.core.errors import BaouloError
from trainer.core.machine import RECITE, Means, Move
from trainer.core.ports import HEARING_RATE, Sound
from trainer.core.verdict import Decision, Outcome, TakeFault, Verdict
from trainer.reports.progress import series_of
from trainer.store import backups, takes, transfer
from trainer.store.database import open_database
from trainer.table.effects import Commit

CODE = "Κ01"
MISHEARD = Verdict(Outcome.UNSURE, heard=("…",))


@pytest.fixture
def client(database):
    client = clinic.open_client(database, CODE)
    clinic_lists.save_list(database, "Έξι", map(Card, THEIR_WAY), CODE)
    clinic.change_settings(database, CODE, {"word_list": "Έξι"})
    return client


def speak(sitting, verdict=None, **facts):
    """The right words in the client's way. With no verdict they pass by the client's takes."""
    words = [*sitting.task.items]
    verdict = replace(verdict or replace(sitting.judged(*words), own_voice=True), **facts)
    sitting.clock += 5
    played = sitting.history
    move = Move(0, RECITE, {}, verdict, played.revision, sitting.clock, paused_s=0.0, means=Means.SPOKEN)
    after, recording = played.played(move), Sound(said(*words), HEARING_RATE)
    played.commit(Commit(after.last_change, played.standing, after.standing, not after.asks(), recording))
    return words


def enrol(sitting, **facts):
    (word,) = speak(sitting, MISHEARD)
    sitting.wait()
    assert speak(sitting, **facts) == [word]
    sitting.wait()
    return word


def kept(database, client):
    return [take.text for take in takes.load(database, client.id)]


def test_the_check_takes_each_word_twice_and_a_void_or_unfit_take_again(database, client):
    sitting = visit(database, CODE, "check", typed=False)
    first = enrol(sitting)
    (second,) = speak(sitting, MISHEARD)
    sitting.press("void")
    sitting.wait()
    assert speak(sitting, MISHEARD, take_fault=TakeFault.CLIPPED) == [second]
    sitting.wait()
    assert sitting.events[0].facts == {"fault": "clipped"} and kept(database, client) == [first] * 2
    assert enrol(sitting) == second != sitting.target[0]
    assert kept(database, client) == [first, first, second, second]
    assert all(word.usable and word.by_voice for word in clinic.words_of(database, client).values())


def test_a_word_that_is_never_said_the_same_way_is_set_aside_after_three(database, client):
    sitting = visit(database, CODE, "check", typed=False)
    for _ in range(3):
        (word,) = speak(sitting, MISHEARD)
        sitting.wait()
    assert sitting.target != [word] and not clinic.words_of(database, client)[word].usable


def test_with_no_therapist_there_nothing_is_learnt(database, client):
    speak(visit(database, CODE, "check", typed=False, alone=True))
    assert kept(database, client) == []


def test_words_said_alike_are_pointed_out_and_never_share_a_list(database, client):
    clinic_lists.save_list(database, "Έξι", map(Card, [*THEIR_WAY, "Ομπρέλα"]), CODE)
    sitting = visit(database, CODE, "span", typed=False)
    first = enrol(sitting)
    second = enrol(sitting, alike=(first,))
    assert clinic_takes.voice_page(database, CODE)["alike"] == (tuple(sorted((first, second))),)
    for each in (sitting, visit(database, CODE, "span", typed=False, seed=2)):
        assert len({first, second} & {card.text for card in each.state.schedule.words[-1].cards}) == 1


def test_only_a_confirmed_answer_teaches_and_a_reversed_ruling_takes_it_back(database, client):
    sitting = visit(database, CODE, "span", typed=False, check_words=False)
    speak(sitting)
    sitting.wait()
    words = speak(sitting, MISHEARD)
    assert kept(database, client) == []
    sitting.press("right")
    assert kept(database, client) == words
    sitting.press("wrong")
    assert kept(database, client) == []
    sitting.press("right")
    sitting.history.undo()
    assert kept(database, client) == []


def test_a_ruling_in_a_later_review_teaches_from_the_kept_recording(database, client):
    clinic.give_consent(database, CODE, "Η ίδια")
    sitting = visit(database, CODE, "span", typed=False, check_words=False)
    words = speak(sitting, MISHEARD)
    for decision, taught in ((Decision.RIGHT, words), (Decision.RIGHT, words), (Decision.VOID, [])):
        clinic_reports.settle(database, CODE, sitting.visit_id, 1, decision)
        assert kept(database, client) == taught


def test_a_word_keeps_its_enrolled_takes_and_its_latest_three_others(database, client):
    for number in range(7):
        takes.add(database, client.id, takes.Take("Γάτα", b"", enrolled=number < 2, number=number))
    assert [take.number for take in takes.load(database, client.id)] == [0, 1, 4, 5, 6]


def test_results_by_the_clients_own_voice_are_named_and_charted_apart(database, client):
    for own_voice in (False, True):
        speak(visit(database, CODE, "span", typed=False, check_words=False), own_voice=own_voice)
    own, plain = series_of(clinic_reports.record_of(database, CODE))
    assert "ίδιας φωνής" in own.protocol and "ίδιας φωνής" not in plain.protocol


def in_file(path, audio):
    return audio[100:160] in path.read_bytes()


@pytest.mark.parametrize("consent", [False, True])
def test_takes_outlast_the_day_and_leave_the_laptop_only_with_consent(database, client, consent, tmp_path):
    word = enrol(visit(database, CODE, "check", typed=False))
    if consent:
        clinic.give_consent(database, CODE, "Η ίδια")
    audio = takes.load(database, client.id)[0].audio
    backups.back_up(database.path, tmp_path / "backup")
    twin = transfer.import_client(database, clinic.export_client(database, CODE), "Κ02")
    assert in_file(tmp_path / "backup", audio) == consent == (kept(database, twin) == [word] * 2)
    assert not json.loads(clinic.export_client(database, CODE, audio=False))["takes"]
    with database.transaction() as connection:
        connection.execute("UPDATE takes SET day = ?", (str(date.today() - timedelta(days=1)),))
    open_database().close()
    assert in_file(database.path, audio) == consent == (word in clinic.words_of(database, client))


@pytest.mark.parametrize("erase", [clinic.withdraw_consent, clinic.delete_client, clinic_takes.erase_takes])
def test_erased_takes_leave_no_trace(database, client, erase):
    enrol(visit(database, CODE, "check", typed=False))
    clinic.give_consent(database, CODE, "Η ίδια")
    audio = takes.load(database, client.id)[0].audio
    assert in_file(database.path, audio)
    assert erase(database, CODE) == [] and not in_file(database.path, audio)


def test_an_imported_take_follows_its_trial_and_a_damaged_one_is_refused(database, client):
    clinic.give_consent(database, CODE, "Η ίδια")
    word = enrol(visit(database, CODE, "check", typed=False))
    export = json.loads(clinic.export_client(database, CODE))
    twin = transfer.import_client(database, json.dumps(export).encode(), "Κ02")
    clinic_reports.settle(
        database, "Κ02", clinic_reports.record_of(database, "Κ02").visits[0].id, 1, Decision.VOID
    )
    assert kept(database, twin) == [word]
    export["takes"][0]["audio"] = base64.b64encode(
        base64.b64decode(export["takes"][0]["audio"])[:900]
    ).decode()
    with pytest.raises(BaouloError, match=r"takes\.0\.audio"):
        transfer.import_client(database, json.dumps(export).encode(), "Κ03")


def test_an_unfit_retake_changes_nothing(database, client):
    word = enrol(visit(database, CODE, "check", typed=False))
    before = takes.load(database, client.id)
    with pytest.raises(BaouloError, match="Δεν ακούγεται"):
        clinic_takes.retake(database, CODE, before[0].id, said(), None)
    assert takes.load(database, client.id) == before
    clinic_takes.retake(database, CODE, before[0].id, said(word, pace=1.1), None)
    older, newer = takes.load(database, client.id)
    assert older == before[1] and newer.audio != before[0].audio
