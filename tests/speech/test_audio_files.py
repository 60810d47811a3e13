import io

import av
import numpy as np
import pytest
import soundfile

from trainer.core.errors import BaouloError
from trainer.core.ports import HEARING_RATE
from trainer.speech.audio_files import AudioTooLongError, decode_audio, read_audio

SECONDS = 3


class Pipe(io.BytesIO):
    """A recorder that cannot go back to fill in the header."""

    def seekable(self):
        return False


def tones(rate):
    """Noise, which takes many bits, and then a quiet 440 Hz, which takes few."""
    samples = 0.3 * np.sin(2 * np.pi * 440 * np.arange(SECONDS * rate) / rate)
    samples[: rate // 2] = np.random.default_rng(1).uniform(-0.5, 0.5, rate // 2)
    return samples.astype(np.float32)


def encoded(kind, codec, rate=48_000, channels=1, file=io.BytesIO, quality=None, **options):
    target, layout = file(), ("mono", "stereo")[channels - 1]
    with av.open(target, "w", format=kind, container_options=options) as container:
        stream = container.add_stream(codec, rate=rate, layout=layout, options=quality or {})
        frame = av.AudioFrame.from_ndarray(np.stack([tones(rate)] * channels), "fltp", layout)
        frame.rate, frame.pts = rate, 0
        container.mux([*stream.encode(frame), *stream.encode(None)])
    return target.getvalue()


def wav_claiming(length):
    data = encoded("wav", "pcm_s16le")
    at = data.index(b"data") + 4
    return data[:at] + length.to_bytes(4, "little") + data[at + 4 :]


def flac_claiming(samples):
    data = encoded("flac", "flac")
    return data[:22] + samples.to_bytes(4, "big") + data[26:]


VARIABLE = {"flags": "+qscale", "global_quality": "236"}
RECORDINGS = {
    "wav": lambda: encoded("wav", "pcm_s16le", 16_000),
    "24-bit stereo wav": lambda: encoded("wav", "pcm_s24le", 96_000, 2),
    "8-bit wav": lambda: encoded("wav", "pcm_u8", 8000),
    "wav with tags after it": lambda: encoded("wav", "pcm_s16le") + b"id3 \0\0\1\0" + b"\x7f" * 65_536,
    "streamed wav": lambda: encoded("wav", "pcm_s16le", file=Pipe),
    "wav that claims nothing": lambda: wav_claiming(0),
    "wav that claims a second": lambda: wav_claiming(96_000),
    "wav that claims hours": lambda: wav_claiming(2**31),
    "m4a": lambda: encoded("ipod", "aac", 44_100, 2),
    "lossless m4a": lambda: encoded("ipod", "alac"),
    "browser's mp4": lambda: encoded("mp4", "aac", file=Pipe, movflags="frag_keyframe+empty_moov"),
    "browser's webm": lambda: encoded("webm", "libopus", file=Pipe),
    "opus": lambda: encoded("ogg", "libopus"),
    "mp3 with no header": lambda: encoded("mp3", "libmp3lame", quality=VARIABLE, write_xing="0"),
    "mp3 with a tag after it": lambda: encoded("mp3", "libmp3lame") + b"APETAGEX" + bytes(300),
    "streamed flac": lambda: encoded("flac", "flac", file=Pipe),
    "flac that claims a second": lambda: flac_claiming(48_000),
    "flac that claims hours": lambda: flac_claiming(2**31),
}


@pytest.mark.parametrize("make", RECORDINGS.values(), ids=RECORDINGS)
def test_a_recording_is_read_whole_whatever_it_is_called(make, tmp_path):
    (tmp_path / "ηχογράφηση.mp3").write_bytes(make())
    samples = read_audio(tmp_path / "ηχογράφηση.mp3")
    assert samples.dtype == np.float32
    assert len(samples) / HEARING_RATE == pytest.approx(SECONDS, abs=0.1)
    late = samples[-HEARING_RATE * 5 // 4 : -HEARING_RATE // 4]
    assert np.abs(np.fft.rfft(late)).argmax() == 440
    assert late.std() == pytest.approx(0.3 / 2**0.5, rel=0.1)


def test_the_limit_goes_by_what_is_decoded_and_the_rest_is_not_read():
    file = io.BytesIO(wav_claiming(2) + bytes(20_000_000))
    with pytest.raises(AudioTooLongError):
        decode_audio(file, 2)
    assert file.tell() < 6_000_000


def test_samples_come_back_as_they_were_at_their_own_rate():
    sound = decode_audio(encoded("wav", "pcm_f32le", 22_050), SECONDS)
    assert sound.rate == 22_050
    np.testing.assert_allclose(sound.samples, tones(22_050), atol=1e-6)


def test_samples_that_are_no_numbers_are_silence():
    file = io.BytesIO()
    soundfile.write(file, np.array([np.nan, np.inf, 0.5] * 999), 16_000, "FLOAT", format="WAV")
    np.testing.assert_allclose(decode_audio(file.getvalue(), 1).samples, [0, 0, 0.5] * 999, atol=1e-6)


def garbled():
    data = encoded("ipod", "aac")
    return data[:4000] + b"\xff" * 9000 + data[13_000:]


UNREADABLE = {
    "empty": lambda: b"",
    "text": lambda: "Μήλο\n".encode() * 100,
    "m4a cut short": lambda: encoded("ipod", "aac")[:9000],
    "m4a with a hole": garbled,
    "a playlist": lambda: b"ffconcat version 1.0\nfile other.wav\n",
}


@pytest.mark.parametrize("make", UNREADABLE.values(), ids=UNREADABLE)
def test_what_is_no_whole_recording_is_refused(make, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "other.wav").write_bytes(encoded("wav", "pcm_s16le", 8000))
    (tmp_path / "memo.m4a").write_bytes(make())
    with pytest.raises(BaouloError) as refusal:
        read_audio("memo.m4a")
    assert refusal.value.key == "judge.audio_unreadable"
