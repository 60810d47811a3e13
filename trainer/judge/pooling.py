"""Two opinions of a card made one: that of the sounds, and that of the decoder."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from trainer.greek.sounds import phonemes
from trainer.judge.evidence import Evidence, Figures, tempered
from trainer.judge.transcript import Change, Fit, Opinion
from trainer.judge.vocabulary import all_real

_MOST = 7.0


@dataclass(frozen=True, slots=True)
class Pool:
    evidence: Evidence
    opinion: Opinion

    @property
    def agrees_on_another_word(self) -> bool:
        """Whether the decoder wrote the very sounds of the real word that the sounds favour."""
        rival = self.opinion.rival
        return bool(rival and phonemes(rival) == phonemes(self.evidence.words) and all_real(rival))

    def changes(self) -> list[Change]:
        """The decoder may not have thought of the rival that the sounds favour, so it weighs that too."""
        rival = self.opinion.rival
        return [self._as(self.evidence.form), self._as(rival)] if rival and self.opinion.doubt < _MOST else []

    def explanations(self, decoder: float, fits: Mapping[Change, Fit]) -> Sequence[Figures]:
        right, rival = [fits.get(change, Fit()) for change in self.changes()] or (Fit(), Fit())
        ratio, as_written = rival.ratio - right.ratio, not self.evidence.cost
        figures = {
            "pool": 1,
            "+sounds": min(self.opinion.doubt, _MOST),
            "+decoder": 0 if as_written else max(min(decoder, _MOST), -_MOST),
            "+not_as_written": -float(as_written),
            "+rival_fit": tempered(ratio),
            "+rival_audio_fit": tempered(ratio - (rival.taste - right.taste)),
        }
        return [figures]

    def _as(self, wording: str) -> Change:
        return self.evidence.place.start, self.evidence.place.end, wording.lower()
