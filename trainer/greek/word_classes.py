"""What kind of word a Greek form is, and above all whether it names a thing that could be a card.

`scripts/build_word_classes.py` makes the table. It has a line for each sound, in byte order, and on
it every form that sounds so, commonest first. It is searched as it lies: a dictionary of that many
forms would be slow to load.
"""

import unicodedata
from collections.abc import Sequence
from enum import Flag, auto
from functools import cache, lru_cache
from typing import NamedTuple

from trainer.core import lexicon
from trainer.greek.letters import bare, is_stressed
from trainer.greek.sounds import phonemes, stressed_vowel

TABLE = "greek/word_classes.txt"
THINGS = "greek/things.txt"
ENCODING = "iso8859_7"
_ASCII = str.maketrans("θðɣ", "TDG")


class WordClass(Flag):
    THING = auto()
    """A concrete noun that could be a card: an object, a food, an animal, a pirate."""
    NOUN = auto()
    """Any other common noun."""
    NAME = auto()
    VERB = auto()
    ADJECTIVE = auto()
    """With passive participles."""
    ADVERB = auto()
    SMALL = auto()
    """Pronouns, articles, particles, prepositions, conjunctions, numerals and interjections."""
    GENITIVE = auto()
    """Added when, as a noun, the form can only be a genitive."""


class _Form(NamedTuple):
    spelling: str
    classes: WordClass
    usual: WordClass


def classes_of(word: str) -> WordClass:
    """Every reading of the word, or of the forms that it may be if it is unstressed or misspelt."""
    found = WordClass(0)
    direct = False
    for form in _forms(word):
        found |= form.classes
        if form.classes & (WordClass.THING | WordClass.NOUN) and WordClass.GENITIVE not in form.classes:
            direct = True
    return found & ~WordClass.GENITIVE if direct else found


def usual_class(word: str) -> WordClass:
    """The one likeliest reading in everyday speech. It never includes `GENITIVE`."""
    forms = _forms(word)
    return forms[0].usual if forms else WordClass(0)


def is_listed(word: str) -> bool:
    """In this very spelling."""
    return any(form.spelling == word.lower().replace("ς", "σ") for form in _forms(word))


@cache
def things() -> Sequence[str]:
    """The forms that usually name a thing and are not only genitives, commonest first."""
    return tuple(lexicon.unpacked(THINGS).decode(ENCODING).split())


def sound_key(word: str) -> bytes:
    """What a form is filed under."""
    return phonemes(word).translate(_ASCII).encode("ascii", "replace")


@lru_cache(maxsize=16_384)
def _forms(word: str) -> tuple[_Form, ...]:
    typed = unicodedata.normalize("NFC", word.lower()).replace("ς", "σ")
    # Latin letters have sounds too, but «to» is not «το».
    if not any("α" <= letter <= "ω" for letter in bare(typed)):
        return ()
    fields = _line(sound_key(word)).decode(ENCODING).split()
    forms = [
        _Form(spelling.replace("ς", "σ"), WordClass(int(code[:2], 16)), WordClass(1 << int(code[2])))
        for spelling, code in zip(fields[::2], fields[1::2], strict=True)
    ]
    # Only words of one syllable are filed with no stress, so this keeps «η» apart from «ή».
    if exact := [form for form in forms if form.spelling == typed]:
        return tuple(exact)
    same_letters = [form for form in forms if bare(form.spelling) == bare(typed)]
    if not is_stressed(typed):
        return tuple(same_letters or forms)
    stress = stressed_vowel(typed)
    same_stress = [form for form in forms if stressed_vowel(form.spelling) == stress]
    return tuple(same_stress or same_letters or forms)


def _line(key: bytes) -> bytes:
    """What follows `key` on its line, by bisection."""
    table = lexicon.unpacked(TABLE)
    low, high = 0, len(table)
    while low < high:
        start = table.rfind(b"\n", 0, (low + high) // 2) + 1
        end = table.index(b"\n", start)
        found, _, rest = table[start:end].partition(b" ")
        if found == key:
            return rest
        if found < key:
            low = end + 1
        else:
            high = start
    return b""
