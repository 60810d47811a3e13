"""Chooses the narrator's voice."""

import sys
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from trainer.core.errors import BaouloError
from trainer.core.lexicon import message
from trainer.core.paths import models_home
from trainer.core.ports import Sound, Voice
from trainer.speech import models
from trainer.speech.voices import espeak
from trainer.speech.voices.narrator import Narrator
from trainer.speech.voices.piper_voice import Piper
from trainer.speech.voices.prosody import Synthesiser
from trainer.speech.voices.system_voice import SystemVoice, greek_voices

PIPER = "piper-el"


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


def set_up_voice(progress: models.Progress | None = None) -> str | None:
    """Fetches Piper if nothing natural is here. It tries once, and returns a notice if that fails."""
    tried = models_home() / f"{PIPER}.tried"
    if tried.exists() or models.is_present(PIPER) or _natural_system_voices():
        return None
    notice = None
    try:
        models.ensure_model(PIPER, progress)
    except BaouloError:
        notice = message("audio.piper_not_fetched")
    with suppress(OSError):
        tried.touch()
    return notice


def _natural_system_voices() -> tuple[SystemVoice, ...]:
    # Elsewhere pyttsx3 drives espeak, which the bundled copy does without a process for each line.
    return greek_voices() if sys.platform in ("win32", "darwin") else ()


def _system_espeak(text: str, pace: float) -> Sound:
    """The last resort, should the bundled library not load."""
    return greek_voices()[-1].synthesise(text, pace)
