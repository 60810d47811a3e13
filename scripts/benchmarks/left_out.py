"""The referee as it would be if one speaker had played no part in its sound head or that head's weights."""

import json
from dataclasses import replace
from pathlib import Path

from remembering import RememberingEncoder, RememberingRecognizer

from trainer.judge.doubt import load_calibration
from trainer.speech.recognition.own_voice import OwnVoices
from trainer.speech.recognition.referee import Referee
from trainer.speech.recognition.sound_ear import HEADS, SHAPINGS, Shaping, SoundEar, SoundHead


def referee_without(speaker: str, model: str, work: Path, *, calibrated: bool = True) -> Referee:
    folder, calibration = work / f"without-{speaker}", load_calibration("whisper-base")
    if calibrated:
        own = json.loads((folder / f"sounds-{model}.json").read_bytes())["calibration"]
        calibration = replace(calibration, **own)
    return Referee(RememberingRecognizer(work), calibration, sound_ear_of(model, work, folder))


def sound_ear_of(model: str, work: Path, heads: Path = HEADS) -> SoundEar:
    head, shaping = SoundHead(heads / f"{model}.npz"), Shaping(SHAPINGS / f"{model}.npz")
    return SoundEar(RememberingEncoder(model, work), head, shaping)


def with_voices(referee: Referee, weights: Path) -> Referee:
    assert referee.sound_ear
    calibration = replace(referee.calibration, **json.loads(weights.read_bytes())["calibration"])
    voices = OwnVoices(referee.sound_ear, calibration)
    return replace(referee, own_voices=lambda: voices)
