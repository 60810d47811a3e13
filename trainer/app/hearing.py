"""Picks the recogniser, and judges recordings with the ear that games use."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache
from itertools import takewhile
from typing import TYPE_CHECKING

from trainer.app.better_ear import check_fit, improved, lacking, with_sound_head
from trainer.core.errors import BaouloError
from trainer.core.hearing import Expectation, Takes
from trainer.core.lexicon import message
from trainer.core.ports import HEARING_RATE, Ear, Samples
from trainer.core.verdict import AnswerKey, Outcome, Verdict
from trainer.speech.models import (
    BETTER_DECODER,
    DEFAULT_WHISPER,
    ensure_model,
    installed_model,
    is_present,
    listed_name,
    was_installed,
)

if TYPE_CHECKING:
    from trainer.speech.recognition.ear import RecognizerEar
    from trainer.speech.recognition.own_voice import OwnVoices
    from trainer.speech.recognition.referee import Recognizer, Referee

Progress = Callable[[str, int, int], None]

_BLOCK_S = 0.032


def _whisper(model: str | None, progress: Progress | None) -> "Recognizer":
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
    from trainer.judge.calibration import load_calibration
    from trainer.speech.recognition.encoder import LAYERS
    from trainer.speech.recognition.referee import Referee

    entry = RECOGNIZERS[recognizer]
    listed = listed_name(model) if recognizer == "whisper" else None
    referee = Referee(
        entry.load(model, progress), load_calibration(entry.calibration), name=listed or recognizer
    )
    if listed in LAYERS:
        return with_sound_head(referee, listed, installed_model(listed))

    @cache
    def own_voices() -> "OwnVoices":
        """Takes are compared by the default model's encoder, whatever writes the words."""
        voices = with_sound_head(referee, DEFAULT_WHISPER, installed_model(DEFAULT_WHISPER)).own_voices
        assert voices
        return voices()

    return replace(referee, own_voices=own_voices) if is_present(DEFAULT_WHISPER) else referee


def open_first_ear(
    recognizer: str = "whisper", model: str | None = None, progress: Progress | None = None
) -> "RecognizerEar":
    """Without the larger models, which `BetterEar` brings unless another model was asked for."""
    referee = open_referee(recognizer, model, progress)
    from trainer.speech.recognition.ear import RecognizerEar

    return RecognizerEar(referee, may_improve=recognizer == "whisper" and not model)


def open_ear(
    recognizer: str = "whisper",
    model: str | None = None,
    progress: Progress | None = None,
    notify: Callable[[str], None] = lambda _: None,
) -> "RecognizerEar":
    """The best that is installed. `notify` is told which that is, and why not a better one."""
    ear = open_first_ear(recognizer, model, progress)
    try:
        for better in takewhile(was_installed, lacking(ear.referee) if ear.may_improve else ()):
            check_fit(ear.referee, better)
            if better == BETTER_DECODER:
                # It is slow to load, on one core.
                ear.read_lexicon()
            ear.referee = improved(ear.referee, better, installed_model(better))
    except BaouloError as error:
        notify(str(error))
    ear.may_improve = False
    notify(message("models.hearing_with", name=ear.referee.name))
    return ear


def judge_recording(ear: Ear, samples: Samples, key: AnswerKey, takes: Takes = ()) -> Verdict:
    """The verdict on a whole recital, which only its last sample ends."""
    listening = ear.listen(Expectation(key=key, patience_s=math.inf, takes=takes))
    listening.feed(samples)
    return listening.finish().verdict or Verdict(Outcome.UNSURE)


def judge_at_speaking_pace(
    ear: Ear, samples: Samples, key: AnswerKey, takes: Takes = ()
) -> tuple[Verdict, float]:
    """Feeds the recital as a microphone would. Also gives the wait from its last sample, in seconds."""
    listening = ear.listen(Expectation(key=key, patience_s=math.inf, takes=takes))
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
