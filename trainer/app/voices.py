"""Chooses the narrator's voice."""

import sys
import time
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from trainer.core.errors import BaouloError
from trainer.core.lexicon import load, message
from trainer.core.paths import bundled_models, models_home
from trainer.core.ports import Sound, Voice
from trainer.speech import models
from trainer.speech.voices import espeak
from trainer.speech.voices.narrator import Narrator
from trainer.speech.voices.piper_voice import Piper
from trainer.speech.voices.prosody import Synthesiser
from trainer.speech.voices.system_voice import SystemVoice, greek_voices

PIPER = "piper-el"
_PASSING = ("no_connection", "disk_full")
_AFTER_REFUSAL_S = 24 * 3600


@dataclass(frozen=True, slots=True)
class VoiceChoice:
    name: str
    label: str
    synthesiser: Synthesiser
    natural: bool = True


def available_voices() -> tuple[VoiceChoice, ...]:
    """Best first."""
    choices = [
        VoiceChoice(f"system:{voice.id}", message("audio.voice_system", name=voice.name), voice.synthesise)
        for voice in _natural_system_voices()
    ]
    if models.is_present(PIPER):
        piper = Piper(partial(models.installed_model, PIPER))
        choices.append(VoiceChoice("piper", message("audio.voice_piper"), piper.synthesise))
    female = partial(espeak.synthesise, voice="el+f3")
    return (
        *choices,
        VoiceChoice("espeak", message("audio.voice_espeak"), espeak.synthesise, natural=False),
        VoiceChoice("espeak-female", message("audio.voice_espeak_female"), female, natural=False),
    )


def open_voice(name: str | None = None) -> Voice:
    """The named voice, with the others behind it. A saved name may have gone, so none is refused."""
    choices = sorted(available_voices(), key=lambda choice: choice.name != name)
    return Narrator([*(choice.synthesiser for choice in choices), _system_espeak])


def wants_piper() -> bool:
    """Whether to fetch it unasked: nothing natural is here, and it was not refused in the past day."""
    # A package with its own models is for a laptop that stays offline.
    if bundled_models() or models.is_present(PIPER) or _natural_system_voices():
        return False
    try:
        return abs(time.time() - _refusal().stat().st_mtime) > _AFTER_REFUSAL_S
    except OSError:
        return True


def fetch_piper(progress: models.Progress | None = None) -> str | None:
    """Why it failed, if it did. The next try goes on from there."""
    try:
        models.ensure_model(PIPER, progress)
    except BaouloError as error:
        reason = error.key.removeprefix("models.")
        if reason not in _PASSING:
            with suppress(OSError):
                _refusal().touch()
        # The models' own messages suggest commands.
        return str(load("messages/voices").get(reason, error))
    return None


def set_up_voice(progress: models.Progress | None = None) -> str | None:
    """For the terminal: fetches Piper if it is wanted, and returns a notice if that fails."""
    cause = fetch_piper(progress) if wants_piper() else None
    return cause and message("voices.not_fetched", cause=cause)


def _refusal() -> Path:
    return models_home() / f"{PIPER}.tried"


def _natural_system_voices() -> tuple[SystemVoice, ...]:
    # Elsewhere pyttsx3 drives espeak, which the bundled copy does without a process for each line.
    return greek_voices() if sys.platform in ("win32", "darwin") else ()


def _system_espeak(text: str, pace: float) -> Sound:
    """The last resort, should the bundled library not load."""
    return greek_voices()[-1].synthesise(text, pace)
