"""One `pyttsx3` job in a process of its own, since an engine may speak only once or never return.

`system_voice_worker.py list|say FILE` writes the voices as JSON, or the speech, to FILE.
What to say comes as JSON on standard input, where other users cannot read it.
"""

import json
import os
import signal
import sys
import time
from pathlib import Path
from typing import Any

_WORDS_PER_MINUTE = 170
_LONGEST_S = 60


def _list(engine: Any, file: Path) -> None:
    voices = [
        {"id": str(voice.id), "name": str(voice.name), "languages": [str(tag) for tag in voice.languages]}
        for voice in engine.getProperty("voices")
    ]
    file.write_text(json.dumps(voices), encoding="utf-8")


def _say(engine: Any, file: Path, job: dict[str, Any]) -> None:
    def finish(**_: object) -> None:
        # An unknown voice is ignored in silence, and the text is then read as English.
        os._exit(engine.getProperty("voice") != job["voice"])

    engine.setProperty("voice", job["voice"])
    engine.setProperty("rate", round(_WORDS_PER_MINUTE * job["pace"]))
    engine.save_to_file(job["text"], str(file))
    # `runAndWait` returns before the file is written.
    engine.connect("finished-utterance", finish)
    engine.startLoop()
    time.sleep(_LONGEST_S)
    os._exit(1)


def main(task: str, file: Path) -> None:
    import pyttsx3

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if task == "list":
        _list(pyttsx3.init(), file)
    else:
        _say(pyttsx3.init(), file, json.load(sys.stdin))


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
