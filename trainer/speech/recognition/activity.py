"""Finding the speech in a stream, and gathering it into passages short enough to decode quickly."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from trainer.core.ports import HEARING_RATE, Samples
from trainer.speech.recognition.voicing import Voicing

FRAME = 512
FRAME_S = FRAME / HEARING_RATE

_VOICED = 0.35
_SURELY_VOICED = 0.6
_FEWEST_VOICED_FRAMES = 3
_MARGIN_FRAMES = 4
# Silero misses faint speech, so it hears the stream raised towards a usual level. It also goes deaf
# for a while after loud noise, so the noise is never raised far.
_USUAL_LEVEL_DB = -14.0
_LOUDEST_NOISE_DB = -38.0
_MOST_GAIN_DB = 32.0
_NOISE_RISE_DB = 0.02
_STRONG_DB = 12.0
_MISSED_WORD_FRAMES = 48
# Speech this far under the speaker's own level, and not near it in time, is somebody else's.
_BACKGROUND_DB = 16.0
_NEAR_FRAMES = 12
_DROWNING_DB = 16.5

_PASSAGE_FRAMES = round(10 / FRAME_S)
_LONGEST_PASSAGE_FRAMES = round(20 / FRAME_S)
_SHORTEST_PASSAGE_FRAMES = round(3 / FRAME_S)
# The last passage is the one that is waited for. Short ones are heard a little worse, so only it is short.
_LATE_PASSAGE_FRAMES = round(6 / FRAME_S)
_SHORTEST_LATE_FRAMES = round(2 / FRAME_S)
_CHECK_EVERY_FRAMES = 16
_PAUSE_DB = 22.0

Frames = NDArray[np.intp]


@dataclass(frozen=True, slots=True, eq=False)
class Passage:
    """Speech with its long silences left out."""

    samples: Samples
    frames: Frames
    """Where each of its frames lay in the stream."""

    @property
    def seconds(self) -> float:
        return len(self.samples) / HEARING_RATE

    @property
    def is_noisy(self) -> bool:
        """Whether a soft word could have been lost in the noise, and so left out of it."""
        quiet, loud = np.percentile(self.samples.reshape(-1, FRAME).var(axis=1), (5, 85))
        return bool(loud < quiet * 10 ** (_DROWNING_DB / 10))


class SpeechGate:
    """Takes a stream in blocks of any size; what it finds does not depend on their sizes."""

    def __init__(self) -> None:
        self._voicing = Voicing()
        self._pending = np.zeros(0, np.float32)
        self._noise = _LOUDEST_NOISE_DB
        self._loudest = -np.inf
        self._taken = 0
        self.forget()

    def forget(self) -> None:
        """Drops what was said so far."""
        self._frames: list[Samples] = []
        self._voiced: list[float] = []
        self._levels: list[float] = []
        self._above_noise: list[float] = []
        self._speech_levels: list[float] = []
        self.closed: list[Passage] = []
        """Passages that later speech cannot change."""

    def feed(self, samples: Samples, nears_end: Callable[[], bool] = lambda: False) -> None:
        """`nears_end` says whether little speech is likely to follow the closed passages."""
        stream = np.concatenate((self._pending, np.nan_to_num(samples, posinf=0, neginf=0)), dtype=np.float32)
        whole = len(stream) - len(stream) % FRAME
        self._pending = stream[whole:]
        for frame in stream[:whole].reshape(-1, FRAME):
            self._take(frame)
            if len(self._frames) % _CHECK_EVERY_FRAMES == 0:
                self._close_passage(nears_end)

    def open_frames(self) -> Frames:
        """The frames of speech since the last closed passage, with long silences left out."""
        voiced, levels = np.array(self._voiced), np.array(self._levels)
        if len(self._speech_levels) < _FEWEST_VOICED_FRAMES or not len(voiced):
            return np.zeros(0, np.intp)
        speaker = self._speaker_level()
        sure = _count_near(voiced > _SURELY_VOICED, 2) >= _FEWEST_VOICED_FRAMES
        speech = (voiced > _VOICED) & (_count_near(sure, _NEAR_FRAMES) > 0)
        # Silero is late after a silence and can miss a whole short word, which its loudness gives away.
        strong = (levels > speaker - _STRONG_DB) & (np.array(self._above_noise) > _STRONG_DB)
        speech |= strong & (_count_near(strong, 4) >= 4) & (_count_near(sure, _MISSED_WORD_FRAMES) > 0)
        own = speech & (levels > speaker - _BACKGROUND_DB)
        return np.flatnonzero(
            (_count_near(speech, _MARGIN_FRAMES) > 0) & (_count_near(own, _NEAR_FRAMES) > 0)
        )

    def passage(self, frames: Frames) -> Passage:
        samples = np.concatenate([self._frames[frame] for frame in frames])
        return Passage(samples, frames + self._taken - len(self._frames))

    @property
    def now_s(self) -> float:
        return self._taken * FRAME_S

    def pause_s(self, frames: Frames) -> float:
        """How long the stream has gone on since those frames; 0 while the speech may be going on."""
        return float(len(self._frames) - (frames[-1] + 1 if len(frames) else 0)) * FRAME_S

    def _take(self, frame: Samples) -> None:
        level = 10 * float(np.log10(frame.var() + 1e-12))
        self._noise = min(self._noise + _NOISE_RISE_DB, max(level, _LOUDEST_NOISE_DB - _MOST_GAIN_DB))
        self._loudest = max(self._loudest - _NOISE_RISE_DB, level)
        gain_db = max(0.0, min(_USUAL_LEVEL_DB - self._loudest, _LOUDEST_NOISE_DB - self._noise))
        voiced = self._voicing.chance(frame * np.float32(10 ** (gain_db / 20)))
        self._above_noise.append(level - self._noise)
        self._frames.append(frame)
        self._taken += 1
        self._voiced.append(voiced)
        self._levels.append(level)
        if voiced > _SURELY_VOICED:
            self._speech_levels.append(level)

    def _speaker_level(self) -> float:
        return float(np.percentile(self._speech_levels, 85))

    def _close_passage(self, nears_end: Callable[[], bool]) -> None:
        if len(self._frames) < (_LATE_PASSAGE_FRAMES if self.closed else _PASSAGE_FRAMES):
            return
        if max(self._voiced) < _SURELY_VOICED and not self.closed:
            self._drop(len(self._frames) - _MISSED_WORD_FRAMES)
        if self._voiced[-1] < _VOICED:
            return
        frames = self.open_frames()
        late = len(frames) >= _LATE_PASSAGE_FRAMES and bool(self.closed) and nears_end()
        if len(frames) < _PASSAGE_FRAMES and not late:
            return
        shortest = _SHORTEST_LATE_FRAMES if late else _SHORTEST_PASSAGE_FRAMES
        # Both sides stay long enough to be heard in context, and the cut falls in the deepest pause.
        depth = np.minimum(self._speaker_level() - np.array(self._levels)[frames], _PAUSE_DB + 8)
        depth += 20 * (1 - np.array(self._voiced)[frames])
        depth[1:] += 30 * (np.diff(frames) > 1)
        depth = np.convolve(depth, np.ones(5) / 5, "same") + np.linspace(0, 3, len(frames))
        cut = shortest + int(np.argmax(depth[shortest:-shortest]))
        if depth[cut] < _PAUSE_DB and len(frames) < _LONGEST_PASSAGE_FRAMES:
            return
        self.closed.append(self.passage(frames[:cut]))
        self._drop(frames[cut])

    def _drop(self, count: int) -> None:
        for kept in (self._frames, self._voiced, self._levels, self._above_noise):
            del kept[:count]


def _count_near(flags: NDArray[np.bool_], reach: int) -> NDArray[np.int64]:
    """For each frame, how many of the flags within `reach` of it are set."""
    return np.convolve(flags.astype(np.int64), np.ones(2 * reach + 1, np.int64))[reach : reach + len(flags)]
