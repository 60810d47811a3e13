"""Which wordings the referee could take for each other."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from trainer.core.lexicon import LEXICON, load
from trainer.greek.sounds import gap_cost, phonemes, swap_cost

# One unlike sound is always too little («γάτα», «γάλα»); a longer wording needs up to two.
_LEAST_COST, _COST_PER_SOUND, _MOST_COST = 1.0, 0.2, 2.0
_MOST_EDITS = 4
_CANDIDATES = 3
_BLOCK = 512


def sounds_alike(first: str, second: str) -> bool:
    """Of two strings of phonemes."""
    limit = min(_MOST_COST, max(_LEAST_COST, _COST_PER_SOUND * max(len(first), len(second))))
    cost = 0.0
    # Costing one shortest edit script keeps long sentences quick.
    for edit in Levenshtein.editops(first, second):
        if edit.tag == "replace":
            cost += swap_cost(first[edit.src_pos], second[edit.dest_pos])
        else:
            cost += gap_cost(first[edit.src_pos] if edit.tag == "delete" else second[edit.dest_pos])
    return round(cost, 2) <= round(limit, 2)


def first_twins(wordings: Sequence[Sequence[str]], start: int) -> dict[int, int]:
    """For each entry from `start` on, an earlier one that has a wording like one of its own."""
    import numpy as np

    owned = [(owner, sounds) for owner, forms in enumerate(wordings) for sounds in {*map(phonemes, forms)}]
    owned.sort()
    owners = np.array([owner for owner, _ in owned])
    sounds = [sounds for _, sounds in owned]
    twins: dict[int, int] = {}
    for low in range(int(np.searchsorted(owners, start)), len(owned), _BLOCK):
        high = low + _BLOCK
        edits = process.cdist(
            sounds[low:high],
            sounds[:high],
            scorer=Levenshtein.distance,
            score_cutoff=_MOST_EDITS,
            dtype=np.uint8,
        )
        for at, row in enumerate(edits, low):
            owner = owned[at][0]
            earlier = row[: np.searchsorted(owners, owner)]
            near = np.flatnonzero(earlier <= _MOST_EDITS)
            for other in near[np.argsort(earlier[near], kind="stable")[:_CANDIDATES]]:
                if owner not in twins and sounds_alike(sounds[at], sounds[other]):
                    twins[owner] = owned[other][0]
    return twins


@cache
def spoken_commands() -> tuple[str, ...]:
    """Every fixed way to say a control or a move."""
    files = sorted((LEXICON / "narration").glob("*.toml"))
    forms = (form for file in files for form in _say_forms(load(f"narration/{file.stem}")))
    return tuple(dict.fromkeys(form for form in forms if "{" not in form))


def _say_forms(table: dict[str, Any]) -> Iterator[str]:
    for key, value in table.items():
        if key == "say" and isinstance(value, list):
            yield from value
        elif isinstance(value, dict):
            yield from _say_forms(value)
