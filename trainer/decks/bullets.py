"""Bullets and numbers before the rows of a list that has no header."""

import re
from collections.abc import Sequence
from itertools import islice

from trainer.decks.cells import has_list_mark, in_greek_letters, is_list_mark
from trainer.decks.reading import Row
from trainer.greek.phrases import parse, split_words

BULLET = "• "
# Word draws its bullets with letters of symbol fonts, which are pasted as those letters.
_LETTER_BULLET = re.compile(r"([ovØüq§]) (.+)", re.DOTALL)


def with_plain_bullets(rows: Sequence[Row]) -> list[Row]:
    """In a list of one column, each bullet joins its words, so that all levels line up."""
    rows = _without_letter_bullets(rows)
    filled = [[cell for cell in row.cells if cell] for row in rows]
    joined = [[" ".join(cells)] if len(cells) == 2 and is_list_mark(cells[0]) else cells for cells in filled]
    if any(len(cells) > 1 for cells in joined) or not any(has_list_mark(cells[0]) for cells in joined):
        return rows
    return [Row(row.number, tuple(cells)) for row, cells in zip(rows, joined, strict=True)]


def _without_letter_bullets(rows: Sequence[Row]) -> list[Row]:
    starts = [" ".join(islice(filter(None, row.cells), 2)) for row in rows]
    lettered = [_LETTER_BULLET.fullmatch(start) for start in starts]
    # A Latin «o» may also be a mistyped article.
    o_is_bullet = any(start[0] in "•\uf0b7" for start in starts) or any(
        found and not _is_masculine(found[2]) for found in lettered
    )
    plain = list(rows)
    for at, found in enumerate(lettered):
        if found and (o_is_bullet or found[1] != "o"):
            cells = list(rows[at].cells)
            first = next(column for column, cell in enumerate(cells) if cell)
            cells[first] = BULLET[0] + cells[first][1:]
            plain[at] = Row(rows[at].number, tuple(cells))
    return plain


def _is_masculine(text: str) -> bool:
    words = split_words(in_greek_letters(text))
    return not words or parse(words).form.gender == "m"
