"""Checks that pip finds a wheel of every dependency for Windows and both kinds of Mac."""

import subprocess
import sys
import tempfile
import tomllib

from environment import ROOT

PYTHONS = ("3.11", "3.12", "3.13")
# pip judges markers by the machine that it runs on, so what only one system needs is named.
PLATFORMS = {
    "win_amd64": ["pywin32"],
    "macosx_14_0_arm64": [],
    "macosx_13_0_x86_64": [],
}


def main() -> int:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    pip = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
    failures = 0
    with tempfile.TemporaryDirectory() as folder:
        # Vosk needs `srt`, which is pure Python but published only as source.
        subprocess.run([*pip, "wheel", "--no-deps", "--wheel-dir", folder, "srt"], check=True)
        download = [*pip, "download", "--only-binary=:all:", "--find-links", folder, "--dest", folder]
        for platform, also in PLATFORMS.items():
            for python in PYTHONS:
                target = [
                    "--platform",
                    platform,
                    "--python-version",
                    python,
                    "--constraint",
                    "constraints.txt",
                ]
                command = [*download, *target, *project["dependencies"], *also]
                result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
                failures += bool(result.returncode)
                print(platform, python, result.stderr if result.returncode else "resolves", flush=True)
    return failures


if __name__ == "__main__":
    sys.exit(main())
