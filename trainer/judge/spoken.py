"""Judging a spoken recital. A passage in doubt is heard again in other ways before it is ruled on."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from statistics import fmean, median

from trainer.core.verdict import AnswerKey, Outcome, Verdict
from trainer.greek.sounds import word_spans
from trainer.judge.doubt import CERTAIN, Calibration, doubts, shipped_calibration
from trainer.judge.heard import Transcript
from trainer.judge.mending import mended
from trainer.judge.pieces import Reading, read
from trainer.judge.places import Place, find_places
from trainer.judge.rulings import verdict_from
from trainer.judge.vocabulary import is_talk

# After each hearing, the doubts between which another is worth its time.
_STILL_OPEN = ((-2.8, 7.0), (-2.0, 3.5))
_MISHEARD_SHARE = 0.2
_SHORT_ANSWER_WORDS = 3


@dataclass(frozen=True, slots=True)
class Hearing:
    transcript: Transcript
    reading: Reading
    places: list[Place]
    doubts: list[float]


def is_chatter(reading: Reading, key: AnswerKey) -> bool:
    """Whether the speech is conversation, even if some card of the deck comes up in it."""
    plain = reading.plain_cards
    if reading.opened or any(thing.card in key.cards for thing in plain):
        return False
    # Badly heard cards can come out as small words, but talk seldom sounds like two of them.
    likely = [thing for thing in reading.things if thing.card in key.cards]
    if len(likely) > 1 and 2 * sum(thing.end - thing.start for thing in likely) > len(reading.text):
        return False
    in_cards = sum(thing.end - thing.start for thing in plain)
    rest = [reading.words(thing) for thing in reading.things if thing not in plain]
    return sum(map(len, rest)) > in_cards and is_talk(reading.text)


def judge_speech(transcript: Transcript, key: AnswerKey, recital_of: Callable[[str], str] = str) -> Verdict:
    """`recital_of` cuts a text down to the recital, when a command follows it."""
    calibration = shipped_calibration()
    hearing = weigh_up(transcript, key, calibration, recital_of)
    reading = hearing.reading
    rulings = [
        (place, _rule(doubt, place, reading, calibration))
        for place, doubt in zip(hearing.places, hearing.doubts, strict=True)
    ]
    if not _is_an_attempt(reading, rulings, key):
        return Verdict(Outcome.UNSURE, heard=tuple(map(reading.name, reading.things)))
    return verdict_from(reading, rulings, key, slack=_MISHEARD_SHARE)


def weigh_up(
    transcript: Transcript, key: AnswerKey, calibration: Calibration, recital_of: Callable[[str], str] = str
) -> Hearing:
    """The hearing that comes nearest to the cards, with the doubts of all the hearings pooled."""

    def hear(heard: Transcript) -> Hearing:
        reading = read(recital_of(heard.text), key, typed=False)
        places = mended(reading, find_places(reading, key))
        return Hearing(heard, reading, places, doubts(heard, places, key, calibration))

    hearings = [hear(transcript)]
    pooled = hearings[0]
    for band in _STILL_OPEN:
        doubtful = _doubtful_passages(pooled, band, key, first=len(hearings) == 1)
        again = hearings[-1].transcript.again(doubtful)
        if again is None:
            break
        hearings.append(hear(again))
        pooled = _pooled(hearings)
    return pooled


def _doubtful_passages(
    hearing: Hearing, band: tuple[float, float], key: AnswerKey, *, first: bool
) -> set[int]:
    low, high = band
    passages: set[int] = set()
    for place, doubt in zip(hearing.places, hearing.doubts, strict=True):
        if doubt >= high and not (first and _may_be_the_decoder(place, hearing.places)):
            if not key.any_order:
                return set()
        elif doubt > low:
            anywhere = key.any_order and not place.things
            start, end = (0, len(hearing.transcript.text)) if anywhere else (place.start, place.end)
            # What was dropped at the edge of a passage may belong on either side of it.
            passages.update(hearing.transcript.passages_at(start, end + 3 * (not place.things)))
    return passages


def _may_be_the_decoder(place: Place, places: Sequence[Place]) -> bool:
    """The decoder sometimes drops or repeats a card, but it never moves one."""
    missing = {other.card for other in places if not other.things}
    said = [thing.card for other in places for thing in other.things if thing.card]
    if not place.things:
        return place.card not in said
    return any(
        said.count(thing.card) > 1 for thing in place.things if thing.card and thing.card not in missing
    )


def _pooled(hearings: Sequence[Hearing]) -> Hearing:
    best = min(hearings, key=lambda hearing: sum(max(doubt + 3, 0) for doubt in hearing.doubts))
    columns = zip(
        *(best.doubts if other is best else _as_seen_by(other, best) for other in hearings), strict=True
    )
    # The median keeps one hearing that went astray from deciding.
    return replace(best, doubts=[(fmean(column) + median(column)) / 2 for column in columns])


def _as_seen_by(other: Hearing, best: Hearing) -> Iterator[float]:
    """The doubt that `other` has at each of the places of `best`.

    What one hearing writes as part of a card, another may write as an extra beside it.
    """
    extras = {place.position for place in best.places if place.card is None}
    last = max((place.position for place in best.places), default=0)
    for place, own in zip(best.places, best.doubts, strict=True):
        found = [-CERTAIN]
        for theirs, doubt in zip(other.places, other.doubts, strict=True):
            if place.card is None:
                counts = place.position - (theirs.card is not None) <= theirs.position <= place.position
            elif theirs.card is None:
                counts = min(theirs.position, last) == place.position and theirs.position not in extras
            else:
                counts = theirs.position == place.position
            if counts:
                # The decoder can drop a card that was said, but it cannot guess one that was not.
                found.append(own if place.matched and not theirs.things else doubt)
        yield max(found)


def _rule(doubt: float, place: Place, reading: Reading, calibration: Calibration) -> Outcome:
    if doubt < calibration.correct_below:
        return Outcome.CORRECT
    # Thinking aloud and remarks from the table are no mistake, but they may hide one.
    aside = any(is_talk(reading.words(thing)) for thing in place.things if not thing.card) and not place.card
    return Outcome.WRONG if doubt > calibration.wrong_above and not aside else Outcome.UNSURE


def _is_an_attempt(reading: Reading, rulings: Sequence[tuple[Place, Outcome]], key: AnswerKey) -> bool:
    """Noise and other people's talk name no card, and must never cost one."""
    if is_chatter(reading, key):
        return False
    if reading.plain_cards or any(place.card and outcome is Outcome.CORRECT for place, outcome in rulings):
        return True
    short = 0 < len(word_spans(reading.text)) <= _SHORT_ANSWER_WORDS
    return len(key.cards) == 1 and short and bool(reading.things)
