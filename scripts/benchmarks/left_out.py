"""The referee as it would be if one speaker had played no part in its sound head or that head's weights."""

import json
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from recordings import Recital
from remembering import RememberingEncoder, RememberingParakeet, RememberingRecognizer

from trainer.app.hearing import judge_at_speaking_pace, open_ear
from trainer.judge.calibration import Calibration, load_calibration
from trainer.speech.audio_files import read_audio
from trainer.speech.models import BETTER_DECODER, BETTER_WHISPER, DEFAULT_WHISPER, ensure_model
from trainer.speech.recognition.encoder import LAYERS, Encoder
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


def waits_without(speaker: str, recitals: Sequence[Recital], work: Path) -> list[float]:
    """A head settles more of the clips that it learnt from, and so is quicker on them. Empty with no head."""
    head = work / f"without-{speaker}" / f"{BETTER_WHISPER}.npz"
    if not head.is_file():
        return []
    ear, encoder = open_ear(), Encoder(ensure_model(BETTER_WHISPER), LAYERS[BETTER_WHISPER])
    sound_ear = SoundEar(encoder, SoundHead(head), Shaping(SHAPINGS / head.name))
    ear.referee = replace(ear.referee, sound_ear=sound_ear)
    return [judge_at_speaking_pace(ear, read_audio(each.audio), each.key)[1] for each in recitals]


def with_voices(referee: Referee, weights: Path) -> Referee:
    assert referee.sound_ear
    calibration = replace(referee.calibration, **_stored(weights))
    voices = OwnVoices(referee.sound_ear, calibration)
    return replace(referee, own_voices=lambda: voices)
