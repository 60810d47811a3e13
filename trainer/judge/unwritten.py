"""Telling a card that the decoder skipped, or the noise hid, from one that the player left out."""

import re
from collections.abc import Iterator, Sequence

from trainer.greek.sounds import phonemes
from trainer.judge.places import Place
from trainer.judge.transcript import Opinion, Transcript

# For each sound of the card, when it is put into the text.
_LEAST_RATIO, _LEAST_SUPPORT = -3.0, 4.5
_MOST_DROWNED = 2
_MUCH_LIKE_IT, _NOTHING_LIKE_IT = 3.0, 6.0
_LETTERS = re.compile(r"\w(.*\w)?")
_ROOM_FOR_A_CARD_S = 1.2


def maybe_said(transcript: Transcript, places: Sequence[Place]) -> set[Place | None]:
    return {
        _skipped_by_the_decoder(transcript, places),
        *_taken_for_talk(transcript, places),
        *_drowned(transcript, places),
    }


def _drowned(transcript: Transcript, places: Sequence[Place]) -> Iterator[Place]:
    """The missing cards for which a noisy room left time, so that they may have been said softly."""
    missing = [place for place in places if not place.things]
    if len(missing) > _MOST_DROWNED or not transcript.noisy:
        return
    said = [place for place in places if place.card and place.things]
    for place in missing:
        opinion = _opinion_of_the_gap(transcript, place, places)
        if _was_said_elsewhere(place, places) or (opinion and opinion.doubt > _NOTHING_LIKE_IT):
            continue
        until = min((other.start for other in said if other.position > place.position), default=None)
        before = transcript.span(0, place.start) or (0.0, 0.0)
        after = until is not None and transcript.span(until, len(transcript.text))
        if not after or after[0] - before[1] >= _ROOM_FOR_A_CARD_S:
            yield place


def _taken_for_talk(transcript: Transcript, places: Sequence[Place]) -> Iterator[Place]:
    """The missing cards whose gap holds speech that sounds much like them, however the decoder wrote it."""
    for place in places:
        if place.card and not place.things and not _was_said_elsewhere(place, places):
            opinion = _opinion_of_the_gap(transcript, place, places)
            if opinion and opinion.doubt < _MUCH_LIKE_IT:
                yield place


def _opinion_of_the_gap(transcript: Transcript, missing: Place, places: Sequence[Place]) -> Opinion | None:
    gap = _LETTERS.search(transcript.text, missing.start, _next_card(transcript, missing, places))
    return transcript.examine(*gap.span(), missing.card) if gap and missing.card else None


def _next_card(transcript: Transcript, missing: Place, places: Sequence[Place]) -> int:
    later = (each.start for each in places if each.card and each.things and each.position > missing.position)
    return min(later, default=len(transcript.text))


def _skipped_by_the_decoder(transcript: Transcript, places: Sequence[Place]) -> Place | None:
    """The one card that is missing from the text, if it may have been said all the same."""
    missing = [place for place in places if not place.things]
    if len(missing) != 1:
        return None
    place, card = missing[0], missing[0].card
    if card is None or _was_said_elsewhere(place, places):
        return None
    until = _next_card(transcript, place, places)
    talk_ends = (other.end for other in places if not other.card and place.start <= other.start < until)
    fits = transcript.weigh([(at, at, card.text.lower()) for at in (place.start, *talk_ends)])
    sounds = len(phonemes(card.text))
    heard = (
        fit.ratio > _LEAST_RATIO * sounds and fit.support > _LEAST_SUPPORT * sounds for fit in fits.values()
    )
    return place if any(heard) else None


def _was_said_elsewhere(missing: Place, places: Sequence[Place]) -> bool:
    return any(thing.card == missing.card for place in places for thing in place.things)
