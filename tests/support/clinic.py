"""A clinic's database, and a client with a little of everything in it."""

import io

import numpy as np
import pytest
import soundfile
from PIL import Image

from tests.support.drilling import up_to, visit
from trainer.app import clinic, clinic_goals, clinic_lists
from trainer.app.clinic_audio import as_flac
from trainer.core.cards import Card
from trainer.core.ports import Sound
from trainer.reports.records import Goal
from trainer.store import visits
from trainer.store.database import open_database

FAMILY = ["Ευτέρπη", "Αριστείδης", "Πολυξένη", "Χαρίλαος", "Ευανθία", "Λεωνίδας"]
TONE = Sound(np.sin(np.arange(4000, dtype=np.float32) / 5) / 2, 16_000)


@pytest.fixture(name="database")
def database_fixture():
    with open_database() as opened:
        yield opened


def wav(samples, rate=16_000):
    output = io.BytesIO()
    soundfile.write(output, samples, rate, format="WAV")
    return output.getvalue()


def photograph(colour="teal", size=(60, 40), **options):
    output = io.BytesIO()
    Image.new("RGB", size, colour).save(output, **{"format": "JPEG", **options})
    return output.getvalue()


def full_client(database, code):
    clinic.open_client(database, code)
    clinic_lists.save_list(database, "Οικογένεια", map(Card, FAMILY), code)
    clinic_lists.record_word(database, "Οικογένεια", FAMILY[0], wav(TONE.samples), code)
    clinic_lists.set_photograph(database, "Οικογένεια", FAMILY[0], photograph(), code)
    clinic_goals.add_goal(database, code, Goal("span", "longest", 5, 2))
    settings = {"word_list": "Οικογένεια", "question": "Πού γεννηθήκατε", "answer": "Καστελλόριζο"}
    clinic.change_settings(database, code, settings)
    clinic.set_word(database, code, FAMILY[1], forms=["Αλιστείδης"])
    clinic.save_plan(database, code, "Πρωινό", [{"drill": "trunk", "minutes": 3}], 5)
    clinic.add_note(database, code, "Κόπωση προς το τέλος.")
    clinic.give_consent(database, code, "Η ίδια, γραπτώς")
    sitting = visit(database, code, "span", "spaced")
    sitting.answer()
    sitting.unsure()
    sitting.finish(up_to(2))
    visits.keep_recording(database, sitting.visit_id, 2, as_flac(TONE))
    return sitting
