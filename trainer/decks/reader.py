"""Word lists from files and pasted text."""

import os
from collections.abc import Iterable
from dataclasses import replace
from itertools import islice
from pathlib import Path

from trainer.core.cards import Card
from trainer.core.errors import BaouloError
from trainer.decks.anki import anki_rows
from trainer.decks.cells import tidy
from trainer.decks.checks import keep_good, review
from trainer.decks.decoding import decode, is_misdecoded
from trainer.decks.document_layout import cards_in_document
from trainer.decks.documents import Block, read_document
from trainer.decks.headings import find_header
from trainer.decks.layout import cards_in, tidy_rows
from trainer.decks.limits import MAX_BYTES, MAX_CELL_CHARACTERS, MEGABYTE
from trainer.decks.office_guard import document_suffix
from trainer.decks.reading import ListReading, Problem, Row, problem
from trainer.decks.text_rows import Line, lines_of, split_lines

__all__ = [
    "MAX_BYTES",
    "ListReading",
    "Problem",
    "bytes_of",
    "load_deck",
    "read_file",
    "read_list",
    "read_rows",
]

_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_MOST_ROWS_OF_A_COVER_SHEET = 3
_SAMPLE_CELLS = 200


def load_deck(path: str | os.PathLike[str]) -> tuple[Card, ...]:
    """The playable cards of a .txt, .csv, .tsv, .xlsx, .ods, .docx or .odt word list, in order.

    Rows that cannot be played are left out; `baoulo deck check` names them.
    Raises BaouloError if the file cannot be read, is past a limit or has no card.
    """
    file = Path(path)
    cards = keep_good(_written_cards(bytes_of(file), file.name)[0]).cards
    if not cards:
        raise BaouloError("decks.empty")
    return cards


def read_file(path: Path) -> ListReading:
    return read_list(bytes_of(path), path.name)


def read_list(data: bytes, filename: str = "") -> ListReading:
    """The good cards, and each problem by row. The format is told from the content."""
    written, noticed = _written_cards(data, filename)
    reading = review(written)
    if not reading.cards:
        raise BaouloError("decks.empty")
    return replace(
        reading, problems=tuple(sorted([*noticed, *reading.problems], key=lambda found: found.row))
    )


def read_rows(data: bytes) -> list[Row]:
    """For lists of other things than cards: a table's cells, and each line of text as one cell, unsplit."""
    if (blocks := _document(data)) is not None:
        return [Row(number, block.cells) for number, block in enumerate(blocks, 1) if any(block.cells)]
    if data.startswith(_ZIP):
        return _best_sheet(data)[0]
    lines = _lines(data)
    return anki_rows(lines) or [Row(number, (line,)) for number, line in lines]


def bytes_of(path: Path) -> bytes:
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
    if (blocks := _document(data)) is not None:
        return cards_in_document(blocks)
    if data.startswith(_ZIP):
        rows, noticed = _best_sheet(data)
    else:
        lines = _lines(data)
        rows, noticed = tidy_rows(anki_rows(lines) or split_lines(lines, filename)), []
    cards, problems = cards_in(rows)
    return cards, noticed + problems


def _document(data: bytes) -> list[Block] | None:
    """None for a file of another kind. One that is of no readable kind is refused."""
    if len(data) > MAX_BYTES:
        raise BaouloError("decks.too_big", limit=MAX_BYTES // MEGABYTE)
    if data.startswith(_OLD_OFFICE):
        raise BaouloError("decks.old_workbook")
    suffix = document_suffix(data) if data.startswith(_ZIP) else ""
    if not suffix:
        return None
    blocks = read_document(data, suffix)
    _refuse_if_spoilt(cell for block in blocks for cell in block.cells)
    return blocks


def _lines(data: bytes) -> list[Line]:
    lines = lines_of(decode(data))
    _refuse_if_spoilt(line for _, line in lines)
    return lines


def _refuse_if_spoilt(texts: Iterable[str]) -> None:
    """By an earlier save in the wrong encoding. Single spoilt rows are only left out."""
    sample = [text[:MAX_CELL_CHARACTERS] for text in islice(filter(None, texts), _SAMPLE_CELLS)]
    if all(text.isascii() for text in sample) and any("???" in text for text in sample):
        raise BaouloError("decks.greek_lost")
    beyond_ascii = [text for text in sample if not text.isascii()]
    spoilt = [text for text in beyond_ascii if is_misdecoded(text) or "\ufffd" * 3 in text]
    if 2 * len(spoilt) > len(beyond_ascii):
        raise BaouloError("decks.misdecoded", text=tidy(spoilt[0])[:20])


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
    _refuse_if_spoilt(cell for row in rows for cell in row.cells)
    return rows, [problem(rows[0].number, "other_sheets", "", other=tidy(best))] if len(sheets) > 1 else []
