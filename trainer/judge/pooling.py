"""Two opinions of a card made one: that of the sounds, and that of the decoder."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from trainer.greek.sounds import phonemes
from trainer.greek.word_classes import WordClass, usual_class
from trainer.judge.evidence import Evidence, Figures, tempered
from trainer.judge.transcript import Change, Fit, Opinion
from trainer.judge.vocabulary import is_greek

_MOST = 7.0
# For each sound by which the text differs from a card that the decoder has not weighed.
_USUAL_RATIO = -3.0


@dataclass(frozen=True, slots=True)
class Pool:
    evidence: Evidence
    opinion: Opinion

    @property
    def agrees_on_another_word(self) -> bool:
        """Whether the decoder wrote the very sounds of the real word that the sounds favour."""
        rival = self.opinion.rival
        return bool(rival and phonemes(rival) == phonemes(self.evidence.words) and is_greek(rival))

    @property
    def ends_in_a_small_word(self) -> bool:
        """«Ψαλίδι να» is the card and a word left hanging, but «ελάφι να» may be «ελαφίνα»."""
        card, _, last = self.evidence.words.rpartition(" ")
        whole = phonemes(card) == phonemes(self.evidence.form) and usual_class(last) is WordClass.SMALL
        return whole and not (self.opinion.rival and is_greek(self.opinion.rival))

    def changes(self) -> list[Change]:
        """The decoder may not have thought of the rival that the sounds favour, so it weighs that too."""
        rival = self.opinion.rival
        return [self._as(self.evidence.form), self._as(rival)] if rival and self.opinion.doubt < _MOST else []

    def explanations(self, decoder: float, fits: Mapping[Change, Fit]) -> Sequence[Figures]:
        right, rival = [fits.get(change, Fit()) for change in self.changes()] or (Fit(), Fit())
        ratio, as_written = rival.ratio - right.ratio, not self.evidence.cost
        weighed = (fits[each].ratio for each in self.evidence.spellings(self.evidence.form) if each in fits)
        as_card = max(weighed, default=_USUAL_RATIO * self.evidence.cost)
        figures = {
            "pool": 1,
            "+sounds": min(self.opinion.doubt, _MOST),
            "+decoder": 0 if as_written else max(min(decoder, _MOST), -_MOST),
            "+not_as_written": -float(as_written),
            "+agreed": self.agrees_on_another_word,
            "+misfit": tempered(-as_card),
            "+rival_fit": tempered(ratio),
            "+rival_audio_fit": tempered(ratio - (rival.taste - right.taste)),
        }
        return [figures]

    def _as(self, wording: str) -> Change:
        return self.evidence.place.start, self.evidence.place.end, wording.lower()
