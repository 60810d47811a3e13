"""A Mac's voices, through its `say` command."""

import re
import subprocess
from pathlib import Path
from typing import Any

_WORDS_PER_MINUTE = 170
# «Melina (Enhanced)   el_GR    # Γεια σας…»
_LISTED = re.compile(r"^(\S.*?)\s+([a-z]{2,3}[_-]\w+)\s+#", re.MULTILINE)


def list_voices(timeout_s: float) -> list[dict[str, Any]]:
    """A voice's better editions, which the user has downloaded, have longer names and come first."""
    listed = sorted(_LISTED.findall(_say(["-v", "?"], "", timeout_s)), key=lambda voice: -len(voice[0]))
    return [{"id": name, "name": name, "languages": [language]} for name, language in listed]


def speak_to(file: Path, voice: str, text: str, pace: float, timeout_s: float) -> None:
    output = ["-o", str(file), "--file-format=WAVE", "--data-format=LEI16@22050"]
    # By standard input, where other users cannot read it.
    _say(["-v", voice, "-r", str(round(_WORDS_PER_MINUTE * pace)), *output, "-f", "-"], text, timeout_s)


def _say(arguments: list[str], text: str, timeout_s: float) -> str:
    try:
        done = subprocess.run(
            ["say", *arguments], input=text.encode(), capture_output=True, check=True, timeout=timeout_s
        )
    except subprocess.SubprocessError:
        raise RuntimeError("the system voice failed") from None
    return done.stdout.decode("utf-8", "replace")
