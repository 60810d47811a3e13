"""The shuffled pack that a game is played with, whatever the size of the word list."""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import ceil

from trainer.core import chance
from trainer.core.cards import Blank, Card, Character, Face, Special
from trainer.core.machine import Setup

BOXED_OBJECTS = 74
"""The worded objects in the box. A longer list lends this many to each game."""


def objects_in_play(setup: Setup) -> tuple[Card, ...]:
    if len(setup.deck) <= BOXED_OBJECTS:
        return setup.deck
    left = list(setup.deck)
    return tuple(left.pop(chance.below(len(left), setup.seed, "lend", nth)) for nth in range(BOXED_OBJECTS))


def shuffled_pack(
    setup: Setup, objects: Sequence[Card], removed: Mapping[Character, int]
) -> tuple[Face, ...]:
    """A short list or a shorter deck keeps the box's proportions of objects, blanks and specials."""
    extras = setup.materials.extras
    blanks = _evenly([face for face in extras if isinstance(face, Blank)])
    specials = _evenly(_without([face for face in extras if isinstance(face, Special)], removed))
    share = len(objects) / BOXED_OBJECTS
    blanks, specials = blanks[: int(len(blanks) * share)], specials[: ceil(len(specials) * share)]
    whole = len(objects) + len(blanks) + len(specials)
    if setup.cards is not None and setup.cards < whole:
        share = setup.cards / whole
        blanks, specials = blanks[: int(len(blanks) * share)], specials[: round(len(specials) * share)]
        objects = chance.shuffled(objects, setup.seed, "shorten")[: setup.cards - len(blanks) - len(specials)]
    return tuple(chance.shuffled([*objects, *blanks, *specials], setup.seed, "pack"))


def _without(specials: Sequence[Special], removed: Mapping[Character, int]) -> list[Special]:
    seen: Counter[Character] = Counter()
    kept = []
    for special in specials:
        seen[special.character] += 1
        if seen[special.character] > removed.get(special.character, 0):
            kept.append(special)
    return kept


def _evenly(faces: Sequence[Blank | Special]) -> list[Face]:
    """Ordered so that any first few are a fair sample of the kinds."""
    kinds = [face.words if isinstance(face, Blank) else face.character for face in faces]
    places = [(kinds[:index].count(kind) + 0.5) / kinds.count(kind) for index, kind in enumerate(kinds)]
    return [faces[index] for index in sorted(range(len(faces)), key=places.__getitem__)]
