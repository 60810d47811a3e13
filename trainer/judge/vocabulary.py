"""Everyday Greek words, from `wordfreq`: what a player may have said in place of the right one."""

import re
from functools import cache, lru_cache

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from trainer.core.lexicon import load
from trainer.greek.sounds import phonemes, word_spans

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


def is_word(word: str) -> bool:
    return word.lower() in _words()


def well_spelled(text: str) -> str:
    """With each of a recogniser's non-words changed for a real word that has the same sounds, if any."""

    def real(found: re.Match[str]) -> str:
        word = found[0]
        if is_word(word):
            return word
        return next((other for other in words_near(word, 3) if phonemes(other) == phonemes(word)), word)

    return re.sub(r"\w+", real, text)


def is_talk(text: str) -> bool:
    """Whether `text` has the small words of conversation."""
    return any(text[start:end].lower() in _talk() for start, end in word_spans(text))


@cache
def _talk() -> frozenset[str]:
    return frozenset(load("recital")["talk"])


@cache
def _by_sound() -> tuple[list[str], list[str]]:
    commonest_first = sorted(_words(), key=_words().__getitem__, reverse=True)
    words = [word for word in commonest_first if re.fullmatch("[ά-ώΐ]{3,}", word)]
    by_sound = dict(zip(reversed(_rough_sounds(words)), reversed(words), strict=True))
    return list(by_sound), list(by_sound.values())


def _rough_sounds(words: list[str]) -> list[str]:
    """Near enough to shortlist by, and far quicker than `phonemes` over the whole list."""
    text = "\n".join(words)
    for spelled, sound in _ROUGH:
        text = text.replace(spelled, sound)
    return text.split("\n")


@lru_cache(maxsize=4096)
def words_near(words: str, count: int) -> tuple[str, ...]:
    """The words that sound most like `words` run together."""
    sounds, spellings = _by_sound()
    (wanted,) = _rough_sounds([re.sub(r"\W", "", words.lower())])
    return tuple(
        spellings[at]
        for _, _, at in process.extract(wanted, sounds, scorer=Levenshtein.distance, limit=count)
    )
