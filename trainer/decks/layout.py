"""Rows of cells to cards: which column holds what."""

import re
from collections.abc import Iterable, Sequence

from trainer.core.cards import Card
from trainer.core.lexicon import load
from trainer.decks.cells import GREEK_LETTER, in_greek_letters, is_picture, tidy
from trainer.decks.headings import column_names, find_header, without_title
from trainer.decks.limits import MAX_CARDS, MAX_COLUMNS, too_many_cards
from trainer.decks.reading import Problem, Row, problem
from trainer.greek.grammar import ARTICLES
from trainer.greek.letters import bare

_BETWEEN_FORMS = re.compile(r"[;,/|]")
_COUNTED = re.compile(r"(\d{1,4}) (\D.*)")
_FILLING = re.compile(r"\d+[.)]|[-=_*:. ]+")
_ARTICLE_AFTER = re.compile(r"(.+?)(?:, (\w+)| \((\w+)\))")
_MOST_CELLS = 20 * MAX_CARDS


def tidy_rows(rows: Iterable[Row]) -> list[Row]:
    """Tidies each cell, and drops empty rows and comments."""
    tidied = []
    cells_seen = 0
    for number, cells in rows:
        cells_seen += len(cells) - cells.count("")
        if cells_seen > _MOST_CELLS:
            raise too_many_cards()
        row = tuple(cell and tidy(cell) for cell in cells[: 2 * MAX_CARDS])
        first = next((cell for cell in row if cell), "")
        if first and not (first.startswith("#") and first[1:2] in " #" and not column_names(row)):
            tidied.append(Row(number, row))
    return tidied


def cards_in(rows: Sequence[Row]) -> tuple[list[tuple[int, Card]], list[Problem]]:
    """Each row's card as written, still unchecked."""
    header = find_header(rows)
    if header is None:
        rows, problems = without_title(rows)
        if _is_grid_of_words(rows):
            if len(rows) > 1:
                problems.append(problem(rows[0].number, "grid", ""))
            rows = [
                Row(row.number, (cell,)) for row in rows for cell in row.cells if cell and not cell.isdigit()
            ]
        columns = _guess_columns(rows, {})
        problems += _unread_cells(rows, set(columns.values()))
    else:
        names = rows[header].cells
        rows = [row for row in rows[header + 1 :] if row.cells != names]
        columns = column_names(names)
        if "text" not in columns:
            columns |= {"text": _guess_columns(rows, columns)["text"]}
        problems = _unread_cells(rows, {*columns.values(), *(at for at, name in enumerate(names) if name)})
    numbered = _is_numbered([_cell(row, columns["text"]) for row in rows])
    cards = [(row.number, _card(row, columns, numbered)) for row in rows if not _is_filling(row)]
    return cards, problems


def _cell(row: Row, column: int | None) -> str:
    return row.cells[column] if column is not None and column < len(row.cells) else ""


def _card(row: Row, columns: dict[str, int], numbered: bool) -> Card:
    text, article, accusative, category, picture, cue, accepted = (
        _cell(row, columns.get(field))
        for field in ("text", "article", "accusative", "category", "picture", "cue", "accepted")
    )
    if numbered and (counted := _COUNTED.fullmatch(text)):
        text = counted[2]
    # As in a dictionary: «γάτα, η» or «γάτα (η)».
    if (entry := _ARTICLE_AFTER.fullmatch(text)) and _is_article(entry[2] or entry[3]):
        text, article = entry[1], article or entry[2] or entry[3]
    return Card(text, article, accusative, category, picture, cue, tuple(_BETWEEN_FORMS.split(accepted)))


def _is_filling(row: Row) -> bool:
    """A numbered line that was never filled in, a rule drawn with dashes, or a total."""
    text = "".join(row.cells)
    is_total = text[-1].isdigit() and bare(text).rstrip("0123456789: ") in load("decks/headings")["totals"]
    return is_total or bool(_FILLING.fullmatch(text)) or (text.isdigit() and len(row.cells) > 1)


def _is_numbered(texts: list[str]) -> bool:
    """«1 Μήλο», «2 Αχλάδι»: numbers that count the rows, unlike that of «3 μπάλες»."""
    numbers = [int(counted[1]) for text in texts if (counted := _COUNTED.fullmatch(text))]
    rising = numbers == sorted(set(numbers))
    return len(numbers) > max(1, 0.8 * len(texts)) and numbers[0] == 1 and rising


def _is_article(cell: str) -> bool:
    return bare(in_greek_letters(cell)) in ARTICLES


def _is_wording(cell: str) -> bool:
    return (
        bool(GREEK_LETTER.search(in_greek_letters(cell)))
        and not _is_article(cell)
        and len(cell.strip(".)")) > 1
    )


def _is_grid_of_words(rows: Sequence[Row]) -> bool:
    """Words written along a row, or in several columns that are all alike and repeat nothing."""
    cells = [cell for row in rows for cell in row.cells if cell]
    widest = max((sum(map(bool, row.cells)) for row in rows), default=0)
    sample = cells[:MAX_COLUMNS]
    if widest < 2 or any(_is_article(cell) or is_picture(cell) for cell in sample):
        return False
    return len(rows) == 1 or (
        widest > 2
        and all(map(_is_wording, sample))
        and len({cell[0].isupper() for cell in sample[1:]}) == 1
        and len(set(cells)) > 0.9 * len(cells)
        and sum(" " in cell for cell in cells) < len(cells) / 4
    )


def _guess_columns(rows: Sequence[Row], named: dict[str, int]) -> dict[str, int]:
    """By what each column holds. The first of Greek wordings has the cards."""
    columns: dict[str, int] = {}
    sample = rows[:200]
    for column in range(min(MAX_COLUMNS, max((len(row.cells) for row in sample), default=0))):
        cells = [cell for row in sample if (cell := _cell(row, column))]
        if not cells or column in named.values():
            continue
        for field, test in (("article", _is_article), ("picture", is_picture), ("text", _is_wording)):
            if sum(map(test, cells)) * 2 >= len(cells):
                if field == "text" and "text" in columns and len(set(cells)) < len(cells):
                    field = "category"
                # A note in a margin column is not the list.
                if field != "text" or len(cells) * 3 >= len(sample):
                    columns.setdefault(field, column)
                break
    first_filled = next((at for row in sample for at, cell in enumerate(row.cells) if cell), 0)
    return {"text": first_filled} | columns


def _unread_cells(rows: Sequence[Row], read: set[int]) -> list[Problem]:
    """One problem for the first Greek words in a column that is not read."""
    for row in rows:
        for column, cell in enumerate(row.cells):
            if cell and column not in read and _is_wording(cell):
                return [problem(row.number, "unread_cells", cell, other=cell)]
    return []
