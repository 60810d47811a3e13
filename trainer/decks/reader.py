"""Word lists from files and pasted text."""

import os
from dataclasses import replace
from pathlib import Path

from trainer.core.cards import Card
from trainer.core.errors import BaouloError
from trainer.decks.cells import tidy
from trainer.decks.checks import keep_good, review
from trainer.decks.decoding import decode
from trainer.decks.headings import find_header
from trainer.decks.layout import cards_in, tidy_rows
from trainer.decks.limits import MAX_BYTES, MEGABYTE
from trainer.decks.reading import ListReading, Problem, Row, problem
from trainer.decks.text_rows import split_text

__all__ = ["MAX_BYTES", "ListReading", "Problem", "load_deck", "read_file", "read_list"]

_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_MOST_ROWS_OF_A_COVER_SHEET = 3


def load_deck(path: str | os.PathLike[str]) -> tuple[Card, ...]:
    """The playable cards of a .txt, .csv, .tsv, .xlsx or .ods word list, in order.

    Rows that cannot be played are left out; `baoulo deck check` names them.
    Raises BaouloError if the file cannot be read, is past a limit or has no card.
    """
    file = Path(path)
    cards = keep_good(_written_cards(_bytes_of(file), file.name)[0]).cards
    if not cards:
        raise BaouloError("decks.empty")
    return cards


def read_file(path: Path) -> ListReading:
    return read_list(_bytes_of(path), path.name)


def read_list(data: bytes, filename: str = "") -> ListReading:
    """The good cards, and each problem by row. The format is told from the content."""
    written, noticed = _written_cards(data, filename)
    reading = review(written)
    if not reading.cards:
        raise BaouloError("decks.empty")
    return replace(
        reading, problems=tuple(sorted([*noticed, *reading.problems], key=lambda found: found.row))
    )


def _bytes_of(path: Path) -> bytes:
    name = tidy(str(path))
    try:
        if path.is_dir():
            raise BaouloError("decks.folder", name=name)
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except (FileNotFoundError, NotADirectoryError, ValueError):
        raise BaouloError("decks.missing", name=name) from None
    except OSError:
        raise BaouloError("decks.unreadable", name=name) from None


def _written_cards(data: bytes, filename: str) -> tuple[list[tuple[int, Card]], list[Problem]]:
    if len(data) > MAX_BYTES:
        raise BaouloError("decks.too_big", limit=MAX_BYTES // MEGABYTE)
    if data.startswith(_OLD_OFFICE):
        raise BaouloError("decks.old_workbook")
    if data.startswith(_ZIP):
        rows, noticed = _best_sheet(data)
    else:
        text = decode(data)
        if text.isascii() and "???" in text:
            raise BaouloError("decks.greek_lost")
        rows, noticed = tidy_rows(split_text(text, filename)), []
    cards, problems = cards_in(rows)
    return cards, noticed + problems


def _best_sheet(data: bytes) -> tuple[list[Row], list[Problem]]:
    """The first sheet with a header, or else the first that is more than a cover."""
    from trainer.decks.workbooks import read_sheets

    sheets = {name: rows for name, written in read_sheets(data).items() if (rows := tidy_rows(written))}
    if not sheets:
        return [], []

    headed = [name for name, rows in sheets.items() if find_header(rows[:-1]) is not None]
    long = [name for name, rows in sheets.items() if len(rows) > _MOST_ROWS_OF_A_COVER_SHEET]
    best = (*headed, *long, *sheets)[0]
    rows = sheets[best]
    return rows, [problem(rows[0].number, "other_sheets", "", other=tidy(best))] if len(sheets) > 1 else []
