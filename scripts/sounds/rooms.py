"""Clips joined into passages, in made-up voices, rooms and noises. None of the benchmark's noises is used."""

import subprocess
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import soxr
from corpus import Clip, kept, speakers

from trainer.core.ports import HEARING_RATE, Samples


def of_speaker(recordings: Path, work: Path, speaker: str, seed: int) -> list[Clip]:
    def clips(name: str) -> list[Clip]:
        return kept(work / "sounds" / f"clips-{name}.pickle", speakers(recordings, work)[name])

    file = work / "sounds" / f"passages-{speaker}-{seed}.pickle"
    return kept(file, lambda: passages(clips(speaker), clips("stamps-ro"), seed))


def passages(clips: Sequence[Clip], crowd: Sequence[Clip], seed: int) -> Iterator[Clip]:
    """Every clip once. `crowd` talks in the background."""
    rng = np.random.default_rng(seed)
    left = [clips[at] for at in rng.permutation(len(clips))]
    while left:
        parts, sounds, wanted = [_pause(rng)], "", rng.uniform(0.5, 4.5) * HEARING_RATE
        while left and (not sounds or sum(map(len, parts)) < wanted):
            clip = left.pop()
            parts += [clip.samples * np.float32(rng.uniform(0.5, 1)), _pause(rng)]
            sounds += clip.sounds
        yield Clip(spoilt(np.concatenate(parts), crowd, rng), sounds)


def _pause(rng: np.random.Generator) -> Samples:
    return np.zeros(int(rng.uniform(0.01, 0.2) * HEARING_RATE), np.float32)


def spoilt(speech: Samples, crowd: Sequence[Clip], rng: np.random.Generator) -> Samples:
    if rng.random() < 0.65:
        # A shorter or longer throat.
        speech = soxr.resample(speech, int(HEARING_RATE * rng.uniform(0.85, 1.32)), HEARING_RATE)
    effects = ["tempo", "-s", f"{rng.uniform(0.62, 1.15):.2f}"] if rng.random() < 0.5 else []
    effects += ["lowpass", str(rng.integers(2200, 6000))] if rng.random() < 0.25 else []
    effects += ["highpass", str(rng.integers(100, 400))] if rng.random() < 0.25 else []
    if effects:
        raw = ["-t", "f32", "-r", str(HEARING_RATE), "-c", "1", "-"]
        changed = subprocess.check_output(["sox", "-V0", "-R", *raw, *raw, *effects], input=speech.tobytes())
        speech = np.frombuffer(changed, np.float32)
    return placed(speech, crowd, rng, 6)


def placed(speech: Samples, crowd: Sequence[Clip], rng: np.random.Generator, worst_db: float) -> Samples:
    """Perhaps in a room, and perhaps in noise that is at least so far under it."""
    if rng.random() < 0.55:
        speech = _in_a_room(speech, rng)
    noisy = rng.random() < 0.6
    noise = _noise(len(speech), crowd, rng)
    level = np.sqrt(np.mean(speech**2)) / 10 ** (rng.uniform(*((worst_db, 24) if noisy else (30, 55))) / 20)
    return np.asarray(speech + noise * level / noise.std(), np.float32)


def _in_a_room(speech: Samples, rng: np.random.Generator) -> Samples:
    decay_s = rng.uniform(0.15, 0.8)
    seconds = np.arange(int(decay_s * HEARING_RATE)) / HEARING_RATE
    response = _coloured(len(seconds), rng.uniform(0, 0.4), rng) * 10 ** (-3 * seconds / decay_s)
    response[rng.integers(30, 600, 6)] += rng.normal(0, 0.2 * np.linalg.norm(response), 6)
    response *= rng.uniform(0.2, 1.2) / np.linalg.norm(response)
    response[0] = 1
    size = 1 << (len(speech) + len(response)).bit_length()
    wet = np.fft.irfft(np.fft.rfft(speech, size) * np.fft.rfft(response, size))
    return wet[: len(speech)].astype(np.float32)


def _coloured(length: int, slope: float, rng: np.random.Generator) -> Samples:
    size = 1 << length.bit_length()
    hertz = np.maximum(np.fft.rfftfreq(size, 1 / HEARING_RATE), 80)
    bumps = np.exp(np.interp(hertz, np.linspace(0, HEARING_RATE / 2, 12), rng.normal(0, 0.4, 12)))
    noise = np.fft.irfft(np.fft.rfft(rng.standard_normal(size)) * bumps / hertz**slope)[:length]
    return np.asarray(noise / noise.std(), np.float32)


def _noise(length: int, crowd: Sequence[Clip], rng: np.random.Generator) -> Samples:
    """A hum or hiss, and with it a clatter or a babble."""
    noise = _coloured(length, rng.uniform(-0.1, 1), rng)
    kind = rng.integers(3 if crowd else 2)
    for _ in range(kind * length // 5000):
        if kind == 1:
            sound = 8 * _coloured(2400, -0.2, rng) * np.exp(-np.arange(2400) / rng.uniform(80, 600))
        else:
            sound = 20 * crowd[int(rng.integers(len(crowd)))].samples[::-1]
        at = rng.integers(length)
        noise[at : at + len(sound)] += sound[: length - at]
    return noise
