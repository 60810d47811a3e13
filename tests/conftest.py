import signal

import pytest
from hypothesis import settings

from trainer.app.faults import fault_log

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

# A shell's background job ignores Ctrl+C, and so would every process that the tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test stores its data in a folder of its own."""
    folder = tmp_path / "home"
    monkeypatch.setenv("BAOULO_HOME", str(folder))
    return folder


@pytest.fixture(autouse=True)
def no_faults_yet(monkeypatch):
    """The count is the process's, and one test's failures would bring up the notice on another's page."""
    monkeypatch.setattr(fault_log, "count", 0)
