"""Two opinions of a card made one: that of the sounds, and that of the decoder."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from trainer.greek.sounds import edit_cost, phonemes
from trainer.greek.word_classes import WordClass, usual_class
from trainer.judge.evidence import Evidence, Figures, tempered
from trainer.judge.examining import sounds_that_count
from trainer.judge.rivals import contrast
from trainer.judge.soundtrack import sounds_of
from trainer.judge.transcript import Change, Fit, Opinion
from trainer.judge.vocabulary import is_greek

_MOST = 7.0
_MOST_SOUNDS = 1.5
# For each sound by which the text differs from a card that the decoder has not weighed.
_USUAL_RATIO = -3.0


@dataclass(frozen=True, slots=True)
class Pool:
    evidence: Evidence
    opinion: Opinion
    by_rival: bool = False
    noisy: bool = False

    @property
    def agrees_on_another_word(self) -> bool:
        """Whether the decoder wrote the very sounds of the real word that the sounds favour."""
        rival = self.opinion.rival
        return bool(rival and phonemes(rival) == phonemes(self.evidence.words) and self.has_a_real_rival)

    @property
    def has_a_real_rival(self) -> bool:
        """Whether the wording that the sounds favour is made of real words."""
        return bool(self.opinion.rival and is_greek(self.opinion.rival))

    @property
    def is_written_as_words(self) -> bool:
        """Whether the decoder wrote real words that are not the card, and did not merely garble it."""
        return bool(self.evidence.cost) and is_greek(self.evidence.words)

    @property
    def ends_in_a_small_word(self) -> bool:
        """«Ψαλίδι να» is the card and a word left hanging, but «ελάφι να» may be «ελαφίνα»."""
        card, _, last = self.evidence.words.rpartition(" ")
        whole = phonemes(card) == phonemes(self.evidence.form) and usual_class(last) is WordClass.SMALL
        return whole and not self.has_a_real_rival

    def changes(self) -> list[Change]:
        """The decoder may not have thought of the rival that the sounds favour, so it weighs that too."""
        each_rival = (self.evidence.form, *rivals) if (rivals := self._rivals()) else ()
        return [
            *self._likeliest(),
            *(change for each in each_rival for change in self.evidence.spellings(each)),
        ]

    def _likeliest(self) -> list[Change]:
        rival = self.opinion.rival
        return [self._as(self.evidence.form), self._as(rival)] if rival and self.opinion.doubt < _MOST else []

    def _rivals(self) -> dict[str, str]:
        """Those that either ear suspects, no two of which sound the same, each with its kind."""
        if not (self.by_rival and self.opinion.detail):
            return {}
        written = [(each.wording, "near" if each.kind == "near" else "word") for each in self.evidence.rivals]
        if self.is_written_as_words and self.evidence.words.count(" ") == self.evidence.form.count(" "):
            # A rare word is in no list that is searched for rivals.
            written.insert(0, (self.evidence.words.lower(), "word"))
        both = sorted((*written, *self.opinion.detail.rivals.items()), key=lambda each: each[1] == "near")
        right = sounds_that_count(self.evidence.form)
        return dict(
            {
                sounds_of(each): (each, kind) for each, kind in both if sounds_that_count(each) != right
            }.values()
        )

    def explanations(self, decoder: float, fits: Mapping[Change, Fit]) -> Sequence[Figures]:
        right, rival = [fits.get(change, Fit()) for change in self._likeliest()] or (Fit(), Fit())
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
        if not (self.by_rival and (detail := self.opinion.detail)):
            return [figures]
        rivals = self._rivals()
        words, *ratios = detail.ratios([self.evidence.words.lower(), *rivals])
        for_rivals = (
            self._for_rival(*rival, ratio, fits) for rival, ratio in zip(rivals.items(), ratios, strict=True)
        )
        other = {
            "other": 1,
            "+clear": detail.clarity,
            "+written_fit": tempered(words),
            "+quiet": -float(self.noisy),
            "+as_words": self.is_written_as_words,
        }
        return [*for_rivals, figures | other]

    def _for_rival(self, wording: str, kind: str, by_sounds: float, fits: Mapping[Change, Fit]) -> Figures:
        right, wrong = (
            [fits.get(change, Fit()) for change in self.evidence.spellings(each)]
            for each in (self.evidence.form, wording)
        )
        as_card, as_rival = (max(fit.ratio for fit in each) for each in (right, wrong))
        cost = edit_cost(phonemes(self.evidence.words), phonemes(wording))
        return {
            kind: 1,
            "+each_sounds": tempered(by_sounds),
            "+each_fit": tempered(as_rival - as_card),
            "+each_audio_fit": tempered(wrong[0].ratio - wrong[0].taste - right[0].ratio + right[0].taste),
            "+each_as_written": tempered(min(as_rival, 0)),
            "+each_nearer": max(min(self.evidence.cost - cost, _MOST_SOUNDS), -_MOST_SOUNDS),
            "+each_written": not cost,
            "+each_real": kind == "near" and is_greek(wording),
            "+each_clear": -10 * self.evidence.noise,
            "+each_quiet": -float(self.noisy),
            "+each_as_words": self.is_written_as_words,
            **contrast(wording, self.evidence.form),
        }

    def _as(self, wording: str) -> Change:
        return self.evidence.place.start, self.evidence.place.end, wording.lower()
