"""Random, stale, doubled and late inputs, reloads and undos, for every game and drill.

BAOULO_SEEDS=50 makes it a longer search.
"""

import json
import os
import random
from dataclasses import replace

import pytest
from typed_player import next_line

from tests.support.drilling import visit
from tests.support.played import opened
from tests.support.sitting import DECK, TWO
from tests.support.virtual_table import VirtualTable, as_drawn
from trainer.app.sittings import new_game
from trainer.core.changes import ChangeKind
from trainer.core.machine import INTERRUPTED, TABLE, THERAPIST, TIMEOUT, AskKind
from trainer.core.plain import plain
from trainer.core.verdict import Decision
from trainer.drills.catalogue import PROCEDURES
from trainer.games.registry import GAMES
from trainer.store import visits
from trainer.store.database import open_database
from trainer.table.effects import Commit, Prepare, Say, Show
from trainer.table.inputs import (
    Attending,
    Drafted,
    MicrophoneFault,
    OpenReview,
    Overrule,
    Press,
    Silence,
    Typed,
)
from trainer.table.scene import Control, Draft
from trainer.table.state import Asking, Leaving

SEEDS = range(int(os.environ.get("BAOULO_SEEDS", 2)))
ACTS = 200
ODDITIES = (
    *(
        "",
        " ",
        ",",
        "και",
        "το και το",
        "0",
        "-1",
        "9" * 400,
        "²",
        "٣",
        "{seat:voc}",
        "%s",
        "\x00",
        "\x1b[2J",
    ),
    *("́", "ΐ", "İ", "ß", "🎉", "<b>", "μπαμ " * 30, "α" * 2000, "το πρώτο και το πρώτο", "peek:²", "peek:9"),
)
THERAPISTS_OWN = {"open", "trials", "cue", "subject", "question"}


def as_text(value):
    return json.dumps(plain(value), ensure_ascii=False)


def commits(effects):
    return [effect.change for effect in effects if isinstance(effect, Commit)]


def untimed(history):
    return [replace(move, at_s=0.0, paused_s=None) for move in history.moves]


class Secrets:
    """Reads every effect as an eavesdropper would. A card is known once the rules have told it to all."""

    def __init__(self):
        self.told = ""

    def __call__(self, table, effects):
        history = table.history
        if commits(effects) or not self.told:
            last = history.events(history.last_change.keep if self.told else 0)
            self.told += as_text([event for event in last if event.audience is None])
        for effect in effects:
            match effect:
                case Show(audience, scene) if audience == TABLE:
                    self._check_scene(table, scene)
                case Show(audience):
                    assert table.is_drill and audience == THERAPIST
                case Say(_, speech) | Prepare((speech, *_)) if len(table.people) > 1:
                    private = (
                        line for line in getattr(table.phase, "lines", ()) if line.private_to is not None
                    )
                    assert getattr(speech, "text", None) not in [each.line.text for each in private]

    def _check_scene(self, table, scene):
        assert not THERAPISTS_OWN & set(scene.view.extra)
        assert all(button.seat != THERAPIST for button in scene.buttons)
        owner = table.people[0] if len(table.people) == 1 else scene.private_to
        if scene.event and scene.event.audience is not None:
            assert {TABLE, owner} & set(scene.event.audience)
        assert all(
            seen.hand is None or seat == scene.private_to for seat, seen in enumerate(scene.view.seats)
        )
        if table.is_drill:
            assert not (scene.review and all(PROCEDURES[name].measures for name in scene.view.extra["steps"]))
        elif owner is None and not (scene.event and scene.event.kind in ("demo", "bot_says")):
            # A verdict's marks are what was said aloud.
            shown = as_text(replace(scene, review=None, event=scene.event and scene.event.facts))
            assert not [card.text for card in DECK if card.text in shown and card.text not in self.told]
        if scene.asking is AskKind.RECITE and owner is None:
            shown = as_text(replace(scene, review=None))
            assert not [card.text for card in DECK if card.text in shown]


class Restless:
    """Each method that `ODDS` names does one thing, and checks what must follow from it."""

    def __init__(self, virtual, seed):
        self.virtual, self.luck = virtual, random.Random(seed)
        self.counted = []
        self.overtaken = []

    def run(self):
        for act in self.luck.choices(list(ODDS), list(ODDS.values()), k=ACTS):
            virtual, laid = self.virtual, self.virtual.live
            if isinstance(virtual.table.phase, Leaving):
                act = Restless.kill
            phase, asked, revision = virtual.table.phase, virtual.scene, virtual.history.revision
            line = self._sensible_line() if isinstance(phase, Asking) else None
            task = virtual.listening
            act(self)
            if virtual.live is not laid:
                self.counted, self.overtaken = [], []  # The socket went with the process.
            elif line and virtual.table.asked_at > asked.serial and virtual.history.revision != revision:
                self.overtaken.append(Typed(line, asked.serial, virtual.sender))
                self.overtaken += [Silence(task.serial)] if task else []

    def _sensible_line(self):
        virtual = self.virtual
        phase = virtual.table.phase
        if phase.purpose or (not phase.lead.options and phase.lead.kind is AskKind.WINDOW):
            return self.luck.choice(["ναι", "όχι", "Μαρία"])
        return None if phase.lead.seat == THERAPIST else next_line(virtual.history)

    def _twice(self, given):
        """Everything is sent twice, as by a double click."""
        virtual = self.virtual
        if commits(virtual.feed(given)):
            self.counted.append(given)
        scene, changes = as_drawn(virtual.scene), virtual.history.changes
        virtual.feed(given)
        assert (as_drawn(virtual.scene), virtual.history.changes) == (scene, changes), given

    def wait(self):
        if self.virtual.drivers_answer():
            self.virtual.tick()

    def play_on(self):
        virtual = self.virtual
        if virtual.scene.paused:
            virtual.press(Control.GO_ON)
        elif not virtual.history.asks():
            virtual.press(Control.UNDO)
        if getattr(virtual.table.phase, "pressed", None):
            virtual.tick()
        phase = virtual.settle().table.phase
        line = self._sensible_line() if isinstance(phase, Asking) else None
        if line and virtual.listening and self.luck.random() < 0.5:
            virtual.hear(line)
        elif line:
            self._twice(Typed(line, virtual.scene.serial, virtual.sender))
        elif isinstance(phase, Asking):
            virtual.press(Decision.RIGHT if phase.lead.seat == THERAPIST else Control.GO_ON)

    def press_anything(self):
        virtual, luck = self.virtual, self.luck
        buttons = [button.id for scene in virtual.scenes.values() for button in scene.buttons]
        keys = luck.choice(
            [buttons or ODDITIES, [*Control, "peek:0", "peek:1"], ODDITIES][: luck.choice([2, 3])]
        )
        sender = luck.choice([virtual.sender, virtual.sender, virtual.sender, TABLE])
        self._twice(Press(luck.choice(keys), virtual.scene.serial - luck.choice([0, 0, 0, 1, 3, -1]), sender))

    def say_anything(self):
        virtual, luck = self.virtual, self.luck
        words = (*virtual.table.narration.commands(), *ODDITIES, *TWO)
        text = " ".join(luck.sample(words, luck.randint(1, 2)))
        if virtual.listening and luck.random() < 0.5:
            virtual.hear(text)
        else:
            self._twice(Typed(text, virtual.scene.serial, virtual.sender))

    def tap_cards(self):
        virtual = self.virtual
        virtual.feed(Drafted(Draft(("Σβούρα",), "κα"), virtual.scene.serial, virtual.sender))
        virtual.press("no such key")  # The table's copy is shown with the next scene.

    def overrule(self):
        virtual, luck = self.virtual, self.luck
        if luck.random() < 0.3:
            self._twice(OpenReview(virtual.scene.serial, virtual.sender))
        reviews = [each.recital for each in virtual.history.reviews(virtual.sender)]
        recital = luck.choice([*reviews, *reviews, virtual.history.revision - luck.randrange(-1, 4)])
        decision = luck.choice([Decision.RIGHT, Decision.WRONG])
        verdicts = [move.verdict for move in virtual.history.moves]
        self._twice(Overrule(recital, decision, virtual.scene.serial, virtual.sender))
        if recital in reviews:
            assert virtual.history.moves[recital].verdict == verdicts[recital]

    def lose_the_microphone(self):
        if task := self.virtual.listening:
            self.virtual.listening = None
            pressed = getattr(self.virtual.table.phase, "pressed", None)
            assert not commits(self.virtual.feed(MicrophoneFault(task.serial, "Χάθηκε."))) or pressed

    def send_something_late(self):
        """What has counted already, or answers a question that has gone by."""
        for given in self.luck.sample(late := self.counted + self.overtaken, min(3, len(late))):
            assert self.virtual.feed(given) == (), given

    def reload(self):
        virtual = self.virtual
        if isinstance(virtual.drivers_answer() and virtual.drivers_answer()[0], Attending):
            virtual.tick()
        before = {audience: as_drawn(scene) for audience, scene in virtual.scenes.items()}
        assert not commits(virtual.reload())
        for audience, scene in virtual.scenes.items():
            assert as_drawn(scene) == before[audience]

    def stay_away(self):
        virtual = self.virtual
        moves, paused = virtual.history.moves, virtual.table.pause is not None
        virtual.reload(away_s=self.luck.choice([2, 60]))
        assert virtual.history.moves[: len(moves)] == moves
        assert not paused or (virtual.table.pause and virtual.history.moves == moves)

    def kill(self):
        virtual = self.virtual
        moves, paused = virtual.history.moves, virtual.table.pause is not None
        virtual.restart()
        assert virtual.history.moves[: len(moves)] == moves
        assert not paused or (virtual.scene.paused and virtual.history.moves == moves)

    def undo_and_redo(self):
        virtual = self.virtual
        if getattr(virtual.table.phase, "pressed", None):
            return
        phase = virtual.settle().table.phase
        if not isinstance(phase, Asking) or phase.purpose or not (line := self._sensible_line()):
            return
        before = virtual.history
        virtual.type(line)
        done = virtual.history
        deeds = [move for move in done.moves[before.revision :] if done.is_person(move.seat)]
        if len(deeds) != 1 or deeds[0].action in (TIMEOUT, INTERRUPTED):
            return
        assert [change.kind for change in commits(virtual.press(Control.UNDO))] == [ChangeKind.UNDO]
        assert virtual.history.moves == before.moves
        now_s = virtual.now_s
        virtual.settle().type(line)
        assert untimed(virtual.history) == untimed(done)
        if virtual.now_s == now_s:
            assert virtual.history.positions[-1].state == done.positions[-1].state


ODDS = {
    Restless.wait: 10,
    Restless.play_on: 10,
    Restless.press_anything: 8,
    Restless.say_anything: 3,
    Restless.tap_cards: 1,
    Restless.overrule: 3,
    Restless.lose_the_microphone: 0.5,
    Restless.send_something_late: 3,
    Restless.reload: 4,
    Restless.stay_away: 1,
    Restless.kill: 0.5,
    Restless.undo_and_redo: 3,
}


def shake(database, sitting_id, seed):
    restless = Restless(VirtualTable(database, sitting_id, Secrets()), seed)
    restless.run()
    live, stored = restless.virtual.history, opened(database, sitting_id)
    assert stored.changes > 5
    assert (stored.moves, stored.standing) == (live.moves, live.standing)
    return restless.virtual


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", GAMES)
def test_a_game_keeps_its_place(game, seed):
    with open_database() as database:
        names, bots = (TWO[:1], 0) if game == "solo" else (TWO, seed % 2)
        options = {"duels": "recite"} if game == "key" else {}
        shake(
            database, new_game(database, game, names, bots=bots, seed=seed, deck=DECK, options=options), seed
        )


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("drill", [*PROCEDURES, "spaced list trunk"])
def test_a_drill_keeps_its_place_and_its_record_follows_it(drill, seed):
    with open_database() as database:
        choices = {"typed": False, "check_words": False, "alone": seed % 4 == 1, "manual": seed % 4 == 3}
        virtual = shake(
            database, visit(database, "K1", *drill.split(), seed=seed, **choices).sitting_id, seed
        )
        recorded = visits.load_visits(database, virtual.live.client.id)
        trials = sorted(
            (t for each in recorded for run in each.runs for t in run.trials), key=lambda t: t.number
        )
        assert plain(trials) == virtual.history.standing["trials"]
