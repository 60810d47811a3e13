"""The operating system's Greek voices: through SAPI on Windows, `say` on a Mac, else `pyttsx3`."""

import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from trainer.core.ports import Sound
from trainer.speech.voices import mac_say
from trainer.speech.workers import start_worker

_TIMEOUT_S = 20
# Modern Greek only: `grc` is ancient.
_GREEK = re.compile(r"el([-_]\w+)?", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class SystemVoice:
    id: str
    name: str

    def synthesise(self, text: str, pace: float) -> Sound:
        import soundfile

        with _private_file() as file:
            if sys.platform == "darwin":
                mac_say.speak_to(file, self.id, text, pace, _TIMEOUT_S)
            else:
                _run("say", file, json.dumps({"voice": self.id, "text": text, "pace": pace}))
            samples, rate = soundfile.read(file, dtype="float32", always_2d=True)
        return Sound(samples.mean(axis=1), rate)


@cache
def greek_voices() -> tuple[SystemVoice, ...]:
    try:
        voices = _all_voices()
    except (OSError, RuntimeError, ValueError):
        return ()
    return tuple(
        SystemVoice(voice["id"], voice["name"])
        for voice in voices
        if any(_GREEK.fullmatch(tag) for tag in voice["languages"])
    )


def _all_voices() -> Any:
    if sys.platform == "darwin":
        return mac_say.list_voices(_TIMEOUT_S)
    with _private_file() as file:
        _run("list", file)
        return json.loads(file.read_bytes())


@contextmanager
def _private_file() -> Iterator[Path]:
    """It lives for one utterance, in a folder that only this user can open."""
    with tempfile.TemporaryDirectory(prefix="baoulo-", ignore_cleanup_errors=True) as folder:
        yield Path(folder, "result.wav")


def _run(task: str, file: Path, job: str = "") -> None:
    script = "sapi_worker" if sys.platform == "win32" else "system_voice_worker"
    with start_worker(f"voices/{script}.py", task, str(file)) as worker:
        try:
            worker.communicate(job.encode(), timeout=_TIMEOUT_S)
        except subprocess.TimeoutExpired:
            raise RuntimeError("the system voice did not answer") from None
        finally:
            worker.kill()
    if worker.returncode:
        raise RuntimeError("the system voice failed")
