"""Records that the Microsoft Store's Python diverted. The folders are laid out as Windows has them."""

import os
import sys
from pathlib import Path

import pytest

from trainer.core.store_python import lasting_folder

OURS = f"{sys.version_info.major}.{sys.version_info.minor}"


@pytest.fixture
def usual(tmp_path, monkeypatch):
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    (tmp_path / "AppData/Local").mkdir(parents=True)
    return tmp_path / "AppData/Local/baoulo"


def records_in(folder, text, day=1):
    folder.mkdir(parents=True)
    (folder / "records").write_text(text)
    os.utime(folder / "records", (day * 86_400,) * 2)
    return folder


def store(usual, version):
    package = f"PythonSoftwareFoundation.Python.{version}_qbz5n2kfra8p0"
    return usual.parent / "Packages" / package / "LocalCache/Local/baoulo"


def be_the_store(monkeypatch):
    monkeypatch.setattr(
        sys, "base_prefix", f"C:/Program Files/WindowsApps/PythonSoftwareFoundation.Python.{OURS}"
    )


def test_the_latest_diverted_records_are_moved_out_and_the_others_left(usual):
    older, latest = records_in(store(usual, "3.13"), "old"), records_in(store(usual, "3.11"), "new", day=9)
    assert lasting_folder(usual) == lasting_folder(usual) == usual
    assert (usual / "records").read_text() == "new"
    assert older.exists() and not latest.exists()


def test_records_in_the_usual_folder_are_never_replaced(usual):
    records_in(usual, "mine")
    diverted = records_in(store(usual, "3.12"), "other", day=9)
    assert (lasting_folder(usual) / "records").read_text() == "mine"
    assert diverted.exists()


def test_records_that_cannot_be_moved_are_used_where_they_are(usual, monkeypatch):
    def in_use(*_):
        raise PermissionError

    diverted = records_in(store(usual, "3.12"), "open elsewhere")
    monkeypatch.setattr(Path, "rename", in_use)
    assert lasting_folder(usual) == diverted


def test_the_stores_python_moves_its_own_outside_appdata_where_any_python_finds_them(usual, monkeypatch):
    records_in(store(usual, OURS), "mine")
    records_in(usual, "as it sees them")
    with monkeypatch.context() as as_store:
        be_the_store(as_store)
        assert (lasting_folder(usual) / "records").read_text() == "mine"
    assert lasting_folder(usual) == Path.home() / ".baoulo"


def test_a_fresh_start_is_in_appdata_unless_it_would_be_diverted(usual, monkeypatch):
    assert lasting_folder(usual) == usual
    be_the_store(monkeypatch)
    assert lasting_folder(usual) == Path.home() / ".baoulo"
