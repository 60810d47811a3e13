"""The cards of recorded recitals as the sound head hears them, each labelled as mistaken or not."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace

from examples import Example
from recordings import Recital

from trainer.greek.grammar import neighbours
from trainer.greek.sounds import edit_cost, phonemes
from trainer.judge.doubt import findings
from trainer.judge.mending import mended
from trainer.judge.places import find_places
from trainer.judge.reading import read
from trainer.judge.sighting import sightings
from trainer.judge.soundtrack import Soundtrack
from trainer.judge.vocabulary import words_near
from trainer.speech.recognition.activity import Passage
from trainer.speech.recognition.referee import Referee, first_transcript

_MISTAKE_WEIGHT = 0.5
_ALIKE = 20


def reworded(recital: Recital, rng: random.Random) -> Recital:
    """The same audio against a list with one card reworded, or changed for a word that sounds like it."""
    said, at = recital.said, rng.randrange(len(recital.said))
    wordings = (neighbours(said[at]) if rng.random() < 0.3 else ()) or _alike_words(said[at])
    right = {phonemes(said[at]).rstrip("sn"), ""}
    wordings = tuple(each for each in wordings if phonemes(each).rstrip("sn") not in right)
    expected = (*said[:at], rng.choice(wordings), *said[at + 1 :]) if wordings else said
    return replace(recital, expected=expected, mistake="near" if wordings else "none", stranger=said[at])


def _alike_words(wording: str) -> tuple[str, ...]:
    word = max(wording.split(), key=len)
    alike = (other for other in words_near(word, _ALIKE) if edit_cost(phonemes(word), phonemes(other)) <= 3)
    return tuple(wording.replace(word, other) for other in alike)


def sound_examples(recital: Recital, tracks: Sequence[Soundtrack]) -> Iterator[Example]:
    rng, truth = random.Random(recital.name), replace(recital, expected=recital.said)
    for case in (truth, *(reworded(recital, rng) for _ in range(2))):
        key = case.key
        for found in (each for track in tracks for each in sightings(track, key, {}, 0)):
            if found.card and found.examination:
                mistaken = found.card.text not in recital.said
                if case is truth or (mistaken and found.card in key.cards):
                    yield Example(
                        mistaken, _MISTAKE_WEIGHT if mistaken else 1, found.examination.explanations, None
                    )


def pool_examples(recital: Recital, speech: Sequence[Passage], referee: Referee) -> Iterator[Example]:
    """The cards that the sounds alone do not settle."""
    rng, truth = random.Random(recital.name), replace(recital, expected=recital.said)
    strange = [recital] if recital.mistake in ("stranger", "replace", "near") else []
    for case in (truth, reworded(recital, rng), *strange):
        key = case.key
        transcript = first_transcript([referee.take(passage, key) for passage in speech])
        reading = read(transcript.text, key, typed=False, pauses=transcript.pauses)
        places = mended(reading, find_places(reading, key), key)
        for place, found in zip(
            places, findings(transcript, reading, places, key, referee.calibration), strict=True
        ):
            if place.card and found.pooled and (case is truth or place.card.text not in recital.said):
                yield Example(
                    case is not truth, 1 if case is truth else _MISTAKE_WEIGHT, list(found.pooled), None
                )
