"""Measures how soon the page can be used, how it answers during recognition, and what waiting costs.

Run `python scripts/benchmarks/page.py [start] [keys] [idle] [--fake-microphone]`.
It needs Chromium on PATH, the default model and, for `idle`, PulseAudio.
It exits 1 if a target is missed. The browser is already open, as its own start is not ours to time.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from statistics import median, quantiles

import numpy as np
import soundfile
from playwright.sync_api import Browser, Page, sync_playwright

from trainer.app.sittings import begin, game_setup, new_game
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
IDLE_S = 20
IDLE_SETTLE_S = 3
MOST_IDLE_SHARE = 0.05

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


def cpu_s(browser: Browser) -> dict[str, float]:
    """Of every process of the browser, by its kind."""
    session, spent = browser.new_browser_cdp_session(), defaultdict[str, float](float)
    for process in session.send("SystemInfo.getProcessInfo")["processInfo"]:
        spent[process["type"].split(".")[0]] += process["cpuTime"]
    session.detach()
    return dict(spent)


def waiting_tables(browser: Browser, folder: Path) -> Iterator[tuple[str, bool]]:
    """With motion allowed. The microphone hears a quiet room, and patience outlasts the count."""
    games = {}
    with open_database(folder / "waiting" / database_path().name) as database:
        for name in ("key", "trunk-kids") * 2:  # The second of each has no demonstration.
            setup = game_setup(database, name, ["Μαρία", "Νίκος"], seed=33, cards=12)
            players = tuple(replace(player, patience_s=120) for player in setup.players)
            games[name] = begin(database, replace(setup, players=players))
    with opened(browser, folder / "waiting") as (page, _):
        page.wait_for_selector(".success", timeout=120_000)
        for name, game in games.items():
            page.evaluate("location.hash = '#/'")
            page.wait_for_selector(".table", state="detached")
            page.evaluate(f"location.hash = '#/game/{game}'")
            for status, way in (("listening", "by voice"), ("waiting", "by touch")):
                page.wait_for_selector(".table[data-changes]")
                switch = page.locator(f".bar [aria-pressed={str(status == 'waiting').lower()}]")
                if switch.count():
                    switch.click()
                page.wait_for_selector(f".table.{status}", timeout=60_000)
                time.sleep(IDLE_SETTLE_S)
                before = cpu_s(browser)
                time.sleep(IDLE_S)
                shares = {
                    kind: (spent - before.get(kind, 0)) / IDLE_S for kind, spent in cpu_s(browser).items()
                }
                parts = ", ".join(f"{kind} {share:.1%}" for kind, share in shares.items() if share >= 0.001)
                total, still = sum(shares.values()), page.locator(f".table.{status}").count() == 1
                yield (
                    f"{name}, waiting {way}: {total:.1%} of a core ({parts})",
                    still and total < MOST_IDLE_SHARE,
                )


@contextmanager
def microphone(folder: Path, *, quiet: bool) -> Iterator[list[str]]:
    """Chromium's flags for it. A quiet room is a PulseAudio device, since the browser's own fake one costs
    it about 2% of a core that no player pays."""
    if quiet and "--fake-microphone" not in sys.argv:
        sys.path.insert(0, str(Path(__file__).parents[2]))
        with import_module("tests.support.room").quiet_room(folder):
            yield []
        return
    file = folder / "microphone.wav"
    if quiet:
        soundfile.write(file, np.random.default_rng(1).normal(0, 0.003, 480_000), 48_000, subtype="PCM_16")
    else:
        write_recital(file)
    yield ["--use-fake-device-for-media-stream", f"--use-file-for-fake-audio-capture={file}"]


def main() -> None:
    parts = {"start": start_and_replies, "keys": keys_while_decoding, "idle": waiting_tables}
    names = [name for name in sys.argv[1:] if name != "--fake-microphone"] or parts
    chosen = [parts.get(name) or sys.exit(f"The parts are {', '.join(parts)}.") for name in names]
    chromium = shutil.which("chromium") or sys.exit("Chromium is not on PATH.")
    ensure_model(None)
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        folder = Path(name)
        findings: list[tuple[str, bool]] = []
        for part in chosen:
            with (
                microphone(folder, quiet=part is waiting_tables) as flags,
                playwright.chromium.launch(
                    executable_path=chromium,
                    args=["--autoplay-policy=no-user-gesture-required", *flags],
                    env=dict(os.environ),
                ) as browser,
            ):
                findings += part(browser, folder)
    for text, met in findings:
        print(text if met else f"{text} (MISSED)")
    sys.exit(not all(met for _, met in findings))


if __name__ == "__main__":
    main()
