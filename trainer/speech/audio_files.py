"""Reading a recording from a file."""

from pathlib import Path

import numpy as np
import soundfile
import soxr

from trainer.core.errors import BaouloError
from trainer.core.ports import HEARING_RATE, Samples

MAX_MINUTES = 10
_BLOCK_FRAMES = 1 << 16


def read_audio(path: Path) -> Samples:
    """WAV, FLAC, Ogg or MP3 at any rate, as mono at HEARING_RATE."""
    try:
        with Path(path).open("rb") as stream, soundfile.SoundFile(stream) as file:
            if file.frames > MAX_MINUTES * 60 * file.samplerate:
                raise BaouloError("judge.audio_too_long", path=path, limit=MAX_MINUTES)
            return _mono(file)
    except FileNotFoundError as error:
        raise BaouloError("judge.audio_missing", path=path) from error
    except (OSError, ValueError, soundfile.SoundFileError) as error:
        raise BaouloError("judge.audio_unreadable", path=path) from error


def _mono(file: soundfile.SoundFile) -> Samples:
    """Block by block, so that a long file at a high rate never sits in memory whole."""
    resampler = soxr.ResampleStream(file.samplerate, HEARING_RATE, 1)
    blocks = []
    while len(block := file.read(_BLOCK_FRAMES, dtype="float32", always_2d=True)):
        blocks.append(resampler.resample_chunk(np.nan_to_num(block, posinf=0, neginf=0).mean(axis=1)))
    blocks.append(resampler.resample_chunk(np.zeros(0, np.float32), last=True))
    return np.concatenate(blocks)
