"""People's names in each case. Names in other alphabets, and foreign ones, do not change."""

import re
import unicodedata
from collections.abc import Callable
from typing import Literal

from trainer.core.lexicon import load
from trainer.greek.letters import bare, count_vowels, stress_place, with_ending
from trainer.greek.word_sets import word_set
from trainer.greek.words import Gender, keeps_final_n

_WORD = re.compile(r"[^\W\d_]+")
_MASCULINE_ENDINGS = ("ος", "ας", "ης", "ες", "ους")


def gender(name: str) -> Gender:
    """Told from the first word: «θεία Λένα», «Παίκτης 2»."""
    first = _WORD.search(unicodedata.normalize("NFC", name))
    if not first:
        return "m"
    word = first[0]
    listings: dict[str, Gender] = {"feminine": "f", "masculine": "m", "neuter": "n"}
    for listing, listed_gender in listings.items():
        if word in word_set(f"names.{listing}"):
            return listed_gender
    return "f" if len(word) > 1 and bare(word).endswith((*"αηωυι", *"aiy")) else "m"


def vocative(name: str) -> str:
    return _decline(name, _called)


def accusative(name: str) -> str:
    return _decline(name, lambda word: word[:-1])


def genitive(name: str) -> str:
    if gender(name) == "m":
        return _decline(name, lambda word: _with(word, "ου") if bare(word).endswith("ος") else word[:-1])
    return _WORD.sub(
        lambda word: _genitive_of_other(word[0], gender(name)), unicodedata.normalize("NFC", name)
    )


def with_article(name: str, case: Literal["nom", "acc", "gen", "to"]) -> str:
    """«ο Νίκος», «τον Νίκο», «του Νίκου», «στη Μαρία»."""
    article: str = load("greek/names")["articles"][gender(name)][case]
    if gender(name) == "f" and not keeps_final_n(name):
        article = article.removesuffix("ν")
    declined = name if case == "nom" else genitive(name) if case == "gen" else accusative(name)
    return f"{article} {declined}"


def _decline(name: str, change: Callable[[str], str]) -> str:
    """Applies `change` to each word of a man's name that has a Greek masculine ending."""

    def declined(match: re.Match[str]) -> str:
        word = match[0]
        declines = bare(word).endswith(_MASCULINE_ENDINGS) and word not in word_set("names.indeclinable")
        return change(word) if declines and count_vowels(word) > 1 else word

    return _WORD.sub(declined, unicodedata.normalize("NFC", name)) if gender(name) == "m" else name


def _with(word: str, ending: str) -> str:
    return with_ending(word, 2, ending)


def _called(word: str) -> str:
    if not bare(word).endswith("ος") or word in word_set("names.called_with_o"):
        return word[:-1]
    if word in word_set("names.called_with_e"):
        return _with(word, "ε")
    place = stress_place(word)
    if place == 0:
        # Unmarked, «ΓΙΩΡΓΟΣ» is still a short name and «ΚΥΡΙΑΚΟΣ» a familiar one.
        short = count_vowels(re.sub("ι(?=[αεοω].)(?!ος)", "", bare(word))) <= 2
        place = 2 if short or bare(word).endswith("κος") else 3
    return word[:-1] if place == 2 else _with(word, "ε")


def _genitive_of_other(word: str, name_gender: Gender) -> str:
    plain = bare(word)
    if name_gender == "n":
        if plain.endswith("ι"):
            return with_ending(word, 1, "ιού")
        return with_ending(word, 1, "ου") if plain.endswith("ο") else word
    # A woman's surname in -ου is a genitive already, unlike «Ζωζού».
    declines = plain.endswith(("α", "η", "ω")) or (plain.endswith("υ") and not plain.endswith("ου"))
    declines = declines or word.lower().endswith("ού")
    return with_ending(word, 0, "ς") if declines and len(word) > 1 else word
