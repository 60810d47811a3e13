"""The paragraphs and tables of .docx and .odt documents."""

import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache
from typing import Any

from trainer.core.errors import BaouloError
from trainer.decks.limits import MAX_COLUMNS, MAX_ROWS, too_many_cards
from trainer.decks.office_guard import checked_copy, refusing_damage

_MOST_ELEMENTS = 300_000
_MOST_BLOCKS = 3 * MAX_ROWS
_MOST_CELLS = 10 * MAX_ROWS
_LINE_BREAK = re.compile("[\n\x0b\u2028]")
_HEADING_STYLE = re.compile("heading|title|subtitle", re.IGNORECASE)
_CONTENTS_STYLE = re.compile("toc ", re.IGNORECASE)
# Word writes each text box twice, the second time for older programs.
_NOT_DOCX_TEXT = ".//*[local-name()='Fallback'] | .//w:del | .//w:moveFrom | .//w:r[w:rPr/w:vanish]"
_NOT_ODT_TEXT = (
    ".//office:annotation | .//text:note | .//text:tracked-changes | .//text:table-of-content"
    " | .//svg:title | .//svg:desc | .//office:binary-data"
)


class Kind(Enum):
    PLAIN = auto()
    HEADING = auto()
    ITEM = auto()
    """Of a bulleted or numbered list."""
    TABLE_START = auto()
    TABLE_ROW = auto()


@dataclass(frozen=True, slots=True)
class Block:
    """A line of text as one cell, or a row of a table."""

    kind: Kind
    cells: tuple[str, ...]


def read_document(data: bytes, suffix: str) -> list[Block]:
    """In reading order, empty ones too. Comments, footnotes, page headers and deleted text are left out."""
    blocks, cells = [], 0
    with refusing_damage():
        file = io.BytesIO(checked_copy(data, _MOST_ELEMENTS))
        for block in _docx(file) if suffix == "docx" else _odt(file):
            blocks.append(block)
            cells += len(block.cells)
            if len(blocks) > _MOST_BLOCKS or cells > _MOST_CELLS:
                raise too_many_cards()
    return blocks


def _lines(kind: Kind, text: str) -> Iterator[Block]:
    return (Block(kind, (line,)) for line in _LINE_BREAK.split(text))


def _table(rows: Iterator[list[str | None]]) -> Iterator[Block]:
    """None stands for a cell that is merged with the one above it."""
    above: tuple[str, ...] = ()
    for at, row in enumerate(rows):
        above = tuple("".join(above[n : n + 1]) if cell is None else cell for n, cell in enumerate(row))
        yield Block(Kind.TABLE_ROW if at else Kind.TABLE_START, above if any(row) else ())


def _docx(file: io.BytesIO) -> Iterator[Block]:
    import docx
    from docx.enum.style import WD_STYLE_TYPE
    from docx.oxml.ns import qn

    document = docx.Document(file)
    body = document.element.body
    _refuse_if_many(body.xpath("count(.//w:p)"), body.xpath("count(w:p[w:r/w:t] | w:tbl/w:tr[.//w:t])"))
    for element in body.xpath(_NOT_DOCX_TEXT):
        element.getparent().remove(element)
    paragraph_tag, table_tag, row_tag, cell_tag = map(qn, ("w:p", "w:tbl", "w:tr", "w:tc"))

    @cache
    def style_kind(style_id: str | None) -> Kind | None:
        style = document.styles.get_by_id(style_id, WD_STYLE_TYPE.PARAGRAPH)
        name = (style.name or "") if style else ""
        if _HEADING_STYLE.match(name):
            return Kind.HEADING
        if _CONTENTS_STYLE.match(name):
            return None
        return Kind.ITEM if style and style.element.xpath("w:pPr/w:numPr") else Kind.PLAIN

    def text(paragraph: Any) -> str:
        # `Paragraph.text` would miss tracked insertions and form fields.
        runs = paragraph.iter(qn("w:r"))
        return "".join(run.text for run in runs if next(run.iterancestors(paragraph_tag)) is paragraph)

    def within(parent: Any, *tags: str) -> Iterator[Any]:
        for child in parent:
            yield from [child] if child.tag in tags else within(child, *tags)

    def cells(row: Any) -> list[str | None]:
        found: list[str | None] = [""] * min(row.grid_before, MAX_COLUMNS)
        for cell in within(row, cell_tag):
            found.append(
                None if cell.vMerge == "continue" else "\n".join(map(text, cell.iter(paragraph_tag)))
            )
            found += [""] * (min(cell.grid_span, MAX_COLUMNS) - 1)
        return found

    def blocks(parent: Any) -> Iterator[Block]:
        for child in within(parent, paragraph_tag, table_tag):
            if child.tag == table_tag:
                yield from _table(map(cells, within(child, row_tag)))
            elif kind := style_kind(child.style):
                listed = kind is Kind.PLAIN and child.pPr is not None and child.pPr.numPr is not None
                yield from _lines(Kind.ITEM if listed else kind, text(child))
                yield from blocks(child)

    return blocks(body)


def _odt(file: io.BytesIO) -> Iterator[Block]:
    import odfdo

    body = odfdo.Document(file).body
    _refuse_if_many(
        len(body.xpath(".//text:p | .//text:h")), len(body.xpath("text:p[text()] | .//text:list-item"))
    )
    for element in body.get_elements(_NOT_ODT_TEXT):
        element.delete()

    def repeats(element: Any, name: str, most: int) -> range:
        return range(min(element.get_attribute_integer(f"table:number-{name}-repeated") or 1, most))

    def rows(table: Any) -> Iterator[list[str | None]]:
        merged_until: dict[int, int] = {}
        for at, row in enumerate(table.get_elements("table:table-row | */table:table-row")):
            found: list[str | None] = []
            for cell in row.children[:MAX_COLUMNS]:
                if spanned := cell.get_attribute_integer("table:number-rows-spanned"):
                    merged_until[len(found)] = at + spanned
                text = "\n".join(line for block in blocks(cell, Kind.PLAIN) for line in block.cells)
                covered = cell.tag == "table:covered-table-cell"
                for _ in repeats(cell, "columns", MAX_COLUMNS):
                    found.append(None if covered and at < merged_until.get(len(found), 0) else text)
            yield found

    def blocks(parent: Any, kind: Kind) -> Iterator[Block]:
        for child in parent.children:
            if child.tag == "table:table":
                yield from _table(rows(child))
            elif child.tag in ("text:p", "text:h"):
                frames = child.get_elements("draw:*") if child.children else []
                for frame in frames:
                    frame.delete()
                is_heading = child.tag == "text:h" or _HEADING_STYLE.match(child.style or "")
                yield from _lines(Kind.HEADING if is_heading else kind, child.inner_text.removesuffix("\n"))
                for frame in frames:
                    yield from blocks(frame, kind)
            else:
                yield from blocks(child, Kind.ITEM if child.tag == "text:list" else kind)

    return blocks(body, Kind.PLAIN)


def _refuse_if_many(paragraphs: float, filled_rows: float) -> None:
    """Counting is far quicker than reading."""
    if filled_rows > MAX_ROWS:
        raise too_many_cards()
    if paragraphs > _MOST_BLOCKS:
        raise BaouloError("decks.document_too_long", limit=f"{_MOST_BLOCKS:,}".replace(",", "."))
