"""The log-mel spectrogram that Whisper takes, for a window of any length."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from trainer.core.ports import HEARING_RATE, Samples

_FFT = 400
_HOP = 160
_HANN = np.hanning(_FFT + 1)[:-1].astype(np.float32)


def log_mel(samples: Samples, window_s: float, bands: int) -> NDArray[np.float32]:
    """`samples` followed by silence up to `window_s`, as (1, bands, frames)."""
    padded = np.pad(samples, (_FFT // 2, _FFT))
    frames = np.lib.stride_tricks.sliding_window_view(padded, _FFT)[::_HOP]
    spectrum = np.fft.rfft(frames * _HANN)
    power = (spectrum.real**2 + spectrum.imag**2).astype(np.float32)
    mel = np.zeros((bands, 2 * round(window_s * HEARING_RATE / _HOP / 2)), np.float32)
    mel[:, : len(power)] = np.einsum("bf,tf->bt", _filters(bands), power)[:, : mel.shape[1]]
    level = np.log10(np.maximum(mel, 1e-10))
    scaled: NDArray[np.float32] = (np.maximum(level, level.max() - 8) + 4) / 4
    return scaled[np.newaxis]


@cache
def _filters(bands: int) -> NDArray[np.float32]:
    """Slaney's mel scale: linear up to 1 kHz, which is 15 mel, and logarithmic above."""
    step = np.log(6.4) / 27
    mels = np.linspace(0, 15 + np.log(HEARING_RATE / 2 / 1000) / step, bands + 2)
    edges = np.where(mels < 15, mels * 1000 / 15, 1000 * np.exp(step * (mels - 15)))[:, np.newaxis]
    hertz = np.fft.rfftfreq(_FFT, 1 / HEARING_RATE)
    rising = (hertz - edges[:-2]) / (edges[1:-1] - edges[:-2])
    falling = (edges[2:] - hertz) / (edges[2:] - edges[1:-1])
    triangles = np.maximum(0, np.minimum(rising, falling)) * 2 / (edges[2:] - edges[:-2])
    return np.asarray(triangles, np.float32)
