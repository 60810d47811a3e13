"""Telling a card that the decoder skipped, or the noise hid, from one that the player left out."""

import re
from collections.abc import Iterator, Sequence

from trainer.greek.sounds import phonemes
from trainer.judge.places import Place
from trainer.judge.transcript import Opinion, Transcript

# For each sound of the card, when it is put into the text.
_LEAST_RATIO, _LEAST_SUPPORT = -3.0, 4.5
_MOST_DROWNED = 2
# Something is heard of any longer card.
_MOST_SOUNDS_DROWNED = 9
_MUCH_LIKE_IT, _NOTHING_LIKE_IT = 3.0, 6.0
_LETTERS = re.compile(r"\w(.*\w)?")
_ROOM_FOR_A_CARD_S = 1.2


def maybe_said(transcript: Transcript, places: Sequence[Place]) -> Iterator[Place]:
    """The missing cards that may have been said all the same."""
    if skipped := _skipped_by_the_decoder(transcript, places):
        yield skipped
    missing = [place for place in places if not place.things]
    may_drown = transcript.noisy and len(missing) <= _MOST_DROWNED
    for place in missing:
        if _was_said_elsewhere(place, places):
            continue
        opinion = _opinion_of_the_gap(transcript, place, places)
        taken_for_talk = opinion and opinion.doubt < _MUCH_LIKE_IT
        something_else = opinion and opinion.doubt > _NOTHING_LIKE_IT
        too_long = not opinion and place.card and len(phonemes(place.card.text)) > _MOST_SOUNDS_DROWNED
        if taken_for_talk or (
            may_drown and not (something_else or too_long) and _had_time(transcript, place, places)
        ):
            yield place


def _had_time(transcript: Transcript, missing: Place, places: Sequence[Place]) -> bool:
    """To say the card softly, under the noise."""
    until, end = _next_card(transcript, missing, places), len(transcript.text)
    before = transcript.span(0, missing.start) or (0.0, 0.0)
    after = until < end and transcript.span(until, end)
    return not after or after[0] - before[1] >= _ROOM_FOR_A_CARD_S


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
