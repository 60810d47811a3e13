"""Checks each part that a game needs, and says how to mend it. Nothing is downloaded or changed."""

import importlib
import math
import os
import shutil
import threading
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Literal, TypeAlias

import numpy as np

from trainer.app.faults import known_cause
from trainer.app.voices import available_voices
from trainer.core.errors import BaouloError, MicrophoneError, SpeakerError
from trainer.core.lexicon import message
from trainer.core.paths import other_homes
from trainer.core.ports import HEARING_RATE, Microphone, Samples, Sound, Speech
from trainer.speech import models
from trainer.speech.devices import DeviceMicrophone, DeviceSpeaker
from trainer.speech.remedies import remedy
from trainer.speech.voices.narrator import Narrator
from trainer.store.database import check_database, database_path

Status: TypeAlias = Literal["good", "advice", "fault"]

_LISTENING_S = 4
_FRAMES_A_SECOND = 10
_QUIET_DECIBELS = -45
_CLIPPED_SHARE = 0.01
_LITTLE_ROOM_BYTES = 50 * 10**6


@dataclass(frozen=True, slots=True)
class Diagnosis:
    part: str
    status: Status
    text: str


def _diagnosis(part: str, status: Status, key: str, **facts: object) -> Diagnosis:
    return Diagnosis(part, status, message(f"doctor.{key}", **facts))


def examine(prompt: Callable[[str], None]) -> Iterator[Diagnosis]:
    """`prompt` tells the user when to speak."""
    yield check_records()
    yield from check_other_records()
    yield from check_models()
    finding, sentence = check_voice()
    yield finding
    yield check_speaker(sentence)
    yield from check_microphone(prompt)


def examine_for_page() -> Iterator[Diagnosis]:
    """Without the devices, which are the browser's, and with fixes that need no command."""
    yield check_records()
    yield from check_other_records()
    yield from check_models(on_page=True)
    yield check_voice(on_page=True)[0]


def check_other_records() -> Iterator[Diagnosis]:
    for folder in other_homes():
        if (file := folder / database_path().name).is_file():
            yield _diagnosis("database", "advice", "database_other", path=file)


def check_records() -> Diagnosis:
    path = database_path()
    nearest = next(each for each in (path.absolute(), *path.absolute().parents) if os.access(each, os.F_OK))
    exists = nearest == path.absolute()
    if exists:
        try:
            check_database(path)
        except BaouloError as error:
            return Diagnosis("database", "fault", str(error))
    # SQLite writes its journal beside the file.
    folder = nearest.parent if exists else nearest
    if not (folder.is_dir() and os.access(folder, os.W_OK) and os.access(nearest, os.W_OK)):
        return _diagnosis("database", "fault", "database_unwritable", path=nearest)
    if shutil.disk_usage(folder).free < _LITTLE_ROOM_BYTES:
        return _diagnosis("database", "fault", "database_little_room", path=path)
    return _diagnosis("database", "good", "database_good" if exists else "database_new", path=path)


def check_models(*, on_page: bool = False) -> Iterator[Diagnosis]:
    try:
        importlib.import_module("ctranslate2")
    except (ImportError, OSError) as error:
        fix = known_cause(error) or f"{error}. {remedy('engine')}"
        yield _diagnosis("models", "fault", "model_no_engine", fix=fix)
    for model, state in models.inventory():
        if state == "present":
            yield _diagnosis("models", "good", "model_good", name=model.name)
        elif state == "damaged" or model.name == models.DEFAULT_WHISPER:
            yield _diagnosis("models", "fault", f"model_{state}{'_page' * on_page}", name=model.name)


def check_voice(*, on_page: bool = False) -> tuple[Diagnosis, Sound]:
    """The best voice is tried alone, since the narrator would hide its failure."""
    choices = available_voices()
    for choice in choices:
        try:
            sound = Narrator([choice.synthesiser]).render(Speech(message("doctor.test_sentence")))
        except SpeakerError:
            continue
        fix = message("doctor.get_voice_page" if on_page else "doctor.get_voice")
        facts = {"voice": choices[0].label, "remedy": f"{fix} {remedy('voice')}".strip()}
        if choice is not choices[0]:
            return _diagnosis("voice", "advice", "voice_broken", **facts), sound
        if not choice.natural:
            return _diagnosis("voice", "advice", "voice_plain", **facts), sound
        return _diagnosis("voice", "good", "voice_good", **facts), sound
    beep = np.sin(np.arange(HEARING_RATE, dtype=np.float32) * 0.2) * np.float32(0.2)
    return _diagnosis("voice", "fault", "voice_none"), Sound(beep, HEARING_RATE)


def check_speaker(sound: Sound) -> Diagnosis:
    try:
        with DeviceSpeaker() as speaker:
            speaker.play(sound, threading.Event())
            return _diagnosis(
                "speaker", "good", "speaker_good", device=speaker.name, remedy=remedy("speaker")
            )
    except SpeakerError as error:
        return Diagnosis("speaker", "fault", str(error))


def check_microphone(prompt: Callable[[str], None]) -> Iterator[Diagnosis]:
    try:
        with DeviceMicrophone() as microphone:
            yield _diagnosis("microphone", "good", "microphone_good", device=microphone.name)
            prompt(message("doctor.speak_now"))
            yield check_level(_record(microphone))
    except MicrophoneError as error:
        yield Diagnosis("microphone", "fault", str(error))


def _record(microphone: Microphone) -> Samples:
    blocks: list[Samples] = []
    while sum(map(len, blocks)) < _LISTENING_S * HEARING_RATE:
        if (samples := microphone.read(1)) is not None:
            blocks.append(samples)
    return np.concatenate(blocks)


def check_level(samples: Samples) -> Diagnosis:
    if not samples.any():
        return _diagnosis("level", "fault", "level_silent", remedy=remedy("microphone"))
    if np.mean(np.abs(samples) > 0.98) > _CLIPPED_SHARE:
        return _diagnosis("level", "advice", "level_clipped", remedy=remedy("level"))
    frames = np.array_split(samples, max(len(samples) * _FRAMES_A_SECOND // HEARING_RATE, 1))
    # The loud part of the recording, though not one click.
    loudness = np.percentile([frame.std() for frame in frames], 90)
    decibels = round(20 * math.log10(max(loudness, 1e-6)))
    if decibels < _QUIET_DECIBELS:
        return _diagnosis("level", "advice", "level_quiet", decibels=decibels, remedy=remedy("level"))
    return _diagnosis("level", "good", "level_good", decibels=decibels)
