"""The referee as it would be if one speaker had played no part in its sound head or that head's weights."""

import json
from dataclasses import replace
from pathlib import Path
from typing import Any

from remembering import RememberingEncoder, RememberingParakeet, RememberingRecognizer

from trainer.judge.calibration import Calibration, load_calibration
from trainer.speech.models import BETTER_DECODER, BETTER_WHISPER, DEFAULT_WHISPER
from trainer.speech.recognition.own_voice import OwnVoices
from trainer.speech.recognition.referee import Referee
from trainer.speech.recognition.sound_ear import HEADS, SHAPINGS, Shaping, SoundEar, SoundHead

MODELS = (DEFAULT_WHISPER, BETTER_WHISPER, BETTER_DECODER)


def _stored(file: Path) -> Any:
    return json.loads(file.read_bytes())["calibration"]


def referee_without(
    speaker: str, model: str, work: Path, *, calibrated: bool = True, but_the_decoder: bool = False
) -> Referee:
    """`model` is the best that it has. The weights of Whisper's decoder always know both speakers."""
    folder, best = work / f"without-{speaker}", model == BETTER_DECODER
    calibration = load_calibration(model if best else DEFAULT_WHISPER)
    if best and not but_the_decoder:
        calibration = Calibration(**_stored(folder / f"{model}.json"))
    if calibrated:
        calibration = replace(calibration, **_stored(folder / f"sounds-{model}.json"))
    whisper = RememberingRecognizer(work)
    sound_ear = sound_ear_of(BETTER_WHISPER if best else model, work, folder)
    if best:
        parakeet = RememberingParakeet(work, speaker)
        return Referee(parakeet, calibration, sound_ear, for_commands=whisper.only_writing())
    return Referee(whisper, calibration, sound_ear)


def sound_ear_of(model: str, work: Path, heads: Path = HEADS) -> SoundEar:
    head, shaping = SoundHead(heads / f"{model}.npz"), Shaping(SHAPINGS / f"{model}.npz")
    return SoundEar(RememberingEncoder(model, work), head, shaping)


def with_voices(referee: Referee, weights: Path) -> Referee:
    assert referee.sound_ear
    calibration = replace(referee.calibration, **_stored(weights))
    voices = OwnVoices(referee.sound_ear, calibration)
    return replace(referee, own_voices=lambda: voices)
