"""The referee's stages in a row: speech, hearing, reading, ruling. A passage in doubt goes through again."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Protocol

from trainer.core.hearing import Takes
from trainer.core.verdict import AnswerKey, Outcome, Verdict
from trainer.judge.calibration import Calibration
from trainer.judge.guessing import Guess
from trainer.judge.sighted import Sighted
from trainer.judge.spoken import Weighing, doubtful_passages, rule, weigh_up
from trainer.judge.transcript import Hearing, TimedWord, Transcript
from trainer.speech.recognition.activity import FRAME_S, Passage
from trainer.speech.recognition.enrolment import as_enrolment
from trainer.speech.recognition.own_voice import OwnVoice, OwnVoices, Part
from trainer.speech.recognition.sound_ear import SoundEar
from trainer.speech.recognition.word_times import timed_words

# With a sound head, the second hearing of a passage needs no decoder.
_BY_THE_SOUNDS = 1


class Recognizer(Protocol):
    @property
    def ways(self) -> int:
        """In how many ways it can hear the same speech, each with errors of its own."""

    def hear(self, passage: Passage, way: int = 0, mend: Callable[[str], str] = str) -> Hearing:
        """A passage lasts at most about 20 s. `mend` is applied to its text before anything else is."""


class Hearings:
    """Those of one passage. Any thread may ask for one, and none repeats the work of another."""

    def __init__(
        self, referee: "Referee", passage: Passage, key: AnswerKey | None, part: Part | None = None
    ) -> None:
        self._referee = referee
        self._passage = passage
        self._part = part
        self._key = key
        self._locks = [threading.Lock() for _ in range(referee.recognizer.ways)]
        self._heard: dict[int, Hearing] = {}
        self._sighted: Sighted | None = None

    def hear(self, way: int = 0) -> Hearing:
        with self._locks[way]:
            if way not in self._heard:
                self._heard[way] = self._hear(way) if self._part is None else self._hear_part(self._part, way)
            return self._heard[way]

    def _hear_part(self, part: Part, way: int) -> Hearing:
        if not (part.own.word or part.silent):
            return replace(self._hear(way), own=part.own)
        text = part.own.word or ""
        first, last = (round(float(frame) * FRAME_S, 2) for frame in part.passage.frames[[0, -1]] + (0, 1))
        words = (TimedWord(0, len(text), (first, last)),) if text else ()
        return Hearing(text and f"{text},", words, noisy=part.noisy, own=part.own)

    def _hear(self, way: int) -> Hearing:
        recognizer, sound_ear = self._referee.recognizer, self._referee.sound_ear
        if sound_ear is None or self._key is None:
            return (self._referee.for_commands or recognizer).hear(self._passage, way)
        if self._sighted is None:
            self._sighted = Sighted(
                sound_ear.hear(self._passage.samples), self._key, self._referee.calibration
            )
        if text := self._sighted.sure_text():
            return Hearing(text, timed_words(text, self._passage), noisy=self._passage.is_noisy)
        if way == _BY_THE_SOUNDS:
            text = self._sighted.guessed_text()
            hearing = Hearing(text, timed_words(text, self._passage))
        else:
            hearing = recognizer.hear(self._passage, way - (way > _BY_THE_SOUNDS), self._sighted.merged)
            if not hearing.text and self._referee.for_commands:
                hearing = self._referee.for_commands.hear(self._passage, 0, self._sighted.merged)
        return replace(
            hearing,
            examiner=partial(self._sighted.opinion, hearing.text),
            noisy=self._passage.is_noisy,
            guessed=isinstance(hearing.text, Guess),
        )


class Utterance:
    """One passage: whole, and in parts if the speaker's own takes have a say."""

    def __init__(self, referee: "Referee", passage: Passage, key: AnswerKey | None, takes: Takes) -> None:
        self.passage = passage
        self.whole = Hearings(referee, passage, key)
        self._referee = referee
        self._key = key
        self._takes = takes
        self._parts: list[Hearings] | None = None
        self._lock = threading.Lock()

    def voice(self) -> OwnVoice | None:
        voices = self._referee.own_voices
        return voices().of(self._takes) if voices and self._key and self._takes else None

    def parts(self) -> list[Hearings]:
        with self._lock:
            if self._parts is None:
                key, voice = self._key, self.voice()
                parts = voice.parts(self.passage, key) if key and voice and voice.has_a_say(key) else []
                self._parts = [Hearings(self._referee, part.passage, key, part) for part in parts]
            return self._parts or [self.whole]


def _in_parts(passages: Sequence[Utterance]) -> list[Hearings]:
    # The last first, because another thread may still be at the one before it.
    return [part for passage in reversed(passages) for part in passage.parts()[::-1]][::-1]


def first_transcript(passages: Sequence[Utterance]) -> Transcript:
    return _first(_in_parts(passages))


def _first(passages: Sequence[Hearings]) -> Transcript:
    return Transcript([passage.hear() for passage in reversed(passages)][::-1])


def _passes(verdict: Verdict) -> int:
    return [verdict.outcome, *(mark.outcome for mark in verdict.marks)].count(Outcome.CORRECT)


@dataclass(frozen=True, slots=True)
class Referee:
    recognizer: Recognizer
    calibration: Calibration
    sound_ear: SoundEar | None = None
    name: str = ""
    """Of the models that it hears with."""
    own_voices: Callable[[], OwnVoices] | None = None
    """It may load a model, when takes are first used."""
    for_commands: Recognizer | None = None
    """If `recognizer` may write nothing for one word in an odd voice, such as a shout."""

    def take(self, passage: Passage, key: AnswerKey | None = None, takes: Takes = ()) -> Utterance:
        """With no `key` it is only decoded, and no card is looked for among its sounds."""
        return Utterance(self, passage, key, takes)

    def judge(
        self, passages: Sequence[Utterance], key: AnswerKey, recital_of: Callable[[str], str] = str
    ) -> Verdict:
        voice = passages[0].voice() if passages else None
        helped = voice is not None and voice.has_a_say(key)
        verdict = None
        if not (voice and helped and voice.diction.is_hard):
            verdict = self._ruled([passage.whole for passage in passages], key, recital_of)
        # For someone whom the recogniser mostly follows, takes count only where they pass more than it does.
        if verdict is None or (helped and verdict.outcome is not Outcome.CORRECT):
            own = self._ruled(_in_parts(passages), key, recital_of)
            if verdict is None or _passes(own) > _passes(verdict):
                verdict = replace(own, own_voice=True)
        if key.enrolling and passages:
            verdict = as_enrolment(verdict, [each.passage for each in passages], key.cards[0], voice)
        return replace(verdict, judged_by=self.name)

    def _ruled(
        self, passages: Sequence[Hearings], key: AnswerKey, recital_of: Callable[[str], str]
    ) -> Verdict:
        return rule(self.weighings(passages, key, recital_of), key, self.calibration)

    def weighings(
        self, passages: Sequence[Hearings], key: AnswerKey, recital_of: Callable[[str], str] = str
    ) -> list[Weighing]:
        ways = [0] * len(passages)
        weighings = [weigh_up(_first(passages), key, self.calibration, recital_of)]
        while again := [
            at for at in doubtful_passages(weighings, key) if passages and ways[at] + 1 < self.recognizer.ways
        ]:
            for at in again:
                ways[at] += 1
            transcript = Transcript([passage.hear(way) for passage, way in zip(passages, ways, strict=True)])
            weighings.append(weigh_up(transcript, key, self.calibration, recital_of))
        return weighings
