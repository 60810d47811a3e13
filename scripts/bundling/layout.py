"""What every package holds: `python`, with Baoulo in it, `start.py`, and perhaps `models`."""

import os
import shutil
import stat
import subprocess
import zipfile
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from bundling.runtime import LINUX, Target, compile_modules, runtime
from bundling.tools import HERE, PYTHON, ROOT, project, run, say, scratch, tool

RECOGNISERS = ("whisper-base", "whisper-small", "parakeet")
VOICE = "piper-el"
_ASK_FOR_FOLDER = "from trainer.core.paths import models_home; print(models_home())"


@dataclass(frozen=True, slots=True)
class Order:
    out: Path
    with_models: bool = False
    quick: bool = False

    def file(self, system: str, ending: str) -> Path:
        return self.out / f"Baoulo-{project()['version']}-{system}{'-offline' * self.with_models}{ending}"


def lay_out(target: Target, folder: Path, *, with_models: bool) -> None:
    shutil.copytree(runtime(target), folder / "python", symlinks=True, copy_function=os.link)
    site = folder / "python" / target.site
    with scratch() as built:
        run(tool("uv"), "build", "--quiet", "--wheel", "--python", tool("python"), "--out-dir", built)
        with zipfile.ZipFile(next(built.glob("*.whl"))) as wheel:
            wheel.extractall(site)
    compile_modules(site / "trainer")
    shutil.copyfile(HERE / "start.py", folder / "start.py")
    shutil.copyfile(ROOT / "lexicon/messages/package.toml", folder / "messages.toml")
    shutil.copyfile(ROOT / "LICENSE", folder / "LICENSE.txt")
    shutil.copyfile(ROOT / "docs/credits.md", folder / "CREDITS.txt")
    for model in _models() if with_models else ():
        shutil.copytree(model, folder / "models" / model.name)


@cache
def _models() -> list[Path]:
    """Baoulo itself fetches, converts and checks them, in this user's models folder."""
    python = runtime(LINUX) / "bin" / f"python{PYTHON}"
    for name in RECOGNISERS:
        run(python, "-m", "trainer", "models", "get", name)
    names = [*RECOGNISERS, VOICE]
    try:
        run(python, "-m", "trainer", "models", "get", VOICE)
    except subprocess.CalledProcessError:
        say(f"WARNING: {VOICE} could not be fetched. Offline, only the system's and the plain voices speak.")
        names.remove(VOICE)
    home = subprocess.check_output([python, "-X", "utf8", "-c", _ASK_FOR_FOLDER], cwd=ROOT, encoding="utf-8")
    return [Path(home.rstrip("\n"), name) for name in names]


def write_zip(folder: Path, file: Path, *, quick: bool) -> Path:
    """It keeps links and the permission to run, and appears only when whole."""
    say(f"Writing {file.name}")
    part = file.with_name(f"{file.name}.part")
    level = 1 if quick else 6
    with zipfile.ZipFile(
        part, "w", zipfile.ZIP_DEFLATED, compresslevel=level, strict_timestamps=False
    ) as archive:
        for path in sorted(folder.rglob("*")):
            name = path.relative_to(folder.parent).as_posix()
            if path.is_symlink():
                link = zipfile.ZipInfo(name)
                link.external_attr = (stat.S_IFLNK | 0o755) << 16
                archive.writestr(link, str(path.readlink()))
            elif path.is_file():
                archive.write(path, name)
    return part.replace(file)
