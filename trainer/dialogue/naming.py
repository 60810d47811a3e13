"""The object that a player names for a free-choice card."""

import re
import unicodedata
from collections.abc import Iterable

from trainer.core import lexicon
from trainer.core.cards import Card
from trainer.greek.numbers import spell_digits
from trainer.greek.sounds import phonemes, sound_distance

MAX_LETTERS = 40
_GREEK = re.compile("[Ά-ώ ]+")
# Nearer than this, saying the object in a recital could be taken for the command.
_MIN_COMMAND_DISTANCE = 0.2


def object_named(text: str, words: int, deck: Iterable[Card]) -> str:
    """The bare wording in «Βάζω μία ομπρέλα.»; empty if there is none."""
    if len(text) > 4 * MAX_LETTERS:
        return ""
    said = re.findall(r"[^\W\d_]+", unicodedata.normalize("NFC", spell_digits(text)).lower())
    lead_ins = {phonemes(word) for word in lexicon.load("narration/table")["words"]["lead_ins"]}
    # A drawn-out «εεε» counts as «ε».
    while len(said) > 1 and re.sub(r"(.)\1+", r"\1", phonemes(said[0])) in lead_ins:
        del said[0]
    wording = " ".join(said).capitalize()
    sounds = phonemes(wording)
    if not _GREEK.fullmatch(wording) or sounds in lead_ins or len(wording) > MAX_LETTERS:
        return ""
    # The deck's spelling beats a recogniser's.
    twins = (card.text for card in deck if len(card.text.split()) == words and phonemes(card.text) == sounds)
    return next(twins, wording)


def sounds_like_command(wording: str, commands: Iterable[str]) -> bool:
    return any(sound_distance(wording, command) < _MIN_COMMAND_DISTANCE for command in commands)
