"""`baoulo shortcut`."""

from pathlib import Path

import typer

from trainer.core.lexicon import message

_ICON = Path(__file__).parent.parent / "web" / "static" / "art" / "giannis.svg"


def register(app: typer.Typer) -> None:
    app.command()(shortcut)


def shortcut() -> None:
    """Put a launcher for the page on the desktop."""
    from trainer.app.shortcut import make_shortcut

    for file in make_shortcut(_ICON):
        print(message("shortcut.made", path=file))
