"""One turn of speech so far: what it amounts to, and how long a pause ends it."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property

from trainer.core.hearing import Answer, Expectation
from trainer.core.verdict import AnswerKey, Rules, Verdict
from trainer.greek.sounds import edit_cost, phonemes
from trainer.judge.answers import is_said_in_one_breath
from trainer.judge.commands import Candidate, candidates, is_courtesy
from trainer.judge.pieces import Piece, is_broken_off
from trainer.judge.reading import Reading, read
from trainer.judge.spotting import spot
from trainer.judge.transcript import Transcript
from trainer.judge.words import Role

# Pauses in seconds, counted from the end of the margin that is kept after speech.
_AFTER_PHRASE_S = 0.15
_PHRASE_MAY_GO_ON_S = 0.6
_AFTER_HALF_A_PHRASE_S = 2.5
_AFTER_OTHER_WORDS_S = 0.8
_AFTER_LAST_CARD_S = 0.7
_AFTER_ENOUGH_CARDS_S = 2.0
_AFTER_A_TAKE_S = 2.0
# Long enough to hide the time that a doubtful recital takes to judge.
_AFTER_SEALED_S = 1.3

# Talk that goes on after the latest thing ends a whole recital, and in the end any other.
_TALK_AFTER_ALL_CARDS_S = 3.0
_THINKING_ALOUD_S = 30.0
_THINKING_ALOUD_PATIENCES = 3

_TAIL_SLACK = 0.6
_BEGINS_PHRASE_SLACK = 0.25


Judge = Callable[[AnswerKey, Callable[[str], str]], Verdict]
"""The verdict on this turn's speech. The function cuts a text of it down to the recital."""


class Turn:
    def __init__(self, transcript: Transcript, expectation: Expectation, judge: Judge) -> None:
        self._judge = judge
        self._transcript = transcript
        self._expectation = expectation
        key = expectation.key
        self._reading = read(transcript.text, key, typed=False, pauses=transcript.pauses) if key else None

    @cached_property
    def is_empty(self) -> bool:
        """Whether nothing was said that bears on the question: a cough, a filler, or table talk."""
        if self._phrase:
            return False
        key, reading = self._expectation.key, self._reading
        if key is None or reading is None:
            return is_courtesy(self._transcript.text)
        if key.enrolling:
            return not self._transcript.hearings
        return not (reading.opened or reading.plain_cards or self._offers_something(reading, key))

    @property
    def is_answer(self) -> bool:
        """The opening phrase alone is not an answer yet."""
        key, reading = self._expectation.key, self._reading
        if self._phrase or key is None or reading is None or key.enrolling:
            return not self.is_empty
        return self._offers_something(reading, key)

    @staticmethod
    def _offers_something(reading: Reading, key: AnswerKey) -> bool:
        """Badly heard cards count too, if they are much of what was said."""
        letters = sum(thing.end - thing.start for thing in reading.things if not reading.is_passing(thing))
        plainly = reading.is_attempt(key) or is_said_in_one_breath(reading, key)
        return plainly or reading.is_own_word(key) or 3 * letters > len(reading.text)

    @cached_property
    def ends_at_s(self) -> float:
        """When it is over even if the talk goes on, in the time of the words' spans."""
        key, reading = self._expectation.key, self._reading
        if key is None or reading is None or not self.is_answer or self._phrase:
            return math.inf
        latest = max(
            (*reading.things, *reading.spent), key=lambda thing: bool(thing.card) * thing.end, default=None
        )
        span = self._transcript.span(latest.start, latest.end) if latest else None
        if span is None:
            return math.inf
        if self.ending_pause_s <= _AFTER_SEALED_S:
            return span[1] + _TALK_AFTER_ALL_CARDS_S
        return span[1] + max(_THINKING_ALOUD_S, _THINKING_ALOUD_PATIENCES * self._expectation.patience_s)

    @property
    def seems_whole(self) -> bool:
        return self.is_answer and self.ending_pause_s <= _AFTER_ENOUGH_CARDS_S

    @cached_property
    def ending_pause_s(self) -> float:
        key, reading = self._expectation.key, self._reading
        if self._phrase:
            pause_s = _PHRASE_MAY_GO_ON_S if self._begins_a_phrase(self._phrase.form) else _AFTER_PHRASE_S
            return max(pause_s, self._phrase.least_pause_s)
        if self.is_empty:
            return _AFTER_OTHER_WORDS_S
        if key is None or reading is None:
            half = not self._expectation.open_text and self._begins_a_phrase(self._transcript.text)
            return _AFTER_HALF_A_PHRASE_S if half else _AFTER_OTHER_WORDS_S
        longest_s = _AFTER_A_TAKE_S if key.enrolling else math.inf
        return min(
            _pause_after(reading, key, self._expectation.sealed), self._expectation.patience_s, longest_s
        )

    def answer(self, *, partial: bool = False) -> Answer:
        text, key, found = self._transcript.text, self._expectation.key, self._phrase
        if key is None or not self.is_answer or (found and not found.recital_end):
            return found.answer(text) if found else Answer(text)
        cut_off = partial or key.partial or bool(found and found.phrase in self._expectation.cutting)
        key = replace(key, partial=cut_off)
        if found is None:
            return Answer(text, verdict=self._judge(key, str))
        if not read(text[: found.recital_end], key, typed=False).things:
            return found.answer(text)
        return found.answer(text, self._judge(key, self._before_phrase))

    @cached_property
    def _phrase(self) -> Candidate | None:
        return spot(self._transcript, self._expectation, self._reading)

    def _before_phrase(self, text: str) -> str:
        """Another hearing of the same speech, less the phrase that is known to end it."""
        found, key = self._phrase, self._expectation.key
        assert found and key
        if text == self._transcript.text:
            return text[: found.recital_end]
        only = Expectation({found.phrase: (found.form,)}, frozenset({found.phrase}))
        again = candidates(text, only, read(text, key, typed=False), _TAIL_SLACK)
        return text[: again[0].start] if again else text

    def _begins_a_phrase(self, words: str) -> bool:
        said = phonemes(words)
        longer = {phonemes(form) for ways in self._expectation.phrases.values() for form in ways}
        starts = {sounds[: len(said)] for sounds in longer if len(sounds) > len(said) + 2}
        return any(edit_cost(said, start) <= _BEGINS_PHRASE_SLACK * len(said) for start in starts)


def _without_repeats(things: Sequence[Piece], key: AnswerKey) -> list[Piece]:
    """Whoever says a card again is still searching."""
    return [
        thing
        for at, thing in enumerate(things)
        if thing.card not in key.cards
        or [each.card for each in things[:at]].count(thing.card) < key.cards.count(thing.card)
    ]


def _pause_after(reading: Reading, key: AnswerKey, sealed: bool) -> float:
    """Talk is not counted as a card, or it would cut the thinker off."""
    settled = _without_repeats(reading.settled, key)
    things = [thing for thing in settled if not thing.doubtful]
    if not things or not key.cards or reading.going_back:
        return math.inf
    latest = max(things, key=lambda thing: thing.start)
    said = [thing.card for thing in things]
    if is_broken_off(reading.words(latest), latest, key):
        return math.inf
    if key.any_order:
        return _AFTER_LAST_CARD_S if set(said) >= set(key.cards) else math.inf
    last = key.cards[-1]
    talks_on = any(word.start >= latest.end and not word.has(Role.YES) for word in reading.talk)
    on_last_card = latest.card == last and said.count(last) >= key.cards.count(last)
    # Talk may sound a little like the card that it is looking for.
    on_last_card &= latest in reading.plain_cards or not reading.is_in_talk(latest)
    if sealed:
        return _AFTER_SEALED_S if on_last_card else math.inf
    if on_last_card and len(settled) >= len(key.cards):
        # Where a correction counts, there must be time to begin one.
        mistaken = any(thing.card not in key.cards for thing in things) and key.rules is Rules.GENTLE
        return _AFTER_ENOUGH_CARDS_S if mistaken else _AFTER_LAST_CARD_S
    if len(things) < len(key.cards) or talks_on or reading.is_in_talk(latest):
        return math.inf
    return _AFTER_LAST_CARD_S if set(said) == set(key.cards) and key.labels else _AFTER_ENOUGH_CARDS_S
