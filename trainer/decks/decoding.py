"""Bytes to text, in whichever encoding a Greek computer saved them."""

import re

from trainer.core.errors import BaouloError

_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1253", "iso8859-7", "cp737", "mac-greek"),
)
# In a word or two the Mac's and Windows' letters look alike, and files from Windows are far commoner.
_RARITY = {"mac-greek": 0.6}
_GREEK_IN_UTF_8 = re.compile(rb"(?:[\xce\xcf][\x80-\xbf]){3}")
# What a spreadsheet may take a Greek file for, and then save it from.
_MISTAKEN_FOR = ("cp1253", "cp1252", "mac-greek", "mac-roman")
_GREEK_AS_LATIN = re.compile("[À-þ]{4}")
_SAMPLE = 4096
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19]")
_OTHER_FORMATS = ("%pdf", "{\\rtf", "<?xml", "<!doctype", "<html")


def text_of(data: bytes) -> str:
    return data.decode(_encoding(data), errors="replace").lstrip("\ufeff").rstrip("\x00\x1a")


def decode(data: bytes) -> str:
    """Refuses what cannot be a word list."""
    text = text_of(data)
    start = text[:_SAMPLE]
    is_binary = len(_CONTROL.findall(start)) > 2 + len(start) // 50
    if is_binary or start.lstrip().lower().startswith(_OTHER_FORMATS):
        raise BaouloError("decks.not_a_list")
    return text


def is_misdecoded(text: str) -> bool:
    """Whether it is Greek that was once read in the wrong encoding: «ΞœΞ®Ξ»ΞΏ» or «ÌÞëï» for «Μήλο»."""
    return not text.isascii() and bool(
        _GREEK_AS_LATIN.search(text)
        or any(_GREEK_IN_UTF_8.search(text.encode(encoding, "replace")) for encoding in _MISTAKEN_FOR)
    )


def _encoding(data: bytes) -> str:
    # One damaged byte must spoil one row, and not have the whole file taken for another encoding.
    if _GREEK_IN_UTF_8.search(data, 0, _SAMPLE):
        return "utf-8"
    import chardet

    guesses = chardet.detect_all(
        data,
        ignore_threshold=True,
        include_encodings=_ENCODINGS,
        no_match_encoding="utf-8",
        compat_names=False,
    )
    best = max(guesses, key=lambda guess: guess["confidence"] * _RARITY.get(guess["encoding"] or "", 1))
    return best["encoding"] or "utf-8"
