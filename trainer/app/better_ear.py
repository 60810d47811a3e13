"""The larger models, which hear better: fetched in the background, and each used once it is there."""

import logging
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from trainer.core.errors import BaouloError
from trainer.core.paths import models_home
from trainer.core.ports import HEARING_RATE, Ear
from trainer.speech import models

if TYPE_CHECKING:
    from trainer.speech.recognition.ear import RecognizerEar
    from trainer.speech.recognition.referee import Referee

_MEGABYTE = 1_000_000
_STEP_MB = 10
_TRIAL_S = 3.0


@dataclass(frozen=True, slots=True)
class _Needs:
    free_mb: int
    slowest_trial_s: float
    """Of the sound head that is in use before it. The models must keep well ahead of the speech."""


# In the order in which they come. The first hears the sounds, and the second writes and weighs the words.
_NEEDS = {models.BETTER_WHISPER: _Needs(600, 0.3), models.BETTER_DECODER: _Needs(900, 0.6)}


@dataclass(frozen=True, slots=True)
class BetterEarState:
    stage: Literal["unwanted", "downloading", "preparing", "ready", "declined", "unfit", "failed"] = (
        "unwanted"
    )
    done_mb: int = 0
    total_mb: int = 0
    cause: str = ""


def with_sound_head(referee: "Referee", model: str, folder: Path) -> "Referee":
    from trainer.judge.calibration import load_calibration
    from trainer.speech.recognition.encoder import LAYERS, Encoder
    from trainer.speech.recognition.own_voice import OwnVoices
    from trainer.speech.recognition.sound_ear import HEADS, SHAPINGS, Shaping, SoundEar, SoundHead

    decoder = referee.name.partition("+")[0]
    calibration = load_calibration(models.DEFAULT_WHISPER, f"sounds-{model}", f"voice-{model}")
    head, shaping = SoundHead(HEADS / f"{model}.npz"), Shaping(SHAPINGS / f"{model}.npz")
    sound_ear = SoundEar(Encoder(folder, LAYERS[model]), head, shaping)
    voices = OwnVoices(sound_ear, calibration)
    return replace(
        referee,
        calibration=calibration,
        sound_ear=sound_ear,
        name="+".join(dict.fromkeys((decoder, model))),
        own_voices=lambda: voices,
    )


def lacking(referee: "Referee") -> list[str]:
    return [model for model in _NEEDS if model not in referee.name.split("+")]


def check_fit(referee: "Referee", model: str) -> None:
    """Raises if this laptop is better off without that model."""
    import numpy as np
    import psutil

    if psutil.virtual_memory().available < _NEEDS[model].free_mb * _MEGABYTE:
        raise BaouloError("models.short_of_memory")

    def trial_s() -> float:
        assert referee.sound_ear
        noise = np.random.default_rng().standard_normal(int(_TRIAL_S * HEARING_RATE), np.float32)
        began = time.perf_counter(), time.process_time()
        referee.sound_ear.hear(noise)
        # Busy programs lengthen the first, and cores that share the work the second.
        return min(time.perf_counter() - began[0], time.process_time() - began[1])

    if all(trial_s() > _NEEDS[model].slowest_trial_s for _ in range(3)):
        raise BaouloError("models.too_slow")


def improved(referee: "Referee", model: str, folder: Path) -> "Referee":
    """`model` is the first that it lacks."""
    if model == models.BETTER_WHISPER:
        return with_sound_head(referee, model, folder)
    from trainer.judge.calibration import load_calibration
    from trainer.speech.recognition.memory import release_freed_memory
    from trainer.speech.recognition.parakeet import ParakeetRecognizer
    from trainer.speech.recognition.whisper import WhisperRecognizer

    assert isinstance(referee.recognizer, WhisperRecognizer)
    release_freed_memory()
    calibration = load_calibration(model, f"sounds-{model}", f"voice-{models.BETTER_WHISPER}")
    name = f"{model}+{models.BETTER_WHISPER}"
    return replace(
        referee,
        recognizer=ParakeetRecognizer(folder),
        for_commands=referee.recognizer.only_writing(),
        calibration=calibration,
        name=name,
    )


def _declined_mark() -> Path:
    return models_home() / f"{models.BETTER_WHISPER}.declined"


def set_declined(declined: bool) -> None:
    """It is about the download alone: a model that is already here is still used."""
    try:
        if declined:
            models_home().mkdir(parents=True, exist_ok=True)
            _declined_mark().touch()
        else:
            _declined_mark().unlink(missing_ok=True)
    except OSError as error:
        cause = error.strerror or error
        raise BaouloError("models.choice_not_kept", folder=models_home(), cause=cause) from error


class _DeclinedError(Exception):
    pass


class BetterEar:
    """Brings the larger models to an ear that is already in use, and that keeps working whatever happens."""

    def __init__(self, ear: Ear, report: Callable[[BetterEarState], None]) -> None:
        self._ear = ear
        self._report = report
        self._one_at_a_time = threading.Lock()

    def start(self) -> None:
        threading.Thread(target=self.bring, name="better ear", daemon=True).start()

    def bring(self) -> None:
        from trainer.speech.recognition.ear import RecognizerEar

        with self._one_at_a_time:
            if isinstance(self._ear, RecognizerEar) and self._ear.may_improve:
                self._report(self._brought(self._ear))

    def _brought(self, ear: "RecognizerEar") -> BetterEarState:
        for model in lacking(ear.referee):
            try:
                check_fit(ear.referee, model)
            except BaouloError as error:
                return BetterEarState("unfit", cause=str(error))
            try:
                if not models.is_present(model):
                    self._progress(model, "", 0, 0)
                folder = models.ensure_model(model, partial(self._progress, model))
                ear.referee = improved(ear.referee, model, folder)
            except _DeclinedError:
                models.discard_unfinished(model)
                return BetterEarState("declined")
            except BaouloError as error:
                return BetterEarState("failed", cause=str(error))
            except Exception:
                logging.getLogger(__name__).exception("A larger model did not load")
                return BetterEarState("failed")
        ear.may_improve = False
        return BetterEarState("ready")

    def _progress(self, model: str, _label: str, done: int, total: int) -> None:
        """The models show as one download."""
        if _declined_mark().exists():
            raise _DeclinedError
        if total == 1:
            self._report(BetterEarState("preparing"))
        else:
            sizes = [*map(models.megabytes, _NEEDS)]
            done_mb = sum(sizes[: [*_NEEDS].index(model)]) + done // _MEGABYTE // _STEP_MB * _STEP_MB
            self._report(BetterEarState("downloading", done_mb, sum(sizes)))
