"""One job for Windows' voices, in a process of its own, since an engine may never return.

It is called as `system_voice_worker.py` is.
"""

import json
import locale
import math
import sys
from pathlib import Path
from typing import Any

# Stefanos is a OneCore voice. SAPI can speak with those, but lists them only when pointed at them.
_CATEGORIES = (
    r"HKEY_LOCAL_MACHINE\SOFTWARE\Microsoft\Speech_OneCore\Voices",
    r"HKEY_LOCAL_MACHINE\SOFTWARE\Microsoft\Speech\Voices",
)
_CREATE_FOR_WRITE = 3
_IS_NOT_XML = 16
# Ten steps of SAPI's rate make it three times as fast.
_RATE_STEPS, _RATE_RANGE = 10, 3


def _create(name: str) -> Any:
    from win32com.client import Dispatch

    return Dispatch(f"SAPI.{name}")


def _tokens() -> list[Any]:
    tokens: list[Any] = []
    for key in _CATEGORIES:
        category = _create("SpObjectTokenCategory")
        try:
            category.SetId(key, False)
            tokens += category.EnumerateTokens()
        except Exception:  # COM's error for a key that this Windows lacks.
            continue
    return tokens


def _attribute(token: Any, name: str) -> str:
    try:
        return str(token.GetAttribute(name))
    except Exception:  # COM's error for an attribute that the voice lacks.
        return ""


def _list(file: Path) -> None:
    voices: dict[str, dict[str, object]] = {}
    for token in _tokens():
        name = _attribute(token, "Name")
        # Adapters offer cloud voices through SAPI, and a line may hold a client's words.
        if name and "online" not in f"{name} {token.Id} {_attribute(token, 'NaturalVoiceType')}".lower():
            codes = [int(code, 16) for code in _attribute(token, "Language").split(";") if code]
            languages = [locale.windows_locale.get(code, "") for code in codes]
            voices.setdefault(name, {"id": token.Id, "name": name, "languages": languages})
    file.write_text(json.dumps(list(voices.values())), encoding="utf-8")


def _say(file: Path, job: dict[str, Any]) -> None:
    voice, stream = _create("SpVoice"), _create("SpFileStream")
    voice.Voice = next(token for token in _tokens() if token.Id == job["voice"])
    steps = round(_RATE_STEPS * math.log(job["pace"], _RATE_RANGE))
    voice.Rate = min(max(steps, -_RATE_STEPS), _RATE_STEPS)
    stream.Open(str(file), _CREATE_FOR_WRITE)
    voice.AudioOutputStream = stream
    voice.Speak(job["text"], _IS_NOT_XML)
    stream.Close()


if __name__ == "__main__":
    if sys.argv[1] == "list":
        _list(Path(sys.argv[2]))
    else:
        _say(Path(sys.argv[2]), json.load(sys.stdin))
