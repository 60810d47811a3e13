"""Where data and models are kept."""

import os
from pathlib import Path

import platformdirs


def home() -> Path:
    """Games, records and settings."""
    return _chosen("BAOULO_HOME") or platformdirs.user_data_path("baoulo", appauthor=False)


def models_home() -> Path:
    """Downloaded models. They hold nothing personal, so they do not follow BAOULO_HOME."""
    return _chosen("BAOULO_MODELS") or platformdirs.user_data_path("baoulo-models", appauthor=False)


def _chosen(variable: str) -> Path | None:
    value = os.environ.get(variable)
    return Path(value).expanduser() if value else None
