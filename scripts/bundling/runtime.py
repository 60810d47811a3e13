"""Another system's Python with every library that Baoulo needs, put together without running it."""

import json
import shutil
from dataclasses import dataclass
from pathlib import Path

from bundling.tools import PYTHON, ROOT, cached, conda_environment, project, run, tool


@dataclass(frozen=True, slots=True)
class Target:
    conda: str
    wheels: str
    oldest_macos: str = "13.0"

    @property
    def is_windows(self) -> bool:
        return self.conda.startswith("win")

    @property
    def library(self) -> str:
        return "Lib" if self.is_windows else f"lib/python{PYTHON}"

    @property
    def site(self) -> str:
        return f"{self.library}/site-packages"


WINDOWS = Target("win-64", "x86_64-pc-windows-msvc")
# PyAV has no wheel for 13, and every such Mac can run 14.
APPLE_SILICON = Target("osx-arm64", "aarch64-apple-darwin", "14.0")
INTEL_MAC = Target("osx-64", "x86_64-apple-darwin")
LINUX = Target("linux-64", "x86_64-manylinux_2_28")

# As published, ncurses names the folder in which it was built.
_UNUSED_PACKAGES = ("tk", "pip", "ncurses", "readline", "ld_impl_linux-64")
_UNUSED_FILES = (
    *("include", "libs", "share", "man", "etc", "Scripts", "Tools", "Library", "compiler_compat"),
    *("lib/terminfo", "lib/pkgconfig", "lib/cmake", "lib/*.a", "**/*.pdb", "DLLs/_test*", "DLLs/_tkinter*"),
    *("vcamp140.dll", "vccorlib140.dll"),
    # `platform` does without it, and Wine 8 crashes in it.
    "DLLs/_wmi.pyd",
    # Windows 10 and later have their own.
    "api-ms-win-*.dll",
)
_UNUSED_MODULES = (
    *("test", "idlelib", "tkinter", "turtledemo", "ensurepip", "config-3*"),
    *("lib-dynload/_tk*", "lib-dynload/_curses*", "lib-dynload/readline*"),
)
_UNUSED_IN_WHEELS = (
    *("bin", "numpy/**/tests", "pythonwin", "PyWin32.chm", "win32/Demos", "win32/test", "win32comext"),
    *("adodbapi", "isapi"),
)


def runtime(target: Target) -> Path:
    """Shared between builds, so callers must not change its files."""
    recipe = (project()["dependencies"], (ROOT / "constraints.txt").read_text(), Path(__file__).read_bytes())

    def make(folder: Path) -> None:
        _copy_python(target, folder)
        _add_libraries(target, folder / target.site)
        compile_modules(folder / target.library)

    return cached(f"runtime-{target.conda}", recipe, make)


def _copy_python(target: Target, folder: Path) -> None:
    """From the packages as published: installing writes a path into Mac programs, voiding their signature."""
    environment = conda_environment(f"python-{target.conda}", target.conda, f"python={PYTHON}")
    for record in sorted(environment.glob("conda-meta/*.json")):
        package = json.loads(record.read_bytes())
        if package["name"] in _UNUSED_PACKAGES:
            continue
        source = Path(package["extracted_package_dir"])
        for file in source.rglob("*"):
            name = file.relative_to(source)
            if name.parts[:2] == ("info", "licenses"):
                name = Path("licences", package["name"], *name.parts[2:])
            if name.parts[0] != "info" and "__pycache__" not in name.parts and not _is_folder(file):
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                (folder / name).unlink(missing_ok=True)
                shutil.copy2(file, folder / name, follow_symlinks=False)
    if target.is_windows:
        # Beside python.exe, every extension finds them, the C++ runtime included.
        for library in folder.glob("Library/bin/*.dll"):
            library.replace(folder / library.name)
        # With this file, Python ignores the registry and the variables of any other installation.
        paths = f"DLLs\n{target.library}\nimport site\n"
        (folder / f"python{PYTHON.replace('.', '')}._pth").write_text(paths, encoding="ascii")
    else:
        _remove([file for file in folder.glob("bin/*") if file.name != f"python{PYTHON}"])
    _remove([file for pattern in _UNUSED_FILES for file in folder.glob(pattern)])
    _remove([file for pattern in _UNUSED_MODULES for file in (folder / target.library).glob(pattern)])


def _add_libraries(target: Target, site: Path) -> None:
    """Unlike pip, uv judges a dependency's markers by the system that it installs for."""
    where = ["--target", str(site), "--python-platform", target.wheels, "--link-mode", "copy"]
    # Vosk needs `srt`, which is pure Python but published only as source.
    wheels = ["--only-binary", ":all:", "--no-binary", "srt", "--constraint", "constraints.txt"]
    run(
        tool("uv"),
        *("pip", "install", "--quiet", "--python", str(tool("python")), *where, *wheels),
        *project()["dependencies"],
        variables={"MACOSX_DEPLOYMENT_TARGET": target.oldest_macos},
    )
    _remove([file for pattern in _UNUSED_IN_WHEELS for file in site.glob(pattern)])
    _remove([file for file in site.glob("wordfreq/data/*_*.msgpack.gz") if "_el." not in file.name])


def compile_modules(folder: Path) -> None:
    """A zip file does not keep times exactly, so the bytecode must not depend on them."""
    options = ["-qq", "-f", "--invalidation-mode", "unchecked-hash", "-s", str(folder.parent)]
    run(tool("python"), "-W", "ignore", "-m", "compileall", *options, folder)


def _is_folder(path: Path) -> bool:
    return path.is_dir() and not path.is_symlink()


def _remove(paths: list[Path]) -> None:
    for path in paths:
        if _is_folder(path):
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)
