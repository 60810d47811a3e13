import os
import subprocess
import sys
from pathlib import Path

import pytest

from trainer.app import shortcut
from trainer.cli.shortcut_command import _ICON
from trainer.core.errors import BaouloError


@pytest.fixture(autouse=True)
def desktop(tmp_path, monkeypatch):
    folder = tmp_path / "Επιφάνεια εργασίας"
    monkeypatch.setattr(shortcut.platformdirs, "user_desktop_path", lambda: folder)
    monkeypatch.setattr(shortcut.platformdirs, "user_data_path", lambda name: tmp_path / name)
    return folder


@pytest.mark.parametrize(
    ("platform", "suffix"), [("win32", ".cmd"), ("darwin", ".command"), ("linux", ".desktop")]
)
def test_each_system_gets_its_kind_of_launcher(monkeypatch, desktop, home, platform, suffix):
    monkeypatch.setattr(sys, "platform", platform)
    file = shortcut.make_shortcut(_ICON)[0]
    assert (file.parent, file.suffix) == (desktop, suffix)
    assert os.access(file, os.X_OK)
    assert home.parent.name in file.read_text(encoding="utf-8")
    assert _ICON.is_file()


@pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell")
def test_the_shell_launcher_runs_from_an_awkward_path(tmp_path):
    python = tmp_path / "η $python του 'Νίκου'"
    python.write_text('#!/bin/sh\necho "$BAOULO_HOME $*"')
    python.chmod(0o755)
    script = shortcut.shell_script(str(python), {"BAOULO_HOME": "/το `σπίτι`"})
    assert subprocess.check_output(["sh", "-c", script], encoding="utf-8") == "/το `σπίτι` -P -m trainer\n"


def test_the_other_launchers_quote_an_awkward_path():
    batch = shortcut.batch_file(r"C:\Μαρία & Νίκος\100%\python.exe", {})
    assert batch.endswith(
        'chcp 65001 >nul\r\n"C:\\Μαρία & Νίκος\\100%%\\python.exe" -P -m trainer || pause\r\n'
    )
    entry = shortcut.desktop_entry('/η "$" 100%/python', {}, Path("icon.svg"))
    assert r'Exec="env" "/η \\"\\$\\" 100%%/python" "-P" "-m" "trainer"' in entry.splitlines()


def test_a_desktop_that_cannot_be_written_is_named(desktop):
    desktop.write_text("a file")
    with pytest.raises(BaouloError, match="Επιφάνεια εργασίας"):
        shortcut.make_shortcut(_ICON)
