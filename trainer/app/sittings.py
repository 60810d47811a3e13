"""Starting and resuming sittings."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from trainer.core.cards import Card
from trainer.core.errors import BaouloError
from trainer.core.machine import Machine, Setup
from trainer.decks.builtin import builtin_deck
from trainer.drills.registry import DRILLS
from trainer.games.registry import GAMES, check_name, make_setup
from trainer.store.database import Database
from trainer.store.journal import Journal, OnCommit, Sitting, create_sitting, list_sittings
from trainer.store.players import load_player
from trainer.table.loop import OnRecording, Table
from trainer.table.place import Place


def seed_or_new(seed: int | None = None) -> int:
    return secrets.randbits(48) if seed is None else seed


def machine_for(game: str) -> Machine[Any]:
    machine = GAMES.get(game) or DRILLS.get(game)
    if machine is None:
        raise BaouloError("table.cannot_resume")
    return machine


def game_setup(
    database: Database,
    game: str,
    names: Sequence[str],
    bots: int = 0,
    level: int = 2,
    seed: int | None = None,
    deck: Sequence[Card] | None = None,
    minutes: float | None = None,
    cards: int | None = None,
    options: Mapping[str, Any] | None = None,
) -> Setup:
    """Checked, and with each person's own settings. Nothing is stored yet."""
    for name in names:
        check_name(name)  # Before it is looked up: the database takes only valid text.
    return make_setup(
        game,
        [load_player(database, name) for name in names],
        seed=seed_or_new(seed),
        deck=builtin_deck() if deck is None else deck,
        bots=bots,
        level=level,
        minutes=minutes,
        cards=cards,
        options=options,
    )


def new_game(database: Database, game: str, names: Sequence[str], **choices: Any) -> int:
    """`choices` are those of `game_setup`."""
    return begin(database, game_setup(database, game, names, **choices))


def another_go(database: Database, setup: Setup) -> int:
    """The same table and choices, shuffled anew, with each person's settings as they are now."""
    players = tuple(each if each.bot_level else load_player(database, each.name) for each in setup.players)
    return begin(database, replace(setup, players=players, seed=seed_or_new()))


def begin(database: Database, setup: Setup) -> int:
    """Stores a new sitting, if it can be played, and returns its id."""
    machine_for(setup.game).start(setup)
    return create_sitting(database, setup, "game" if setup.game in GAMES else "drill")


def last_unfinished(database: Database) -> Sitting | None:
    return next(iter(list_sittings(database, unfinished=True, limit=1)), None)


def open_table(
    database: Database,
    sitting_id: int,
    place: Place,
    on_commit: OnCommit | None = None,
    on_recording: OnRecording | None = None,
) -> Table:
    """The first game of each kind on this laptop opens with its demonstration."""
    journal = Journal(database, sitting_id, on_commit)
    game = journal.setup.game
    first = len(list_sittings(database, game=game, limit=2)) == 1
    return Table(machine_for(game), journal, place, teach=first, on_recording=on_recording)
