"""Rows of cells to cards: which column holds what."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from trainer.core.cards import Card
from trainer.core.lexicon import load
from trainer.decks.bullets import with_plain_bullets
from trainer.decks.cells import GREEK_LETTER, in_greek_letters, is_picture, tidy_lines
from trainer.decks.headings import accepted_columns, column_names, find_header, without_title
from trainer.decks.limits import MAX_CARDS, MAX_COLUMNS, too_many_cards
from trainer.decks.reading import Problem, Row, problem
from trainer.decks.sections import items_in, may_head, stacked_in, under_headings, with_lines_spread
from trainer.greek.grammar import ARTICLES
from trainer.greek.letters import bare

_BETWEEN_FORMS = re.compile(r"[;,/|\n]")
_COUNTED = re.compile(r"(\d{1,4}) (\D.*)")
_FILLING = re.compile(r"\d+[.)]|[-=_*:. ]+")
_ARTICLE_AFTER = re.compile(r"(.+?)(?:, (\w+)| \((\w+)\))")
_COMMENT = re.compile("#+$|# |#{2,}[^# ]|#{7}")
_MOST_CELLS = 20 * MAX_CARDS


def tidy_rows(rows: Iterable[Row]) -> list[Row]:
    """Tidies each cell, and drops empty rows and comments."""
    tidied = []
    cells_seen = 0
    for number, cells in rows:
        cells_seen += len(cells) - cells.count("") + sum(cell.count("\n") for cell in cells if cell)
        if cells_seen > _MOST_CELLS:
            raise too_many_cards()
        row = tuple(cell and tidy_lines(cell) for cell in cells[: 2 * MAX_CARDS])
        first = next((cell for cell in row if cell), "")
        if first and not (_COMMENT.match(first) and not column_names(row)):
            tidied.append(Row(number, row))
    return tidied


def cards_in(rows: Sequence[Row]) -> tuple[list[tuple[int, Card]], list[Problem]]:
    """Each row's card as written, still unchecked."""
    header = find_header(rows)
    names = rows[header].cells if header is not None else ()
    rows = [row for row in rows[0 if header is None else header + 1 :] if row.cells != names]
    if sum(map(bool, names)) < 2:
        rows = with_lines_spread(with_plain_bullets(rows))
    rows, categories, problems = under_headings(rows)
    cards, noticed = _under_header(names, rows) if names else _without_header(rows, categories)
    return in_categories(cards, categories), problems + noticed


def in_categories(cards: list[tuple[int, Card]], categories: Mapping[int, str]) -> list[tuple[int, Card]]:
    """A card that has no category of its own takes its row's."""
    return [
        (row, replace(card, category=categories[row]) if categories.get(row) and not card.category else card)
        for row, card in cards
    ]


def _under_header(
    names: tuple[str, ...], rows: Sequence[Row]
) -> tuple[list[tuple[int, Card]], list[Problem]]:
    columns = column_names(names)
    is_only_a_title = sum(map(bool, names)) == 1 and not any(_cell(row, columns.get("text")) for row in rows)
    if "text" not in columns or is_only_a_title:
        columns |= {"text": _guess_columns(rows, columns)["text"]}
    problems = _unread_cells(rows, {*columns.values(), *(at for at, name in enumerate(names) if name)})
    cards = _cards(rows, columns, accepted_columns(names))
    # «Ζώα | γάτα, σκύλος»: a row for each category, and not for each card.
    if "category" in columns and len({card.category for _, card in cards}) == len(cards):
        lists = [items_in(card.text) for _, card in cards]
        if all(len(items) > 1 for items in lists) and any(len(items) > 2 for items in lists):
            cards = [
                (row, replace(card, text=item))
                for (row, card), items in zip(cards, lists, strict=True)
                for item in items
            ]
    return cards, problems


def _without_header(
    rows: Sequence[Row], categories: Mapping[int, str]
) -> tuple[list[tuple[int, Card]], list[Problem]]:
    sectioned = next((at for at, row in enumerate(rows) if categories[row.number]), len(rows))
    rows, problems = without_title(rows, within=sectioned)
    if _heads_columns(rows):
        return _in_columns(rows[0], rows[1:]), problems
    if _is_grid_of_words(rows):
        if len(rows) > 1:
            problems.append(problem(rows[0].number, "grid", ""))
        rows = [Row(row.number, (cell,)) for row in rows for cell in row.cells if cell and not cell.isdigit()]
    columns = _guess_columns(rows, {})
    return _cards(rows, columns, []), problems + _unread_cells(rows, set(columns.values()))


def _heads_columns(rows: Sequence[Row]) -> bool:
    """Whether the first row is of categories, unlike «Γάτα | ζώα»."""
    names = [cell for cell in rows[0].cells[:MAX_COLUMNS] if cell] if len(rows) > 1 else []
    named = [name for name in names if may_head(name)]
    return len(named) > 1 and 2 * len(named) >= len(names)


def _in_columns(categories: Row, rows: Sequence[Row]) -> list[tuple[int, Card]]:
    """A column of words under each category."""
    return [
        (row.number, Card(text, category=_cell(categories, column).rstrip(":")))
        for row in rows
        for column, cell in enumerate(row.cells)
        if cell and not cell.isdigit()
        for text in cell.split("\n")
    ]


def _cards(rows: Sequence[Row], columns: dict[str, int], accepted: list[int]) -> list[tuple[int, Card]]:
    numbered = _is_numbered([_cell(row, columns["text"]) for row in rows])
    cards = []
    for row in rows:
        if not _is_filling(row):
            card = _card(row, columns, accepted, numbered)
            category, texts = stacked_in(card.text)
            cards += [
                (row.number, replace(card, text=text, category=card.category or category)) for text in texts
            ]
    return cards


def _cell(row: Row, column: int | None) -> str:
    return row.cells[column] if column is not None and column < len(row.cells) else ""


def _card(row: Row, columns: dict[str, int], accepted: list[int], numbered: bool) -> Card:
    text, article, accusative, category, picture, cue = (
        _cell(row, columns.get(field))
        for field in ("text", "article", "accusative", "category", "picture", "cue")
    )
    if numbered and (counted := _COUNTED.fullmatch(text)):
        text = counted[2]
    # As in a dictionary: «γάτα, η» or «γάτα (η)».
    if (entry := _ARTICLE_AFTER.fullmatch(text)) and _is_article(entry[2] or entry[3]):
        text, article = entry[1], article or entry[2] or entry[3]
    forms = (form for column in accepted for form in _BETWEEN_FORMS.split(_cell(row, column)))
    return Card(text, article, accusative, category, picture, cue, tuple(forms))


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
