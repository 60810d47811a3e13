import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.page import LAPTOP, Watch, serving
from tests.support.spoken_page import real_ear

PATIENCE_MS = 30_000
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-gpu", "--mute-audio"]


@pytest.fixture(scope="package")
def launch():
    """launch(*flags) gives a Chromium; the same flags give the same one."""
    chromium = shutil.which("chromium") or pytest.skip("Chromium is not on PATH")
    expect.set_options(timeout=PATIENCE_MS)
    launched = {}
    with sync_playwright() as playwright:

        def launch(*flags):
            if flags not in launched:
                launched[flags] = playwright.chromium.launch(executable_path=chromium, args=[*QUIET, *flags])
            return launched[flags]

        yield launch


@pytest.fixture
def served(home):
    """A server past its first run, with no recogniser and a voice that takes no time."""
    with serving() as served:
        yield served.settle()


@pytest.fixture
def served_with_ear(home):
    """As `served`, with the real recogniser already loaded."""
    real_ear(None)
    with serving(real_ear) as served:
        yield served.settle()


@pytest.fixture
def open_page(launch):
    """open_page(served, "solo") opens a tab with a `watch`, which must end with no error."""
    opened = []

    def open_page(served, route="", *, wav=None, microphone=True, viewport=LAPTOP, autoplay=True):
        flags = ["--use-fake-device-for-media-stream"]
        if autoplay:
            flags.append("--autoplay-policy=no-user-gesture-required")
        if wav:
            flags.append(f"--use-file-for-fake-audio-capture={wav}")
        permissions = ["microphone"] if microphone else []
        context = launch(*flags).new_context(
            viewport=viewport, permissions=permissions, reduced_motion="reduce"
        )
        context.set_default_timeout(PATIENCE_MS)
        page = context.new_page()
        page.watch = Watch(page)
        opened.append((page, served.url))
        page.goto(f"{served.url}/#/{route}")
        return page

    yield open_page
    errors = [
        error for page, _ in opened for error in page.watch.errors if "WebSocket connection" not in error
    ]
    for page, _ in opened:
        page.context.close()
    assert not errors
    assert not [
        url for page, own in opened for url in page.watch.urls if not url.startswith((own, f"blob:{own}"))
    ]
