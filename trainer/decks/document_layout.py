"""A document's cards: those of each table, and those of its paragraphs."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Sequence

from trainer.core.cards import Card
from trainer.decks.bullets import BULLET
from trainer.decks.cells import tidy
from trainer.decks.documents import Block, Kind
from trainer.decks.headings import find_header, is_note
from trainer.decks.layout import cards_in, in_categories, tidy_rows
from trainer.decks.limits import MAX_CARD_WORDS
from trainer.decks.reading import Problem, Row, problem
from trainer.decks.sections import HEADING, items_in, under_headings
from trainer.decks.text_rows import split_lines

_IN_TABLES = (Kind.TABLE_START, Kind.TABLE_ROW)
_MOST_WORDS_OF_A_CAPTION = 5


def cards_in_document(blocks: Sequence[Block]) -> tuple[list[tuple[int, Card]], list[Problem]]:
    """Rows are numbered by paragraph and table row. A heading's category reaches all that is under it."""
    filled = [(number, block) for number, block in enumerate(blocks, 1) if any(map(tidy, block.cells))]
    kinds = [block.kind for _, block in filled]
    has_list = any(kind not in (Kind.PLAIN, Kind.HEADING) for kind in kinds)
    outline: list[Row] = []
    lines: list[tuple[int, str]] = []
    tables: dict[int, list[Row]] = defaultdict(list)
    problems: list[Problem] = []
    starts = [number for number, block in enumerate(blocks, 1) if block.kind is Kind.TABLE_START]
    for at, (number, block) in enumerate(filled):
        text = block.cells[0]
        if block.kind is Kind.HEADING or (block.kind is Kind.PLAIN and _is_caption(text, kinds, at)):
            outline.append(Row(number, (HEADING + tidy(text),)))
        elif block.kind is Kind.PLAIN and is_note(tidy(text)):
            continue
        elif block.kind is Kind.PLAIN and has_list and _is_prose(text):
            problems.append(problem(number, "prose", tidy(text), kept=False))
        else:
            outline.append(Row(number, (BULLET,)))
            if block.kind in _IN_TABLES:
                tables[bisect(starts, number)].append(Row(number, block.cells))
            else:
                lines.append((number, BULLET + text if block.kind is Kind.ITEM else text))
    cards: list[tuple[int, Card]] = []
    for rows in (tidy_rows(split_lines(lines)), *_continued([tidy_rows(rows) for rows in tables.values()])):
        found, noticed = cards_in(rows)
        cards += found
        problems += noticed
    cards.sort(key=lambda numbered: numbered[0])
    return in_categories(cards, under_headings(outline)[1]), problems


def _is_caption(text: str, kinds: Sequence[Kind], at: int) -> bool:
    """A short paragraph that stands alone over a table or a bulleted list."""
    over_a_list = at + 1 < len(kinds) and kinds[at + 1] not in (Kind.PLAIN, Kind.HEADING)
    alone = at == 0 or kinds[at - 1] is not Kind.PLAIN
    short = len(text.split()) <= _MOST_WORDS_OF_A_CAPTION and len(items_in(text)) == 1
    return over_a_list and (text.rstrip().endswith(":") or (alone and short))


def _is_prose(text: str) -> bool:
    words = len(text.split())
    is_sentence = words > MAX_CARD_WORDS or (words > 3 and text.rstrip().endswith((".", "!")))
    return is_sentence and "\t" not in text and len(items_in(text)) == 1


def _continued(tables: list[list[Row]]) -> list[list[Row]]:
    """A table with no header goes on from one as wide that has."""
    joined: list[list[Row]] = []
    width = 0
    for rows in filter(None, tables):
        if (header := find_header(rows)) is not None:
            width = len(rows[header].cells)
        elif len(rows[0].cells) == width:
            joined[-1] += rows
            continue
        else:
            width = 0
        joined.append(rows)
    return joined
