"""A stored answer as sound, and one word from the therapist's microphone."""

import io

import numpy as np

from trainer.core.errors import BaouloError
from trainer.core.ports import HEARING_RATE, Microphone, Samples, Sound

_LONGEST_ANSWER_S = 600
_LONGEST_WORD_S = 12.0
_FRAME = HEARING_RATE // 50
_CLICK_FRAMES = 10
"""The first moment is left out: it holds the click that started the recording."""
_SPEECH_FRAMES = 6
_MARGIN_FRAMES = 7
_ENDING_FRAMES = 45
_QUIETEST_SPEECH = 0.004
_SPEECH_OVER_ROOM = 4


def from_flac(audio: bytes) -> Sound:
    import soundfile

    try:
        with soundfile.SoundFile(io.BytesIO(audio)) as file:
            frames = _LONGEST_ANSWER_S * HEARING_RATE
            return Sound(file.read(frames, dtype="float32", always_2d=True).mean(axis=1), file.samplerate)
    except soundfile.SoundFileError as error:  # It may have come with an imported client.
        raise BaouloError("workbench.no_recording") from error


def take_word(microphone: Microphone) -> Sound:
    """Listens until something has been said and a pause has followed it."""
    microphone.discard()
    heard: Samples = np.zeros(0, np.float32)
    spoken: Samples = heard
    while len(heard) < _LONGEST_WORD_S * HEARING_RATE:
        if (samples := microphone.read(0.1)) is None:
            continue
        heard = np.concatenate([heard, samples])
        frames = heard[: len(heard) // _FRAME * _FRAME].reshape(-1, _FRAME)[_CLICK_FRAMES:]
        if len(frames) <= _ENDING_FRAMES:
            continue
        levels = frames.std(axis=1)
        room = float(np.percentile(levels, 10))
        loud = np.flatnonzero(levels > max(_QUIETEST_SPEECH, room * _SPEECH_OVER_ROOM))
        if len(loud) >= _SPEECH_FRAMES:
            spoken = frames[max(0, loud[0] - _MARGIN_FRAMES) : loud[-1] + _MARGIN_FRAMES].reshape(-1)
            if len(frames) - loud[-1] > _ENDING_FRAMES:
                break
    if not len(spoken):
        raise BaouloError("workbench.nothing_said")
    return Sound(spoken, HEARING_RATE)
