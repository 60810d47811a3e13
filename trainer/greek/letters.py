"""Stress marks, and joining stems to endings."""

import re
import unicodedata

_ACUTE = "\u0301"
_UNSTRESSED = str.maketrans("άέήίόύώΐΰΆΈΉΊΌΎΏ", "αεηιουωϊϋΑΕΗΙΟΥΩ")
_BARE = str.maketrans("άέήίόύώΐΰϊϋ", "αεηιουωιυιυ")

VOWEL = re.compile("[αεου][ιί]|[οαεη][υύ]|[αεηιουωάέήίόύώϊϋΐΰ]")
"""One written vowel of a lower-case word: a letter, or a pair such as «ου»."""


def bare(text: str) -> str:
    """Lower case with no accents, letter for letter: the form in which words are looked up."""
    return unicodedata.normalize("NFC", text).lower().translate(_BARE)


def unstressed(text: str) -> str:
    return text.translate(_UNSTRESSED)


def is_stressed(text: str) -> bool:
    return unstressed(text) != text


def count_vowels(word: str) -> int:
    return len(VOWEL.findall(word.lower()))


def stress_place(word: str) -> int:
    """The stressed vowel, counted back from the last, which is 1. 0 when none is marked."""
    vowels = reversed(VOWEL.findall(word.lower()))
    return next((place for place, vowel in enumerate(vowels, 1) if is_stressed(vowel)), 0)


def stress_at(word: str, place: int) -> str:
    """The word with its stress moved to that place, counted as `stress_place` does."""
    ends = [vowel.end() for vowel in VOWEL.finditer(word.lower())]
    if not ends:
        return word
    end = ends[-min(place, len(ends))]
    plain = unstressed(word)
    return unicodedata.normalize("NFC", plain[:end] + _ACUTE + plain[end:])


def with_ending(word: str, cut: int, ending: str) -> str:
    """Replaces the last `cut` letters. The stress stays where it was, unless the ending has its own."""
    stem = word[: len(word) - cut]
    if word.isupper():
        return stem + unstressed(ending).upper()
    if is_stressed(ending):
        return unstressed(stem) + ending
    if is_stressed(word[len(stem) :]):
        return stress_at(stem + ending, 1)
    return stem + ending
