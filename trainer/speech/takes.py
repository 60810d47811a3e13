"""A take: one word as a person says it, checked and cut out of its recording."""

import io
from collections.abc import Sequence

import numpy as np
import soundfile

from trainer.core.errors import BaouloError
from trainer.core.ports import HEARING_RATE, Samples, Sound
from trainer.core.verdict import Mark, Outcome, Span, TakeFault, Verdict

LONGEST_TAKE_S = 6

_ROW = 320
_ROW_S = _ROW / HEARING_RATE
_QUIETEST_DB = -55.0
_SPEECH_DB = 25.0
_OVER_NOISE_DB = 7.0
_FEWEST_ROWS = 3
_PAUSE_ROWS = 12
_MARGIN_ROWS = 7
# A burst with less than this share of the loudest one's energy is a click or a breath.
_STRAY_SHARE = 0.04
# Shares of the samples: at the limit of what can be recorded, and at a lower limit of the recording's own.
_MOST_AT_FULL_SCALE, _MOST_FLAT = 0.005, 0.05
_NEAR_THE_TOP = 0.95


def levels_of(samples: Samples) -> Samples:
    """The loudness in dB of every 20 ms."""
    rows = np.pad(samples, (0, -len(samples) % _ROW)).reshape(-1, _ROW)
    levels: Samples = 10 * np.log10(rows.var(axis=1) + np.float32(1e-10))
    return levels


def bursts(samples: Samples) -> list[tuple[int, int]]:
    """The rows of each stretch of sound between pauses."""
    levels = levels_of(samples)
    if not len(levels) or levels.max() < _QUIETEST_DB:
        return []
    peak, noise = levels.max(), np.percentile(levels, 10)
    if peak - noise < _OVER_NOISE_DB:
        return []
    # A recording that is cut close has no quiet part to tell its noise by.
    loud = np.flatnonzero(levels > max(peak - _SPEECH_DB, min(noise + _OVER_NOISE_DB, peak - 12)))
    runs = np.split(loud, np.flatnonzero(np.diff(loud) > _PAUSE_ROWS) + 1)
    energies = [float((10 ** (levels[run] / 10)).sum()) for run in runs]
    return [
        (int(run[0]), int(run[-1]) + 1)
        for run, energy in zip(runs, energies, strict=True)
        if len(run) >= _FEWEST_ROWS and energy >= _STRAY_SHARE * max(energies)
    ]


def fault_of(samples: Samples) -> TakeFault | None:
    if not (found := bursts(samples)):
        return TakeFault.SILENT
    if (found[-1][1] - found[0][0]) * _ROW_S > LONGEST_TAKE_S:
        return TakeFault.OVERLONG
    word = np.abs(samples[found[0][0] * _ROW : found[-1][1] * _ROW])
    full, flat = (np.mean(word > _NEAR_THE_TOP * top) for top in (1, word.max()))
    return TakeFault.CLIPPED if full > _MOST_AT_FULL_SCALE or flat > _MOST_FLAT else None


def as_take(samples: Samples) -> bytes:
    """FLAC of the word with a little of the silence around it. Raises BaouloError if it is unfit."""
    if fault := fault_of(samples):
        raise BaouloError(f"takes.{fault}", most=LONGEST_TAKE_S)
    found = bursts(samples)
    word = samples[max(found[0][0] - _MARGIN_ROWS, 0) * _ROW : (found[-1][1] + _MARGIN_ROWS) * _ROW]
    output = io.BytesIO()
    soundfile.write(output, word * (0.8 / np.abs(word).max()), HEARING_RATE, format="FLAC")
    return output.getvalue()


def cut(samples: Samples, span: Span) -> Samples:
    return samples[round(span[0] * HEARING_RATE) : round(span[1] * HEARING_RATE)]


def word_cuts(
    recording: Sound, verdict: Verdict, words: Sequence[str], *, in_order: bool = True
) -> dict[str, Span]:
    """Where in the recording each word lies, if the answer was right after all. Unclear ones are left out."""
    if verdict.first_attempt or verdict.corrected:
        return {}
    sounds = [(first * _ROW_S, last * _ROW_S) for first, last in bursts(recording.samples)]
    marks = {mark.position: mark for mark in verdict.marks if mark.span}

    def own_span(mark: Mark) -> Span:
        assert mark.span
        return mark.span[0] - recording.starts_s, mark.span[1] - recording.starts_s

    spans = {at: own_span(mark) for at, mark in marks.items() if at is not None and at < len(words)}
    if not in_order:
        return {words[at]: _with_margins(span, spans) for at, span in spans.items()}
    # Words that were heard right hold the rest in place.
    held = [at for at in sorted(spans) if marks[at].outcome is Outcome.CORRECT]
    found = {at: spans[at] for at in held}
    for before, after in zip((-1, *held), (*held, len(words)), strict=True):
        start, end = found.get(before, (0.0, 0.0))[1], found.get(after, (np.inf, 0.0))[0]
        between = [sound for sound in sounds if start < (sound[0] + sound[1]) / 2 < end]
        places = range(before + 1, after)
        if len(between) == len(places) and all(sound[0] > start - 0.1 for sound in between):
            found |= zip(places, between, strict=True)
        elif len(places) == 1 and places[0] in spans:
            found[places[0]] = spans[places[0]]
    return {words[at]: _with_margins(span, found) for at, span in sorted(found.items())}


def _with_margins(span: Span, others: dict[int, Span]) -> Span:
    margin = _MARGIN_ROWS * _ROW_S
    start = max((end for _, end in others.values() if end <= span[0]), default=0.0)
    end = min((start for start, _ in others.values() if start >= span[1]), default=np.inf)
    return round(max(span[0] - margin, start), 2), round(min(span[1] + margin, end), 2)
