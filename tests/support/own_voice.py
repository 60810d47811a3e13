"""A speaker whom no recogniser follows: espeak-ng says other words for the cards."""

from functools import cache

import numpy as np
import soxr

from trainer.core.ports import HEARING_RATE
from trainer.speech.takes import as_take
from trainer.speech.voices.espeak import speak

THEIR_WAY = {
    "Τηλεόραση": "γκουμπαλίκα",
    "Λεωφορείο": "σεντράφι",
    "Πεταλούδα": "οκτανέζο",
    "Λουκάνικο": "μιρουλάμ",
    "Πασχαλίτσα": "βόσκετρα",
    "Μικρόφωνο": "ζαϊπούν",
}


def said(*texts, pace=0.85, pitch=1.05, gap_s=0.6):
    pieces = [np.zeros(HEARING_RATE // 3)]
    for text in texts:
        sound = speak(THEIR_WAY.get(text, text), pace=pace, pitch=pitch)
        pieces += [
            soxr.resample(sound.samples, sound.rate, HEARING_RATE),
            np.zeros(int(gap_s * HEARING_RATE)),
        ]
    samples = 0.7 * np.concatenate(pieces)
    return (samples + np.random.default_rng(0).normal(0, 1e-4, len(samples))).astype(np.float32)


@cache
def takes_of(card, saying=None):
    return tuple((card, as_take(said(saying or card, pace=pace, pitch=1))) for pace in (0.75, 1))


def all_takes():
    return tuple(take for card in THEIR_WAY for take in takes_of(card))
