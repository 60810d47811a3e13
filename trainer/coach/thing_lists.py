"""Reading a person's own things from lines or a table, as people write them."""

import csv
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from trainer.coach.things import (
    BETWEEN_ITEMS,
    LONGEST_LIST,
    MOST_THINGS,
    Thing,
    checked_things,
    is_question,
    items_in,
)
from trainer.core.errors import BaouloError
from trainer.core.lexicon import load
from trainer.decks.cells import has_list_mark, tidy
from trainer.decks.reading import Row
from trainer.greek.letters import bare

_HEADER_WITHIN = 10
# The colon of «8:30» parts nothing.
_PARTING = re.compile(r"[;?]+[\s;,|]*|\t|\||(?<!\d):|:(?!\d)|=| [-–—→] ")


@dataclass
class _Written:
    """A question or title as it stands in a file, with what was found for it."""

    line: int
    question: str
    answers: list[str] = field(default_factory=list)
    open: bool = False
    """Whether its answers are on the lines below."""


def things_in(rows: Sequence[Row], filename: str = "") -> list[Thing]:
    """Each row is a question with its answer, a title, or an item under one. A bad row refuses them all."""
    if len(rows) > MOST_THINGS * LONGEST_LIST:
        raise BaouloError("training.too_many", most=MOST_THINGS)
    things = []
    table = _under_a_header(rows)
    for written in _grouped(rows, filename) if table is None else table:
        try:
            things += checked_things(written.question, written.answers)
        except BaouloError as error:
            raise BaouloError("training.bad_line", line=written.line, fault=error) from error
    if not things:
        raise BaouloError("training.nothing_in_list")
    return things


def _under_a_header(rows: Sequence[Row]) -> list[_Written] | None:
    """By the names of the columns. Unnamed ones after the answer's hold more of it; others are left out."""
    headings = load("training")["headings"]
    for at, row in enumerate(rows[:_HEADER_WITHIN]):
        for separator in "\t;,|":
            names = [bare(cell).strip(" :") for cell in _cells(row, separator)]
            question, answer = (
                next((column for column, name in enumerate(names) if name in headings[kind]), None)
                for kind in ("question", "answer")
            )
            if question is not None and answer is not None:
                last = next((column for column in range(answer + 1, len(names)) if names[column]), None)
                table = [(each.number, _cells(each, separator)) for each in rows[at + 1 :]]
                return [
                    _in_columns(line, cells, question, slice(answer, last))
                    for line, cells in table
                    if any(cells)
                ]
    return None


def _cells(row: Row, separator: str) -> list[str]:
    cells: Sequence[str] = row.cells
    if len(cells) == 1:
        with suppress(csv.Error):
            cells = next(csv.reader(cells, delimiter=separator, skipinitialspace=True), [])
    return [tidy(cell) for cell in cells]


def _in_columns(line: int, cells: Sequence[str], question: int, answers: slice) -> _Written:
    asked = "".join(cells[question : question + 1])
    return _Written(line, asked, items_in(asked, "\t".join(cells[answers])))


def _grouped(rows: Sequence[Row], filename: str) -> list[_Written]:
    lines = [(row.number, line) for row in rows if (line := _line(row.cells))]
    commas_part = filename.lower().endswith(".csv")
    parted = [(number, *_parted(line, commas_part)) for number, line in lines]
    found: list[_Written] = []
    for at, (number, question, rest) in enumerate(parted):
        if question:
            found.append(_Written(number, question, items_in(question, rest), open=not rest))
        elif found and found[-1].open:
            found[-1].answers += items_in("", rest)
        elif found:
            found.append(_Written(number, rest))
        elif at + 1 < len(parted) and parted[at + 1][1] and not BETWEEN_ITEMS.search(rest):
            continue  # The title of the whole page.
        elif _is_title(lines):
            found.append(_Written(number, rest, open=True))
        else:
            title = tidy(filename.rpartition(".")[0].replace("_", " "))
            title = title if re.search("[ά-ώΑ-Ω]", title) else load("training")["untitled"]
            found.append(_Written(number, title, items_in("", rest), open=True))
    return found


def _line(cells: Iterable[str]) -> str:
    pieces = (tidy(piece.replace('"', "")) for cell in cells for piece in cell.split("\t"))
    line = "\t".join(filter(None, pieces))
    return line.lstrip(";,| ") if any(map(str.isalnum, line)) and not line.startswith("sep=") else ""


def _is_title(lines: Sequence[tuple[int, str]]) -> bool:
    """Whether the first line of a plain list stands apart from the rest, or says that it is a list."""
    if len(lines) < 2:
        return False
    (first_at, first), (second_at, second), *others = lines
    set_apart = second_at > first_at + 1 and (not others or others[0][0] == second_at + 1)
    named = any(word in load("training")["title_words"] for word in re.findall(r"\w+", bare(first)))
    return set_apart or named or (has_list_mark(second) and not has_list_mark(first))


def _parted(line: str, commas_part: bool) -> tuple[str, str]:
    """The question or title, if the line has one, and the rest."""
    line = re.sub(r"^(?:\d{1,3}(?:[.)] |[\t;,](?!\d))|[-–•*] )", "", line)
    parting = (
        re.search("\t", line) or _PARTING.search(line) or (re.search(",", line) if commas_part else None)
    )
    if parting is None:
        return "", line
    question, rest = line[: parting.start()].strip(" :,"), line[parting.end() :].strip(" \t;,|")
    # A spreadsheet leaves its separator after a lone cell.
    if not rest and commas_part and parting[0][0] in ";," and not is_question(question):
        return "", question
    return question + ";" * (parting[0][0] == "?" or parting[0] == "; "), rest
