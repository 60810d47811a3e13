"""The log-mel spectrograms that the models take."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from trainer.core.ports import HEARING_RATE, Samples

_FFT = 400
_HOP = 160
_HANN = np.hanning(_FFT + 1)[:-1].astype(np.float32)
_PADDED_HANN = np.pad(np.hanning(_FFT), (512 - _FFT) // 2).astype(np.float32)
_SHARPENING = 0.97


def levelled(samples: Samples) -> Samples:
    """At the loudness at which every model hears."""
    return samples * (0.5 / max(float(np.abs(samples).max()), 1e-4))


def log_mel(samples: Samples, window_s: float, bands: int) -> NDArray[np.float32]:
    """Whisper's: `samples` followed by silence up to `window_s`, as (1, bands, frames)."""
    power = _power(samples, _HANN)
    mel = np.zeros((bands, 2 * round(window_s * HEARING_RATE / _HOP / 2)), np.float32)
    mel[:, : len(power)] = np.einsum("bf,tf->bt", _filters(bands, _FFT), power)[:, : mel.shape[1]]
    level = np.log10(np.maximum(mel, 1e-10))
    scaled: NDArray[np.float32] = (np.maximum(level, level.max() - 8) + 4) / 4
    return scaled[np.newaxis]


def standard_mel(samples: Samples, bands: int) -> NDArray[np.float32]:
    """Parakeet's, as (frames, bands). Each band is standardised over the whole of `samples`."""
    sharpened = samples - _SHARPENING * np.pad(samples, (1, 0))[:-1]
    power = _power(sharpened, _PADDED_HANN)[: len(samples) // _HOP]
    level = np.log(power @ _filters(bands, len(_PADDED_HANN)).T + 2**-24)
    return np.asarray((level - level.mean(axis=0)) / (level.std(axis=0) + 1e-5), np.float32)


def _power(samples: Samples, window: NDArray[np.float32]) -> NDArray[np.float32]:
    padded = np.pad(samples, (len(window) // 2, len(window)))
    spectrum = np.fft.rfft(np.lib.stride_tricks.sliding_window_view(padded, len(window))[::_HOP] * window)
    return np.asarray(spectrum.real**2 + spectrum.imag**2, np.float32)


@cache
def _filters(bands: int, fft: int) -> NDArray[np.float32]:
    """Slaney's mel scale: linear up to 1 kHz, which is 15 mel, and logarithmic above."""
    step = np.log(6.4) / 27
    mels = np.linspace(0, 15 + np.log(HEARING_RATE / 2 / 1000) / step, bands + 2)
    edges = np.where(mels < 15, mels * 1000 / 15, 1000 * np.exp(step * (mels - 15)))[:, np.newaxis]
    hertz = np.fft.rfftfreq(fft, 1 / HEARING_RATE)
    rising = (hertz - edges[:-2]) / (edges[1:-1] - edges[:-2])
    falling = (edges[2:] - hertz) / (edges[2:] - edges[1:-1])
    triangles = np.maximum(0, np.minimum(rising, falling)) * 2 / (edges[2:] - edges[:-2])
    return np.asarray(triangles, np.float32)
