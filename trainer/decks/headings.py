"""Telling a list's title and header from its cards."""

import re
from collections.abc import Sequence
from functools import cache

from trainer.core.lexicon import load
from trainer.decks.cells import GREEK_LETTER, has_list_mark, in_greek_letters
from trainer.decks.limits import MAX_COLUMNS
from trainer.decks.reading import Problem, Row, problem
from trainer.greek.grammar import ARTICLES
from trainer.greek.letters import bare

HEADER_WITHIN = 20
"""Rows with anything in them."""

_MOST_TITLE_ROWS = 4
_LETTERS = re.compile(r"[^\W\d_]+")
_REMARK = re.compile(r"\([^()]*\)")


def _key(cell: str) -> str:
    return " ".join(_LETTERS.findall(bare(_REMARK.sub("", cell))))


@cache
def _fields() -> dict[str, str]:
    headings = load("decks/headings")
    fields = {_key(name): field for field, names in headings["columns"].items() for name in names}
    return fields | dict.fromkeys(_plain_text_names(), "text")


@cache
def _plain_text_names() -> frozenset[str]:
    return frozenset(map(_key, load("decks/headings")["plain_text_names"]))


def _field(cell: str) -> str | None:
    for key in (_key(cell), _key(in_greek_letters(cell))):
        if field := _fields().get(key):
            return field
        # «Αποδεκτές μορφές», "Accepted forms", «Σημασιολογική βοήθεια».
        words = key.split()
        named = [_fields().get(word) for word in words] if len(words) == 2 else []
        for field in ("accepted", "cue", "category"):
            if field in named:
                return field
    return "number" if cell == "#" else None


def column_names(cells: Sequence[str]) -> dict[str, int]:
    """The card fields that these cells would name as a header, each with its column."""
    columns: dict[str, int] = {}
    for column, cell in enumerate(cells[:MAX_COLUMNS]):
        field = _field(cell) if cell else None
        # Beside «Λέξη», «Όνομα» is the client's.
        if field and (field not in columns or _key(cell) in _plain_text_names()):
            columns[field] = column
    return columns


def accepted_columns(cells: Sequence[str]) -> list[int]:
    """There may be several: «Αποδεκτή 1», «Αποδεκτή 2»."""
    return [column for column, cell in enumerate(cells[:MAX_COLUMNS]) if cell and _field(cell) == "accepted"]


def find_header(rows: Sequence[Row]) -> int | None:
    """Which of the rows is the header. «Κάρτα» or «Εικόνα» further down a list is a card."""
    best: tuple[int, int] | None = None
    for at, row in enumerate(rows[:HEADER_WITHIN]):
        named = column_names(row.cells)
        filled = [cell for cell in row.cells if cell]
        plain = "text" in named and _key(row.cells[named["text"]]) in _plain_text_names()
        under_titles = all(
            _is_plain_title(above) or _is_lone(above, row) or ": " in _text(above) for above in rows[:at]
        )
        if len(named) > 1:
            fits = plain or under_titles or len(named) > 2
        elif plain:
            fits = under_titles or (at <= _MOST_TITLE_ROWS and _all_could_be_titles(rows[: at + 1]))
        else:
            fits = under_titles and ("text" in named or (len(filled) > 1 and bool(named)))
        if fits and (
            best is None or len(named) > best[0] or (len(named) == best[0] and at == best[1] + 1 and plain)
        ):
            best = (len(named), at)
    return None if best is None else best[1]


def _is_lone(row: Row, other: Row) -> bool:
    return sum(map(bool, row.cells)) < sum(map(bool, other.cells))


def _all_could_be_titles(rows: Sequence[Row]) -> bool:
    *above, header = rows
    return len(above) == 1 or above[-1].number + 1 < header.number or all(" " in _text(row) for row in above)


def _text(row: Row) -> str:
    return " ".join(cell for cell in row.cells if cell)


def _has_word(text: str, listing: str) -> bool:
    return not _words(listing).isdisjoint(_key(text).split())


@cache
def _words(listing: str) -> frozenset[str]:
    return frozenset(bare(load("decks/headings")[listing]).split())


def names_the_list(text: str) -> bool:
    """«Λέξεις της εβδομάδας»"""
    return _has_word(text, "title_words")


def is_note(text: str) -> bool:
    """«Όνομα: Μαρία»"""
    label, colon, _ = text.partition(":")
    return bool(colon) and _has_word(label, "note_words")


def _is_plain_title(row: Row) -> bool:
    text = _text(row)
    return (
        text.endswith(":")
        or is_note(text)
        or bool(re.match(r"#(?!\d)|.*\d[/.-]\d+[/.-]\d", text) and not has_list_mark(text))
        or (names_the_list(text) and not has_list_mark(text))
        or (" " in text and not GREEK_LETTER.search(in_greek_letters(text)))
    )


def without_title(rows: Sequence[Row], within: int) -> tuple[Sequence[Row], list[Problem]]:
    """For a list with no header, in its first `within` rows. A title that might be a card is reported."""
    untouched = len(rows) - within
    for _ in range(min(within, _MOST_TITLE_ROWS)):
        if len(rows) < 2 or not (_is_plain_title(rows[0]) or _is_unnumbered(rows[0], rows[1:])):
            break
        rows = rows[1:]
    if len(rows) > max(2, untouched) and _may_be_title(rows[0], rows[1:]):
        return rows[1:], [problem(rows[0].number, "title", _text(rows[0]), kept=False)]
    return rows, []


def _may_be_title(first: Row, rest: Sequence[Row]) -> bool:
    words = _text(first).split()
    topics = _words("topic_words") | _words("category_words")
    if ": " in _text(first) and not any(": " in _text(row) for row in rest):
        return True
    lone = all(_is_lone(first, row) for row in rest)
    if rest[0].number == first.number + 1:
        opening = words[1] if len(words) > 2 and bare(words[0]) in ARTICLES else words[0]
        return len(words) > 1 and _text(first) in first.cells and (lone or _key(opening) in topics)
    only_gap = rest[-1].number - rest[0].number == len(rest) - 1
    longest = len(words) > 1 + max(len(_text(row).split()) for row in rest)
    return any(_key(word) in topics for word in words) or (only_gap and (longest or lone))


def _is_unnumbered(first: Row, rest: Sequence[Row]) -> bool:
    def numbered(row: Row) -> bool:
        return has_list_mark(_text(row)) or next(cell for cell in row.cells if cell).isdigit()

    return len(rest) > 1 and not numbered(first) and all(map(numbered, rest[:HEADER_WITHIN]))
