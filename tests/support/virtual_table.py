"""The step function on a virtual clock and a real database. The test is its driver."""

from dataclasses import fields

import numpy as np

from tests.support.played import opened
from trainer.core.clock import Instant
from trainer.core.machine import TABLE, THERAPIST
from trainer.core.ports import HEARING_RATE, Sound
from trainer.judge.typed import understand
from trainer.table.effects import Cancel, Close, Commit, KeepPlace, Listen, Say, Show, StartTimer
from trainer.table.inputs import Arrive, Attending, Heard, Leave, Press, Silence, Spoken, TimerDone, Typed
from trainer.table.scene import Status
from trainer.table.state import Asking, Leaving, Over, Paused
from trainer.table.step import step

RECORDING = Sound(np.zeros(160, np.float32), HEARING_RATE)


class VirtualTable:
    def __init__(self, database, sitting_id, watch=lambda table, effects: None):
        database._connection.execute("PRAGMA synchronous = OFF")  # Nothing here loses power.
        self.database, self.id, self._watch = database, sitting_id, watch
        self.now_s = 0.0
        self.restart()

    def restart(self):
        """As after a kill: only what was stored is left."""
        self.live = opened(self.database, self.id).live
        self.table = self.live.table(timed=True, linger=True, keep_pause=True)
        self.sender = THERAPIST if self.table.is_drill else TABLE
        self.scenes, self.captions = {}, []
        self.saying = self.listening = self.timer = None
        self.feed(Arrive())

    def reload(self, away_s=0.0):
        effects = self.feed(Leave(returning=True))
        self.now_s += away_s
        return effects + self.feed(Arrive())

    @property
    def history(self):
        return self.table.history

    @property
    def scene(self):
        return self.scenes[TABLE]

    @property
    def panel(self):
        return self.scenes[THERAPIST]

    @property
    def target(self):
        return [card.text for card in self.history.answer_key(self.history.asks()[0]).cards]

    def feed(self, given):
        self.table, effects = step(self.table, given, Instant(self.now_s, self.now_s))
        for effect in effects:
            match effect:
                case Commit():
                    self.live.commit(effect)
                case KeepPlace(bookmark):
                    self.live.keep_place(bookmark)
                case Show(audience, scene):
                    self.scenes[audience] = scene
                    self.captions += [scene.caption] * (audience == TABLE)
                case Say():
                    self.saying = effect
                case Listen():
                    self.listening = effect
                case StartTimer(serial, seconds):
                    self.timer = (serial, self.now_s + seconds)
                case Cancel() | Close():
                    self.saying = self.listening = self.timer = None
        self._watch(self.table, effects)
        return effects

    def press(self, key):
        return self.feed(Press(key, self.scene.serial, self.sender))

    def type(self, text):
        return self.feed(Typed(text, self.scene.serial, self.sender))

    def hear(self, text, recording=RECORDING):
        task, self.listening = self.listening, None
        return self.feed(Heard(task.serial, understand(text, task.expectation), recording))

    def drivers_answer(self):
        """What they would send next if nobody spoke, and when. None if they would wait for ever."""
        if self.saying:
            return Spoken(self.saying.serial), self.now_s
        if self.listening and self.scene.status in (Status.SPEAKING, Status.THINKING):
            phase = self.table.phase
            if isinstance(phase, Asking) and phase.pressed is None:
                return Attending(self.listening.serial, microphone=True), self.now_s
        if self.timer:
            return TimerDone(self.timer[0]), max(self.now_s, self.timer[1])
        if self.listening and self.listening.wait_s < float("inf"):
            return Silence(self.listening.serial), self.now_s + self.listening.wait_s
        return None

    def tick(self):
        if isinstance(self.table.phase, Leaving):
            return self.restart()
        answer = self.drivers_answer()
        assert answer, f"the table waits for nothing in {self.table.phase}"
        given, self.now_s = answer
        if isinstance(given, Spoken):
            self.saying = None
        elif isinstance(given, TimerDone):
            self.timer = None
        elif isinstance(given, Silence):
            self.listening = None
        return self.feed(given)

    def until(self, reached):
        for _ in range(2000):
            if reached(self.scene):
                return self
            self.tick()
        raise AssertionError("it never happened")

    def settle(self):
        """Lets the narrator finish."""
        return self.until(
            lambda scene: (
                isinstance(self.table.phase, Asking | Paused | Over)
                and scene.status not in (Status.SPEAKING, Status.THINKING)
            )
        )

    def told(self):
        """The captions since this was last called."""
        captions, self.captions = self.captions, []
        return " ".join(dict.fromkeys(captions))


def as_drawn(scene):
    """Without what numbers it, or tells how far the microphone has come."""
    waiting = scene.status in (Status.THINKING, Status.LISTENING, Status.WAITING)
    drawn = {field.name: getattr(scene, field.name) for field in fields(scene)}
    return drawn | {"serial": 0, "task": 0, "status": Status.WAITING if waiting else scene.status}
