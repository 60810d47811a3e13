"""Refuses a small workbook or document that would fill the memory once opened.

The spreadsheet library lays each sheet out as a full grid, so one cell in the far corner is enough.
"""

import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from xml.parsers import expat

from trainer.core.errors import BaouloError
from trainer.decks.limits import MEGABYTE

MAX_UNPACKED_BYTES = 30 * MEGABYTE

_MOST_PARTS = 2000
_MOST_ROWS = 100_000
_MOST_GRID_CELLS = 2_000_000
_MOST_FILLED_CELLS = 200_000
_MOST_ELEMENTS = 1_000_000
_MOST_CHARACTERS = 200 * MEGABYTE
# The standard lets an .ods cell with text name no type; the library would read it as empty.
_UNTYPED_TEXT_CELL = re.compile(rb"(<table:table-cell(?![^<>]*value-type)[^<>]*+)>(?=<text:p)")
# It would also read the description of a picture in a cell as part of that cell's text.
_PICTURE_TEXT = re.compile(rb"<svg:(title|desc)>[^<]*+</svg:\1>")
_CELL_NAME = re.compile(r"\$?([A-Za-z]+)\$?([0-9]+)")


@contextmanager
def refusing_damage() -> Iterator[None]:
    try:
        yield
    except (BaouloError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:
        # Zip, XML and office readers each fail in many ways, and a Rust panic is no Exception.
        raise BaouloError("decks.damaged") from error


def document_suffix(data: bytes) -> str:
    """`docx` or `odt`, or nothing for any other archive."""
    with refusing_damage():
        package = zipfile.ZipFile(io.BytesIO(data))
        names = package.namelist()
        if "mimetype" in names and b"opendocument.text" in package.open("mimetype").read(200):
            return "odt"
    return "docx" if any(name.startswith("word/") for name in names) else ""


def checked_copy(data: bytes, most_elements: int = _MOST_ELEMENTS) -> bytes:
    """The archive with only what was measured here. Its pictures and other such parts are emptied."""
    copy = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(copy, "w") as target:
        parts = {part.filename: part for part in source.infolist()}
        if len(parts) > _MOST_PARTS or sum(part.file_size for part in parts.values()) > MAX_UNPACKED_BYTES:
            raise _too_big()
        measure = _Measure(most_elements)
        for name, part in parts.items():
            is_xml = name.lower().endswith((".xml", ".rels"))
            if is_xml or name == "mimetype":
                # A bounded read, because the declared size may be false.
                with source.open(part) as packed:
                    content = packed.read(part.file_size + 1)
                if name == "content.xml":
                    content = _PICTURE_TEXT.sub(b"", content)
                    content = _UNTYPED_TEXT_CELL.sub(rb'\1 office:value-type="string">', content)
                if is_xml and content.strip():
                    measure.scan(content)
                target.writestr(name, content)
            else:
                target.writestr(name, b"")
    return copy.getvalue()


def _too_big() -> BaouloError:
    return BaouloError("decks.unpacks_too_big", limit=MAX_UNPACKED_BYTES // MEGABYTE)


class _Measure:
    """Follows the rows and cells of .xlsx and .ods alike."""

    def __init__(self, most_elements: int) -> None:
        self._most_elements = most_elements
        self._elements = self._filled = self._grid = 0
        self._text = self._longest_text = 0
        self._new_sheet()

    def _new_sheet(self) -> None:
        self._row = self._column = self._last_row = self._last_column = 0
        self._row_repeats = self._column_repeats = 1

    def scan(self, content: bytes) -> None:
        self._new_sheet()
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartDoctypeDeclHandler = self._doctype
        parser.StartElementHandler = self._element
        parser.CharacterDataHandler = lambda text: self._add_text(len(text))
        parser.Parse(content, True)

    def _doctype(self, _name: str, _system: str | None, _public: str | None, declares_entities: int) -> None:
        if declares_entities:
            raise BaouloError("decks.damaged")

    def _element(self, name: str, attributes: dict[str, str]) -> None:
        self._elements += 1
        if self._elements > self._most_elements:
            raise _too_big()
        match name.rpartition(":")[2]:
            case "c":
                self._start_xlsx_cell(attributes.get("r"))
            case "v" | "is" | "f":
                self._fill()
            case "row":
                self._row, self._column = int(attributes.get("r", self._row + 1)), 0
            case "si":
                self._text = 0
            case "sst" if int(attributes.get("uniqueCount", 0)) > _MOST_ELEMENTS:
                raise _too_big()
            case "table":
                self._new_sheet()
            case "table-row":
                self._row_repeats = _count(attributes, "table:number-rows-repeated")
                self._row, self._column = self._row + self._row_repeats, 0
            case "table-cell" | "covered-table-cell":
                self._column_repeats = _count(attributes, "table:number-columns-repeated")
                self._column += self._column_repeats
                self._text = len(attributes.get("office:string-value", ""))
                if any("value" in key or "formula" in key for key in attributes):
                    self._fill()
            case "s":
                self._add_text(_count(attributes, "text:c"))

    def _start_xlsx_cell(self, name: str | None) -> None:
        self._text = 0
        self._column += 1
        if name is not None:
            place = _CELL_NAME.fullmatch(name)
            if not place or len(name) > 20:
                raise BaouloError("decks.damaged")
            letters = reversed(place[1].upper())
            self._column = sum((ord(letter) - ord("@")) * 26**power for power, letter in enumerate(letters))
            self._row = int(place[2])

    def _fill(self) -> None:
        self._grid -= self._last_row * self._last_column
        self._last_row = max(self._last_row, self._row)
        self._last_column = max(self._last_column, self._column)
        self._grid += self._last_row * self._last_column
        self._filled += self._row_repeats * self._column_repeats
        if self._last_row > _MOST_ROWS or self._grid > _MOST_GRID_CELLS or self._filled > _MOST_FILLED_CELLS:
            raise BaouloError("decks.sheet_too_big", row=self._last_row, column=self._last_column)
        self._add_text(0)

    def _add_text(self, length: int) -> None:
        """One long text may be copied into every cell."""
        self._text += length
        self._longest_text = max(self._longest_text, self._text)
        if self._longest_text * max(self._filled, 1) > _MOST_CHARACTERS:
            raise _too_big()


def _count(attributes: dict[str, str], name: str) -> int:
    return max(1, int(attributes.get(name, 1)))
