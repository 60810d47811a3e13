"""Sets of recitals in the format of the recordings' own `recitals.py`: making, reading and scoring."""

import json
import runpy
import shutil
import subprocess
import sys
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import soundfile

from trainer.app.cases import answer_key
from trainer.core.verdict import AnswerKey
from trainer.decks.reader import load_deck

_LONGEST_REMARK_WORDS = 7
_AFTER_THE_LAST_WORD_S = 0.3


@dataclass(frozen=True, slots=True)
class Recital:
    name: str
    audio: Path
    deck: Path
    expected: tuple[str, ...]
    said: tuple[str, ...]
    mistake: str
    style: str
    stranger: str = ""
    """A card that is to be left out of the deck."""

    @property
    def right(self) -> bool:
        return self.mistake == "none"

    @property
    def key(self) -> AnswerKey:
        return answer_key(self.expected, [card for card in _deck(self.deck) if card.text != self.stranger])


_deck = cache(load_deck)


def spliced(recordings: Path, work: Path, seed: int) -> list[Recital]:
    """The 288 recitals of one seed. They are made once and kept in `work`."""
    return _made(recordings, work / f"seed-{seed}", seed, 288)


def with_talk(recordings: Path, work: Path, seed: int) -> list[Recital]:
    """The other speaker's 288, each with one or two of his remarks among the cards."""
    return _made(recordings, work / f"talk-{seed}", seed, 288, clips=recordings / "course", talk=True)


def by_the_man(recordings: Path, work: Path, seed: int) -> list[Recital]:
    """His bare lists."""
    return _made(recordings, work / f"course-{seed}", seed, 288, clips=recordings / "course")


def unspliced(recordings: Path, work: Path, seed: int) -> list[Recital]:
    """144 of his sentences, cut into cards only on paper."""
    return _by_tool(recordings / "sentences.py", work / f"sentences-{seed}", seed)


def by_takes(recordings: Path, work: Path, seed: int) -> list[Recital]:
    """200 by five men whose English digits stand for Greek cards."""
    return _by_tool(recordings / "takes.py", work / f"takes-{seed}", seed)


def near_words(recordings: Path, source: Sequence[Recital], seed: int) -> list[Recital]:
    """Each right recital of a set, and the same audio against a list with one near word."""
    folder = source[0].audio.parent
    return _by_tool(recordings / "twins.py", folder.with_name(f"twins-of-{folder.name}"), seed, folder)


def at_home(recordings: Path, source: Sequence[Recital], seed: int) -> list[Recital]:
    """A set in household noise, or in a voice shifted towards a child's or a frail one."""
    folder = source[0].audio.parent
    return _by_tool(recordings / "homes.py", folder.with_name(f"homes-of-{folder.name}"), seed, folder)


def cut_short(recital: Recital, work: Path) -> Recital:
    """Ending 0.3 s after its last word."""
    samples, rate = soundfile.read(recital.audio, dtype="float32")
    loudness = np.sqrt(np.convolve(samples**2, np.ones(rate // 50) / (rate // 50), "same"))
    floor = np.median(loudness[: rate // 4])
    last = np.flatnonzero(loudness > max(0.04 * loudness.max(), 2.5 * floor))[-1]
    file = work / "cut" / recital.audio.name
    file.parent.mkdir(exist_ok=True)
    soundfile.write(file, samples[: last + int(_AFTER_THE_LAST_WORD_S * rate)], rate)
    return replace(recital, audio=file)


def _by_tool(tool: Path, folder: Path, seed: int, *source: Path) -> list[Recital]:
    if not folder.is_dir():
        part = folder.with_suffix(".part")
        shutil.rmtree(part, ignore_errors=True)
        subprocess.run([sys.executable, "-B", tool, *source, part, "--seed", str(seed)], check=True)
        part.replace(folder)
    return read_set(folder)


def with_other_talk(recordings: Path, work: Path, seed: int, speaker: str, count: int) -> list[Recital]:
    """With short sentences in place of those remarks, so that nothing is fitted on the remarks themselves."""
    clips, source = recordings / speaker, work / f"source-{speaker.strip('.')}"
    remarks = {text for _, text in _rows(recordings / "course" / "asides.tsv")}
    others = [
        (file, text)
        for file, text in _rows(recordings / "sentences" / "clips.tsv")
        if text[-1] in ".;" and text not in remarks and len(text.split()) <= _LONGEST_REMARK_WORDS
    ]
    source.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(clips / "near.tsv", source / "near.tsv")
    for name, rows in (("clips", _rows(clips / "clips.tsv")), ("asides", others)):
        lines = (f"{file.absolute()}\t{text}\n" for file, text in rows)
        (source / f"{name}.tsv").write_text("".join(lines), encoding="utf-8")
    return _made(recordings, work / f"other-talk-{seed}", seed, count, clips=source, talk=True)


def _rows(file: Path) -> list[tuple[Path, str]]:
    rows = (line.split("\t") for line in file.read_text(encoding="utf-8").splitlines() if line)
    return [(file.parent / row[0], row[1]) for row in rows]


def of_length(recordings: Path, work: Path, seed: int, cards: int) -> list[Recital]:
    """72 recitals made in the same way, all of that many cards."""
    return _made(recordings, work / f"seed-{seed}-of-{cards}", seed, 72, LENGTHS=(cards,))


def _made(
    recordings: Path,
    folder: Path,
    seed: int,
    count: int,
    clips: Path | None = None,
    talk: bool = False,
    **settings: object,
) -> list[Recital]:
    if not (folder / "truth.jsonl").is_file():
        make = runpy.run_path(str(recordings / "recitals.py"))["make"]
        make.__globals__.update(settings)
        make(folder, clips or recordings, seed, count, talk)
    return read_set(folder)


def read_set(folder: Path) -> list[Recital]:
    truths = {truth["id"]: truth for truth in read_lines(folder / "truth.jsonl")}
    recitals = []
    for case in read_lines(folder / "cases.jsonl"):
        truth = truths[case["id"]]
        files = (folder / case["audio"]).absolute(), (folder / case["deck"]).absolute()
        lists = tuple(case["expected"]), tuple(truth["said"])
        recitals.append(Recital(case["id"], *files, *lists, truth["mistake"], truth["style"]))
    return recitals


def read_lines(file: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in file.read_text(encoding="utf-8").splitlines()]


def rates(recitals: Iterable[Recital], verdicts: Mapping[str, str]) -> str:
    """False rejects, false accepts and unsure, each over whole recitals."""
    counts = Counter((recital.right, verdicts[recital.name]) for recital in recitals)
    right = sum(count for (is_right, _), count in counts.items() if is_right)
    figures = (
        ("false rejects", counts[True, "wrong"], right),
        ("false accepts", counts[False, "correct"], counts.total() - right),
        ("unsure", counts[True, "unsure"] + counts[False, "unsure"], counts.total()),
    )
    return ", ".join(f"{name} {some}/{of} ({some / max(of, 1):.1%})" for name, some, of in figures)
