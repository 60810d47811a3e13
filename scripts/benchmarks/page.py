"""Measures how soon the page can be used, and how it answers while speech is being recognised.

Run `python scripts/benchmarks/page.py [start] [keys]`, with Chromium on PATH and the default model in place.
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

from trainer.app.sittings import new_game
from trainer.decks.builtin import builtin_deck
from trainer.speech.models import ensure_model
from trainer.speech.voices.espeak import speak
from trainer.store.database import database_path, open_database

STARTS = 9
# A new window keeps both cores busy for a while after it opens.
SETTLE_S = 2.0
RECITALS = 4
RECITAL_CARDS = 6
KEYS = 20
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


# In a game: the space bar ends a recital, which starts its decoding. A key or a tap then asks for a pause.
# Each is timed until its answer is on the page. A round counts only if the verdict had not come by then.
WHILE_DECODING = """async (rounds) => {
  const until = (selector) => new Promise((resolve, reject) => {
    setTimeout(() => reject(new Error(`No ${selector} in: ${document.body.innerText}`)), 40_000);
    const look = () => document.querySelector(selector) && (observer.disconnect(), resolve());
    const observer = new MutationObserver(look);
    observer.observe(document.body, { subtree: true, childList: true, attributes: true });
    look();
  });
  const timed = async (act, selector) => {
    const began = performance.now();
    act();
    await until(selector);
    return performance.now() - began;
  };
  const key = (code) => () =>
    document.body.dispatchEvent(new KeyboardEvent("keydown", { code, bubbles: true }));
  const tap = () => document.querySelector("[aria-keyshortcuts=P]").click();
  const changes = () => document.querySelector(".table").dataset.changes;
  const ending = [], pausing = [];
  for (let round = 0; round < rounds; round++) {
    await until(".table.listening [data-control=done]");
    await new Promise((resolve) => setTimeout(resolve, 2500));
    const before = changes();
    if (!document.querySelector(".table.listening")) continue;
    const ended = await timed(key("Space"), ".table:not(.listening)");
    const decoding = Boolean(document.querySelector(".table.thinking"));
    const paused = await timed(round % 2 ? tap : key("KeyP"), "dialog[open]");
    if (decoding && changes() === before) ending.push(ended), pausing.push(paused);
    await until(".table.paused");
    document.querySelector("dialog .primary").click();
  }
  return { ending, pausing };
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


def start_and_replies(browser: Browser, folder: Path) -> Iterator[tuple[str, bool]]:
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


def keys_while_decoding(browser: Browser, folder: Path) -> Iterator[tuple[str, bool]]:
    with open_database(folder / "playing" / database_path().name) as database:
        for _ in range(2):  # The second has no demonstration. This deal has no free choice.
            game = new_game(database, "trunk-kids", ["Μαρία"], seed=33, cards=12)
    with opened(browser, folder / "playing") as (page, _):
        page.wait_for_selector(".success", timeout=120_000)
        page.evaluate(f"location.hash = '#/game/{game}'")
        found = page.evaluate(WHILE_DECODING, KEYS)
    for label, times in (("The key that ends a recital", found["ending"]), ("A pause", found["pausing"])):
        yield (
            f"{label}, with decoding under way in {len(times)} of {KEYS} rounds: "
            f"median {median(times):.0f} ms, longest {max(times):.0f} ms",
            max(times) <= MOST_REPLY_MS and len(times) > KEYS / 2,
        )


def main() -> None:
    parts = {"start": start_and_replies, "keys": keys_while_decoding}
    chosen = [
        parts.get(name) or sys.exit(f"The parts are {', '.join(parts)}.") for name in sys.argv[1:] or parts
    ]
    chromium = shutil.which("chromium") or sys.exit("Chromium is not on PATH.")
    ensure_model(None)
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        folder = Path(name)
        write_recital(folder / "recital.wav")
        flags = [
            "--autoplay-policy=no-user-gesture-required",
            "--use-fake-device-for-media-stream",
            f"--use-file-for-fake-audio-capture={folder / 'recital.wav'}",
        ]
        browser = playwright.chromium.launch(executable_path=chromium, args=flags)
        findings = [finding for part in chosen for finding in part(browser, folder)]
    for text, met in findings:
        print(text if met else f"{text} (MISSED)")
    sys.exit(not all(met for _, met in findings))


if __name__ == "__main__":
    main()
