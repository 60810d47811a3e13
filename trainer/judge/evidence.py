"""The figures that speak for each way in which a place could be mistaken."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from trainer.core.verdict import AnswerKey
from trainer.greek.phrases import split_words
from trainer.greek.sounds import VOWELS, edit_cost, phonemes, stressed_vowel
from trainer.greek.word_classes import WordClass, usual_class
from trainer.judge.pieces import Kind, Piece, nearest_form
from trainer.judge.places import Place
from trainer.judge.reading import Reading
from trainer.judge.rivals import NAMING, Rival, respelled, rivals_for
from trainer.judge.transcript import Change, Fit
from trainer.judge.vocabulary import commonness, is_word, well_spelled

Figures = dict[str, float]
"""One explanation of a place. A name that starts with «+» may only ever add to the doubt."""

_USUAL_SHARE = 0.1
_WORST_SHARE = 0.5
_MORE_THAN_A_SOUND = 1.15


@dataclass(frozen=True, slots=True)
class _Weighed:
    ratio: float
    """Of a wording in its better spelling."""
    proper: Fit
    """In its proper spelling, which also carries its stress."""


@dataclass(frozen=True, slots=True)
class Evidence:
    place: Place
    words: str
    form: str
    """The right wording that the words are nearest to."""
    cost: float
    rivals: tuple[Rival, ...]
    noise: float
    """How much worse than usual the recital's other cards were heard."""
    in_talk: bool
    after_talk: bool = False
    """Whether talk runs into it with no break."""

    @property
    def names_something_else(self) -> bool:
        """Whether the words have the very sounds and stress of another name, well apart from the card's."""
        own, stress = split_words(self.form.lower()), stressed_vowel(self.words.rpartition(" ")[2])
        return self.cost > _MORE_THAN_A_SOUND and any(
            stress in (None, stressed_vowel(rival.wording.rpartition(" ")[2]))
            and all(
                usual_class(word) & NAMING for word in split_words(rival.wording.lower()) if word not in own
            )
            for rival in self.rivals
            if not rival.cost
        )

    @property
    def is_whole_in_talk(self) -> bool:
        """Whether the card is all there, and what was heard besides may belong to the talk before it."""
        return self.after_talk and bool(self.cost) and phonemes(self.words).endswith(phonemes(self.form))

    @property
    def has_an_adjective_added(self) -> bool:
        """The sounds may take one for an article, badly heard."""
        first, _, rest = self.words.lower().partition(" ")
        return (
            phonemes(rest) == phonemes(self.form) and usual_class(well_spelled(first)) is WordClass.ADJECTIVE
        )

    def changes(self) -> list[Change]:
        """What the recogniser should weigh."""
        if not self.cost:
            return []
        wordings = (self.form, *(rival.wording for rival in self.rivals))
        return [change for wording in wordings for change in self.spellings(wording)]

    def explanations(self, fits: Mapping[Change, Fit] | None = None) -> list[Figures]:
        """One for each rival, then one for anything else. Without `fits` they go by sound alone."""
        if not self.cost:
            return []
        heard, wanted = phonemes(self.words), phonemes(self.form)
        right = self._fit(self.form, fits)
        misfit = tempered(-right.ratio)
        other = {
            "other": 1,
            "+other_share": 10 * self.cost / max(len(heard), len(wanted)),
            "+other_longer": min(max(_vowels(heard) - _vowels(wanted) - 1, 0), 3),
            "+other_shorter": min(max(_vowels(wanted) - _vowels(heard) - 1, 0), 3),
            "+other_misfit": misfit,
            "+other_sound_misfit": -3 * right.ratio / len(wanted),
            "+other_unsupported": -3 * right.proper.support / len(wanted),
            "+other_confidence": 5 * right.proper.confidence / max(len(heard), 1),
            "+other_in_talk": self.in_talk,
            "+other_clear": -10 * self.noise,
        }
        return [
            *(self._for_rival(rival, right, self._fit(rival.wording, fits)) for rival in self.rivals),
            other,
        ]

    def _for_rival(self, rival: Rival, right: _Weighed, fit: _Weighed) -> Figures:
        sounds, wanted = phonemes(rival.wording), phonemes(self.form)
        family = "word" if rival.kind == "word" else "kin"
        spelled = fit.proper.ratio - right.proper.ratio
        return {
            rival.kind: 1,
            f"+{family}_sound": self.cost - rival.cost,
            f"+{family}_fit": tempered(fit.ratio - right.ratio),
            f"+{family}_spelled_fit": tempered(spelled),
            f"+{family}_audio_fit": tempered(spelled - (fit.proper.taste - right.proper.taste)),
            f"+{family}_clear": -10 * self.noise,
            "+apart": min(edit_cost(sounds, wanted), 3),
            "+exact": -min(rival.cost, 3),
            "+written": rival.kind == "near" and not rival.cost and all(map(is_word, rival.wording.split())),
            f"+{family}_as_written": rival.wording.lower() == self.words.lower(),
            f"+{family}_same_sounds": not rival.cost,
            "+word_common": (min(map(commonness, rival.wording.split())) - 4) * (family == "word"),
            "+syllables": _vowels(sounds) != _vowels(wanted),
        }

    def spellings(self, wording: str) -> tuple[Change, Change]:
        proper = wording.lower()
        as_heard = respelled(self.words, proper)
        return (self.place.start, self.place.end, proper), (self.place.start, self.place.end, as_heard)

    def _fit(self, wording: str, fits: Mapping[Change, Fit] | None) -> _Weighed:
        proper, as_heard = (fits[change] if fits else Fit() for change in self.spellings(wording))
        return _Weighed(max(proper.ratio, as_heard.ratio), proper)


def gather(reading: Reading, places: Sequence[Place], key: AnswerKey) -> dict[Place, Evidence]:
    """For each card for which something was heard."""
    text = reading.text
    nearest = {
        place: nearest_form(text[place.start : place.end], place.card)
        for place in places
        if place.card and place.things
    }
    shares = {place: min(cost / len(phonemes(form)), _WORST_SHARE) for place, (cost, form) in nearest.items()}
    found = {}
    for place, (cost, form) in nearest.items():
        words = text[place.start : place.end]
        noise = (sum(shares.values()) - shares[place] + _USUAL_SHARE) / len(shares) - _USUAL_SHARE
        rivals = rivals_for(words, place.card, key.cards + key.deck) if place.card and cost else ()
        found[place] = Evidence(
            place,
            words,
            form,
            cost,
            rivals,
            noise,
            reading.is_in_talk(Piece(place.start, place.end, Kind.CARD)),
            any(word.is_content and text[word.end : place.start].isspace() for word in reading.talk),
        )
    return found


def each_log_odds(explanations: Sequence[Figures], weights: Mapping[str, float]) -> list[float]:
    return [sum(weights.get(name, 0) * value for name, value in figures.items()) for figures in explanations]


def log_odds(explanations: Sequence[Figures], weights: Mapping[str, float]) -> float:
    """The odds of a mistake are the sum of the odds of its explanations."""
    return float(np.logaddexp.reduce(each_log_odds(explanations, weights)))


def tempered(log_ratio: float) -> float:
    """Large ratios owe more to the recogniser's taste in words than to the audio."""
    return 3 * math.asinh(log_ratio / 3)


def _vowels(sounds: str) -> int:
    return sum(sound in VOWELS for sound in sounds)
