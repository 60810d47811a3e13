"""Bytes to text, in whichever encoding a Greek computer saved them."""

import codecs
import re

from trainer.core.errors import BaouloError

# UTF-32 first: its mark begins as UTF-16's does.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# In order of preference. UTF-8 is here for a file with a few damaged bytes.
_GUESSES = ("cp1253", "iso8859_7", "utf-8", "cp737", "mac_greek")
_SAMPLE_BYTES = 400_000
_GREEK_WORD = re.compile(
    r"(?<!\w)(?:[ΆΈ-Ώ][α-ρσ-ω]+ς?|[Α-Ω]?[α-ρσ-ωϊ]*[άέήίόύώΐ][α-ρσ-ωϊϋ]*ς?)(?<![βγδθφχψσ])(?!\w)"
)
_STRANGE = re.compile(r"[^\x00-\x7fΆΈ-ώ«»’–—…\xa0]|[ά-ώ][ΆΈ-Ω]")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19]")
_OTHER_FORMATS = ("%PDF", "{\\rtf", "<?xml", "<!doctype", "<html")


def text_of(data: bytes) -> str:
    return data.decode(_encoding(data), errors="replace").lstrip("\ufeff").rstrip("\x00\x1a")


def decode(data: bytes) -> str:
    """Refuses what cannot be a word list."""
    text = text_of(data)
    start = text[:4096]
    is_binary = len(_CONTROL.findall(start)) > 2 + len(start) // 50
    if is_binary or start.lstrip().lower().startswith(tuple(mark.lower() for mark in _OTHER_FORMATS)):
        raise BaouloError("decks.not_a_list")
    return text


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    sample = data[:_SAMPLE_BYTES]
    # In UTF-16, every other byte of Greek or ASCII text is 3 or 0.
    for encoding, high_bytes in (("utf-16-le", sample[1::2]), ("utf-16-be", sample[::2])):
        if high_bytes.count(0) + high_bytes.count(3) > 0.7 * len(high_bytes) > 0:
            return encoding
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        return max(_GUESSES, key=lambda guess: _likeness_to_greek(sample.decode(guess, errors="replace")))
    return "utf-8"


def _likeness_to_greek(text: str) -> int:
    return len(_GREEK_WORD.findall(text)) - len(_STRANGE.findall(text))
