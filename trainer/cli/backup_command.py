"""`baoulo backup` and `baoulo restore`."""

from pathlib import Path
from typing import Annotated

import typer

from trainer.core.lexicon import message

FileArgument = Annotated[Path, typer.Argument(metavar="FILE")]


def register(app: typer.Typer) -> None:
    app.command()(backup)
    app.command()(restore)


def backup(file: FileArgument) -> None:
    """Copy all records, games and settings into one file."""
    from trainer.store.backups import back_up
    from trainer.store.database import check_database, database_path, open_database

    # One in an older format is copied as it is, which needs no room and no right to write beside it.
    if not (database_path().exists() and check_database(database_path())):
        open_database().close()
    back_up(database_path(), file)
    print(message("clinic.written", path=file))


def restore(file: FileArgument) -> None:
    """Put a backup in place of everything here, which is first set aside."""
    from trainer.store import backups
    from trainer.store.database import database_path

    aside = backups.restore(database_path(), file)
    print(message("clinic.restored"))
    if aside:
        print(message("clinic.set_aside", path=aside))
