"""Stock faster-whisper on some audio files, timed. Run by benchmark.py in an environment of its own.

python peer.py MODEL_FOLDER AUDIO...
"""

import json
import os
import sys
import time

from faster_whisper import WhisperModel


def main() -> None:
    folder, *files = sys.argv[1:]
    # Its default is four threads, which on fewer cores would only slow it down.
    model = WhisperModel(folder, compute_type="int8", cpu_threads=min(os.cpu_count() or 1, 4))
    for file in files:
        began = time.perf_counter()
        segments, _ = model.transcribe(file, language="el", vad_filter=True)
        text = " ".join(segment.text for segment in segments)
        print(json.dumps({"text": text, "seconds": time.perf_counter() - began}), flush=True)


if __name__ == "__main__":
    main()
