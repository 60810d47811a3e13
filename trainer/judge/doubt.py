"""How likely each place is to hold a mistake, as log odds, on one hearing."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from trainer.core.verdict import AnswerKey, Outcome
from trainer.judge.calibration import CERTAIN, Calibration
from trainer.judge.evidence import Evidence, Figures, each_log_odds, gather, log_odds
from trainer.judge.own_places import by_own_takes, is_spared
from trainer.judge.places import Place
from trainer.judge.pooling import Pool
from trainer.judge.reading import Reading
from trainer.judge.spare import UNCLEAR, SpareEvidence, examine_spare
from trainer.judge.transcript import Transcript
from trainer.judge.unwritten import maybe_said

_NOT_WORTH_WEIGHING = -3.5
# Enough to be wrong, but not without another hearing.
_PLAINLY_OFFERED = 4.0
# Spare speech is weighed by one ear at a time, so it takes more to be wrong than a card that both heard.
_SPARE_IS_WRONG = 2.4
# Guessed words settle what the decoder made nothing of, but cannot outvote it or convict alone.
_MOST_FROM_A_GUESS = 2.4
_FOR_A_SIGN_OF_TALK, _FOR_NO_SIGN_OF_TALK = 1.6, 0.4
# «Σκόρδο» and «σκόρδα» are one sound apart. The recogniser writes the wrong one of such a pair
# too often for that to cost a card, unless the audio leaves no room for the right one.
_ONE_SOUND = 1.0
_NO_ROOM = 5.5
_JUST_OVER = 0.1
_FAILS_ALONE = 1.5
_SOUNDS_LIKE_IT = 1.0
_BEYOND_A_SLIP = 5.0
_A_SYLLABLE_OR_SO = 3.0
# A recital five times as long does not hold five times the mistakes, so each card is less suspect.
_USUAL_CARDS, _FOR_LENGTH = 5, 0.75


@dataclass(frozen=True, slots=True)
class Finding:
    alone: float
    """The doubt of the decoder and the reading."""
    pooled: Sequence[Figures] = ()
    """What pools that with the sounds' opinion, if they have one."""
    pool: Pool | None = None

    def doubt(self, calibration: Calibration, *, among: int) -> float:
        """`among` is the number of cards that stand or fall with it."""
        if self.pool is None:
            return self.alone
        allowance = _FOR_LENGTH * math.log(max(among / _USUAL_CARDS, 1))
        doubt = min(log_odds(self.pooled, calibration.pool) - allowance, CERTAIN)
        if self._may_not_pass(self.pool, calibration, allowance):
            doubt = max(doubt, calibration.correct_below + _JUST_OVER)
        too_little = doubt < calibration.wrong_above + calibration.more_in_noise * self.pool.noisy
        return (
            min(doubt, calibration.undecided) if too_little or self._may_not_fail(self.pool, doubt) else doubt
        )

    @staticmethod
    def _may_not_pass(pool: Pool, calibration: Calibration, allowance: float) -> bool:
        # The decoder mends what it hears, so it cannot pass a card that the sounds alone would fail.
        alone = _FAILS_ALONE + allowance + calibration.more_in_noise * pool.noisy
        enough = calibration.leans_to_it if pool.agrees_on_another_word else alone
        overruled = pool.by_rival and not pool.has_a_real_rival
        return (pool.opinion.doubt > enough and not overruled) or pool.evidence.has_an_adjective_added

    @staticmethod
    def _may_not_fail(pool: Pool, doubt: float) -> bool:
        # Much more than the card, in no real word, may be talk that ran into it.
        made_out = pool.is_written_as_words or pool.evidence.cost <= _A_SYLLABLE_OR_SO
        plain = pool.by_rival and (
            pool.evidence.names_something_else or (made_out and doubt > _BEYOND_A_SLIP)
        )
        garbled = pool.opinion.doubt < _SOUNDS_LIKE_IT and not pool.is_written_as_words
        excused = pool.opinion.slight or (pool.by_rival and garbled)
        return (excused and not plain) or pool.evidence.is_whole_in_talk or pool.ends_in_a_small_word


def evidence_for(
    reading: Reading, places: Sequence[Place], key: AnswerKey
) -> list[Evidence | SpareEvidence | None]:
    """None where nothing was heard."""
    for_cards = gather(reading, places, key)
    return [for_cards.get(place) if place.card else examine_spare(reading, place, key) for place in places]


def doubts(
    transcript: Transcript,
    reading: Reading,
    places: Sequence[Place],
    key: AnswerKey,
    calibration: Calibration,
) -> list[float]:
    as_doubt = {Outcome.CORRECT: -CERTAIN, Outcome.UNSURE: calibration.undecided, Outcome.WRONG: CERTAIN}
    found = []
    for place, finding in zip(places, findings(transcript, reading, places, key, calibration), strict=True):
        doubt = finding.doubt(calibration, among=1 if key.any_order else len(key.cards))
        if place.card is None and transcript.is_guessed(place.start):
            doubt = min(max(doubt, -_MOST_FROM_A_GUESS), _MOST_FROM_A_GUESS)
        if outcome := by_own_takes(transcript, place):
            doubt = as_doubt[outcome]
        elif is_spared(transcript, place, places, any_order=key.any_order):
            doubt = min(doubt, calibration.undecided)
        found.append(doubt)
    return found


def findings(
    transcript: Transcript,
    reading: Reading,
    places: Sequence[Place],
    key: AnswerKey,
    calibration: Calibration,
) -> list[Finding]:
    evidence = evidence_for(reading, places, key)
    pools = {
        place: Pool(each, opinion, calibration.by_rival, transcript.noisy)
        for place, each in zip(places, evidence, strict=True)
        if place.card and isinstance(each, Evidence)
        if (opinion := transcript.examine(place.start, place.end, place.card))
    }
    by_sound = [_by_sound(each, calibration) for each in evidence]
    if not key.any_order and any(
        each and doubt >= CERTAIN for each, doubt in zip(evidence, by_sound, strict=True)
    ):
        # The verdict no longer hangs on fine points, so only the marks in real doubt are worth the time.
        lowest = calibration.correct_below
    else:
        lowest = _NOT_WORTH_WEIGHING
    open_ones = {
        at: each
        for at, each in enumerate(evidence)
        if each and each.changes() and lowest < by_sound[at] < CERTAIN
    }
    asking = (*open_ones.values(), *pools.values())
    fits = transcript.weigh([change for each in asking for change in each.changes()])
    weighed = (
        _doubt(open_ones[at].explanations(fits), calibration.weighed, calibration)
        if at in open_ones and open_ones[at].changes()[0] in fits
        else doubt
        for at, doubt in enumerate(by_sound)
    )
    unheard = () if key.any_order else tuple(maybe_said(transcript, places))
    settled = dict.fromkeys(unheard, calibration.undecided) | {
        each.place: CERTAIN
        for each in evidence
        if isinstance(each, SpareEvidence) and _both_hear_a_card(transcript, each)
    }
    alone = [
        settled.get(place, _as_read(doubt, each, calibration))
        for place, doubt, each in zip(places, weighed, evidence, strict=True)
    ]
    return [
        Finding(doubt, pools[place].explanations(doubt, fits), pools[place])
        if place in pools
        else Finding(doubt)
        for place, doubt in zip(places, alone, strict=True)
    ]


def _both_hear_a_card(transcript: Transcript, spare: SpareEvidence) -> bool:
    """Neither ear's garbled card is enough to be wrong, but two that are the same card are."""
    if spare.resembles is None or transcript.is_guessed(spare.place.start):
        return False
    opinion = transcript.examine(spare.place.start, spare.place.end, spare.resembles)
    return opinion is not None and opinion.doubt < _SOUNDS_LIKE_IT


def _as_read(doubt: float, evidence: Evidence | SpareEvidence | None, calibration: Calibration) -> float:
    """The fit knows one speaker's talk and nothing of grammar, so the reading has its say too."""
    if not isinstance(evidence, SpareEvidence):
        # A right card is often written as another word, but then the audio speaks for the card.
        plain = evidence and doubt >= calibration.correct_below and evidence.names_something_else
        return max(doubt, _PLAINLY_OFFERED) if plain else doubt
    if evidence.as_typed is not Outcome.CORRECT:
        return max(doubt, _PLAINLY_OFFERED if evidence.as_typed is Outcome.WRONG else calibration.undecided)
    if evidence.shows_talk:
        doubt -= _FOR_A_SIGN_OF_TALK
    else:
        doubt = max(doubt, min(doubt + _FOR_NO_SIGN_OF_TALK, calibration.undecided))
    return doubt if doubt > _SPARE_IS_WRONG else min(doubt, calibration.undecided)


def _by_sound(evidence: Evidence | SpareEvidence | None, calibration: Calibration) -> float:
    if evidence is None:
        return CERTAIN
    return _doubt(evidence.explanations(), calibration.by_sound, calibration)


def _doubt(explanations: Sequence[Figures], weights: Mapping[str, float], calibration: Calibration) -> float:
    """The odds of a mistake are the sum of the odds of its explanations."""
    if not explanations:
        return -CERTAIN
    odds = each_log_odds(explanations, weights)
    firm = [odd for odd, figures in zip(odds, explanations, strict=True) if _can_convict(figures)]
    at_most = max(np.logaddexp.reduce([-CERTAIN, *firm]), calibration.undecided)
    # A near wording that every hearing spells out is never passed, however well the card fits the audio.
    spelled_out = any("near" in figures and figures["+kin_as_written"] for figures in explanations)
    at_least = calibration.correct_below + _JUST_OVER if spelled_out else -CERTAIN
    return float(np.clip(min(np.logaddexp.reduce(odds), at_most), at_least, CERTAIN))


def _can_convict(figures: Figures) -> bool:
    fit = figures.get("+kin_fit", 0) + figures.get("+word_fit", 0)
    return UNCLEAR not in figures and (figures.get("+apart", _ONE_SOUND) >= _ONE_SOUND or fit >= _NO_ROOM)
