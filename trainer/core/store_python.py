"""The Microsoft Store's Python diverts new folders in AppData into its own, which go when it is removed."""

import sys
from pathlib import Path

_PUBLISHER = "PythonSoftwareFoundation.Python."


def diverted(usual: Path) -> list[Path]:
    """Where the Store's Pythons have put `usual`, the one last written to first."""
    found = usual.parent.glob(f"Packages/{_PUBLISHER}*/LocalCache/Local/{usual.name}")
    return sorted((folder for folder in found if any(folder.iterdir())), key=_last_written, reverse=True)


def lasting_folder(usual: Path) -> Path:
    """A folder that every Python sees and none deletes. What was diverted is moved there."""
    outside_appdata = Path.home() / f".{usual.name}"
    if outside_appdata.is_dir():
        return outside_appdata
    is_store = _PUBLISHER in sys.base_prefix
    copies = diverted(usual)
    # To the Store's Python, its own copy looks like `usual`.
    own = [copy for copy in copies if is_store and _is_ours(copy)]
    if usual.is_dir() and any(usual.iterdir()) and not own:
        return usual
    lasting = outside_appdata if is_store else usual
    for copy in (own or copies)[:1]:
        try:
            if lasting.is_dir():
                lasting.rmdir()
            copy.rename(lasting)
        except OSError:  # It is open in another program, or that one has just moved it.
            return copy if copy.is_dir() else lasting
    return lasting


def _is_ours(copy: Path) -> bool:
    version = f"{sys.version_info.major}.{sys.version_info.minor}"
    return copy.parents[2].name.startswith(f"{_PUBLISHER}{version}_")


def _last_written(folder: Path) -> float:
    return max(file.stat().st_mtime for file in folder.iterdir())
