"""When each word of a passage was said, whichever recogniser wrote it down.

The text's sounds are laid over the audio by their broad kind: vowels are loud, «σ» hisses, stops are
quiet. That takes milliseconds, where Whisper's own alignment would take a second pass of its decoder.
"""

import numpy as np
from numpy.typing import NDArray

from trainer.greek.sounds import VOWELS, phonemes, word_spans
from trainer.judge.splitting import has_break
from trainer.judge.transcript import TimedWord
from trainer.speech.recognition.activity import FRAME, FRAME_S, Passage

# For each kind of sound: its loudness, from 0 for the passage's quietest to 1 for its loudest, its hiss in
# dB over the rest of the spectrum, and what it costs to last one frame more.
_KINDS = {
    VOWELS: (0.85, -28.0, 0.35),
    "mnlr": (0.7, -30.0, 0.9),
    "sz": (0.4, 0.0, 0.5),
    "vðɣbdg": (0.5, -22.0, 0.8),
    "ptkfθx": (0.3, -12.0, 0.6),
    " ": (0.05, -10.0, 0.0),
}
_LOUDNESS_SPREAD = 0.18
_HISS_SPREAD_DB = 12.0
_WORST_FRAME = 4.0
_RANGE_DB = 45.0
_SOUND_LOST = 4.0
_PAUSE_WITHOUT_COMMA = 3.0
_GAP_IN_A_WORD = 12.0
_VOICE_BINS, _HISS_BINS = slice(5, 96), slice(128, None)

Floats = NDArray[np.float64]


def timed_words(text: str, passage: Passage) -> tuple[TimedWord, ...]:
    words = word_spans(text)
    sounds, owners, entry = [" "], [-1], [0.0]
    for at, (start, end) in enumerate(words):
        # A vowel lasts at least two frames.
        own = "".join(sound * (1 + (sound in VOWELS)) for sound in phonemes(text[start:end]))
        at_break = at + 1 == len(words) or has_break(text[end : words[at + 1][0]])
        sounds += [*own, " "]
        owners += [at] * len(own) + [-1]
        entry += [0.0] * len(own) + [0.0 if at_break else _PAUSE_WITHOUT_COMMA]
    kinds = np.array([next((at for at, kind in enumerate(_KINDS) if sound in kind), 1) for sound in sounds])
    said = np.array(owners)[_cheapest_path(_frame_costs(passage)[:, kinds], kinds, np.array(entry))]
    timed = []
    last = 0
    for at, (start, end) in enumerate(words):
        frames = np.flatnonzero(said == at)
        first, last = (frames[0], frames[-1]) if len(frames) else (last, last)
        span = (round(passage.frames[first] * FRAME_S, 2), round((passage.frames[last] + 1) * FRAME_S, 2))
        timed.append(TimedWord(start, end, (float(span[0]), float(span[1]))))
    return tuple(timed)


def _frame_costs(passage: Passage) -> Floats:
    """How badly each frame fits each kind of sound."""
    power = np.abs(np.fft.rfft(passage.samples.reshape(-1, FRAME) * np.hanning(FRAME))) ** 2 + 1e-12
    voice, hiss = (10 * np.log10(power[:, bins].sum(axis=1)) for bins in (_VOICE_BINS, _HISS_BINS))
    quietest, loudest = np.percentile(voice, (3, 97))
    quietest = max(quietest, loudest - _RANGE_DB)
    loudness = np.clip((voice - quietest) / max(loudest - quietest, 1), 0, 1)
    wanted_loudness, wanted_hiss, _ = np.array(list(_KINDS.values())).T
    costs: Floats = ((loudness[:, None] - wanted_loudness) / _LOUDNESS_SPREAD) ** 2 / 2
    costs += np.minimum((((hiss - voice)[:, None] - wanted_hiss) / _HISS_SPREAD_DB) ** 2 / 2, 1.5)
    costs = np.minimum(costs, _WORST_FRAME)
    costs[1:, :-1] += _GAP_IN_A_WORD * (np.diff(passage.frames) > 1)[:, None]
    return costs


def _cheapest_path(costs: Floats, kinds: NDArray[np.intp], entry: Floats) -> NDArray[np.intp]:
    """The sound of each frame. A frame stays on a sound, moves to the next or skips one."""
    staying = np.array(list(_KINDS.values()))[kinds, 2]
    skipping = np.where(kinds == len(_KINDS) - 1, 0.0, _SOUND_LOST)
    options = np.full((3, len(kinds)), np.inf)
    best = np.full(len(kinds), np.inf)
    best[0] = 0.0
    steps = np.zeros(costs.shape, np.intp)
    for frame, cost in enumerate(costs):
        options[0] = best + staying
        options[1, 1:] = best[:-1] + entry[1:]
        options[2, 2:] = best[:-2] + skipping[1:-1] + entry[2:]
        steps[frame] = options.argmin(axis=0)
        best = options.min(axis=0) + cost
    # A text may be too long for its audio, so the path may stop short of its end.
    at = int(np.argmin(best + _SOUND_LOST * np.maximum(np.arange(len(kinds))[::-1] - 1, 0)))
    path = np.zeros(len(costs), np.intp)
    for frame in reversed(range(len(costs))):
        path[frame] = at
        at -= steps[frame, at]
    return path
