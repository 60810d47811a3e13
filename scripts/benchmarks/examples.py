"""The places of recorded recitals, each labelled as mistaken or not, for the referee's calibration."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from recordings import Recital

from trainer.core.verdict import AnswerKey
from trainer.greek.grammar import neighbours
from trainer.greek.sounds import edit_cost, phonemes
from trainer.judge.doubt import evidence_for
from trainer.judge.evidence import Evidence, Figures
from trainer.judge.mending import mended
from trainer.judge.places import Place, find_places
from trainer.judge.reading import read
from trainer.judge.spare import SpareEvidence
from trainer.judge.transcript import Transcript
from trainer.judge.vocabulary import words_near

# Mistaken places are few, and one that passes does more harm than a second ask.
_MISTAKE_WEIGHT = 4.0
_REWORDED_WEIGHT = 1.0
_ADDED_WEIGHT = 0.3


@dataclass(frozen=True, slots=True)
class Example:
    """One place of one recital."""

    mistaken: bool
    weight: float
    by_sound: list[Figures]
    weighed: list[Figures] | None


def examples(recital: Recital, transcript: Transcript, *, names_things: bool) -> list[Example]:
    """`names_things` says that its cards are concrete, and so are one too many even outside the deck."""
    truth = replace(recital, expected=recital.said)
    own = _examined(transcript, truth.key)
    said = [place for place, _ in own if place.card and place.things]
    labelled = [(each, False, 1.0) for _, each in own if each]
    for key, weight in _mistaken_keys(recital, names_things):
        found = _examined(transcript, key)
        placed = {place.card.text for place, _ in found if place.card and place.things}
        labelled += [
            (each, True, weight) for place, each in found if each and _is_mistaken(place, said, placed)
        ]
    fits = transcript.weigh([change for each, _, _ in labelled for change in each.changes()])
    return [
        Example(
            mistaken,
            weight,
            each.explanations(),
            each.explanations(fits) if all(change in fits for change in each.changes()) else None,
        )
        for each, mistaken, weight in labelled
        if each.explanations()
    ]


def _examined(transcript: Transcript, key: AnswerKey) -> list[tuple[Place, Evidence | SpareEvidence | None]]:
    reading = read(transcript.text, key, typed=False, pauses=transcript.pauses)
    places = mended(reading, find_places(reading, key), key)
    return list(zip(places, evidence_for(reading, places, key), strict=True))


def _mistaken_keys(recital: Recital, names_things: bool) -> Iterator[tuple[AnswerKey, float]]:
    """The same audio against other cards, which gives far more mistakes than the recordings have."""
    if not recital.right:
        yield recital.key, _MISTAKE_WEIGHT if recital.mistake != "insert" else 1.0
    rng, said = random.Random(recital.name), recital.said
    for source in (neighbours, _alike_words) if recital.right else ():
        at = rng.randrange(len(said))
        if wordings := source(said[at]):
            yield (
                replace(recital, expected=(*said[:at], rng.choice(wordings), *said[at + 1 :])).key,
                _REWORDED_WEIGHT,
            )
    for in_deck in (True, False)[: 1 + names_things]:
        at = rng.randrange(len(said))
        key = replace(recital, expected=said[:at] + said[at + 1 :]).key
        if in_deck != any(card.text == said[at] for card in key.deck) and in_deck:
            continue
        yield (
            replace(key, deck=tuple(card for card in key.deck if in_deck or card.text != said[at])),
            _ADDED_WEIGHT,
        )


def _alike_words(wording: str) -> tuple[str, ...]:
    """The wording with its longest word changed for another that is not far from it."""
    word = max(wording.split(), key=len)
    alike = (
        other for other in words_near(word, 40) if 1.3 <= edit_cost(phonemes(word), phonemes(other)) <= 4
    )
    return tuple(wording.replace(word, other) for other in alike)


def _is_mistaken(place: Place, said: Sequence[Place], placed: set[str]) -> bool:
    """`said` is where each card was really said, and `placed` the cards for which something was heard."""
    under = max(said, key=lambda each: _overlap(each, place), default=None)
    if under is None or under.card is None or 2 * _overlap(under, place) <= under.end - under.start:
        # Talk, or a scrap: mistaken only if it stands in for a card that was never said.
        return place.card is not None and all(each.card != place.card for each in said)
    return under.card.text != place.card.text if place.card else under.card.text not in placed


def _overlap(one: Place, other: Place) -> int:
    return min(one.end, other.end) - max(one.start, other.start)
