"""Everyday Greek words, from `wordfreq`: what a player may have said in place of the right one."""

from functools import cache

from trainer.core.lexicon import load
from trainer.greek.sounds import word_spans


@cache
def _words() -> dict[str, float]:
    import wordfreq

    return {_with_final_sigma(word): share for word, share in wordfreq.get_frequency_dict("el").items()}


def _with_final_sigma(word: str) -> str:
    return word[:-1] + "ς" if word.endswith("σ") else word


def is_word(word: str) -> bool:
    return word.lower() in _words()


def is_talk(text: str) -> bool:
    """Whether `text` has the small words of conversation."""
    return any(text[start:end].lower() in _talk() for start, end in word_spans(text))


@cache
def _talk() -> frozenset[str]:
    return frozenset(load("recital")["talk"])
