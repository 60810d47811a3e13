"""Finding a person's own words in their speech, where the recogniser cannot follow how they say them."""

import io
import threading
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial

import numpy as np
import soundfile

from trainer.core.cards import Card
from trainer.core.hearing import Takes
from trainer.core.ports import Samples
from trainer.core.verdict import AnswerKey, Outcome
from trainer.greek.letters import bare
from trainer.judge.calibration import Calibration
from trainer.judge.likeness import Likeness, alike_words, likenesses, twins_of, without_strays
from trainer.judge.own_words import Diction, opinion_of, with_halves_joined
from trainer.judge.soundtrack import Soundtrack
from trainer.judge.templates import Rows, Templates
from trainer.judge.transcript import OwnOpinion
from trainer.speech.recognition.activity import FRAME, Passage
from trainer.speech.recognition.encoder import STEP
from trainer.speech.recognition.sound_ear import SoundEar
from trainer.speech.takes import bursts, levels_of

_TAKES_KEPT, _VOICES_KEPT = 1500, 8
# Less than this is the edge of a word, its echo or a noise.
_SPEECH_ROWS, _SPEECH_DB, _SPEECH_SOUNDS = 6, 12.0, 2


@dataclass(frozen=True, slots=True)
class Part:
    """Of a passage: one of the person's own words, or speech that is left to the recogniser."""

    passage: Passage
    own: OwnOpinion
    noisy: bool
    silent: bool = False


class OwnVoices:
    """Any thread may use it. A take is heard once, however the others change."""

    def __init__(self, sound_ear: SoundEar, calibration: Calibration) -> None:
        self.sound_ear = sound_ear
        self.calibration = calibration
        self.heard = lru_cache(_TAKES_KEPT)(self._heard)
        self._voice = lru_cache(_VOICES_KEPT)(lambda takes: OwnVoice(self, takes))
        self._lock = threading.Lock()

    def of(self, takes: Takes) -> "OwnVoice":
        with self._lock:
            return self._voice(takes)

    def _heard(self, flac: bytes) -> tuple[Rows, Soundtrack]:
        samples = soundfile.read(io.BytesIO(flac), dtype="float32")[0]
        shapes = self.sound_ear.shapes(samples)
        found = bursts(samples) or [(0, len(shapes))]
        # A passage has no long pauses, so a take must have none either.
        word = np.concatenate([shapes[max(first - 1, 0) : last + 1] for first, last in found])
        return word, self.sound_ear.hear(samples)


class OwnVoice:
    def __init__(self, voices: OwnVoices, takes: Takes) -> None:
        self._ear, self._calibration = voices.sound_ear, voices.calibration
        heard = [(bare(text), *voices.heard(flac)) for text, flac in dict.fromkeys(takes)]
        self._texts = {bare(text): text for text, _ in takes}
        # Each gets a view of its own: takes are told apart by identity, and two words may share a recording.
        self.templates = Templates(without_strays([(word, rows[:]) for word, rows, _ in heard]))
        self.diction = Diction([(self._texts[word], track) for word, _, track in heard], self._calibration)
        self._alike = lru_cache(None)(partial(twins_of, self.templates))

    def has_a_say(self, key: AnswerKey) -> bool:
        return any(map(self.diction.needs_takes, key.cards))

    def found_in(self, samples: Samples, key: AnswerKey) -> list[Likeness]:
        expected = {bare(card.text) for card in key.cards}
        # A word that they say just like an expected one would leave that one always in doubt.
        twins = {twin for word in expected & set(self._texts) for twin in self._alike(word)}
        found = likenesses(self.templates, self._ear.shapes(samples), levels_of(samples), expected)
        return [each.without(twins - expected) for each in found]

    def said_alike(self, passages: Sequence[Passage], card: Card) -> tuple[str, ...]:
        """The other words that this saying of the card cannot be told from."""
        own = bare(card.text)
        found = (
            each
            for passage in passages
            for each in likenesses(
                self.templates, self._ear.shapes(passage.samples), levels_of(passage.samples), {own}
            )
        )
        words = {word for each in found for word in alike_words(each.words, own)}
        return tuple(sorted(self._texts[word] for word in words))

    def parts(self, passage: Passage, key: AnswerKey) -> list[Part]:
        if key.enrolling:
            twins = {bare(text) for text in self.said_alike([passage], key.cards[0])}
            found = [each.without(twins) for each in self.found_in(passage.samples, key)]
        else:
            found = self.found_in(passage.samples, key)
        track, levels = self._ear.hear(passage.samples), levels_of(passage.samples)
        noisy = passage.is_noisy
        known = {bare(card.text): card for card in (*key.deck, *key.cards)}
        cards = {word: known.get(word) or Card(text) for word, text in self._texts.items()}
        opinions = [
            (each.stretch, opinion_of(each, track, cards, key, self.diction, self._calibration))
            for each in found
        ]
        words = with_halves_joined([(stretch, own) for stretch, own in opinions if own.word])
        loud = levels > max(
            (float(levels[slice(*stretch)].max()) - _SPEECH_DB for stretch, _ in words), default=-np.inf
        )

        def left_over(first: int, last: int) -> list[Part]:
            rows = first * FRAME // STEP, last * FRAME // STEP
            within = [own for (start, end), own in opinions if rows[0] <= (start + end) // 2 < rows[1]]
            possible = {card: Outcome.UNSURE for own in within for card in own.cards}
            own = OwnOpinion(None, possible, Outcome.UNSURE if self.diction.is_hard else None)
            sounds = track.sounds_in(*rows)
            faint = loud[slice(*rows)].sum() < _SPEECH_ROWS or sounds[1] - sounds[0] < _SPEECH_SOUNDS
            silent = bool(words) and bool(faint) and self.diction.is_hard
            silent |= bool(words) and sounds[0] == sounds[1]
            return [Part(_slice(passage, first, last), own, noisy, silent)] if last > first else []

        parts: list[Part] = []
        done = 0
        for (start, end), own in words:
            first = max(start * STEP // FRAME, done)
            last = min(max(-(-end * STEP // FRAME), first + 1), len(passage.frames))
            if last > first:
                parts += [*left_over(done, first), Part(_slice(passage, first, last), own, noisy)]
                done = last
        return parts + left_over(done, len(passage.frames))


def _slice(passage: Passage, first: int, last: int) -> Passage:
    return replace(
        passage, samples=passage.samples[first * FRAME : last * FRAME], frames=passage.frames[first:last]
    )
