"""Finds the game or the deck that the page names."""

from trainer.core.cards import Card
from trainer.core.errors import BaouloError
from trainer.core.lexicon import load
from trainer.core.machine import Setup
from trainer.decks.builtin import builtin_deck, themed_lists
from trainer.games.registry import GAMES
from trainer.store.database import Database
from trainer.store.journal import Journal
from trainer.store.word_lists import saved_lists


def stored_setup(database: Database, sitting_id: int) -> Setup:
    """Refuses a drill, whose set-up names a client and holds the answers."""
    setup = Journal(database, sitting_id).setup
    if setup.game not in GAMES:
        raise BaouloError("store.no_sitting")
    return setup


def decks(database: Database) -> dict[str, tuple[str, tuple[Card, ...]]]:
    """Each deck's title and cards, by id. A list that is one client's own is not offered."""
    return {
        "builtin": (load("page/setup")["builtin_deck"], builtin_deck()),
        **{f"theme:{name}": (theme.title, theme.cards) for name, theme in themed_lists().items()},
        **{f"list:{saved.id}": (saved.name, saved.cards) for saved in saved_lists(database, None)},
    }


def find_deck(database: Database, deck_id: str) -> tuple[Card, ...]:
    found = decks(database).get(deck_id)
    if found is None:
        raise BaouloError("page.no_deck")
    return found[1]
