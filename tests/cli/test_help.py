"""Help follows the registries, and options reach every command that hears speech."""

import subprocess
import sys

import numpy as np
import pytest
import soundfile

from trainer.app.hearing import RECOGNIZERS
from trainer.drills.catalogue import PROCEDURES
from trainer.games.registry import GAMES


def python(*arguments):
    return subprocess.run([sys.executable, *arguments], capture_output=True, encoding="utf-8")


@pytest.mark.parametrize(
    ("command", "names"),
    [
        ("play", [*GAMES, "duels=dice|recite"]),
        ("simulate", GAMES),
        ("drill", PROCEDURES),
        ("judge", ["|".join(RECOGNIZERS)]),
    ],
)
def test_help_lists_all_that_is_registered(command, names):
    assert set(names) <= set(python("-m", "trainer", command, "--help").stdout.split())


def test_help_loads_no_registry_and_no_heavy_library():
    log = python("-X", "importtime", "-m", "trainer", "--help").stderr
    loaded = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "typer" in loaded
    assert not loaded & {"numpy", "pydantic", "rich", "sqlite3", "trainer.games", "trainer.drills"}


def test_a_recogniser_named_before_the_command_is_not_ignored(tmp_path):
    soundfile.write(tmp_path / "a.wav", np.zeros(1600), 16_000)
    done = python(
        "-m", "trainer", "--recognizer", "parrot", "judge", "--expect", "Μήλο", "--audio", tmp_path / "a.wav"
    )
    assert (done.returncode, "parrot" in done.stderr) == (1, True)
