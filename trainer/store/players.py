"""Each player's patience, strictness and accepted pronunciations."""

import unicodedata
from dataclasses import replace

from trainer.core.machine import Player
from trainer.store import codec
from trainer.store.database import Database


def folded_name(name: str) -> str:
    """«ΜΑΡΙΑ» and «Μαρία» are one person."""
    letters = unicodedata.normalize("NFD", " ".join(name.split()).casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def load_player(database: Database, name: str) -> Player:
    """Default settings for a name not seen before."""
    with database.reading() as connection:
        row = connection.execute(
            "SELECT settings FROM players WHERE folded_name = ?", (folded_name(name),)
        ).fetchone()
    return replace(codec.from_json(Player, row[0]), name=name) if row else Player(name)


def save_player(database: Database, player: Player) -> None:
    with database.transaction() as connection:
        connection.execute(
            "REPLACE INTO players VALUES (?, ?)", (folded_name(player.name), codec.dumps(player))
        )
