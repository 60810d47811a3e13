"""What a client's export holds, and the checks on each of its fields."""

import base64
import io
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import UTC, date, datetime
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from trainer.core.cards import MAX_RECITAL_CARDS, Card
from trainer.core.ports import HEARING_RATE
from trainer.core.verdict import Decision
from trainer.drills.catalogue import PROCEDURES
from trainer.drills.trial import ErrorClass, Trial
from trainer.reports.records import Goal
from trainer.store.clients import ClientWord, Plan, Settings

_MOST_SECONDS = 10**7
_LONGEST_BREAK_S = 10**11
_LONGEST_WORD = 300
_TAKE_SAMPLES = range(HEARING_RATE // 20, 8 * HEARING_RATE)


def _stamp(text: str) -> str:
    moment = datetime.fromisoformat(text)
    # Wide, since a laptop with a flat clock battery writes any date at all.
    if moment.tzinfo is None or not 1970 <= moment.year < 3000:
        raise ValueError(text)
    return moment.astimezone(UTC).isoformat(timespec="seconds")


def _base64(text: str) -> str:
    base64.b64decode(text, validate=True)
    return text


def _flac(text: str) -> str:
    if not base64.b64decode(text, validate=True).startswith(b"fLaC"):
        raise ValueError("not FLAC")
    return text


def _take(text: str) -> str:
    """The referee reads a take as it is, so it must be whole and of the right form."""
    import soundfile

    try:
        with soundfile.SoundFile(io.BytesIO(base64.b64decode(_flac(text)))) as sound:
            if (sound.samplerate, sound.channels) != (HEARING_RATE, 1) or sound.frames not in _TAKE_SAMPLES:
                raise ValueError("not a take")
            sound.read()
    except soundfile.SoundFileError as error:
        raise ValueError("damaged") from error
    return text


def _coherent(trial: Trial) -> Trial:
    attempts = [attempt for attempt in (trial.first, trial.answer) if attempt]
    if trial.self_correction:
        attempts += [trial.self_correction.before, trial.self_correction.after]
    places = [trial.ticks or (), *(a.recalled for a in attempts), *(a.doubtful for a in attempts)]
    numbers = (
        trial.number,
        trial.level,
        trial.round,
        trial.posed_s,
        trial.answered_s,
        trial.onset_s or 0,
        *trial.gaps_s,
    )
    if not (
        0 < len(trial.target) <= MAX_RECITAL_CARDS
        and all(len(set(some) & set(range(len(trial.target)))) == len(some) for some in places)
        and all(0 <= number <= _MOST_SECONDS for number in numbers)
        and all(0 <= seconds <= _LONGEST_BREAK_S for seconds in (trial.waited_s, trial.paused_s or 0))
    ):
        raise ValueError("incoherent trial")
    return trial


Stamp = Annotated[str, AfterValidator(_stamp)]
Audio = Annotated[str, AfterValidator(_flac)]
TrialNumber = Annotated[int, Field(ge=1, le=_MOST_SECONDS)]


@dataclass(frozen=True, slots=True)
class ExportedTrial:
    """As it stands, with its last ruling in it."""

    answered_at: Stamp
    trial: Annotated[Trial, AfterValidator(_coherent)]
    audio: Audio | None = None
    written_at: Stamp | None = None


@dataclass(frozen=True, slots=True)
class EarlierTrial:
    """One that a later row replaced. With no trial, it is an undo."""

    number: TrialNumber
    answered_at: Stamp
    written_at: Stamp
    trial: Annotated[Trial, AfterValidator(_coherent)] | None


@dataclass(frozen=True, slots=True)
class ExportedRuling:
    number: TrialNumber
    at: Stamp | None
    decision: Decision | None
    ticks: tuple[Annotated[int, Field(ge=0, lt=MAX_RECITAL_CARDS)], ...] | None
    error: ErrorClass | None = None


@dataclass(frozen=True, slots=True)
class ExportedStep:
    drill: str
    protocol: Mapping[str, bool | int | float | str]
    complete: bool


@dataclass(frozen=True, slots=True)
class ExportedVisit:
    started_at: Stamp
    attended: bool
    seconds: Annotated[float, Field(ge=0, le=_MOST_SECONDS)]
    steps: tuple[ExportedStep, ...]
    trials: tuple[ExportedTrial, ...]
    earlier: tuple[EarlierTrial, ...] = ()
    rulings: tuple[ExportedRuling, ...] = ()
    """All that were ever made, in order. Version 1 has none, nor `earlier`."""

    def __post_init__(self) -> None:
        numbered = [entry.trial.number for entry in self.trials] == list(range(1, len(self.trials) + 1))
        placed = all(0 <= entry.trial.step < len(self.steps) for entry in self.trials)
        undone = {
            entry.number: entry.trial is None for entry in self.earlier if entry.number > len(self.trials)
        }
        if not (
            numbered
            and placed
            and all(undone.values())
            and all(step.drill in PROCEDURES for step in self.steps)
        ):
            raise ValueError("incoherent visit")


@dataclass(frozen=True, slots=True)
class Dated:
    at: Stamp
    text: str


@dataclass(frozen=True, slots=True)
class ExportedList:
    name: str
    cards: tuple[Card, ...]
    recordings: Mapping[str, Audio] = field(default_factory=dict)
    private: bool = False
    """Before version 3 it was not said."""


@dataclass(frozen=True, slots=True)
class ExportedGoal:
    at: Stamp
    goal: Goal


@dataclass(frozen=True, slots=True)
class ExportedTake:
    text: Annotated[str, Field(min_length=1, max_length=_LONGEST_WORD)]
    audio: Annotated[str, AfterValidator(_take)]
    enrolled: bool
    day: Annotated[str, AfterValidator(lambda day: date.fromisoformat(day).isoformat())]
    alike: tuple[str, ...] = ()
    visit: Annotated[int, Field(ge=0)] | None = None
    """Its place among the visits, from 0."""
    number: TrialNumber | None = None


@dataclass(frozen=True, slots=True)
class Export:
    format: Literal["baoulo-client"]
    version: Literal[1, 2, 3]
    code: str
    settings: Settings
    consent: Dated | None
    words: tuple[ClientWord, ...]
    plans: tuple[Plan, ...]
    notes: tuple[Dated, ...]
    lists: tuple[ExportedList, ...]
    visits: tuple[ExportedVisit, ...]
    goals: tuple[ExportedGoal, ...] = ()
    photographs: tuple[Annotated[str, AfterValidator(_base64)], ...] = ()
    """JPEG. A card names one by its hash."""
    takes: tuple[ExportedTake, ...] = ()
