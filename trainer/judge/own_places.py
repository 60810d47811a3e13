"""What the speaker's own takes say of each place of a recital."""

from collections.abc import Sequence

from trainer.core.verdict import Outcome
from trainer.judge.places import Place
from trainer.judge.transcript import Transcript


def by_own_takes(transcript: Transcript, place: Place) -> Outcome | None:
    """None unless the takes gave its text."""
    opinions = transcript.own_opinions(place.start, place.end - 1) if place.things else []
    words = [own for own in opinions if own.word]
    if place.card is None:
        outcomes = {own.as_extra for own in words}
        return next((each for each in (Outcome.WRONG, Outcome.UNSURE) if each in outcomes), None)
    if not words:
        return None
    return words[0].cards.get(place.card, Outcome.WRONG) if len(words) == 1 else Outcome.UNSURE


def is_spared(transcript: Transcript, place: Place, places: Sequence[Place], *, any_order: bool) -> bool:
    """Whether the recogniser's word against it is too little, from someone whom it follows badly."""
    if place.card is None:
        return any(own.as_extra for own in transcript.own_opinions(place.start, place.end - 1))
    others = [] if any_order else [other for other in places if other.card and other.things]
    start = max((other.end for other in others if other.position < place.position), default=0)
    end = min(
        (other.start for other in others if other.position > place.position), default=len(transcript.text)
    )
    return any(not own.word and place.card in own.cards for own in transcript.own_opinions(start, end))
