"""Times a package's start, on Linux: the same layout, Python and entry as on Windows and a Mac.

Run `python scripts/benchmarks/package_start.py`, with Chromium and micromamba on PATH. It exits 1 if the
target is missed. The browser is already open, as its own start is not ours to time.
"""

import os
import shutil
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, sync_playwright

sys.path.insert(0, str(Path(__file__).parents[1]))

from bundling.layout import lay_out
from bundling.runtime import LINUX
from bundling.tools import PYTHON, scratch

STARTS = 7
SETTLE_S = 2.0
MOST_S = 3.0


def seconds_to_usable(browser: Browser, package: Path, home: Path) -> float:
    """A first run, with nothing in the browser's cache, until the server has listed the voices."""
    start = [package / f"python/bin/python{PYTHON}", "-I", "-X", "utf8", package / "start.py", "--no-browser"]
    variables = os.environ | {"BAOULO_HOME": str(home)}
    with browser.new_context() as context:
        page = context.new_page()
        time.sleep(SETTLE_S)
        began = time.perf_counter()
        with subprocess.Popen(
            list(map(str, start)), env=variables, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
        ) as server:
            try:
                assert server.stdout is not None
                page.goto(server.stdout.readline().strip(), wait_until="commit")
                page.wait_for_function("() => document.querySelector('option')", polling=10)
                return time.perf_counter() - began
            finally:
                server.terminate()


def main() -> None:
    chromium = shutil.which("chromium") or sys.exit("Chromium is not on PATH.")
    with scratch() as work:
        package = work / "Το Μπαούλο"
        lay_out(LINUX, package, with_models=False)
        with sync_playwright() as playwright, playwright.chromium.launch(executable_path=chromium) as browser:
            starts = [seconds_to_usable(browser, package, work / f"home-{run}") for run in range(STARTS)]
    print(
        f"Start to usable page: median {median(starts):.2f} s, first {starts[0]:.2f} s, "
        f"slowest {max(starts):.2f} s of {STARTS}"
    )
    sys.exit(median(starts) > MOST_S)


if __name__ == "__main__":
    main()
