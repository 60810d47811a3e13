"""Chance as a pure function, so undo cannot reroll and a Python upgrade cannot reshuffle."""

from collections.abc import Sequence
from hashlib import blake2b
from typing import TypeVar

T = TypeVar("T")


def fraction(seed: int, purpose: str, counter: int = 0) -> float:
    """A number in [0, 1)."""
    digest = blake2b(f"{seed}/{purpose}/{counter}".encode(), digest_size=6).digest()
    return int.from_bytes(digest) / 2**48


def below(limit: int, seed: int, purpose: str, counter: int = 0) -> int:
    return int(fraction(seed, purpose, counter) * limit)


def shuffled(items: Sequence[T], seed: int, purpose: str) -> list[T]:
    order = sorted(range(len(items)), key=lambda index: fraction(seed, purpose, index))
    return [items[index] for index in order]
