"""The start of a wording, as a cue."""

import re

from trainer.greek.letters import VOWEL, count_vowels, is_stressed, unstressed
from trainer.greek.numbers import spell_digits
from trainer.greek.phrases import parse, split_words

_SAME_SOUND = {"αι": "ε", "ει": "ι", "οι": "ι", "υι": "ι", "η": "ι", "υ": "ι", "ω": "ο", "αυ": "α", "ευ": "ε"}
_ONE_CONSONANT = re.compile("μπ|ντ|γκ|τσ|τζ|.")
# Consonants stay together if a Greek word can begin with them.
_ONSET = re.compile(
    "β[γδλρ]|γ[δκλνρ]|δρ|θ[λνρ]|κ[λνρτ]|μ[νπ]|ντ|π[λνρτ]|σ[βγθκλμνπτφχ]|τ[ζμρσ]|φ[θλρτ]|χ[θλνρτ]"
)
_GLIDE = re.compile("(?:ι|υ|ει|οι)(?:ου|ού|[αάεέοόωώ])")


def first_sound(text: str) -> str:
    """In letters: «μπ» for «μπάλα», «ου» for «ουρά», «ε» for «αίμα»."""
    word = _first_word(text)
    if vowel := VOWEL.match(word):
        return _SAME_SOUND.get(unstressed(vowel[0]), unstressed(vowel[0]))
    consonant = _ONE_CONSONANT.match(word)
    return consonant[0] if consonant else ""


def first_syllable(text: str) -> str:
    """«μπα» for «μπάλα», «αρ» for «αρκούδα», «πια» for «πιάτο»."""
    word = _first_word(text)
    vowel = VOWEL.search(word)
    if not vowel:
        return word
    glide = _GLIDE.match(word, vowel.start()) if vowel.start() or word.startswith("γ") else None
    # After a cluster ending in ρ the ι is a syllable of its own: «τρι-α-ντά-φυλ-λο».
    end = glide.end() if glide and not word[: vowel.start()].endswith("ρ") else vowel.end()
    following = VOWEL.search(word, end)
    if not following:
        return unstressed(word)
    between = word[end : following.start()]
    closes = len(between) > 1 and between[0] != between[1] and not _ONSET.match(between)
    return unstressed(word[: end + closes])


def _first_word(text: str) -> str:
    words = split_words(spell_digits(text))
    return parse(words).words[0].lower() if words else ""


def needs_stress_mark(word: str) -> bool:
    """Whether a word of several syllables has none. «Γεια» and «μια» are one syllable."""
    return not is_stressed(word) and count_vowels(_GLIDE.sub("α", word.lower())) > 1
