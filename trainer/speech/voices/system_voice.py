"""The operating system's Greek voices, through `pyttsx3`."""

import json
import re
import subprocess
import tempfile
from dataclasses import dataclass
from functools import cache
from io import BytesIO
from pathlib import Path

from trainer.core.ports import Sound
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

        audio = _run("say", json.dumps({"voice": self.id, "text": text, "pace": pace}))
        # From memory, the header decides the format: macOS writes AIFF whatever the name.
        samples, rate = soundfile.read(BytesIO(audio), dtype="float32", always_2d=True)
        return Sound(samples.mean(axis=1), rate)


@cache
def greek_voices() -> tuple[SystemVoice, ...]:
    try:
        voices = json.loads(_run("list"))
    except (OSError, RuntimeError, ValueError):
        return ()
    return tuple(
        SystemVoice(voice["id"], voice["name"])
        for voice in voices
        if any(_GREEK.fullmatch(tag) for tag in voice["languages"])
    )


def _run(task: str, job: str = "") -> bytes:
    """The file lives for one utterance, in a folder that only this user can open."""
    with tempfile.TemporaryDirectory(prefix="baoulo-", ignore_cleanup_errors=True) as folder:
        file = Path(folder, "result.wav")
        with start_worker("voices/system_voice_worker.py", task, str(file)) as worker:
            try:
                worker.communicate(job.encode(), timeout=_TIMEOUT_S)
            except subprocess.TimeoutExpired:
                raise RuntimeError("the system voice did not answer") from None
            finally:
                worker.kill()
        if worker.returncode:
            raise RuntimeError("the system voice failed")
        return file.read_bytes()
