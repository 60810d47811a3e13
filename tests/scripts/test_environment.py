"""scripts/run.py in a miniature checkout. A stand-in takes the place of `venv` and `pip`, which are slow."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.model_server import write_files

ROOT = Path(__file__).parents[2]

VENV = b"""
import runpy, sys
del sys.path[0]
sys.argv.append("--without-pip")
runpy.run_module("venv", run_name="__main__")
"""
PIP = b"""
import os, pathlib, signal, sys, sysconfig
with open("pip.log", "a") as log:
    print(sys.argv[-1], file=log)
print("pip talks", sys.stdin.read())
if os.environ.get("PIP_WILL") == "fail":
    sys.exit("no network")
if os.environ.get("PIP_WILL", "").startswith("say "):
    sys.exit(os.environ["PIP_WILL"][4:] + "\\nERROR: No matching distribution found for onnxruntime")
site = pathlib.Path(sysconfig.get_path("purelib"))
if os.environ.get("PIP_WILL") == "be killed":
    (site / "half-installed").touch()
    os.kill(os.getppid(), signal.SIGTERM)
else:
    (site / "_baoulo.pth").write_text(os.getcwd(), encoding="utf-8")
"""
PROGRAM = b"import sys; print(sys.argv[1:], sys.stdin.read(), end=''); sys.exit(7)"


@pytest.fixture
def checkout(tmp_path):
    folder = tmp_path / "Το Μπαούλο μου"
    real = [
        "scripts/run.py",
        "scripts/environment.py",
        "scripts/python_version.py",
        "lexicon/messages/install.toml",
    ]
    files = {name: (ROOT / name).read_bytes() for name in real}
    files |= {"pyproject.toml": b"", "constraints.txt": b"", "venv.py": VENV, "pip.py": PIP}
    return write_files(folder, files | {"trainer/__init__.py": b"", "trainer/__main__.py": PROGRAM})


def run(checkout, pip_will="work"):
    return subprocess.run(
        [sys.executable, checkout / "scripts/run.py", "play", "a b"],
        input="typed",
        capture_output=True,
        encoding="utf-8",
        cwd=checkout.parent,
        env=os.environ | {"PIP_WILL": pip_will, "LC_ALL": "C"},
    )


def assert_plays(checkout, installs):
    result = run(checkout)
    assert (result.stdout, result.returncode) == ("['play', 'a b'] typed", 7), result.stderr
    assert len((checkout / "pip.log").read_text().splitlines()) == installs


def test_it_installs_once_even_if_moved_and_again_when_the_dependencies_change(checkout):
    assert_plays(checkout, installs=1)
    moved = Path(shutil.move(checkout, checkout.with_name("αλλού")))
    assert_plays(moved, installs=1)
    (moved / "pyproject.toml").write_text("changed")
    assert_plays(moved, installs=2)


def test_a_failed_install_is_explained_and_tried_again(checkout):
    result = run(checkout, pip_will="fail")
    assert (result.returncode, result.stdout) == (1, "")
    assert "no network" in result.stderr
    assert "Η εγκατάσταση απέτυχε" in result.stderr
    assert_plays(checkout, installs=2)


def test_a_killed_install_is_cleared_away(checkout):
    run(checkout, pip_will="be killed")
    assert list(checkout.rglob("half-installed"))
    assert_plays(checkout, installs=2)
    assert not list(checkout.rglob("half-installed"))


@pytest.mark.parametrize(
    ("complaint", "cause"),
    [
        ("OSError: [Errno 28] No space left on device", "γέμισε ο δίσκος"),
        ("after connection broken by 'NewConnectionError(…)'", "δεν υπάρχει σύνδεση"),
        ("after connection broken by 'SSLError([SSL: CERTIFICATE_VERIFY_FAILED])'", "εμποδίζει τη λήψη"),
        ("ERROR: Could not find a version (from versions: none)", "δεν διατίθεται για αυτή την Python"),
    ],
)
def test_the_cause_of_a_failed_install_is_named(checkout, complaint, cause):
    assert cause in run(checkout, pip_will=f"say {complaint}").stderr


def test_it_starts_though_python_skips_the_link_to_the_project(checkout):
    assert_plays(checkout, installs=1)
    next(checkout.glob(".venv/**/_baoulo.pth")).unlink()
    assert_plays(checkout, installs=1)


@pytest.mark.parametrize(("version", "told"), [((3, 10, 0), b"Python 3.11"), ((3, 15, 0), b"too new")])
def test_an_unfit_python_is_told_so(version, told):
    script = f"import sys; sys.version_info = {version}; import run"
    result = subprocess.run([sys.executable, "-c", script], cwd=ROOT / "scripts", capture_output=True)
    assert result.returncode == 1
    assert told in result.stderr
    assert b"Traceback" not in result.stderr
