"""A stored answer as sound, and one word from the therapist's microphone."""

import numpy as np

from trainer.core.errors import BaouloError
from trainer.core.ports import HEARING_RATE, Microphone, Samples, Sound

_LONGEST_ANSWER_S = 600
_LONGEST_WORD_S = 12.0
_CLICK_SAMPLES = HEARING_RATE // 5
"""The first moment is left out: it holds the click that started the recording."""
_ENDING_PAUSE_S = 0.8


def from_flac(audio: bytes) -> Sound:
    from trainer.speech.audio_files import UnreadableAudioError, decode_audio

    try:
        return decode_audio(audio, _LONGEST_ANSWER_S)
    except UnreadableAudioError as error:  # It may have come with an imported client.
        raise BaouloError("workbench.no_recording") from error


def take_word(microphone: Microphone) -> Sound:
    """Listens until something has been said and a pause has followed it."""
    from trainer.speech.recognition.activity import FRAME, SpeechGate

    gate, ignored = SpeechGate(), 0
    heard: list[Samples] = []
    microphone.discard()
    while gate.now_s < _LONGEST_WORD_S:
        if (samples := microphone.read(0.1)) is None:
            continue
        if ignored < _CLICK_SAMPLES:
            ignored += len(samples)
            continue
        heard.append(samples)
        gate.feed(samples)
        if len(frames := gate.open_frames()) and gate.pause_s(frames) >= _ENDING_PAUSE_S:
            break
    passages = [*gate.closed, *([gate.passage(frames)] if len(frames) else [])]
    if not passages:
        raise BaouloError("workbench.nothing_said")
    first, last = passages[0].frames[0], passages[-1].frames[-1]
    return Sound(np.concatenate(heard)[first * FRAME : (last + 1) * FRAME], HEARING_RATE)
