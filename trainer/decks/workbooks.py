"""The rows of .xlsx and .ods workbooks."""

import io
import zipfile
from collections.abc import Iterator, Sequence
from xml.etree import ElementTree

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from trainer.decks.limits import MAX_ROWS, too_many_cards
from trainer.decks.office_guard import checked_copy, refusing_damage
from trainer.decks.reading import Row

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"

_Merges = dict[tuple[int, int], int]
"""The last row of each merged cell, by its first row and column, all from 0."""


def read_sheets(data: bytes) -> dict[str, list[Row]]:
    """Each visible sheet's rows with anything in them, by the sheet's name."""
    sheets: dict[str, list[Row]] = {}
    with refusing_damage():
        copy = checked_copy(data)
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(copy))
        ods_merges = _ods_merges(copy)
        for about in workbook.sheets_metadata:
            if about.typ == SheetTypeEnum.WorkSheet and about.visible == SheetVisibleEnum.Visible:
                sheet = workbook.get_sheet_by_name(about.name)
                merges = {first: last[0] for first, last in sheet.merged_cell_ranges or ()}
                grid = sheet.to_python(skip_empty_area=False)
                sheets[about.name] = list(_rows(grid, ods_merges.get(about.name, merges)))
    return sheets


def _rows(grid: Sequence[Sequence[object]], merges: _Merges) -> Iterator[Row]:
    """A cell that is merged downwards is repeated in each row that has anything else."""
    filled = [(at, cells) for at, cells in enumerate(grid) if cells.count("") < len(cells)]
    if len(filled) > MAX_ROWS:
        raise too_many_cards()
    reaching: dict[int, tuple[int, str]] = {}
    for at, values in filled:
        cells = list(map(_as_text, values))
        for column, cell in enumerate(cells if merges else ()):
            if cell and (at, column) in merges:
                reaching[column] = (merges[at, column], cell)
            elif not cell and column in reaching and at <= reaching[column][0]:
                cells[column] = reaching[column][1]
        yield Row(at + 1, tuple(cells))


def _ods_merges(copy: bytes) -> dict[str, _Merges]:
    """By sheet. The spreadsheet library knows only those of .xlsx."""
    with zipfile.ZipFile(io.BytesIO(copy)) as package:
        content = package.read("content.xml") if "content.xml" in package.namelist() else b""
    sheets: dict[str, _Merges] = {}
    for table in ElementTree.fromstring(content).iter(f"{_TABLE}table") if b"rows-spanned" in content else ():
        merges, at = sheets.setdefault(table.get(f"{_TABLE}name", ""), {}), 0
        for row in table.iter(f"{_TABLE}table-row"):
            column = 0
            for cell in row:
                if spanned := cell.get(f"{_TABLE}number-rows-spanned"):
                    merges[at, column] = at + int(spanned) - 1
                column += int(cell.get(f"{_TABLE}number-columns-repeated", 1))
            at += int(row.get(f"{_TABLE}number-rows-repeated", 1))
    return sheets


def _as_text(value: object) -> str:
    return f"{value:.0f}" if isinstance(value, float) and value.is_integer() else str(value)
