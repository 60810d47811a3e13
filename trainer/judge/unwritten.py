"""Telling a card that the decoder skipped, or the noise hid, from one that the player left out."""

from collections.abc import Iterator, Sequence

from trainer.greek.sounds import phonemes
from trainer.judge.places import Place
from trainer.judge.transcript import Transcript

# For each sound of the card, when it is put into the text.
_LEAST_RATIO, _LEAST_SUPPORT = -3.0, 4.5
_MOST_DROWNED = 2
_ROOM_FOR_A_CARD_S = 1.2


def drowned(transcript: Transcript, places: Sequence[Place]) -> Iterator[Place]:
    """The missing cards for which a noisy room left time, so that they may have been said softly."""
    missing = [place for place in places if not place.things]
    if len(missing) > _MOST_DROWNED or not transcript.noisy:
        return
    said = [place for place in places if place.card and place.things]
    for place in missing:
        if _was_said_elsewhere(place, places):
            continue
        until = min((other.start for other in said if other.position > place.position), default=None)
        before = transcript.span(0, place.start) or (0.0, 0.0)
        after = until is not None and transcript.span(until, len(transcript.text))
        if not after or after[0] - before[1] >= _ROOM_FOR_A_CARD_S:
            yield place


def skipped_by_the_decoder(transcript: Transcript, places: Sequence[Place]) -> Place | None:
    """The one card that is missing from the text, if it may have been said all the same."""
    missing = [place for place in places if not place.things]
    if len(missing) != 1:
        return None
    place, card = missing[0], missing[0].card
    if card is None or _was_said_elsewhere(place, places):
        return None
    following = (other.start for other in places if other.card and other.position > place.position)
    until = min(following, default=len(transcript.text))
    talk_ends = (other.end for other in places if not other.card and place.start <= other.start < until)
    fits = transcript.weigh([(at, at, card.text.lower()) for at in (place.start, *talk_ends)])
    sounds = len(phonemes(card.text))
    heard = (
        fit.ratio > _LEAST_RATIO * sounds and fit.support > _LEAST_SUPPORT * sounds for fit in fits.values()
    )
    return place if any(heard) else None


def _was_said_elsewhere(missing: Place, places: Sequence[Place]) -> bool:
    return any(thing.card == missing.card for place in places for thing in place.things)
