"""A client's takes, as the therapist hears, retakes and drops them."""

from typing import Any

from trainer.app.clinic import erase_everywhere
from trainer.app.hearing import judge_recording
from trainer.app.learning import alike_pairs, takes_for_the_ear
from trainer.core.cards import Card
from trainer.core.errors import BaouloError
from trainer.core.ports import Ear, Samples
from trainer.core.verdict import AnswerKey
from trainer.reports import wording
from trainer.store import erasure, takes
from trainer.store.clients import client_named
from trainer.store.database import Database
from trainer.store.takes import Take


def voice_page(database: Database, code: str) -> dict[str, Any]:
    own = takes.load(database, client_named(database, code).id, audio=False)
    words: dict[str, list[dict[str, Any]]] = {}
    for take in sorted(own, key=lambda take: take.text.casefold()):
        shown = {"id": take.id, "day": wording.day(take.day), "enrolled": take.enrolled}
        words.setdefault(take.text, []).append(shown)
    return {
        "words": [{"text": text, "takes": each} for text, each in words.items()],
        "alike": alike_pairs(own),
    }


def take_numbered(database: Database, code: str, take_id: int) -> Take:
    for take in takes.load(database, client_named(database, code).id):
        if take.id == take_id:
            return take
    raise BaouloError("takes.no_take")


def drop_take(database: Database, code: str, take_id: int) -> None:
    takes.drop(database, client_named(database, code).id, [take_numbered(database, code, take_id).id])


def retake(database: Database, code: str, take_id: int, samples: Samples, ear: Ear | None) -> None:
    """With an ear, which words it is said like is found afresh. An unfit recording changes nothing."""
    from trainer.speech.takes import as_take

    old, client, audio = (
        take_numbered(database, code, take_id),
        client_named(database, code),
        as_take(samples),
    )
    others = tuple(take for take in takes_for_the_ear(database, client.id) if take != (old.text, old.audio))
    key = AnswerKey((Card(old.text),), enrolling=True)
    alike = judge_recording(ear, samples, key, others).alike if ear else old.alike
    with database.transaction():
        takes.drop(database, client.id, [old.id])
        for take in takes.load(database, client.id, audio=False) if ear else ():
            if old.text in take.alike and take.text not in alike:
                takes.set_alike(database, take.id, set(take.alike) - {old.text})
        takes.add(database, client.id, Take(old.text, audio, enrolled=True, alike=alike))


def erase_takes(database: Database, code: str) -> list[str]:
    """As `delete_client` erases."""
    return erase_everywhere(database, code, erasure.erase_takes)
