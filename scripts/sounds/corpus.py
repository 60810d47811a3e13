"""Speech with its sounds written out, for training the sound heads.

Two Greek speakers are too few, so speakers of languages with much the same sounds join them.
"""

import gzip
import pickle
import random
import re
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import av
import numpy as np
import wordfreq

from trainer.core.ports import HEARING_RATE, Samples
from trainer.greek.sounds import CONSONANTS, VOWELS, with_stress
from trainer.greek.word_classes import things
from trainer.speech.audio_files import read_audio

sys.path.insert(0, str(Path(__file__).parents[1] / "benchmarks"))
from synthetic_speech import VOICES, Player

FOREIGN = "?"
"""Stands for any sound that Greek lacks."""

_PACKAGES = (
    "tuxpaint-stamps-default",
    *(f"asterisk-core-sounds-{language}{part}" for language in ("es", "it") for part in ("", "-g722")),
)
_LONGEST_S = 6.0
_SYNTHETIC_CLIPS = 900
_AS_GREEK = str.maketrans(
    {"β": "v", "ɾ": "r", "ɛ": "e", "ɔ": "o", "ɪ": "i", "ʊ": "u", "j": "i", "w": "u", "ʝ": "ɣi", "ɲ": "ni"}
    | {"ʎ": "li", "ŋ": "n", "ɱ": "m", "ɡ": "g", "ɫ": "l", "h": "x", "ɑ": "a", "ʃ": "s", "ʒ": "z", "ɐ": "a"}
    | dict.fromkeys("ˌːʲ-\u0361\u032a \n", "")
)


@dataclass(frozen=True, slots=True)
class Clip:
    samples: Samples
    sounds: str


_Item = TypeVar("_Item")


def kept(file: Path, make: Callable[[], Iterable[_Item]]) -> list[_Item]:
    if not file.is_file():
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(pickle.dumps(list(make())))
    return list(pickle.loads(file.read_bytes()))


def speakers(recordings: Path, work: Path) -> dict[str, Callable[[], Iterator[Clip]]]:
    return {
        "woman": lambda: _greek(recordings),
        "man": lambda: _greek(recordings / "course", recordings / "sentences"),
        "espeak": _synthetic,
        **{f"stamps-{each}": lambda each=each: _stamps(work, each) for each in ("es", "ro", "bg")},
        "prompts-es": lambda: _prompts(work, "es", "es-419"),
        "prompts-it": lambda: _prompts(work, "it", "it"),
    }


def _trimmed(samples: Samples) -> Samples:
    loudness = np.sqrt(np.convolve(samples**2, np.ones(320) / 320, "same"))
    loud = np.flatnonzero(loudness > 0.04 * loudness.max())
    return samples[max(loud[0] - 800, 0) : loud[-1] + 800] * np.float32(0.5 / np.abs(samples).max())


def _greek(*folders: Path) -> Iterator[Clip]:
    for folder in folders:
        for line in (folder / "clips.tsv").read_text(encoding="utf-8").splitlines():
            file, text = line.split("\t")[:2]
            if not re.search("[a-zA-Z0-9]", text):
                yield Clip(_trimmed(read_audio(folder / file)), with_stress(text))


def _synthetic() -> Iterator[Clip]:
    rng = random.Random(0)
    common = [re.sub("σ$", "ς", word) for word in wordfreq.top_n_list("el", 8000)]
    lists = [[word for word in each if re.fullmatch("[ά-ώ]{2,}", word)] for each in (common, things()[:8000])]
    for _ in range(_SYNTHETIC_CLIPS):
        words = [rng.choice(rng.choice(lists)) for _ in range(rng.randint(1, 3))]
        text = " ".join(rng.choice(lists[0][:60]) if rng.random() < 0.2 else word for word in words)
        player = Player(rng.choice(VOICES), rng.uniform(0.85, 1.3), rng.uniform(0.8, 1.15))
        yield Clip(player.say(text), with_stress(text))


def _unpacked(work: Path) -> Path:
    folder = work / "debian"
    if not (folder / "usr").is_dir():
        folder.mkdir(parents=True, exist_ok=True)
        subprocess.run(["apt-get", "download", *_PACKAGES], cwd=folder, check=True)
        for package in folder.glob("*.deb"):
            subprocess.run(["dpkg", "-x", package, folder], check=True)
    return folder / "usr" / "share"


def _stamps(work: Path, language: str) -> Iterator[Clip]:
    for file in sorted((_unpacked(work) / "tuxpaint").rglob(f"*_desc_{language}.ogg")):
        captions = file.with_name(file.name.partition("_desc_")[0] + ".txt")
        text = captions.read_text(encoding="utf-8") if captions.is_file() else ""
        caption = re.search(f"^{language}\\.utf8=(.*)", text, re.MULTILINE)
        # The names of letters and signs are seldom read as they are written.
        if caption and "symbols" not in file.parts:
            yield from _foreign(file, caption[1], language)


def _prompts(work: Path, language: str, voice: str) -> Iterator[Clip]:
    share = _unpacked(work)
    (folder,) = (share / "asterisk" / "sounds").glob(f"{language}_*")
    script = share / "doc" / f"asterisk-core-sounds-{language}" / f"core-sounds-{language}.txt.gz"
    for name, text in re.findall(r"(?m)^([\w/-]+): (.*)", gzip.decompress(script.read_bytes()).decode()):
        if (file := folder / f"{name}.g722").is_file():
            yield from _foreign(file, text, voice)


def _foreign(file: Path, text: str, voice: str) -> Iterator[Clip]:
    if re.search(r"[\[(<*#?\ufffd]|[A-Z]{2}", text):
        return
    if file.suffix == ".g722":  # It has no header by which to know it.
        with av.open(file, format="g722") as coded:
            samples = np.concatenate(
                [each.to_ndarray()[0] / np.float32(2**15) for each in coded.decode(audio=0)]
            )
    else:
        samples = read_audio(file)
    if not np.any(samples) or len(samples := _trimmed(samples)) > _LONGEST_S * HEARING_RATE:
        return
    ipa = subprocess.check_output(["espeak-ng", "-q", "--ipa", "-v", voice], input=text, encoding="utf-8")
    sounds = re.sub(f"[^ˈ{VOWELS}{CONSONANTS}]", FOREIGN, ipa.translate(_AS_GREEK))
    yield Clip(samples, re.sub(f"ˈ([{VOWELS}]?)", lambda vowel: vowel[1].upper(), sounds))
