"""What the loop does when asked to pause, help, undo, overrule or stop."""

import time
from collections.abc import Callable
from dataclasses import replace

from trainer.core.errors import MicrophoneError
from trainer.core.machine import SILENT, TABLE, THERAPIST, Event, Move
from trainer.core.verdict import Outcome
from trainer.dialogue.blanks import joined
from trainer.dialogue.menu import Menu
from trainer.table.history import History
from trainer.table.pause import Pause
from trainer.table.place import Place
from trainer.table.screen import Control, Input, Leave, Overrule, Press
from trainer.table.signals import Rewound, Stopped
from trainer.table.stage import Stage


class Controls:
    def __init__(self, history: History, place: Place, clock: Callable[[], float] = time.monotonic) -> None:
        self.stage = Stage(history, place, self.handle)
        self._history = history
        self._clock = clock
        moves = history.ledger.moves
        self._began_at = clock() - (moves[-1].at_s if moves else 0.0)
        self._paused_at: float | None = None

    def handle(self, given: Input, *, spoken: bool = False) -> None:
        """Acts on a control that needs no open question. Raises Stopped or Rewound."""
        # Whoever is at the keys of a drill is its therapist.
        audience = TABLE if spoken else THERAPIST
        match given:
            case Leave():
                raise Stopped
            case Overrule(revision, outcome):
                self._overrule(audience, outcome, revision)
            case Press(Control.STOP):
                if self._history.asks():
                    self.stage.remark("stopped")
                raise Stopped
            case Press(Control.PAUSE):
                self.pause()
            case Press(Control.UNDO):
                self._undo(spoken)
            case Press(Control.SAID_RIGHT):
                self._overrule(audience, Outcome.CORRECT)
            case Press(Control.SAID_WRONG):
                self._overrule(audience, Outcome.WRONG)
            case Press(Control.REPLAY):
                self._replay(audience)
            case Press(Control.SCORE):
                self._tell_score()

    def help(self, menu: Menu, advice: str) -> None:
        hints = [f"«{hint}»" for hint in menu.hints() if hint.lower() not in advice.lower()]
        self.stage.remark("help", advice=advice, any=bool(hints), hints=joined(hints, "or"))

    def pause(self, remark: str = "paused", fault: MicrophoneError | None = None) -> None:
        """Returns on «συνέχεια»; or, if a microphone's fault caused it, once that has mended."""
        if self._paused_at is not None:
            return
        self._paused_at = self._clock()
        try:
            changed_from = Pause(self.stage, self.handle, self.play, fault).wait(remark)
        finally:
            self._began_at += self._clock() - self._paused_at
            self._paused_at = None
        self.stage.remark("going_on")
        self.drop_stale_trial()
        if changed_from is not None:
            raise Rewound("", changed_from)

    def play(self, move: Move) -> None:
        """Stamps the move with its place and time, and commits it."""
        self._history.play(self.stamped(move))

    def stamped(self, move: Move) -> Move:
        now = self._clock() if self._paused_at is None else self._paused_at
        return replace(move, revision=self._history.revision, at_s=round(now - self._began_at, 3))

    def drop_stale_trial(self) -> None:
        """Words heard before a break must not be asked for after it, or the break is scored as forgetting."""
        asks = self._history.asks()
        if asks and asks[0].facts.get("fresh_after_pause"):
            self.play(Move(asks[0].seat, SILENT, {"interrupted": True}))
            raise Rewound("", self._history.revision)

    def _undo(self, spoken: bool) -> None:
        revision = self._history.last_undoable()
        # A client's word must not take back a trial whose verdict only the therapist knows.
        withheld = spoken and self._history.open_to_review(THERAPIST) != self._history.open_to_review(TABLE)
        if revision is None or withheld:
            self.stage.remark("nothing_to_undo")
            return
        self._history.undo(revision)
        raise Rewound("undone", revision + 1)

    def _overrule(self, audience: int, outcome: Outcome, revision: int | None = None) -> None:
        public = self._history.open_to_review(TABLE)
        for recital in self._history.open_to_review(audience):
            if (
                revision in (None, recital.revision)
                and recital.verdict
                and recital.verdict.outcome is not outcome
            ):
                self._history.overrule(recital, outcome)
                raise Rewound("overruled" if recital in public else "", recital.revision + 1)
        if revision is None:
            self.stage.remark("nothing_to_overrule")

    def _replay(self, audience: int) -> None:
        recording = self.stage.last_recording(audience)
        if recording is None:
            self.stage.remark("nothing_to_replay")
        else:
            self.stage.play(recording)

    def _tell_score(self) -> None:
        for seat, seen in enumerate(self._history.view().seats):
            parts = [
                self.stage.narration.event(Event("score_part", {"name": name, "count": count})).text.lower()
                for name, count in seen.scores.items()
            ]
            if any(parts):
                self.stage.remark("score", seat=seat, parts=tuple(filter(None, parts)))
