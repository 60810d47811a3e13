"""Everyday Greek words, from `wordfreq`: what a player may have said in place of the right one."""

import math
import re
from bisect import bisect_left
from functools import cache, lru_cache

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from trainer.greek.phrases import split_words
from trainer.greek.sounds import edit_cost, phonemes
from trainer.greek.word_classes import is_listed, things

_SHORTLIST = 8
_MOST_LONGER = 16
_ELIDED_LETTERS = 2
_SLIP_SHARE = 0.2
_UNLISTED_SHARE, _SMALL_WORD_SHARE = 1e-7, 1e-4
# A word ten times as common may sound this much worse.
_FOR_BEING_COMMON = 0.25
_ROUGH = [
    *(("ου", "u"), ("ού", "u"), ("αι", "ε"), ("αί", "ε"), ("ει", "ι"), ("εί", "ι"), ("οι", "ι"), ("οί", "ι")),
    *(
        ("αυ", "αβ"),
        ("αύ", "αβ"),
        ("ευ", "εβ"),
        ("εύ", "εβ"),
        ("μπ", "b"),
        ("ντ", "d"),
        ("γκ", "g"),
        ("γγ", "g"),
    ),
    *zip("άέήίόύώηυωϊϋΐς", "αειιοιοιιοιιισ", strict=True),
    *((letter * 2, letter) for letter in "βκλμνπρστ"),
]


@cache
def _words() -> dict[str, float]:
    import wordfreq

    return {_with_final_sigma(word): share for word, share in wordfreq.get_frequency_dict("el").items()}


def _with_final_sigma(word: str) -> str:
    return word[:-1] + "ς" if word.endswith("σ") else word


def commonness(word: str) -> float:
    """On the Zipf scale: 6 for one word in a thousand, 3 for one in a million, 2 if it is not listed."""
    return 9 + math.log10(_words().get(word.lower(), _UNLISTED_SHARE))


def is_word(word: str) -> bool:
    return word.lower() in _words()


def is_greek(wording: str) -> bool:
    """Whether all its words exist, however rare: the plural of many a thing is in no list of frequencies."""
    return all(is_word(word) or is_listed(word) for word in wording.split())


def all_real(text: str) -> bool:
    """A recogniser seldom spells a word well that it heard badly."""
    return all(is_word(word) or len(word) <= _ELIDED_LETTERS for word in split_words(text))


def well_spelled(text: str) -> str:
    """With each of a recogniser's non-words changed for a real word that has the same sounds, if any."""

    def real(found: re.Match[str]) -> str:
        word = found[0]
        if is_word(word):
            return word
        return next((other for other in words_near(word, 3) if phonemes(other) == phonemes(word)), word)

    return re.sub(r"\w+", real, text)


def likeliest_word(word: str) -> str:
    """The real word that a recogniser's non-word is a slip for; itself if none is near."""
    sounds = phonemes(word)
    near = [(edit_cost(sounds, phonemes(other)), other) for other in words_near(word, _SHORTLIST)]
    options = [
        (cost - _FOR_BEING_COMMON * commonness(other), other)
        for cost, other in near
        if cost <= _SLIP_SHARE * len(sounds)
    ]
    return min(options)[1] if options else word


@cache
def _by_sound(only_things: bool) -> tuple[list[str], list[str]]:
    commonest_first = things() if only_things else sorted(_words(), key=_words().__getitem__, reverse=True)
    words = [word for word in commonest_first if re.fullmatch("[ά-ώΐ]{3,}", word)]
    by_sound = dict(zip(reversed(_rough_sounds(words)), reversed(words), strict=True))
    return list(by_sound), list(by_sound.values())


def words_by_sound() -> dict[str, tuple[str, float]]:
    """The commonest word that has each string of sounds, with its share of all that is written."""
    shares = dict.fromkeys(things(), _UNLISTED_SHARE) | _words()
    # Most entries of one or two letters are initials.
    words = [
        word
        for word in sorted(shares, key=shares.__getitem__)
        if re.fullmatch("[ά-ώΐ]+", word) and (len(word) > _ELIDED_LETTERS or shares[word] > _SMALL_WORD_SHARE)
    ]
    text = re.sub("(?<=[αε])β(?=[θκξπστφχψ])", "φ", "\n".join(_rough_sounds(words)))
    sounds = text.translate({ord(letter): phonemes(letter) for letter in "αβγδεζθικλμνξοπρστφχψ"}).split("\n")
    return {each: (word, shares[word]) for each, word in zip(sounds, words, strict=True)}


def _rough_sounds(words: list[str]) -> list[str]:
    """Near enough to shortlist by, and far quicker than `phonemes` over the whole list."""
    text = "\n".join(words)
    for spelled, sound in _ROUGH:
        text = text.replace(spelled, sound)
    return text.split("\n")


def longer_words(word: str, by_at_most: int) -> list[str]:
    """Those that have its sounds, all but the last, and go on past it."""
    (own,) = _rough_sounds([word])
    stem = own.removesuffix("σ")[:-1]
    (sounds, spellings), order = _by_sound(False), _in_order_of_sound()
    first, last = (bisect_left(order, edge, key=sounds.__getitem__) for edge in (stem, stem + "\uffff"))
    longer = sorted(at for at in order[first:last] if 0 < len(sounds[at]) - len(own) <= by_at_most)
    return [spellings[at] for at in longer[-_MOST_LONGER:]]


@cache
def _in_order_of_sound() -> list[int]:
    sounds, _ = _by_sound(False)
    return sorted(range(len(sounds)), key=sounds.__getitem__)


@lru_cache(maxsize=4096)
def words_near(words: str, count: int, *, only_things: bool = False) -> tuple[str, ...]:
    """The words that sound most like `words` run together."""
    sounds, spellings = _by_sound(only_things)
    (wanted,) = _rough_sounds([re.sub(r"\W", "", words.lower())])
    return tuple(
        spellings[at]
        for _, _, at in process.extract(wanted, sounds, scorer=Levenshtein.distance, limit=count)
    )
