"""The `Voice` that the loop uses: the best synthesiser that works, prepared ahead and cached.

The cache is in memory only, because lines hold names and a therapist's words.
"""

import atexit
import re
import threading
import unicodedata
from collections import OrderedDict, deque
from collections.abc import Iterable, Sequence
from contextlib import suppress

import numpy as np

from trainer.core.errors import SpeakerError
from trainer.core.ports import HEARING_RATE, Sound, Speech
from trainer.greek.numbers import spell_digits
from trainer.speech.voices.jingles import with_jingle
from trainer.speech.voices.prosody import Synthesiser, perform

_CACHE_BYTES = 48 * 2**20
# More than the cache holds would push out the very lines that are needed first.
_MOST_WAITING = 150
_FAILURES_TO_GIVE_UP = 2
_AUDIBLE = 0.004
_MARGIN_S = 0.06

# Synthesisers read brackets and control characters as commands.
_MARKUP = re.compile(r"[\x00-\x1f<>\[\]{}*_|\\]")


def pronounceable(text: str) -> str:
    text = _MARKUP.sub(" ", spell_digits(unicodedata.normalize("NFC", text)))
    # The Greek question mark and upper stop, as marks that every synthesiser gives a tune to.
    return " ".join(text.replace(";", "?").replace("·", ",").split())


class Narrator:
    def __init__(self, synthesisers: Sequence[Synthesiser], cache_bytes: int = _CACHE_BYTES) -> None:
        """`synthesisers` come best first."""
        self._failures = dict.fromkeys(synthesisers, 0)
        self._cache: OrderedDict[Speech, Sound] = OrderedDict()
        self._room_bytes = cache_bytes
        self._waiting: deque[Speech] = deque(maxlen=_MOST_WAITING)
        self._urgent = 0
        self._worker: threading.Thread | None = None
        self._state = threading.Condition()
        self._synthesising = threading.Lock()

    def prepare(self, speeches: Iterable[Speech]) -> None:
        """The latest call is served first, since it knows best what comes next."""
        wanted = list(speeches)
        with self._state:
            self._waiting.extendleft(speech for speech in reversed(wanted) if speech not in self._cache)
            if self._waiting and self._worker is None:
                self._worker = threading.Thread(target=self._work, name="narrator", daemon=True)
                atexit.register(self._stop)
                self._worker.start()

    def render(self, speech: Speech) -> Sound:
        with self._state:
            if sound := self._recall(speech):
                return sound
            self._urgent += 1
        try:
            return self._produce(speech)
        finally:
            with self._state:
                self._urgent -= 1
                self._state.notify_all()

    def _work(self) -> None:
        while True:
            with self._state:
                self._state.wait_for(lambda: not self._urgent)
                if not self._waiting:
                    self._worker = None
                    atexit.unregister(self._stop)
                    return
                speech = self._waiting.popleft()
            # `render` will meet the same fault, and report it.
            with suppress(SpeakerError):
                self._produce(speech)

    def _stop(self) -> None:
        """Native code that is still running when Python exits can crash it."""
        with self._state:
            self._waiting.clear()
        with self._synthesising:
            self._failures.clear()

    def _recall(self, speech: Speech) -> Sound | None:
        with self._state:
            if speech in self._cache:
                self._cache.move_to_end(speech)
            return self._cache.get(speech)

    def _produce(self, speech: Speech) -> Sound:
        with self._synthesising:
            if sound := self._recall(speech):
                return sound
            sound = self._synthesise(Speech(pronounceable(speech.text), speech.pitch, speech.pace))
            sound = with_jingle(speech.jingle, sound) if speech.jingle else sound
            with self._state:
                self._cache[speech] = sound
                self._room_bytes -= sound.samples.nbytes
                while self._room_bytes < 0:
                    self._room_bytes += self._cache.popitem(last=False)[1].samples.nbytes
            return sound

    def _synthesise(self, speech: Speech) -> Sound:
        if not any(character.isalpha() for character in speech.text):
            return Sound(np.zeros(round(_MARGIN_S * HEARING_RATE), np.float32), HEARING_RATE)
        working = [each for each, failures in self._failures.items() if failures < _FAILURES_TO_GIVE_UP]
        for synthesiser in working or list(self._failures):
            try:
                sound = _trimmed(perform(synthesiser, speech))
            except Exception:  # Each library fails in its own way, and the next voice may not.
                self._failures[synthesiser] += 1
            else:
                self._failures[synthesiser] = 0
                return sound
        raise SpeakerError("audio.no_voice")


def _trimmed(sound: Sound) -> Sound:
    """Silence after a line is time in which the players are not heard."""
    audible = np.flatnonzero(np.abs(sound.samples) > _AUDIBLE)
    if not len(audible):
        raise ValueError("the synthesiser gave silence")
    margin = round(_MARGIN_S * sound.rate)
    return Sound(sound.samples[max(audible[0] - margin, 0) : audible[-1] + margin].copy(), sound.rate)
