"""A voice file: JSON that gives, for each card, recordings of one person saying it."""

import json
import unicodedata
from pathlib import Path

from trainer.core.errors import BaouloError
from trainer.core.hearing import Takes
from trainer.decks.decoding import text_of
from trainer.greek.sounds import phonemes

MOST_TAKES = 1500
_MOST_BYTES = 2**20


def read_voice(file: Path) -> Takes:
    try:
        with file.open("rb") as opened:
            data = opened.read(_MOST_BYTES + 1)
    except (OSError, ValueError) as error:
        raise BaouloError("takes.file_unreadable", path=file) from error
    if len(data) > _MOST_BYTES:
        raise BaouloError("takes.too_many", path=file, most=MOST_TAKES)
    try:
        listed = json.loads(text_of(data))
    except (ValueError, RecursionError):
        listed = None
    if not isinstance(listed, dict) or not all(map(_is_entry, listed.items())):
        raise BaouloError("takes.file_shape", path=file)
    if sum(map(len, listed.values())) > MOST_TAKES:
        raise BaouloError("takes.too_many", path=file, most=MOST_TAKES)
    return tuple(
        (" ".join(unicodedata.normalize("NFC", word).split()), _take(file.parent / name, word))
        for word, names in listed.items()
        for name in names
    )


def _is_entry(entry: tuple[str, object]) -> bool:
    word, names = entry
    return bool(phonemes(word)) and isinstance(names, list) and all(isinstance(name, str) for name in names)


def _take(path: Path, word: str) -> bytes:
    from trainer.speech.audio_files import read_audio
    from trainer.speech.takes import as_take

    samples = read_audio(path)
    try:
        return as_take(samples)
    except BaouloError as error:
        raise BaouloError("takes.unfit", path=path, word=word, cause=error) from error
