"""A passage whose sounds have been searched for cards, and what the other stages may ask of it."""

from trainer.core.cards import Card
from trainer.core.verdict import AnswerKey
from trainer.judge.doubt import Calibration
from trainer.judge.evidence import log_odds
from trainer.judge.examining import examine
from trainer.judge.merging import heard_at, merged
from trainer.judge.pieces import nearest_form
from trainer.judge.sighting import sightings
from trainer.judge.soundtrack import Soundtrack
from trainer.judge.transcript import Opinion

_EDGE_SOUNDS = 2


class Sighted:
    def __init__(self, track: Soundtrack, key: AnswerKey, calibration: Calibration) -> None:
        self._track = track
        self._key = key
        self._weights = calibration.sounds
        self._found = sightings(track, key, calibration.sounds, calibration.sure_below)

    def sure_text(self) -> str | None:
        """All that was said, if none of it is in doubt."""
        if not any(each.card for each in self._found) or not all(each.sure for each in self._found):
            return None
        # Commas are what the decoder writes for a list, and the reading is used to them.
        paused = self._track.pauses
        parts = (
            each.text + "," * bool(each.card and (each.last in paused or not self._key.one_sentence))
            for each in self._found
        )
        return " ".join(parts).rstrip(",") + "."

    def merged(self, text: str) -> str:
        return merged(self._track, self._found, text)

    def opinion(self, text: str, start: int, end: int, card: Card) -> Opinion | None:
        """Of `text[start:end]` as that card, where `text` is merged."""
        sounds = [
            sound for letter, sound in heard_at(self._track, self._found, text) if start <= letter < end
        ]
        if not sounds:
            return None
        first, last = sounds[0], sounds[-1] + 1
        own = [each for each in self._found if each.card == card and each.first < last and first < each.last]
        for each in own:
            if each.examination and each.first - _EDGE_SOUNDS < first and last < each.last + _EDGE_SOUNDS:
                if each.sure and not nearest_form(text[start:end], card)[0]:
                    return None
                examination, slight = each.examination, False
                break
        else:
            examination = examine(self._track, (first, last), card, self._key.cards + self._key.deck)
            slight = any(each.sure for each in own)
        doubt = log_odds(examination.explanations, self._weights)
        return Opinion(doubt, examination.rival, slight or examination.slip)
