"""Splitting text into rows and cells, when nobody has said what the separator is."""

import csv
import re

from trainer.decks.cells import tidy
from trainer.decks.headings import HEADER_WITHIN, column_names
from trainer.decks.limits import MAX_ROWS, too_many_cards
from trainer.decks.reading import Row

Line = tuple[int, str]

_SPACES = "  "
_SEPARATORS = ("\t", ";", ",", "|", " - ", " – ", ": ", _SPACES)
_DECLARED = re.compile(r'"?sep=(.)"?[;,\s]*', re.IGNORECASE)
_FILLED_LINE = re.compile(r'^[\t ;,|"]*+[^\n][^\n]*', re.MULTILINE)
_QUOTED_CELL = re.compile(r'"[^"]*"')
_MOST_LINES_IN_A_CELL = 8


def split_lines(lines: list[Line], filename: str = "") -> list[Row]:
    if lines and (declared := _DECLARED.fullmatch(lines[0][1])):
        lines, separator = lines[1:], declared[1]
    else:
        separator = _separator([line for _, line in lines], filename.lower().endswith(".csv"))
    rows = split_at(lines, separator)
    return _rejoin_commas(rows) if separator == "," else rows


def split_at(lines: list[Line], separator: str) -> list[Row]:
    return [Row(number, _cells(line, separator)) for number, line in _join_quoted(lines, separator)]


def lines_of(text: str) -> list[Line]:
    """The lines that hold more than separators, numbered."""
    for ending in ("\r\r\n", "\r\n", "\r", "\x0b", "\x0c", "\x85", "\u2028", "\u2029"):
        text = text.replace(ending, "\n")
    # A Greek keyboard's question mark is the semicolon's twin.
    text = text.replace("\u037e", ";")
    lines: list[Line] = []
    number, counted_to = 1, 0
    for match in _FILLED_LINE.finditer(text):
        number += text.count("\n", counted_to, match.start())
        counted_to = match.start()
        lines.append((number, match[0]))
        if len(lines) > MAX_ROWS:
            raise too_many_cards()
    return lines


def _separator(lines: list[str], is_csv: bool) -> str:
    """The empty string for one bare column."""
    starts = [line[:2000] for line in lines]

    def columns_named(separator: str) -> int:
        rows = (tuple(map(tidy, _cells(line, separator))) for line in starts[:HEADER_WITHIN])
        return max((len(column_names(cells)) for cells in rows), default=0)

    by_header = max(_SEPARATORS, key=columns_named)
    if columns_named(by_header) > 1:
        return by_header
    unquoted = [_QUOTED_CELL.sub("x", line).strip(" ") for line in starts]
    # A program puts no space after a separator; a person writing a sentence does.
    for candidate, pattern in (("\t", r"\t"), (";", r";[^ ]"), ("|", r"\|"), (",", r"\D,[^ ]|,[^ \d]")):
        share = 0.5 if candidate == "," and not is_csv else 0
        if sum(bool(re.search(pattern, line)) for line in unquoted) > share * len(lines):
            return candidate
    for candidate in ("; ", ", ", " - ", " – "):
        if sum(_is_short_cells(line, candidate) for line in unquoted) > 0.6 * len(lines):
            return candidate.rstrip() if candidate[0] != " " else candidate
    return ""


def _is_short_cells(line: str, separator: str) -> bool:
    """«Μήλο, φρούτα» is two cells, and «Όταν βρέχει, παίρνω ομπρέλα» one."""
    lengths = [len(cell.split()) for cell in line.split(separator)]
    return len(lengths) > 1 and (
        separator != ", " or (max(lengths) <= 3 and lengths[1:].count(1) * 2 >= len(lengths) - 1)
    )


def _join_quoted(lines: list[Line], separator: str) -> list[Line]:
    """A quoted cell may run over several lines; a stray quotation mark must not swallow any."""
    joined: list[Line] = []
    at = 0
    while at < len(lines):
        number, line = lines[at]
        taken = 1
        if line.count('"') % 2 and any(cell.startswith('"') for cell in _split(line, separator)):
            for count in range(2, _MOST_LINES_IN_A_CELL + 1):
                longer = "\n".join(text for _, text in lines[at : at + count])
                if longer.count('"') % 2 == 0:
                    if _parsed(longer, separator) is not None:
                        line, taken = longer, count
                    break
        joined.append((number, line))
        at += taken
    return joined


def _split(line: str, separator: str) -> list[str]:
    return line.split(separator) if separator else [line]


def _parsed(line: str, separator: str) -> list[str] | None:
    delimiter = separator if len(separator) == 1 and separator != '"' else "\x1f"
    try:
        return next(
            csv.reader([line], delimiter=delimiter, skipinitialspace=delimiter != " ", strict=True), []
        )
    except csv.Error:
        return None


def _cells(line: str, separator: str) -> tuple[str, ...]:
    if separator == _SPACES:
        return tuple(re.split(" {2,}", line.strip()))
    if len(separator) <= 1 and '"' in line and (cells := _parsed(line, separator)) is not None:
        return tuple(cells)
    return tuple(_split(line, separator))


def _rejoin_commas(rows: list[Row]) -> list[Row]:
    """Mends a sentence whose own comma was left unquoted, in a file whose separators have no space."""
    spaced = sum(any(cell.startswith(" ") for cell in row.cells[1:100]) for row in rows)
    tight = any(len(row.cells) > 1 and not row.cells[1].startswith(" ") for row in rows[:HEADER_WITHIN])
    if not spaced or not tight:
        return rows
    width = min(len(row.cells) for row in rows if len(row.cells) > 1)
    mended = []
    for number, cells in rows:
        merged: list[str] = []
        spare = len(cells) - width if len(cells) < 100 else 0
        for cell in cells:
            if merged and spare > 0 and cell.startswith(" "):
                merged[-1] += "," + cell
                spare -= 1
            else:
                merged.append(cell)
        mended.append(Row(number, tuple(merged)))
    return mended
