"""A history that is played in place, and stored as the loop would store it."""

from dataclasses import replace

from trainer.app.clinic_sittings import LiveDrill
from trainer.app.sittings import LiveSitting, history_of
from trainer.core.changes import Bookmark
from trainer.core.verdict import Ruling
from trainer.store.journal import Journal
from trainer.table.effects import Commit


class Played:
    """It reads as its latest `History`, and is a `Ledger`. With no `live` nothing is stored."""

    def __init__(self, history, live=None):
        self.latest, self.live = history, live

    def __getattr__(self, name):
        return getattr(self.latest, name)

    def commit(self, commit):
        if self.live:
            self.live.commit(commit)
        self.latest = self.latest.changed(commit.change)

    def keep_place(self, bookmark):
        self.live.keep_place(bookmark)

    def remember(self, wanted):
        self.live.remember(wanted)

    def become(self, history):
        if self.live:
            self.live.commit(Commit(history.last_change, self.standing, history.standing, not history.asks()))
        self.latest = history

    def play(self, move):
        self.become(self.played(replace(move, revision=self.revision)))

    def undo(self):
        self.become(self.undone())

    def overrule(self, recital, decision):
        self.become(self.with_ruling(recital, Ruling(decision)))

    def mark_seen(self):
        self.keep_place(Bookmark(self.changes))


def opened(database, sitting_id):
    is_drill = Journal(database, sitting_id).setup.game.startswith("drill:")
    live = (LiveDrill if is_drill else LiveSitting)(database, sitting_id)
    return Played(history_of(live.journal), live)
