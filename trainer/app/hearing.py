"""Picks the recogniser, and judges recordings with the ear that games use."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from trainer.core.errors import BaouloError
from trainer.core.hearing import Expectation
from trainer.core.ports import HEARING_RATE, Ear, Samples
from trainer.core.verdict import AnswerKey, Outcome, Verdict

if TYPE_CHECKING:
    from trainer.speech.recognition.referee import Recognizer, Referee

Progress = Callable[[str, int, int], None]

_BLOCK_S = 0.032


def _whisper(model: str | None, progress: Progress | None) -> "Recognizer":
    from trainer.speech.models import ensure_model
    from trainer.speech.recognition.whisper import WhisperRecognizer

    return WhisperRecognizer(ensure_model(model, progress, kind="whisper"))


def _vosk(model: str | None, progress: Progress | None) -> "Recognizer":
    from trainer.speech.recognition.streaming import StreamingRecognizer
    from trainer.speech.recognition.vosk import VoskRecognizer, vosk_folder

    return StreamingRecognizer(VoskRecognizer(vosk_folder(model, progress)).stream)


@dataclass(frozen=True, slots=True)
class RecognizerEntry:
    load: Callable[[str | None, Progress | None], "Recognizer"]
    """Finds its files, or fetches them."""
    calibration: str
    """Its file in `models/calibration/`."""


# Vosk has no calibration of its own, and uses the weights by sound that were fitted on Whisper's texts.
RECOGNIZERS = {
    "whisper": RecognizerEntry(_whisper, "whisper-base"),
    "vosk": RecognizerEntry(_vosk, "whisper-base"),
}


def check_recognizer(name: str) -> None:
    if name not in RECOGNIZERS:
        raise BaouloError("judge.unknown_recognizer", name=name, known=", ".join(RECOGNIZERS))


def open_referee(
    recognizer: str = "whisper", model: str | None = None, progress: Progress | None = None
) -> "Referee":
    """Loads the model, fetching it first if it is not on this machine."""
    check_recognizer(recognizer)
    from trainer.judge.doubt import load_calibration
    from trainer.speech.recognition.referee import Referee

    entry = RECOGNIZERS[recognizer]
    return Referee(entry.load(model, progress), load_calibration(entry.calibration))


def open_ear(recognizer: str = "whisper", model: str | None = None, progress: Progress | None = None) -> Ear:
    referee = open_referee(recognizer, model, progress)
    from trainer.speech.recognition.ear import RecognizerEar

    return RecognizerEar(referee)


def judge_recording(ear: Ear, samples: Samples, key: AnswerKey) -> Verdict:
    """The verdict on a whole recital, which only its last sample ends."""
    listening = ear.listen(Expectation(key=key, patience_s=math.inf))
    listening.feed(samples)
    return listening.finish().verdict or Verdict(Outcome.UNSURE)


def judge_at_speaking_pace(ear: Ear, samples: Samples, key: AnswerKey) -> tuple[Verdict, float]:
    """Feeds the recital as a microphone would. Also gives the wait from its last sample, in seconds."""
    listening = ear.listen(Expectation(key=key, patience_s=math.inf))
    began = time.perf_counter()
    ends = began + len(samples) / HEARING_RATE
    fed = 0
    while fed < len(samples):
        time.sleep(max(0.0, min(began + fed / HEARING_RATE + _BLOCK_S, ends) - time.perf_counter()))
        arrived = math.ceil((time.perf_counter() - began) * HEARING_RATE)
        listening.feed(samples[fed:arrived])
        fed = arrived
    verdict = listening.finish().verdict or Verdict(Outcome.UNSURE)
    return verdict, max(0.0, time.perf_counter() - ends)
