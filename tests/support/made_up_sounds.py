"""A referee that hears made-up soundtracks, with a decoder that writes what it is told to."""

import numpy as np

from trainer.core.cards import Card
from trainer.core.verdict import AnswerKey, Rules
from trainer.judge.calibration import load_calibration
from trainer.judge.soundtrack import ROW_S, SYMBOLS, Soundtrack, sounds_of
from trainer.judge.transcript import Hearing
from trainer.speech.recognition.activity import FRAME, FRAME_S, Passage
from trainer.speech.recognition.referee import Referee
from trainer.speech.recognition.word_times import timed_words

DECK = tuple(map(Card, ("Μπανάνα", "Σκούπα", "Ψαλίδι", "Γάλα", "Χάρακας", "Αρκούδα", "Ομπρέλα")))


def chances(said):
    """Each sound is one clear peak. A comma is a pause."""
    symbols = "_" * 20
    for part in said.split(","):
        symbols += "".join(f"{sound}___" for sound in sounds_of(part)) + "_" * 20
    rows = np.full((len(symbols), len(SYMBOLS)), 1e-5, np.float32)
    rows[np.arange(len(symbols)), [*map(SYMBOLS.index, symbols)]] = 1
    return rows / rows.sum(axis=1, keepdims=True)


class Ears:
    def __init__(self, said, written, ways):
        self.rows, self.written, self.ways, self.decoded = chances(said), written, ways, 0

    def hear(self, heard, way=None, mend=str):
        if way is None:
            return Soundtrack(self.rows)
        self.decoded += 1
        text = mend(self.written)
        return Hearing(text, timed_words(text, heard))


def judged(said, expected, written="", model="whisper-small", noisy=False, ways=1, rules=Rules.EXACT):
    ears = Ears(said, written or said, ways)
    frames = np.arange(int(len(ears.rows) * ROW_S / FRAME_S))
    levels = np.where((frames % 8 > 1) | noisy, 0.1, 0.001).repeat(FRAME)
    samples = (np.random.default_rng(0).standard_normal(len(levels)) * levels).astype(np.float32)
    referee = Referee(
        ears,
        load_calibration(model if model == "parakeet" else "whisper-base", f"sounds-{model}"),
        ears,
        "ears",
    )
    key = AnswerKey(tuple(map(Card, expected.split(", "))), DECK, rules=rules)
    return referee.judge([referee.take(Passage(samples, frames), key)], key), ears.decoded
