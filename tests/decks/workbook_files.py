"""Workbooks for tests, as bytes."""

import io
import zipfile
from xml.sax.saxutils import escape

import openpyxl

_ODS = "application/vnd.oasis.opendocument.spreadsheet"
_SPACES = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for name in ("office", "table", "text", "manifest")
)


def xlsx(*sheets, change=lambda workbook: None):
    workbook = openpyxl.Workbook()
    workbook.remove(workbook.active)
    for rows in sheets:
        sheet = workbook.create_sheet()
        for row in rows:
            sheet.append(row)
    change(workbook)
    file = io.BytesIO()
    workbook.save(file)
    return file.getvalue()


def ods_cell(text, repeats=1):
    start = f'<table:table-cell table:number-columns-repeated="{repeats}"'
    if not text:
        return f"{start}/>"
    return f'{start} office:value-type="string"><text:p>{escape(text)}</text:p></table:table-cell>'


def ods_row(cells, repeats=1):
    return f'<table:table-row table:number-rows-repeated="{repeats}">{cells}</table:table-row>'


def ods(rows, extra=""):
    """As LibreOffice saves it: padded with empty cells to the edges of the sheet."""
    body = "".join(ods_row("".join(map(ods_cell, row)) + ods_cell("", 16000)) for row in rows)
    body += extra + ods_row(ods_cell("", 16384), 1_000_000)
    return zipped(
        {
            "mimetype": _ODS,
            "META-INF/manifest.xml": f"<manifest:manifest {_SPACES}>"
            '<manifest:file-entry manifest:full-path="/" '
            f'manifest:media-type="{_ODS}"/></manifest:manifest>',
            "content.xml": f"<office:document-content {_SPACES}><office:body><office:spreadsheet>"
            f'<table:table table:name="Φύλλο1">{body}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        }
    )


def zipped(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def parts_of(workbook):
    with zipfile.ZipFile(io.BytesIO(workbook)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def edited(workbook, part, old, new):
    parts = parts_of(workbook)
    assert old.encode() in parts[part]
    return zipped({**parts, part: parts[part].replace(old.encode(), new.encode())})
