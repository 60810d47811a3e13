"""The referee as it would be if one speaker had played no part in its sound head or that head's weights."""

import json
from dataclasses import replace
from pathlib import Path

from remembering import RememberingEncoder, RememberingRecognizer

from trainer.judge.doubt import load_calibration
from trainer.speech.recognition.referee import Referee
from trainer.speech.recognition.sound_ear import SoundEar, SoundHead


def referee_without(speaker: str, model: str, work: Path, *, calibrated: bool = True) -> Referee:
    folder, calibration = work / f"without-{speaker}", load_calibration("whisper-base")
    if calibrated:
        own = json.loads((folder / f"sounds-{model}.json").read_bytes())["calibration"]
        calibration = replace(calibration, **own)
    ear = SoundEar(RememberingEncoder(model, work), SoundHead(folder / f"{model}.npz"))
    return Referee(RememberingRecognizer(work), calibration, ear)
