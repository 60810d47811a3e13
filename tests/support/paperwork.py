"""Records to report on, and reading a report back."""

import io
from datetime import date, datetime

from pypdf import PdfReader

from tests.support.drilling import drill, up_to
from trainer.reports.records import Record, Run, Visit, numbered


def record(*sittings):
    """One sitting a day, from the first of March."""
    visits = []
    for day, sitting in enumerate(sittings, 1):
        (step,) = sitting.result["steps"]
        run = Run(step["drill"], step["protocol"], step["complete"], date(2026, 3, day), sitting.trials)
        visits.append(Visit(day, datetime(2026, 3, day, 10), sitting.clock, True, (run,)))
    return Record("Κ01", numbered(visits))


def span(longest, **options):
    return drill({"drill": "span", **options.pop("step", {})}, **options).finish(up_to(longest))


def pdf_pages(data):
    texts = []
    for page in PdfReader(io.BytesIO(data)).pages:
        assert (round(page.mediabox.width), round(page.mediabox.height)) == (595, 842)
        texts.append(" ".join(page.extract_text().split()))
    return texts


def pdf_text(data):
    return " ".join(pdf_pages(data))
