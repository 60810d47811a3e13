"""Reading a recording from a file."""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

import av
import numpy as np
import soxr

from trainer.core.errors import BaouloError
from trainer.core.ports import HEARING_RATE, Samples, Sound

MAX_MINUTES = 10

# What recorders write. FFmpeg also knows playlists, which would have it open other files and addresses.
_CONTAINERS = "wav,w64,flac,ogg,mp3,mov,matroska,aac,aiff,au,caf,amr,asf"
_RATES = range(4000, 384_001)
# A tag at the end or a cut last frame looks like a damaged packet. More would lose words.
_MOST_DAMAGED_PACKETS = 2
_FRAME_SAMPLES = 1 << 15
_WAV_DATA = re.compile(rb"RIFF....WAVE.*?data(....)", re.DOTALL)
_CHUNK_NAME = re.compile(rb"\0?([A-Za-z_][\w ]{2}[ -~]|ID3|\Z)")


class UnreadableAudioError(Exception):
    pass


class AudioTooLongError(UnreadableAudioError):
    pass


def read_audio(path: Path) -> Samples:
    """As mono at HEARING_RATE."""
    try:
        with Path(path).open("rb") as file:
            return decode_audio(file, MAX_MINUTES * 60, HEARING_RATE).samples
    except FileNotFoundError as error:
        raise BaouloError("judge.audio_missing", path=path) from error
    except AudioTooLongError as error:
        raise BaouloError("judge.audio_too_long", path=path, limit=MAX_MINUTES) from error
    except (OSError, ValueError, UnreadableAudioError) as error:
        raise BaouloError("judge.audio_unreadable", path=path) from error


def decode_audio(source: bytes | BinaryIO, most_s: float, rate: int | None = None) -> Sound:
    """Mono, at `rate` or else its own. Its length is what can be decoded, whatever a header says."""
    file = io.BytesIO(source) if isinstance(source, bytes) else source
    try:
        with _opened(file) as container:
            _refuse_if_long(container, most_s)
        with _opened(file) as container:
            own_rate = container.streams.audio[0].rate
            resampler = soxr.ResampleStream(own_rate, rate or own_rate, 1)
            blocks, length = [], 0
            for block in _mono_blocks(container, own_rate):
                length += len(block)
                if length > most_s * own_rate:
                    raise AudioTooLongError
                blocks.append(resampler.resample_chunk(block))
    except (av.FFmpegError, ValueError) as error:
        raise UnreadableAudioError from error
    blocks.append(resampler.resample_chunk(np.zeros(0, np.float32), last=True))
    return Sound(np.concatenate(blocks), rate or own_rate)


@contextmanager
def _opened(file: BinaryIO) -> Iterator[av.container.InputContainer]:
    options = {"format_whitelist": _CONTAINERS, "ignore_length": str(int(_outruns_its_header(file)))}
    file.seek(0)
    with av.open(file, "r", container_options=options, metadata_errors="ignore") as container:
        if not container.streams.audio or container.streams.audio[0].rate not in _RATES:
            raise UnreadableAudioError
        yield container


def _refuse_if_long(container: av.container.InputContainer, most_s: float) -> None:
    """Adding up the packets is many times quicker than decoding them. None is believed beyond a second."""
    stream = container.streams.audio[0]
    seconds, tick_s = 0.0, float(stream.time_base or 0)
    for packet in container.demux(stream):
        seconds += min(1, (packet.duration or 0) * tick_s)
        if seconds > most_s + 1:
            raise AudioTooLongError


def _mono_blocks(container: av.container.InputContainer, rate: int) -> Iterator[Samples]:
    as_floats = av.AudioResampler("fltp", rate=rate, frame_size=_FRAME_SAMPLES)
    for frame in _frames(container):
        for block in as_floats.resample(frame):
            yield np.nan_to_num(block.to_ndarray(), posinf=0, neginf=0).mean(axis=0)


def _frames(container: av.container.InputContainer) -> Iterator[av.AudioFrame | None]:
    damaged = 0
    for packet in container.demux(container.streams.audio[0]):
        try:
            yield from packet.decode()
        except av.InvalidDataError:
            damaged += 1
            if damaged > _MOST_DAMAGED_PACKETS:
                raise
    yield None


def _outruns_its_header(file: BinaryIO) -> bool:
    """Whether a WAV's samples go on past their stated end, as when the recorder was stopped abruptly."""
    file.seek(0)
    if not (data := _WAV_DATA.match(file.read(1 << 16))):
        return False
    file.seek(data.end() + int.from_bytes(data[1], "little"))
    return not _CHUNK_NAME.match(file.read(5))
