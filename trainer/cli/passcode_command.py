"""`baoulo passcode`."""

import getpass
import sys

import typer

from trainer.core.errors import BaouloError
from trainer.core.lexicon import message
from trainer.core.paths import home

commands = typer.Typer(
    help="The passcode of the therapist's page. It is not encryption, and these commands never ask for it.",
    no_args_is_help=True,
    rich_markup_mode=None,
)


def register(app: typer.Typer) -> None:
    app.add_typer(commands, name="passcode")


def _asked() -> str:
    if not sys.stdin.isatty():
        return sys.stdin.readline()
    first, second = (getpass.getpass(message(f"workbench.{key}")) for key in ("ask_new", "ask_again"))
    if first != second:
        raise BaouloError("workbench.passcodes_differ")
    return first


@commands.command("set")
def set_passcode() -> None:
    """Set or replace it. It is asked for twice, or read as one line from a pipe."""
    from trainer.store.database import open_database
    from trainer.store.passcode import Passcode

    if not home().exists():
        open_database().close()
    print(message("workbench.passcode_set", recovery=Passcode(home()).set(_asked())))


@commands.command()
def remove() -> None:
    """Remove it, as when it has been forgotten. No record changes."""
    from trainer.store.passcode import Passcode

    Passcode(home()).remove()
    print(message("workbench.passcode_removed"))
