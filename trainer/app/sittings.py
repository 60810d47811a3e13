"""Starting and resuming sittings."""

import secrets
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from trainer.app import learning
from trainer.app.past_games import with_past
from trainer.coach import TRAINING
from trainer.core.cards import Card
from trainer.core.changes import Bookmark, ChangeKind
from trainer.core.errors import BaouloError
from trainer.core.hearing import Takes
from trainer.core.machine import EDITION, Machine, Setup
from trainer.core.ports import Ear, Voice
from trainer.decks.builtin import builtin_deck
from trainer.drills.registry import DRILLS
from trainer.games.registry import GAMES, check_name, listing_of, make_setup
from trainer.store import takes
from trainer.store.database import Database
from trainer.store.journal import Journal, Sitting, create_sitting, list_sittings
from trainer.store.players import load_player
from trainer.store.settings import get_setting
from trainer.table.effects import Commit, Remember
from trainer.table.history import History, replayed
from trainer.table.state import Table
from trainer.table.turns import laid


def seed_or_new(seed: int | None = None) -> int:
    return secrets.randbits(48) if seed is None else seed


def machine_for(game: str) -> Machine[Any]:
    if game == TRAINING:
        from trainer.coach.sitting import MACHINE

        return MACHINE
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
    materials = listing_of(setup.game).game.materials()
    return begin(
        database, replace(setup, players=players, seed=seed_or_new(), materials=materials, edition=EDITION)
    )


def begin(database: Database, setup: Setup) -> int:
    """Stores a new sitting, if it can be played, and returns its id."""
    machine_for(setup.game).start(setup)
    if setup.game in GAMES:
        return create_sitting(database, with_past(database, setup))
    return create_sitting(database, setup, "drill")


def unfinished_games(database: Database) -> list[Sitting]:
    """Daily trainings too, the one played last first."""
    return list_sittings(database, kind=("game", TRAINING), unfinished=True)


def unfinished_game(database: Database, number: int | None = None) -> Sitting:
    """The one with that number, or else the one played last."""
    for game in unfinished_games(database):
        if number in (None, game.id):
            return game
    raise BaouloError("table.nothing_to_resume" if number is None else "table.no_such_game", number=number)


def history_of(journal: Journal) -> History:
    return replayed(machine_for(journal.setup.game), journal.setup, journal.changes)


class LiveSitting:
    """A stored sitting, new or resumed, as the runner's `Ledger`."""

    def __init__(self, database: Database, sitting_id: int) -> None:
        self.database = database
        self.journal = Journal(database, sitting_id)

    def table(self, *, timed: bool, linger: bool = False, keep_pause: bool = False) -> Table:
        """The first game of each kind on this laptop opens with its demonstration."""
        journal = self.journal
        moves = [change.moves[-1] for change in journal.changes if change.kind is ChangeKind.MOVE]
        table = laid(
            history_of(journal),
            replace(journal.bookmark, paused=keep_pause and journal.bookmark.paused),
            last_move=moves[-1] if moves else None,
            away_s=journal.away_s,
            timed=timed,
            linger=linger,
            teach=len(list_sittings(self.database, game=journal.setup.game, limit=2)) == 1,
        )
        if journal.setup.game in GAMES:
            table.remembered = {
                (name, card): agreed
                for name in self._people
                for card, agreed in takes.consents(self.database, name).items()
            }
        return table

    @property
    def _people(self) -> list[str]:
        return [player.name for player in self.journal.setup.players if not player.bot_level]

    def knowing(self, ear: Ear) -> Ear:
        """With each speaker's own takes, which it starts to hear now."""
        for own in filter(None, map(self.takes_of, self._people)):
            ear.learn(own, wait=False)
        return learning.KnowingEar(ear, self.takes_of)

    def takes_of(self, speaker: str) -> Takes:
        return learning.takes_for_the_ear(self.database, speaker)

    def remember(self, wanted: Remember) -> None:
        learning.remember(self.database, self.journal.id, wanted)

    def narrator(self, open_voice: Callable[[str | None], Voice]) -> tuple[Voice, float]:
        """Its voice and pace."""
        return open_voice(get_setting(self.database, "voice")), float(get_setting(self.database, "pace", 1.0))

    def commit(self, commit: Commit) -> None:
        with self.journal.appending(commit.change, commit.standing, over=commit.over):
            self._store_with(commit)

    def keep_place(self, bookmark: Bookmark) -> None:
        self.journal.mark(bookmark)

    def _store_with(self, commit: Commit) -> None:
        learning.follow_game(self.database, self.journal.id, self._people, commit.change)
