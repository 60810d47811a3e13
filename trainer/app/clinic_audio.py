"""Recordings as they are stored, and a voice that uses the therapist's own."""

import io
from collections.abc import Iterable, Mapping

import numpy as np
import soundfile

from trainer.core.errors import BaouloError
from trainer.core.ports import Sound, Speech, Voice

MAX_WORD_S = 15
_QUIETEST_PEAK = 0.005
_MARGIN_S = 0.08


def as_flac(sound: Sound) -> bytes:
    output = io.BytesIO()
    soundfile.write(output, np.clip(sound.samples, -1, 1), sound.rate, format="FLAC")
    return output.getvalue()


def word_sound(audio: bytes) -> Sound:
    """From any usual audio file. The silence around it is cut, or it would upset a list's pace."""
    from trainer.speech.audio_files import UnreadableAudioError, decode_audio

    fault = BaouloError("clinic.bad_recording", most=MAX_WORD_S)
    try:
        sound = decode_audio(audio, MAX_WORD_S)
    except UnreadableAudioError as error:
        raise fault from error
    samples, rate = sound.samples, sound.rate
    peak = np.abs(samples).max(initial=0)
    if peak < _QUIETEST_PEAK:
        raise fault
    loud, margin = np.flatnonzero(np.abs(samples) > peak * 0.05), int(_MARGIN_S * rate)
    return Sound(samples[max(0, loud[0] - margin) : loud[-1] + margin] * np.float32(0.8 / peak), rate)


def _key(text: str) -> str:
    return text.rstrip(". ").casefold()


class RecordedVoice:
    """Plays a recording for a line that is just a recorded card, and leaves the rest to `voice`."""

    def __init__(self, voice: Voice, recordings: Mapping[str, bytes]) -> None:
        self._voice = voice
        self._recordings = {_key(text): audio for text, audio in recordings.items()}

    def prepare(self, speeches: Iterable[Speech]) -> None:
        self._voice.prepare([speech for speech in speeches if _key(speech.text) not in self._recordings])

    def render(self, speech: Speech) -> Sound:
        if audio := self._recordings.get(_key(speech.text)):
            try:
                return word_sound(audio)
            except BaouloError:
                pass  # An imported recording may be unreadable, and the word must still be heard.
        return self._voice.render(speech)
