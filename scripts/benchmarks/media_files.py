"""How long photographs and recordings take to read, and oversized ones to refuse.

python scripts/benchmarks/media_files.py
"""

import io
import time
from collections.abc import Callable, Iterator
from functools import partial

import av
import numpy as np
from PIL import Image
from pillow_heif import register_heif_opener

from trainer.core.errors import BaouloError
from trainer.core.ports import HEARING_RATE
from trainer.decks.photographs import prepare_photograph
from trainer.speech.audio_files import MAX_MINUTES, UnreadableAudioError, decode_audio

_RATE = 48_000
_CLIP_S = 10


def _photograph(kind: str, width: int, height: int) -> bytes:
    blots = np.random.default_rng(1).integers(0, 256, (60, 80, 3), np.uint8)
    file = io.BytesIO()
    fast = {"compress_level": 1, "enc_params": {"preset": "ultrafast"}}
    Image.fromarray(blots).resize((width, height)).save(file, kind, **fast)
    return file.getvalue()


def _recording(kind: str, codec: str, minutes: int) -> bytes:
    """Noise, encoded once and repeated."""
    file = io.BytesIO()
    noise = np.random.default_rng(1).uniform(-0.3, 0.3, (1, _CLIP_S * _RATE)).astype(np.float32)
    with av.open(file, "w", format=kind) as container:
        stream = container.add_stream(codec, rate=_RATE, layout="mono")
        assert isinstance(stream, av.AudioStream)
        frame = av.AudioFrame.from_ndarray(noise, "fltp", "mono")
        frame.rate, frame.pts = _RATE, 0
        clip, at = stream.encode(frame), 0
        for encoded in clip * (minutes * 60 // _CLIP_S):
            packet = av.Packet(bytes(encoded))
            packet.stream, packet.time_base = stream, encoded.time_base
            packet.pts = packet.dts = at
            at += encoded.duration or 0
            container.mux(packet)
    return file.getvalue()


def _cases() -> Iterator[tuple[str, Callable[[], object]]]:
    register_heif_opener()
    for kind, width, height in (
        ("JPEG", 4000, 3000),
        ("PNG", 4000, 3000),
        ("HEIF", 4000, 3000),
        ("JPEG", 8000, 6000),
        ("JPEG", 10_000, 8500),
    ):
        data = _photograph(kind, width, height)
        yield f"{kind}, {width * height // 10**6} megapixels", partial(prepare_photograph, data)
    for kind, codec in (("ipod", "aac"), ("webm", "libopus"), ("mp3", "libmp3lame")):
        for minutes in (1, 30):
            data = _recording(kind, codec, minutes)
            yield f"{codec}, {minutes} min", partial(decode_audio, data, MAX_MINUTES * 60, HEARING_RATE)


def main() -> None:
    for name, read in _cases():
        started, outcome = time.process_time(), "read"
        try:
            read()
        except (BaouloError, UnreadableAudioError):
            outcome = "refused"
        print(f"{name:26}{time.process_time() - started:6.2f} s of CPU  {outcome}")


if __name__ == "__main__":
    main()
