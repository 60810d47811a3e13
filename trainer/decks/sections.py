"""Lists that are set out by category: under headings, or as «Ζώα: γάτα, σκύλος»."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise, takewhile
from operator import not_

from trainer.core.lexicon import load
from trainer.decks.cells import GREEK_LETTER, has_list_mark, wording
from trainer.decks.headings import column_names, is_note, names_the_list
from trainer.decks.limits import MAX_ROWS, too_many_cards
from trainer.decks.reading import Problem, Row, problem
from trainer.greek.letters import bare, is_stressed

HEADING = "## "

_MARKED = re.compile(r"#{2,6} (.+?):?|([^:]+):|\[(.+)\]|[-=]{2,} ?([^-=]+?) ?[-=]{2,}")
_LABELLED = re.compile(r"([^:,;]+):(.*)", re.DOTALL)
_ENTRY = re.compile(r"((?:[^\s:]+ )?[^\s:]+) ?: (.+)")
_BETWEEN_ITEMS = re.compile(r"[,;·\n]")
_MOST_WORDS = 5
"""Of a label, or of an item in a run of them. More is a sentence."""


def is_category(text: str) -> bool:
    return bare(wording(text)) in _category_names()


@cache
def _category_names() -> frozenset[str]:
    return frozenset(bare(load("decks/headings")["category_words"]).split())


def items_in(text: str) -> list[str]:
    """The words of «μήλο, αχλάδι και πεπόνι». A sentence is one item."""
    items = [item.strip() for item in _BETWEEN_ITEMS.split(text.rstrip(". ")) if item.strip()]
    lengths = sorted(len(item.split()) for item in items)
    if len(items) < 2 or lengths[-1] > _MOST_WORDS or lengths[(len(items) - 1) // 2] > 2:
        return [text.strip()]
    return [*items[:-1], *items[-1].split(f" {load('decks/headings')['and']} ", 1)]


def with_lines_spread(rows: Sequence[Row]) -> list[Row]:
    """Each «Ζώα: γάτα, σκύλος» becomes a heading and a row for each word, all of the same number."""
    spread: list[Row] = []
    begun = False
    for row in rows:
        label, items = _labelled(row)
        if items and (begun or len(items) > 1 or is_category(label)):
            begun = True
            indent = tuple(takewhile(not_, row.cells))
            spread += [Row(row.number, (*indent, cell)) for cell in (HEADING + label, *items, HEADING)]
        else:
            spread.append(row)
        if len(spread) > 2 * MAX_ROWS:
            raise too_many_cards()
    return spread if begun else _split_at_colons(rows)


def _split_at_colons(rows: Sequence[Row]) -> list[Row]:
    """Where most rows are like «Μήλο: κόκκινο φρούτο», the colon parts two columns."""
    entries = [
        None if is_note(text) or _named_heading(text) else _ENTRY.fullmatch(text) for text in map(_lone, rows)
    ]
    if sum(map(bool, entries)) <= max(1, 0.6 * len(rows)):
        return list(rows)
    return [
        Row(row.number, found.groups()) if found else row for row, found in zip(rows, entries, strict=True)
    ]


def stacked_in(cell: str) -> tuple[str, list[str]]:
    """Any category, and the words of a cell that has one on each line. A wrapped wording stays one."""
    lines = cell.split("\n")
    category = wording(lines.pop(0).rstrip(":")) if len(lines) > 1 and may_head(lines[0]) else ""
    each_begins = all(line[:1].isupper() or has_list_mark(line) for line in lines)
    if category or each_begins or (len(lines) > 2 and " " not in cell):
        return category, lines
    return "", [cell]


def may_head(text: str) -> bool:
    return text.endswith(":") or is_category(text)


def _labelled(row: Row) -> tuple[str, list[str]]:
    """A label and the words that it introduces, if the row is such."""
    first, *rest = (cell for cell in row.cells if cell)
    if rest and is_category(first) and any(len(items_in(cell)) > 1 for cell in rest):
        first += ":"
    found = _LABELLED.fullmatch(", ".join([first, *rest]))
    if not found or is_note(first) or _named_heading(first):
        return "", []
    label, items = wording(found[1]), items_in(found[2].strip(" ,"))
    fits = all(len(part.split()) <= _MOST_WORDS for part in (label, *items))
    return (label, items) if fits and GREEK_LETTER.search(found[2]) else ("", [])


def under_headings(rows: Sequence[Row]) -> tuple[list[Row], dict[int, str], list[Problem]]:
    """The other rows, the category of each by its number, and a word on each heading that might be a card."""
    if all(_lone(row).endswith(":") for row in rows):
        # A worksheet, with room to write after each word.
        rows = [Row(row.number, tuple(cell.rstrip(":") or cell for cell in row.cells)) for row in rows]
    sure = {at: name for at, row in enumerate(rows) if (name := _marked_heading(row)) is not None}
    guessed = {} if len(sure) > 1 else {at: wording(_lone(rows[at])) for at in _unmarked_headings(rows)}
    headings = guessed | sure
    # Headings that are all at the top are the list's title, unless they name a category.
    all_on_top = max(headings, default=0) < len(headings)
    kept, categories, category = [], {}, ""
    for at, row in enumerate(rows):
        if at in headings:
            name = headings[at]
            category = "" if names_the_list(name) or (all_on_top and not is_category(name)) else name
        else:
            kept.append(row)
            categories[row.number] = category
    first_card = next((at for at in range(len(rows)) if at not in headings), 0)
    over_nothing = {
        at
        for at in sure
        if at > first_card and _lone(rows[at]).endswith(":") and (at + 1 in sure or at + 1 == len(rows))
    }
    doubtful = sorted(over_nothing | (guessed.keys() - sure.keys()))
    doubts = [problem(rows[at].number, "heading", headings[at], kept=False) for at in doubtful]
    return kept, categories, doubts


def _lone(row: Row) -> str:
    filled = [cell for cell in row.cells if cell]
    return filled[0] if len(filled) == 1 else ""


def _marked_heading(row: Row) -> str | None:
    text = _lone(row)
    if text == HEADING:
        return ""
    if found := _MARKED.fullmatch(text):
        name = found[found.lastindex or 0]
        return _named_heading(name) or wording(name)
    return _named_heading(text)


def _named_heading(text: str) -> str | None:
    """«Κατηγορία: ζώα»"""
    found = _LABELLED.fullmatch(text)
    named = found and "category" in column_names([found[1]]) and not _BETWEEN_ITEMS.search(found[2])
    return wording(found[2]) if found and named else None


def _unmarked_headings(rows: Sequence[Row]) -> list[int]:
    """Two or more short rows that stand out from those under them in the same way."""
    for places in _standing_out(rows):
        fits = all(0 < len(_lone(rows[at]).split()) <= _MOST_WORDS for at in places)
        # Only a title may stand right above a heading.
        spaced = all(later - at > 1 or at == 0 for at, later in pairwise([*places, len(rows)]))
        if fits and spaced and len(places) > 1 + (1 in places and 0 in places) and places[0] <= 2:
            return places
    return []


def _standing_out(rows: Sequence[Row]) -> Iterator[list[int]]:
    columns = [next(at for at, cell in enumerate(row.cells) if cell) for row in rows]
    firsts = [row.cells[column] for row, column in zip(rows, columns, strict=True)]
    every = range(len(rows))
    bulleted = [has_list_mark(first) for first in firsts]
    numbered = [marked and first[0].isdigit() for marked, first in zip(bulleted, firsts, strict=True)]
    yield [at for at in every if not bulleted[at]]
    if all(bulleted):
        yield [at for at in every if numbered[at]]
    leftmost = min(columns, default=0)
    yield [at for at in every if columns[at] == leftmost]
    # Categories are in the plural, and so may cards be: «Ρούχα» is a heading only over several.
    named = [at for at in every if _lone(rows[at]) and is_category(firsts[at])]
    after_gaps = [at for at in every if at == 0 or rows[at].number > rows[at - 1].number + 1]
    in_capitals = all(firsts[at].isupper() for at in after_gaps) and any(map(is_stressed, firsts))
    mostly_named = 2 * len({*named} & {*after_gaps}) >= len(after_gaps)
    for places in (after_gaps if in_capitals or mostly_named else [], named):
        if all(later - at > 2 or at == 0 for at, later in pairwise([*places, len(rows)])):
            yield places
