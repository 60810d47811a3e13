"""A Piper neural voice."""

import json
import re
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from trainer.core.ports import Sound
from trainer.speech.native_paths import plain_path

if TYPE_CHECKING:
    from piper import PiperVoice

_BETWEEN_SENTENCES_S = 0.2
# Memory grows with a sentence's length: a long trunk in one breath would take 350 MB more.
_BREATH = re.compile(r".{1,100}$|.{1,100}[,.:!?] |.{1,100} |.{100}")
_VOLUME = 0.8


def breaths(text: str) -> list[str]:
    """Short pieces of one line, cut at punctuation where there is any."""
    return _BREATH.findall(text)


class Piper:
    """Loads on first use, so that it costs nothing while a better voice works."""

    def __init__(self, find_folder: Callable[[], Path]) -> None:
        self._find_folder = find_folder

    @cached_property
    def _voice(self) -> "PiperVoice":
        import onnxruntime
        from piper import PiperConfig, PiperVoice
        from piper.phonemize_espeak import ESPEAK_DATA_DIR

        model = min(self._find_folder().glob("*.onnx"))
        options = onnxruntime.SessionOptions()
        # The arena would keep the longest line's memory, and spinning would slow the recogniser.
        options.enable_cpu_mem_arena = False
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        onnxruntime.disable_telemetry_events()
        return PiperVoice(
            onnxruntime.InferenceSession(str(model), options, providers=["CPUExecutionProvider"]),
            PiperConfig.from_dict(json.loads(model.with_suffix(".onnx.json").read_bytes())),
            espeak_data_dir=plain_path(ESPEAK_DATA_DIR),
        )

    def synthesise(self, text: str, pace: float) -> Sound:
        from piper import SynthesisConfig

        config = self._voice.config
        settings = SynthesisConfig(length_scale=config.length_scale / pace, volume=_VOLUME)
        gap = np.zeros(round(_BETWEEN_SENTENCES_S * config.sample_rate), np.float32)
        parts = [gap[:0]]
        for breath in breaths(text):
            for sentence in self._voice.synthesize(breath, settings):
                parts += [sentence.audio_float_array, gap]
        return Sound(np.concatenate(parts), config.sample_rate)
