"""How large a word list may be."""

from trainer.core.errors import BaouloError

MEGABYTE = 1024 * 1024
MAX_BYTES = 10 * MEGABYTE
MAX_CARDS = 5000
MAX_CARD_WORDS = 12
MAX_CELL_CHARACTERS = 200
MAX_COLUMNS = 64
"""Cells further right are not read."""
MAX_ROWS = 2 * MAX_CARDS
"""Rows with anything in them. Past this, a list is refused before its cards are counted."""


def too_many_cards() -> BaouloError:
    return BaouloError("decks.too_many", limit=f"{MAX_CARDS:,}".replace(",", "."))
