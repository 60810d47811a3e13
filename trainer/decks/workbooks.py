"""The rows of .xlsx and .ods workbooks."""

import io

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from trainer.core.errors import BaouloError
from trainer.decks.limits import MAX_ROWS, too_many_cards
from trainer.decks.reading import Row
from trainer.decks.workbook_guard import checked_copy


def read_sheets(data: bytes) -> dict[str, list[Row]]:
    """Each visible sheet's rows with anything in them, by the sheet's name."""
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(checked_copy(data)))
        grids = {
            sheet.name: workbook.get_sheet_by_name(sheet.name).to_python(skip_empty_area=False)
            for sheet in workbook.sheets_metadata
            if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
        }
    except (BaouloError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:
        # Zip, XML and spreadsheet readers each fail in many ways, and a Rust panic is no Exception.
        raise BaouloError("decks.damaged") from error
    sheets: dict[str, list[Row]] = {}
    for name, grid in grids.items():
        filled = [(number, cells) for number, cells in enumerate(grid, 1) if cells.count("") < len(cells)]
        if len(filled) > MAX_ROWS:
            raise too_many_cards()
        sheets[name] = [Row(number, tuple(map(_as_text, cells))) for number, cells in filled]
    return sheets


def _as_text(value: object) -> str:
    return f"{value:.0f}" if isinstance(value, float) and value.is_integer() else str(value)
