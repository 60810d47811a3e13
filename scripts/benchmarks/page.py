"""Measures how soon the page can be used, and how it answers while speech is being recognised.

Run `python scripts/benchmarks/page.py`, with Chromium on PATH and the default model in place.
It exits 1 if a target is missed. The browser is already open, as its own start is not ours to time.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median, quantiles

import numpy as np
import soundfile
from playwright.sync_api import Browser, Page, sync_playwright

from trainer.decks.builtin import builtin_deck
from trainer.speech.espeak import speak
from trainer.speech.models import ensure_model

STARTS = 9
# A new window keeps both cores busy for a while after it opens.
SETTLE_S = 2.0
RECITALS = 4
RECITAL_CARDS = 6
MOST_START_S = 2.0
MOST_REPLY_MS = 100

# While the server listens to recitals: how long it takes to answer, and the gaps between frames drawn.
WHILE_RECOGNISING = """async (recitals) => {
  const replies = [], gaps = [];
  let busy = true, heard = 0, drawn = performance.now();
  const draw = (now) => { gaps.push(now - drawn); drawn = now; if (busy) requestAnimationFrame(draw); };
  requestAnimationFrame(draw);
  (async () => {
    while (busy) {
      const asked = performance.now();
      await (await fetch("api/settings")).json();
      replies.push(performance.now() - asked);
      await new Promise((resolve) => setTimeout(resolve, 50));
    }
  })();
  for (let count = 0; count < recitals; count++) {
    heard += (await (await fetch("api/microphone-check", { method: "POST" })).json()).heard.length > 0;
  }
  busy = false;
  return { replies, gaps, heard };
}"""


@contextmanager
def opened(browser: Browser, home: Path, settle_s: float = SETTLE_S) -> Iterator[tuple[Page, float]]:
    """The first-run screen with nothing cached, and the seconds from the command until it is live."""
    page = browser.new_context(permissions=["microphone"]).new_page()
    time.sleep(settle_s)
    began = time.perf_counter()
    with subprocess.Popen(
        [sys.executable, "-m", "trainer", "--no-browser"],
        env={**os.environ, "BAOULO_HOME": str(home)},
        stdout=subprocess.PIPE,
        text=True,
    ) as server:
        try:
            assert server.stdout is not None
            page.goto(server.stdout.readline().strip(), wait_until="commit")
            # The voices are listed only once the socket is open and the server has answered.
            page.wait_for_function("() => document.querySelector('option')", polling=10)
            yield page, time.perf_counter() - began
        finally:
            page.context.close()
            server.terminate()


def write_recital(path: Path) -> None:
    sound = speak(", ".join(card.text for card in builtin_deck()[:RECITAL_CARDS]))
    samples = np.concatenate([sound.samples, np.zeros(sound.rate, np.float32)])
    soundfile.write(path, samples, sound.rate, subtype="PCM_16")


def measure(browser: Browser, folder: Path) -> Iterator[tuple[str, bool]]:
    for window, settle_s in (("an open window", SETTLE_S), ("a window that is still opening", 0)):
        starts = []
        for run in range(STARTS):
            with opened(browser, folder / f"home-{settle_s}-{run}", settle_s) as (_, seconds):
                starts.append(seconds)
        yield (
            f"Command to usable page in {window}: median {median(starts):.2f} s, "
            f"slowest {max(starts):.2f} s of {STARTS}",
            median(starts) <= MOST_START_S,
        )
    with opened(browser, folder / "home") as (page, _):
        page.wait_for_selector(".success", timeout=120_000)
        page.locator(".step:nth-child(2) > button").click()
        page.wait_for_function("() => document.querySelector('[role=meter]')?.ariaValueNow > 0")
        found = page.evaluate(WHILE_RECOGNISING, RECITALS)
    for label, times in (("Server's reply", found["replies"]), ("Gap between frames", found["gaps"])):
        usual = quantiles(times, n=20)[-1]
        yield (
            f"{label} during {found['heard']} recognised recitals: median {median(times):.0f} ms, "
            f"95% within {usual:.0f} ms, longest {max(times):.0f} ms",
            usual <= MOST_REPLY_MS and found["heard"] == RECITALS,
        )


def main() -> None:
    chromium = shutil.which("chromium") or sys.exit("Chromium is not on PATH.")
    ensure_model(None)
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        folder = Path(name)
        write_recital(folder / "recital.wav")
        flags = [
            "--use-fake-device-for-media-stream",
            f"--use-file-for-fake-audio-capture={folder / 'recital.wav'}",
        ]
        findings = list(measure(playwright.chromium.launch(executable_path=chromium, args=flags), folder))
    for text, met in findings:
        print(text if met else f"{text} (MISSED)")
    sys.exit(not all(met for _, met in findings))


if __name__ == "__main__":
    main()
