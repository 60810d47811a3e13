"""How Greek text sounds. Spelling, capitals, stress marks and word breaks make no difference."""

import re
import unicodedata
from functools import cache, lru_cache

VOWELS = "aeiou"
CONSONANTS = "ptkbdgfvθðszxɣmnlr"

_STRESS, _DIAERESIS = "\u0301", "\u0308"
_LETTERS = dict(zip("αβγδεζηθικλμνοπρσςτυφχω", "avɣðeziθiklmnoprsstifxo", strict=True))
_LETTERS |= {"ξ": "ks", "ψ": "ps", "c": "k", "h": "x", "j": "dz", "q": "k", "w": "u", "x": "ks", "y": "i"}
_PAIRS = {"αι": "e", "ει": "i", "οι": "i", "υι": "i", "ου": "u"}
_PAIRS |= {"μπ": "b", "ντ": "d", "γκ": "g", "γγ": "g", "τζ": "dz", "γχ": "nx", "γξ": "nks"}
_SPELLINGS = str.maketrans(
    dict(zip("aeioAEIOptkfvðszxɣmnlr", "αειοάέίόπτκφβδσζχγμνλρ", strict=True))
    | {"u": "ου", "U": "ού", "b": "μπ", "d": "ντ", "g": "γκ"}
)
_VOICELESS = "θκξπσςτφχψ"
_VOICED = "bdgvðɣmnlr"
_LOOK_ALIKES = str.maketrans("ABEHIKMNOPTXYZaikopuvx", "ΑΒΕΗΙΚΜΝΟΡΤΧΥΖαικορυνχ")
_GREEK_LETTER = re.compile("[α-ωΑ-Ω]")
_WORD = re.compile(r"(?:[^\W_]|[\u0300-\u036f])+")
# Everyday doublets: επτά and εφτά, οκτώ and οχτώ, εννέα and εννιά.
_DOUBLETS = (("epta", "efta"), ("okto", "oxto"), ("okta", "oxta"), ("enea", "enia"))

_CLOSE = (
    "pb",
    "td",
    "kg",
    "fv",
    "θð",
    "sz",
    "xɣ",
    "fθ",
    "vð",
    "mn",
    "lr",
    "ou",
    "ei",
    "bv",
    "dð",
    "gɣ",
    "kx",
)
_RELATED = ("ptk", "bdg", "fθsx", "vðzɣ", "pf", "tθ", "bm", "dn", "nl", "ðl", "ðr", "ɣi", VOWELS)
_FAINT = "iɣnvð"


def word_spans(text: str) -> list[tuple[int, int]]:
    return [match.span() for match in _WORD.finditer(text)]


def without_stress(text: str) -> str:
    """As typed by someone who leaves the marks out: «γαιδαρος» then reads with «αι» as one sound."""
    bare = unicodedata.normalize("NFD", text).replace(_STRESS, "").replace(_DIAERESIS, "")
    return unicodedata.normalize("NFC", bare)


@lru_cache(maxsize=65_536)
def phonemes(text: str) -> str:
    """One character a sound, with no spaces. Letters of other scripts and digits stand for themselves."""
    return "".join(sound for sound, _ in placed_sounds(text))


def placed_sounds(text: str) -> list[tuple[str, int]]:
    """Each sound of `text`, with the index of the first letter that spells it."""
    placed: list[tuple[str, int]] = []
    for match in _WORD.finditer(text):
        sounds, offsets = _word_sounds(match.group())
        for sound, offset in zip(sounds, offsets, strict=True):
            if not (placed and placed[-1][0] == sound and sound in CONSONANTS):
                placed.append((sound, match.start() + offset))
    return placed


@lru_cache(maxsize=65_536)
def with_stress(text: str) -> str:
    """`phonemes`, with each vowel that carries a stress mark as a capital."""
    placed = placed_sounds(text)
    ends = [*(index for _, index in placed[1:]), len(text)]
    sounds = ""
    for (sound, start), end in zip(placed, ends, strict=False):
        # In «αύρα» the mark is on the letter that spells the consonant.
        letters = unicodedata.normalize("NFD", text[start:end])
        sounds += sound
        if _STRESS in letters:
            sounds = re.sub(f"[{VOWELS}](?=[fv]?$)", lambda vowel: vowel[0].upper(), sounds, count=1)
    return sounds


def spelled(sounds: str) -> str:
    """What `with_stress` gives, back in Greek letters."""
    # Without its diaeresis, «ι» would make one sound with the vowel before it.
    letters = re.sub("(?<=[αεου])ι", "ϊ", re.sub("(?<=[αεου])ί", "ΐ", sounds.translate(_SPELLINGS)))
    return re.sub("σ$", "ς", letters)


def stressed_vowel(word: str) -> int | None:
    """Which of the word's vowel sounds carries the stress mark, counted from its end."""
    before, mark, _ = unicodedata.normalize("NFD", word).partition(_STRESS)
    if not mark:
        return None
    return sum(sound in VOWELS for sound in phonemes(word)[len(phonemes(before + mark)) :])


def _letters(word: str) -> list[tuple[str, str, int]]:
    """Each small letter with its marks and its index."""
    if _GREEK_LETTER.search(unicodedata.normalize("NFD", word)):
        word = word.translate(_LOOK_ALIKES)
    letters: list[tuple[str, str, int]] = []
    for index, written in enumerate(word):
        for character in unicodedata.normalize("NFKD", written).lower():
            if not unicodedata.combining(character):
                letters.append((character, "", index))
            elif letters:
                letter, marks, place = letters[-1]
                letters[-1] = (letter, marks + character, place)
    return letters


@lru_cache(maxsize=16_384)
def _word_sounds(word: str) -> tuple[str, tuple[int, ...]]:
    letters = [*_letters(word), (" ", "", 0), (" ", "", 0)]
    sounds = ""
    offsets: list[int] = []
    at = 0
    while at < len(letters) - 2:
        (letter, marks, offset), (second, second_marks, second_offset) = letters[at : at + 2]
        joined = _STRESS not in marks and _DIAERESIS not in second_marks
        if joined and letter in "αεη" and second == "υ":
            sounds += _LETTERS[letter] + ("f" if letters[at + 2][0] in _VOICELESS + " " else "v")
            offsets += [offset, second_offset]
            at += 2
            continue
        paired = joined and letter + second in _PAIRS
        sound = _PAIRS[letter + second] if paired else _LETTERS.get(letter, letter)
        sounds += sound
        offsets += [offset] * len(sound)
        at += 2 if paired else 1
    for formal, everyday in _DOUBLETS:
        sounds = sounds.replace(formal, everyday)
    # «κόσμος» and «κόζμος» are said alike.
    return re.sub(f"(?<!d)z(?=[{_VOICED}])", "s", sounds), tuple(offsets)


@cache
def swap_cost(first: str, second: str) -> float:
    """What it costs to hear one sound as another: 1 for unlike sounds, about half for close ones."""
    if first == second:
        return 0.0
    for cost, groups in ((0.45, _CLOSE), (0.7, _RELATED)):
        if any(first in group and second in group for group in groups):
            return cost
    return 1.0


def gap_cost(sound: str) -> float:
    """What it costs for a sound to be lost or added."""
    return 0.55 if sound in _FAINT else 0.8


@lru_cache(maxsize=65_536)
def edit_cost(first: str, second: str) -> float:
    """The cheapest way to turn one string of phonemes into another."""
    gaps = [gap_cost(sound) for sound in second]
    row = [0.0]
    for gap in gaps:
        row.append(row[-1] + gap)
    for sound in first:
        lost = gap_cost(sound)
        above, row = row, [row[0] + lost]
        for at, other in enumerate(second):
            row.append(min(above[at] + swap_cost(sound, other), above[at + 1] + lost, row[at] + gaps[at]))
    return row[-1]


def sound_distance(first_text: str, second_text: str) -> float:
    """From 0 for texts that sound the same to 1 for texts with nothing in common."""
    first, second = phonemes(first_text), phonemes(second_text)
    return edit_cost(first, second) / max(len(first), len(second), 1)
