"""A passage whose sounds have been searched for cards, and what the other stages may ask of it."""

from collections.abc import Sequence

from trainer.core.cards import Card
from trainer.core.verdict import AnswerKey
from trainer.greek.sounds import phonemes, word_spans
from trainer.judge.calibration import Calibration
from trainer.judge.evidence import log_odds
from trainer.judge.examining import examine
from trainer.judge.guessing import text_of_the_sounds
from trainer.judge.merging import heard_at, merged, reopened, with_sigmas
from trainer.judge.pieces import nearest_form
from trainer.judge.sighting import Sighting, sightings
from trainer.judge.soundtrack import Soundtrack, sounds_of
from trainer.judge.transcript import Opinion
from trainer.judge.vocabulary import all_real

_EDGE_SOUNDS = 2
# So many sounds beside a card, which the decoder writes apart, are a word of their own and judged as one.
_WORD_OF_TALK = 5
# In logs. Fewer are one too, if that fits this much better than any longer word: «με γάλα» may be «μεγάλα».
_CLEAR_OF_THE_RIVAL = 1.5
# A decoder that writes twice the sounds that were heard, and this many more, is in a loop.
_MOST_SOUNDS_MISSED = 30


class Sighted:
    def __init__(self, track: Soundtrack, key: AnswerKey, calibration: Calibration) -> None:
        self._track = track
        self._key = key
        self._weights = calibration.sounds
        self._patchy, self._by_rival = calibration.patchy, calibration.by_rival
        self._found = sightings(track, key, calibration.sounds, calibration.sure_below)

    def sure_text(self) -> str | None:
        """All that was said, if none of it is in doubt."""
        if not any(each.card for each in self._found) or not all(each.sure for each in self._found):
            return None
        return self.guessed_text()

    def guessed_text(self) -> str:
        return text_of_the_sounds(self._track, self._found, self._key)

    def merged(self, text: str) -> str:
        text = with_sigmas(self._track, text) if self._patchy else text
        if len(phonemes(text)) > 2 * len(self._track.heard) + _MOST_SOUNDS_MISSED:
            return self.guessed_text()
        found = reopened(self._track, self._found, text) if self._by_rival else self._found
        return merged(self._track, found, text, self._key.cards)

    def opinion(self, text: str, start: int, end: int, card: Card) -> Opinion | None:
        """Of `text[start:end]` as that card, where `text` is merged."""
        written = heard_at(self._track, self._found, text)
        sounds = [sound for letter, sound in written if start <= letter < end]
        if not sounds:
            return None
        first, last = sounds[0], sounds[-1] + 1
        own = [each for each in self._found if each.card == card and each.first < last and first < each.last]
        for each in own:
            beyond = 1 if each.runs_on else _EDGE_SOUNDS
            within = each.first - _EDGE_SOUNDS < first and last < each.last + beyond
            letters = [letter for letter, sound in written if each.first <= sound < each.last]
            if each.examination and within and not self._took_talk(each, text, letters, range(start, end)):
                if each.sure and not nearest_form(text[start:end], card)[0]:
                    return None
                examination, slight = each.examination, False
                break
        else:
            examination = examine(self._track, (first, last), card, self._key.cards + self._key.deck)
            # With no gap after a longer word, its end may as well begin the next.
            either_way = last in self._track.run_in and any(each.runs_on for each in own)
            slight = either_way or any(each.sure for each in own)
        doubt = log_odds(examination.explanations, self._weights)
        return Opinion(doubt, examination.rival, slight or examination.slip, examination.detail)

    def _took_talk(self, found: Sighting, text: str, letters: Sequence[int], card: range) -> bool:
        """Whether a word in the same breath was taken for part of the card. `letters` spell `found`."""
        beside = [letter for letter in letters if letter not in card]
        to_spare = found.last - found.first > len(sounds_of(found.wording))
        if found.sure or not (beside and to_spare):
            return False
        if len(beside) >= _WORD_OF_TALK:
            return True
        words = [(start, end) for start, end in word_spans(text) if letters[0] < end and start <= letters[-1]]
        talk = " ".join(text[start:end] for start, end in words if start not in card)
        rival = found.examination and found.examination.rival
        wordings = text[words[0][0] : words[-1][1]], rival or found.wording
        apart, as_one = self._track.scores(found.first, found.last, [*map(sounds_of, wordings)])
        return all_real(talk) and bool(apart - as_one > _CLEAR_OF_THE_RIVAL)
