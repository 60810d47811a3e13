"""Judging a spoken recital. A place in doubt is heard again in other ways before it is ruled on."""

from collections.abc import Callable
from dataclasses import dataclass

from trainer.core.verdict import AnswerKey, Outcome, Verdict
from trainer.judge.doubt import doubts
from trainer.judge.heard import Transcript
from trainer.judge.pieces import Reading, read
from trainer.judge.places import Place, find_places
from trainer.judge.rulings import verdict_from
from trainer.judge.vocabulary import is_talk

_SLACK = 0.2
_SHORT_ANSWER_WORDS = 3


@dataclass(frozen=True, slots=True)
class _Hearing:
    transcript: Transcript
    reading: Reading
    places: list[Place]
    doubts: list[float]


def is_chatter(reading: Reading) -> bool:
    """Whether the speech is conversation with no card in it."""
    cards = any(thing.card for thing in reading.things)
    return not cards and not reading.opened and any(is_talk(reading.words(thing)) for thing in reading.things)


def judge_speech(transcript: Transcript, key: AnswerKey, recital_of: Callable[[str], str] = str) -> Verdict:
    """`recital_of` cuts a text down to the recital, when a command follows it."""
    reading = read(recital_of(transcript.text), key, typed=False)
    places = find_places(reading, key)
    if not any(thing.card for thing in reading.things):
        return Verdict(Outcome.UNSURE, heard=tuple(map(reading.name, reading.things)))
    outcomes = [
        Outcome.WRONG if d > 1.5 else Outcome.UNSURE if d > -1 else Outcome.CORRECT
        for d in doubts(transcript, places, key)
    ]
    return verdict_from(reading, list(zip(places, outcomes, strict=True)), key, slack=_SLACK)
