"""Where data and models are kept."""

import os
import sys
from functools import cache
from pathlib import Path

import platformdirs

from trainer.core import store_python

_HOME = "baoulo"


def home() -> Path:
    """Games, records and settings."""
    return _chosen("BAOULO_HOME") or _usual(_HOME)


def models_home() -> Path:
    """Downloaded models. They hold nothing personal, so they do not follow BAOULO_HOME."""
    return _chosen("BAOULO_MODELS") or _usual("baoulo-models")


def bundled_models() -> Path | None:
    """The models that came in a package, if any did."""
    package = _chosen("BAOULO_PACKAGE")
    return package / "models" if package and (package / "models").is_dir() else None


def other_homes() -> list[Path]:
    """Records that the Microsoft Store's Python kept apart from those in use."""
    if sys.platform != "win32" or _chosen("BAOULO_HOME"):
        return []
    in_use = home()
    usual = platformdirs.user_data_path(_HOME, appauthor=False)
    return [folder for folder in (usual, *store_python.diverted(usual)) if folder != in_use]


def _usual(name: str) -> Path:
    folder = platformdirs.user_data_path(name, appauthor=False)
    return _settled(folder) if sys.platform == "win32" else folder


# Once, so that an open database is never moved.
_settled = cache(store_python.lasting_folder)


def _chosen(variable: str) -> Path | None:
    value = os.environ.get(variable)
    return Path(value).expanduser() if value else None
