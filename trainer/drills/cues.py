"""The cue ladder, least help first."""

from collections.abc import Sequence

from trainer.core.cards import Card
from trainer.core.chance import shuffled
from trainer.core.machine import Event
from trainer.drills.trial import Cue
from trainer.greek.grammar import first_sound, first_syllable
from trainer.greek.sounds import phonemes


def ladder(card: Card, others: Sequence[Card], seed: int) -> dict[Cue, Event]:
    """The cues that this card has. A rung that would add nothing, or give the word away, is left out."""
    rungs = {}
    if card.cue:
        rungs[Cue.CATEGORY] = Event("cue-own", {"text": card.cue})
    elif card.category:
        rungs[Cue.CATEGORY] = Event("cue-category", {"text": card.category})
    sound, syllable = first_sound(card.text), first_syllable(card.text)
    if sound:
        rungs[Cue.SOUND] = Event("cue-sound", {"text": sound})
    if syllable and phonemes(syllable) not in (phonemes(sound), phonemes(card.text)):
        rungs[Cue.SYLLABLE] = Event("cue-syllable", {"text": syllable})
    # The foil must fit the cues already given as nearly as the list allows.
    foils = sorted(
        shuffled(others, seed, f"foil/{card.text}"),
        key=lambda other: (other.category != card.category, first_sound(other.text) != sound),
    )
    if foils:
        first, second = shuffled((card, foils[0]), seed, f"choice/{card.text}")
        rungs[Cue.CHOICE] = Event("cue-choice", {"first": first, "second": second})
    rungs[Cue.WORD] = Event("cue-word", {"card": card})
    return rungs
