"""How near a trial's times come to the silences that were put into its answer.

python scripts/benchmarks/answer_times.py
"""

import tempfile
from pathlib import Path
from random import Random

import numpy as np
import soundfile

from trainer import judge_recital
from trainer.core.machine import RECITE, Means, Move
from trainer.decks.pool import span_cards
from trainer.drills.times import answer_times
from trainer.speech.voices.espeak import speak

ANSWERS, WORDS = 30, 3


def write_answer(path: Path, words: list[str], silences_s: list[float]) -> None:
    """Each word after its silence, in a quiet room."""
    parts = []
    for word, silence_s in zip(words, silences_s, strict=True):
        sound = speak(word)
        loud = np.flatnonzero(np.abs(sound.samples) > 0.01)
        parts += [np.zeros(int(silence_s * sound.rate)), sound.samples[loud[0] : loud[-1]]]
    samples = np.concatenate([*parts, np.zeros(sound.rate)])
    soundfile.write(
        path, 0.7 * samples + np.random.default_rng(0).normal(0, 0.0005, len(samples)), sound.rate
    )


def main() -> None:
    chance, onsets, gaps = Random(1), [], []
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "answer.wav"
        for _ in range(ANSWERS):
            words = [card.text for card in chance.sample(span_cards(3), WORDS)]
            silences_s = [chance.uniform(0.3, 3.0) for _ in words]
            write_answer(path, words, silences_s)
            verdict = judge_recital(words, audio=path)
            onset_s, gaps_s = answer_times(Move(0, RECITE, verdict=verdict, means=Means.SPOKEN))
            if onset_s is not None and len(gaps_s) == WORDS - 1:
                onsets.append(onset_s - silences_s[0])
                gaps += [found - put for found, put in zip(gaps_s, silences_s[1:], strict=True)]
    print(f"{len(onsets)} of {ANSWERS} answers had a time for every word")
    for name, errors in (("first word", onsets), ("between words", gaps)):
        worst = np.percentile(np.abs(errors), 95)
        print(f"{name}: median error {np.median(errors):+.2f} s, 95% within {worst:.2f} s")


if __name__ == "__main__":
    main()
