"""The bundled espeak-ng: it needs no system package and no download."""

import ctypes
import os
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from pathlib import Path
from typing import Any

import espeakng_loader
import numpy as np

from trainer.core.ports import Sound, Speech
from trainer.speech.native_paths import plain_path
from trainer.speech.voices.prosody import perform

_WORDS_PER_MINUTE = 160
_SLOWEST, _FASTEST = 80, 449

# From speak_lib.h.
_OUTPUT_SYNCHRONOUS = 2
_INITIALIZE_DONT_EXIT = 0x8000
_PARAMETER_RATE = 1
_POSITION_CHARACTER = 1
_CHARS_UTF8 = 1

# The library has one global state.
_lock = threading.Lock()
_chunks: list[bytes] = []


def _collect(samples: int | None, count: int, _events: int | None) -> int:
    if samples:
        _chunks.append(ctypes.string_at(samples, count * 2))
    return 0


_callback = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_int, ctypes.c_void_p)(_collect)


@cache
def _library() -> tuple[Any, int]:
    library = ctypes.CDLL(espeakng_loader.get_library_path())
    data = os.fsencode(plain_path(Path(espeakng_loader.get_data_path())))
    rate = library.espeak_Initialize(_OUTPUT_SYNCHRONOUS, 500, data, _INITIALIZE_DONT_EXIT)
    if rate <= 0:
        raise RuntimeError("espeak-ng cannot read its data")
    library.espeak_SetSynthCallback(_callback)
    return library, rate


def synthesise(text: str, pace: float, voice: str = "el") -> Sound:
    # On the main thread, ctypes would swallow a Ctrl+C that arrived during the callback.
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(_synthesise, text, pace, voice).result()


def _synthesise(text: str, pace: float, voice: str) -> Sound:
    encoded = text.encode("utf-8", "replace") + b"\0"
    words_per_minute = min(max(round(_WORDS_PER_MINUTE * pace), _SLOWEST), _FASTEST)
    with _lock:
        library, rate = _library()
        if library.espeak_SetVoiceByName(voice.encode()):
            raise ValueError(f"espeak-ng has no voice {voice!r}")
        library.espeak_SetParameter(_PARAMETER_RATE, words_per_minute, 0)
        size = ctypes.c_size_t(len(encoded))
        failed = library.espeak_Synth(encoded, size, 0, _POSITION_CHARACTER, 0, _CHARS_UTF8, None, None)
        audio = b"".join(_chunks)
        _chunks.clear()
    if failed:
        raise RuntimeError(f"espeak-ng failed with status {failed}")
    return Sound((np.frombuffer(audio, np.int16) / 32768).astype(np.float32), rate)


def speak(text: str, voice: str = "el", pitch: float = 1.0, pace: float = 1.0) -> Sound:
    """`voice` is a language with an optional variant, such as `el+f3`."""
    return perform(partial(synthesise, voice=voice), Speech(text, pitch, pace))
