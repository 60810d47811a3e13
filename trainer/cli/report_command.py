"""`baoulo report`."""

import sys
from datetime import date, datetime
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from trainer.cli.options import ClientOption
from trainer.core.errors import BaouloError
from trainer.core.lexicon import message


def register(app: typer.Typer) -> None:
    app.command()(report)


def _date(text: str | None) -> date | None:
    if text is None:
        return None
    for layout in ("%d/%m/%Y", "%d/%m/%y", "%Y/%m/%d"):
        try:
            return datetime.strptime(text.strip().replace("-", "/").replace(".", "/"), layout).date()
        except ValueError:
            continue
    raise BaouloError("clinic.bad_date", text=text)


def report(
    client: ClientOption,
    out: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help=".pdf, .xlsx, .csv or .txt. Without it, prints the paragraph for notes."
        ),
    ] = None,
    since: Annotated[str | None, typer.Option("--from", metavar="DD/MM/YYYY", help="The first day.")] = None,
    until: Annotated[str | None, typer.Option("--to", metavar="DD/MM/YYYY", help="The last day.")] = None,
) -> None:
    """Write a client's report, or their trials as a spreadsheet."""
    from trainer.app import clinic, clinic_reports
    from trainer.reports.paragraph import paragraph
    from trainer.store.database import open_database

    period = _date(since), _date(until)
    with open_database() as database:
        if out is None:
            print(paragraph(clinic_reports.record_of(database, client, *period)))
            return
        data = clinic_reports.report(
            database, client, out.name, *period, warn=partial(print, file=sys.stderr)
        )
        clinic.write_private(database, out, data)
    print(message("clinic.written", path=out))
