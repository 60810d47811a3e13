"""Players voiced by espeak-ng, for the synthetic benchmarks."""

import random
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import soxr

from trainer.core.hearing import Answer, Expectation
from trainer.core.ports import HEARING_RATE, Ear, Samples
from trainer.speech.voices.espeak import speak

VOICES = ("el", "el+m3", "el+m2", "el+f2", "el+f3", "el+f4")

# Model-written. Some of it starts or ends as a command does.
CHATTER = (
    "μπαμπά",
    "μπάλα",
    "μπαούλο",
    "μπαμπά έλα εδώ",
    "πού είναι η μπάλα",
    "ωραίο το μπαούλο",
    "θέλεις λίγο νερό",
    "η μαμά είναι στην κουζίνα",
    "τι ώρα είναι",
    "χτυπάει το τηλέφωνο",
    "αύριο έχουμε σχολείο",
    "κάνει κρύο απόψε",
    "δώσε μου το μαξιλάρι",
    "άνοιξε το παράθυρο",
    "ο Σταμάτης άργησε",
    "έχει ξανθά μαλλιά",
    "θα βρέξει το απόγευμα",
    "μου έπεσε το λάδι",
    "πάμε βόλτα μετά",
    "η γιαγιά έφτιαξε πίτα",
)

_BLOCK = HEARING_RATE // 10
_LEVEL = 0.5
_HISS = 3e-4


@dataclass(frozen=True, slots=True)
class Player:
    voice: str
    pitch: float = 1.0
    pace: float = 1.0

    @classmethod
    def drawn(cls, rng: random.Random) -> "Player":
        return cls(rng.choice(VOICES), rng.uniform(0.9, 1.1), rng.uniform(0.85, 1.0))

    def say(self, text: str) -> Samples:
        """At the hearing rate and an even level, with no silence at either end."""
        sound = speak(text, self.voice, self.pitch, self.pace)
        samples: Samples = soxr.resample(sound.samples, sound.rate, HEARING_RATE)
        peak = np.abs(samples).max()
        loud = np.flatnonzero(np.abs(samples) > 0.01 * peak)
        return samples[loud[0] : loud[-1] + 1] * np.float32(_LEVEL / peak)


def silence(seconds: float) -> Samples:
    return np.zeros(int(seconds * HEARING_RATE), dtype=np.float32)


def recording(parts: Iterable[Samples], rng: random.Random) -> Samples:
    """The parts in a row, between short silences, over a microphone's hiss."""
    samples = np.concatenate([silence(0.3), *parts, silence(0.3)])
    hiss = np.random.default_rng(rng.getrandbits(32)).standard_normal(len(samples)) * _HISS
    return (samples + hiss).astype(np.float32)


def hear(ear: Ear, expectation: Expectation, samples: Samples) -> Answer:
    """Feeds the samples as a microphone would, without waiting."""
    listening = ear.listen(expectation)
    for start in range(0, len(samples), _BLOCK):
        if answer := listening.feed(samples[start : start + _BLOCK]):
            return answer
    return listening.finish()
