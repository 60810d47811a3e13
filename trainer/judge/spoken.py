"""Judging a spoken recital, on one hearing or on several of the same speech."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from statistics import fmean, median

from trainer.core.verdict import AnswerKey, Outcome, Verdict
from trainer.greek.sounds import phonemes
from trainer.judge.answers import is_said_in_one_breath
from trainer.judge.calibration import CERTAIN, NOT_MADE_OUT, Calibration
from trainer.judge.doubt import doubts
from trainer.judge.mending import mended
from trainer.judge.places import Place, find_places
from trainer.judge.reading import Reading, read
from trainer.judge.rulings import verdict_from, with_other_attempt
from trainer.judge.showing import no_answer
from trainer.judge.transcript import Transcript

# After each hearing, the doubts between which another is worth its time.
_STILL_OPEN = ((-2.8, 7.0), (-2.0, 3.5))
# Talk is never heard well enough to be beyond doubt, and hearing it again seldom settles it.
_TALK_STILL_OPEN = -0.6
_MUCH_LIKE_THE_CARD = 3.5
_MOST_FROM_ONE_HEARING = 0.7
_MISHEARD_SHARE = 0.2


@dataclass(frozen=True, slots=True)
class Weighing:
    """One transcript's reading, with the doubt at each of its places."""

    transcript: Transcript
    reading: Reading
    places: list[Place]
    doubts: list[float]
    by_sounds: bool = False
    """Whether a sound head had its say. Another decoding then adds nothing to what is known of a card."""
    patchy: bool = False


def weigh_up(
    transcript: Transcript, key: AnswerKey, calibration: Calibration, recital_of: Callable[[str], str] = str
) -> Weighing:
    """`recital_of` cuts a text down to the recital, when a command follows it."""
    reading = read(recital_of(transcript.text), key, typed=False, pauses=transcript.pauses)
    return _weighed(transcript, reading, key, calibration)


def _weighed(transcript: Transcript, reading: Reading, key: AnswerKey, calibration: Calibration) -> Weighing:
    places = mended(reading, find_places(reading, key), key)
    return Weighing(
        transcript,
        reading,
        places,
        doubts(transcript, reading, places, key, calibration),
        bool(calibration.sounds),
        calibration.patchy,
    )


def rule(weighings: Sequence[Weighing], key: AnswerKey, calibration: Calibration) -> Verdict:
    best = pooled(weighings)
    verdict = _verdict(best, key, calibration)
    if (other := best.reading.as_other()) is None:
        return verdict
    return with_other_attempt(
        verdict, _verdict(_weighed(best.transcript, other, key, calibration), key, calibration), key
    )


def _verdict(weighing: Weighing, key: AnswerKey, calibration: Calibration) -> Verdict:
    reading, locate = weighing.reading, weighing.transcript.span
    rulings = [
        (place, _outcome(doubt, calibration))
        for place, doubt in zip(weighing.places, weighing.doubts, strict=True)
    ]
    if not _is_an_attempt(reading, rulings, key):
        return no_answer(reading, key, locate)
    return verdict_from(reading, rulings, key, slack=_MISHEARD_SHARE, locate=locate)


def doubtful_passages(weighings: Sequence[Weighing], key: AnswerKey) -> set[int]:
    """Those that are worth hearing once more."""
    if len(weighings) > len(_STILL_OPEN):
        return set()
    hearing, first = pooled(weighings), len(weighings) == 1
    low, high = _STILL_OPEN[len(weighings) - 1]
    passages: set[int] = set()
    for place, doubt, least in zip(
        hearing.places, hearing.doubts, map(min, _columns(weighings)), strict=True
    ):
        skipped = first and hearing.patchy and _is_skipped(place)
        second_try = skipped or (first and not hearing.by_sounds)
        if least >= high and not (second_try and _may_be_the_decoder(place, hearing.places)):
            if not key.any_order:
                return set()
        elif doubt > (low if place.card else _TALK_STILL_OPEN) and (
            second_try or not (place.card and hearing.by_sounds)
        ):
            anywhere = key.any_order and not place.things
            start, end = (0, len(hearing.transcript.text)) if anywhere else (place.start, place.end)
            # What was dropped at the edge of a passage may belong on either side of it.
            passages.update(hearing.transcript.passages_at(start, end + 3 * (not place.things)))
    return passages


def _is_skipped(place: Place) -> bool:
    return not place.things or bool(place.card and place.is_talk)


def _may_be_the_decoder(place: Place, places: Sequence[Place]) -> bool:
    """The decoder sometimes drops or repeats a card, but it never moves one."""
    missing = {other.card for other in places if not other.things}
    said = [thing.card for other in places for thing in other.things if thing.card]
    if _is_skipped(place):
        return place.card not in said
    return any(
        said.count(thing.card) > 1 for thing in place.things if thing.card and thing.card not in missing
    )


def pooled(hearings: Sequence[Weighing]) -> Weighing:
    """The one that comes nearest to the cards, with the doubts of them all."""
    best = _best(hearings)
    columns = zip(best.places, _columns(hearings), strict=True)
    found = []
    for place, each in columns:
        doubt = _pooled_doubt(place, each, best.by_sounds)
        if best.patchy and place.card and not place.things:
            # The sounds may have found it, which does not pass it, but in noise is enough not to fail it.
            in_dispute = best.transcript.noisy and min(each) < _MUCH_LIKE_THE_CARD
            doubt = NOT_MADE_OUT if in_dispute else max(doubt, NOT_MADE_OUT)
        found.append(min(doubt, NOT_MADE_OUT) if _is_only_guessed(place, best, hearings) else doubt)
    return replace(best, doubts=found)


def _is_only_guessed(place: Place, best: Weighing, hearings: Sequence[Weighing]) -> bool:
    """Spare speech in a passage on which every decoding looped."""
    if place.card or not best.transcript.is_guessed(place.start):
        return False
    (at,) = best.transcript.passages_at(place.start, place.start)
    return all(each.transcript.hearings[at].guessed for each in hearings)


def _pooled_doubt(place: Place, doubts: Sequence[float], by_sounds: bool) -> float:
    if place.card is None and min(doubts) < _TALK_STILL_OPEN and max(doubts) <= NOT_MADE_OUT:
        # Hearings that made nothing of it do not outvote one that heard talk.
        return min(doubts)
    # One hearing that went astray must not decide.
    doubt = min((fmean(doubts) + median(doubts)) / 2, median(doubts) + _MOST_FROM_ONE_HEARING)
    # The speech was heard again for its talk, which must not spoil a card that both ears had heard.
    return min(doubt, doubts[0]) if place.matched and by_sounds else doubt


def _best(hearings: Sequence[Weighing]) -> Weighing:
    return min(hearings, key=lambda hearing: sum(max(doubt + 3, 0) for doubt in hearing.doubts))


def _columns(hearings: Sequence[Weighing]) -> Iterator[tuple[float, ...]]:
    """For each place of the best hearing, the doubt that each hearing has there."""
    best = _best(hearings)
    rows = (best.doubts if other is best else _as_seen_by(other, best) for other in hearings)
    return zip(*rows, strict=True)


def _as_seen_by(other: Weighing, best: Weighing) -> Iterator[float]:
    """The doubt that `other` has at each of the places of `best`.

    What one hearing writes as part of a card, another may write as an extra beside it.
    """
    extras = {place.position for place in best.places if place.card is None}
    last = max((place.position for place in best.places), default=0)
    for place, own in zip(best.places, best.doubts, strict=True):
        found = [-CERTAIN]
        for theirs, doubt in zip(other.places, other.doubts, strict=True):
            if place.card is None:
                beside = place.position - (theirs.card is not None) <= theirs.position <= place.position
                counts = beside and bool(theirs.things) and _holds_more(theirs, other.reading)
            elif theirs.card is None:
                counts = min(theirs.position, last) == place.position and theirs.position not in extras
            else:
                counts = theirs.position == place.position
            if counts:
                # The decoder can drop a card that was said, but it cannot guess one that was not.
                skipped = best.patchy and _is_skipped(theirs) and not _is_skipped(place)
                says_nothing = skipped or (place.matched and not theirs.things)
                found.append(own if says_nothing or _is_elsewhere(theirs, other, place, best) else doubt)
        yield max(found)


def _is_elsewhere(theirs: Place, other: Weighing, missing: Place, best: Weighing) -> bool:
    """Whether `other` has a missing card beyond its neighbours, so that both hear the order as wrong."""
    if missing.things or (span := other.transcript.span(theirs.start, theirs.end)) is None:
        return False
    return any(
        own[1] < fmean(span) if each.position > missing.position else fmean(span) < own[0]
        for each in best.places
        if each.matched and (own := best.transcript.span(each.start, each.end))
    )


def _holds_more(place: Place, reading: Reading) -> bool:
    """Whether it has sounds to spare, beyond its card's."""
    said = phonemes(reading.text[place.start : place.end])
    return place.card is None or len(said) > len(phonemes(place.card.text))


def _outcome(doubt: float, calibration: Calibration) -> Outcome:
    if doubt < calibration.correct_below:
        return Outcome.CORRECT
    return Outcome.WRONG if doubt > calibration.wrong_above else Outcome.UNSURE


def _is_an_attempt(reading: Reading, rulings: Sequence[tuple[Place, Outcome]], key: AnswerKey) -> bool:
    """Noise and other people's talk offer no card, and must never cost one."""
    if reading.is_attempt(key) and (len(key.cards) == 1 or any(thing.card for thing in reading.firm)):
        return True
    if is_said_in_one_breath(reading, key):
        return True
    passed = [place for place, outcome in rulings if place.card and outcome is Outcome.CORRECT]
    in_cards = sum(place.end - place.start for place in passed)
    return len(passed) == len(key.cards) or 3 * in_cards > len(reading.text)
