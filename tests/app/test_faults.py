import ctypes
import errno
import logging
import sys

import pytest

from trainer.app import faults
from trainer.cli import main as command
from trainer.core.errors import BaouloError
from trainer.web import server

PRIVATE = "Μαρία Papadopoulou"


def raised(error):
    try:
        raise error
    except Exception as caught:
        return caught


@pytest.mark.parametrize(
    "error",
    [
        KeyError(PRIVATE),
        FileNotFoundError(errno.ENOENT, "gone", f"/home/{PRIVATE}/Papadopoulou.so"),
        ImportError(f"/home/{PRIVATE}/libgomp.so.1: cannot open", name="ctranslate2", path=PRIVATE),
        BaouloError("store.damaged", path=PRIVATE),
        ExceptionGroup(PRIVATE, [ValueError(PRIVATE)]),
    ],
)
def test_an_entry_says_what_and_where_and_quotes_nothing(error):
    log, wrapper = faults.FaultLog(), RuntimeError(PRIVATE)
    wrapper.__cause__ = raised(error)
    details = (RuntimeError, raised(wrapper), None)
    log.handle(logging.LogRecord("trainer.web.hub", logging.ERROR, PRIVATE, 7, PRIVATE, (), details))
    for text in (faults.log_path().read_text(encoding="utf-8"), log.report()):
        assert all(part in text for part in ("trainer.web.hub:7", type(error).__name__, " raised\n"))
        assert "Papa" not in text and text.isascii() and __file__ not in text


def test_the_log_is_bounded_and_waits_in_memory_while_it_cannot_be_written(home, monkeypatch):
    monkeypatch.setattr(faults, "_MOST_CHARACTERS", 200)
    log = faults.FaultLog()
    home.write_text("not a folder")
    log.add("first")
    assert "first" in log.report()
    home.unlink()
    log.add("second")
    assert "first" in faults.log_path().read_text()
    for _ in range(20):
        log.add("later")
    assert faults.log_path().stat().st_size <= 200


@pytest.mark.parametrize(
    ("error", "told"),
    [
        (OSError(errno.ENOSPC, "No space left on device"), "δίσκος γέμισε"),
        (ImportError("DLL load failed while importing _ext", name="_ext"), "βιβλιοθήκη _ext"),
        (KeyError("bug"), "faults.log"),
    ],
)
def test_a_command_that_fails_names_the_cause_and_logs_it(monkeypatch, error, told):
    def fail():
        raise error

    monkeypatch.setattr(command, "_register_commands", fail)
    monkeypatch.setattr(command, "keep_fault_log", lambda: None)
    monkeypatch.setattr(sys, "setswitchinterval", lambda _: None)
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")
    with pytest.raises(SystemExit, match=told):
        command.main()
    assert type(error).__name__ in faults.log_path().read_text()


def test_a_library_that_the_recogniser_lacks_is_named_to_the_page(monkeypatch):
    monkeypatch.setattr(server, "open_first_ear", lambda *_: ctypes.CDLL("MSVCP140.dll.absent"))
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setattr(faults.fault_log, "add", lambda *_: None)
    with pytest.raises(BaouloError, match=r"MSVCP140\.dll.*Visual C\+\+"):
        server._open_ear("whisper", None, print)
