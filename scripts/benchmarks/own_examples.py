"""Labelled comparisons of speech with a speaker's takes, for scripts/calibrate_voice.py."""

import random
import runpy
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, product
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import numpy as np

from trainer.core.ports import HEARING_RATE, Samples
from trainer.judge.calibration import load_calibration
from trainer.judge.evidence import Figures
from trainer.judge.likeness import likenesses
from trainer.speech.recognition.activity import FRAME, SpeechGate
from trainer.speech.recognition.encoder import STEP
from trainer.speech.recognition.own_voice import OwnVoice, OwnVoices
from trainer.speech.recognition.sound_ear import SoundEar
from trainer.speech.takes import as_take, levels_of

sys.path.insert(0, str(Path(__file__).parents[1] / "sounds"))
import rooms
from corpus import Clip

# How many words a voice has, of how many digits each, and how many takes.
_VOICES = ((8, 1, 2), (8, 1, 2), (14, 2, 2), (6, 3, 2), (1, 2, 1), (2, 2, 2), (3, 1, 1))
_RECITALS = 14
_CANDIDATES = 3

Example = tuple[Figures, bool]
"""The figures for a word, and whether something else was said."""


def examples(recordings: Path, ear: SoundEar) -> Iterator[tuple[str, Example]]:
    """Each with its speaker. Digits run together stand for longer words, which then share their parts."""
    tool = SimpleNamespace(**runpy.run_path(str(recordings / "recitals.py")))
    rng, voices = random.Random(1), OwnVoices(ear, load_calibration("whisper-base"))
    speakers: dict[str, dict[str, list[Samples]]] = defaultdict(lambda: defaultdict(list))
    for file, digit, speaker in tool.read_pairs(recordings / "takes" / "clips.tsv"):
        speakers[speaker][digit].append(tool.read_clip(recordings / "takes" / file))
    for (speaker, digits), (size, length, count) in product(speakers.items(), _VOICES):
        words = {
            " ".join(parts): [_run_together([digits[part][at] for part in parts]) for at in range(8)]
            for parts in rng.sample([*product(digits, repeat=length)], size + 2 + 3 * (size < 4))
        }
        known = [*words][:size]
        takes = [(word, _take(tool, clip, rng)) for word in known for clip in words[word][:count]]
        others = {word: clips[count:] for word, clips in words.items()}
        yield from ((speaker, each) for each in _of_voice(voices.of(tuple(takes)), others, ear, rng))
    # Nobody recorded a Greek word twice, so the man's speech gives only what is not the word.
    course, talk = (
        [
            tool.read_clip(recordings / folder / file)
            for file, _ in tool.read_pairs(recordings / folder / "clips.tsv")
        ]
        for folder in ("course", "sentences")
    )
    for size in (1, 2, 8, 30):
        rng.shuffle(course)
        takes = [(f"word {at}", _take(tool, clip, rng)) for at, clip in enumerate(course[:size])]
        others = {"other": course[size:], "talk": talk}
        yield from (("man", each) for each in _of_voice(voices.of(tuple(takes)), others, ear, rng))


def _run_together(clips: Sequence[Samples]) -> Samples:
    return np.pad(np.concatenate([clip[500:-500] for clip in clips]), 500) if clips[1:] else clips[0]


def _take(tool: Any, clip: Samples, rng: random.Random) -> bytes:
    return as_take(tool.splice([clip], rng.choice(("fluent", "fluent", "room")), rng).astype(np.float32))


def _of_voice(
    voice: OwnVoice, sayings: Mapping[str, Sequence[Samples]], ear: SoundEar, rng: random.Random
) -> Iterator[Example]:
    for _ in range(_RECITALS):
        said = rng.sample([*sayings], min(rng.randint(1, 4), len(sayings)))
        clips = [_another_day(rng.choice(sayings[word]), rng) for word in said]
        gaps = [np.zeros(int(rng.choice((0.05, 0.3, 1)) * HEARING_RATE), np.float32) for _ in clips]
        pieces = [gaps[0], *(piece for pair in zip(clips, gaps, strict=True) for piece in pair), gaps[0]]
        edges = [*accumulate(map(len, pieces))]
        spans = {word: (edges[2 * at], edges[2 * at + 1]) for at, word in enumerate(said)}
        crowd = [Clip(rng.choice(each) * np.float32(0.125), "") for each in sayings.values()]
        gate = SpeechGate()
        gate.feed(rooms.placed(np.concatenate(pieces), crowd, np.random.default_rng(rng.getrandbits(32)), 10))
        for passage in [*gate.closed, *([gate.passage(frames)] if len(frames := gate.open_frames()) else [])]:
            samples = passage.samples
            for each in likenesses(voice.templates, ear.shapes(samples), levels_of(samples), ()):
                rows = np.arange(*each.stretch)
                moments = passage.frames[np.minimum(rows * STEP // FRAME, len(passage.frames) - 1)] * FRAME
                inside = {
                    word: np.mean((start <= moments) & (moments < end))
                    for word, (start, end) in spans.items()
                }
                for word in sorted(each.words, key=each.words.__getitem__)[-_CANDIDATES:]:
                    # A scrap of the right word is neither the word nor another.
                    if not 0.1 < inside.get(word, 0) < 0.6:
                        yield each.figures_for(word), bool(inside.get(word, 0) < 0.6)


def _another_day(clip: Samples, rng: random.Random) -> Samples:
    effects = (
        f"tempo -s {rng.uniform(0.75, 1.2):.2f} pitch {rng.randint(-150, 150)} "
        f"equalizer {rng.randint(400, 2500)} 1q {rng.randint(-10, 5)} highpass {rng.randint(80, 400)}"
    )
    raw = ["-t", "f32", "-r", str(HEARING_RATE), "-c", "1", "-"]
    command = ["sox", "-V0", "-R", *raw, *raw, *effects.split()]
    return np.frombuffer(
        subprocess.check_output(command, input=clip.astype(np.float32).tobytes()), np.float32
    )
