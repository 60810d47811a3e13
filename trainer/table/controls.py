"""What the loop does when asked to pause, help, undo, overrule or stop."""

import math
import time
from collections.abc import Callable

from trainer.core.errors import MicrophoneError
from trainer.core.hearing import Expectation
from trainer.core.machine import SILENT, TABLE, THERAPIST, Event, Move
from trainer.core.verdict import Outcome
from trainer.dialogue.blanks import joined
from trainer.dialogue.menu import Menu
from trainer.judge.typed import understand
from trainer.table.history import History
from trainer.table.place import Heard, Place, Silence
from trainer.table.screen import Control, Input, Leave, Overrule, Press, Status, Typed
from trainer.table.stage import Stage

_MICROPHONE_CHECK_S = 1.5
_WHILE_PAUSED = (Control.GO_ON, Control.STOP, Control.UNDO, Control.SAID_RIGHT, Control.HELP)


class Stopped(Exception):
    """The sitting is left as it stands."""


class Rewound(Exception):
    """The open question is gone, as after an undo. Narration goes on from `step`."""

    def __init__(self, remark: str, step: int) -> None:
        self.remark = remark
        self.step = step


class Controls:
    def __init__(self, history: History, place: Place, clock: Callable[[], float] = time.monotonic) -> None:
        self.stage = Stage(history, place, self.handle)
        self._history = history
        self._clock = clock
        moves = history.ledger.moves
        self._began_at = clock() - (moves[-1].at_s if moves else 0.0)
        self._paused = False

    @property
    def played_s(self) -> float:
        return round(self._clock() - self._began_at, 3)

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
        if self._paused:
            return
        self._paused = True
        paused_at = self._clock()
        try:
            self.stage.remark(remark)
            self._wait_to_go_on(fault)
        finally:
            self._paused = False
            self._began_at += self._clock() - paused_at
        self.stage.remark("going_on")
        self.drop_stale_trial()

    def drop_stale_trial(self) -> None:
        """Words heard before a break must not be asked for after it, or the break is scored as forgetting."""
        history = self._history
        asks = history.asks()
        if asks and asks[0].facts.get("fresh_after_pause"):
            history.play(
                Move(asks[0].seat, SILENT, {"interrupted": True}, None, history.revision, self.played_s)
            )
            raise Rewound("", history.revision)

    def _wait_to_go_on(self, fault: MicrophoneError | None) -> None:
        stage = self.stage
        until_mended = fault is not None
        expectation = Expectation(stage.menu([], _WHILE_PAUSED).phrases)
        caption = stage.narration.event(Event("pause_caption")).text
        notice = str(fault or "")

        def report(_: Status) -> None:
            stage.show(Status.PAUSED, caption=caption, notice=notice)

        while True:
            try:
                wait_s = _MICROPHONE_CHECK_S if notice else math.inf
                reply = stage.place.listen(expectation, wait_s, report, window=until_mended)
            except MicrophoneError as error:
                notice = str(error)
                stage.place.hold(_MICROPHONE_CHECK_S, lambda _: True)
                continue
            match reply:
                case Silence(dead=False):
                    notice = ""
                    if until_mended:
                        return
                case Heard() | Typed():
                    answer = reply.answer if isinstance(reply, Heard) else understand(reply.text, expectation)
                    if answer.phrase == Control.GO_ON or reply == Typed(""):
                        return
                    if answer.phrase == Control.HELP or (answer.phrase is None and isinstance(reply, Typed)):
                        stage.remark("paused")
                    elif answer.phrase:
                        self.handle(Press(answer.phrase), spoken=isinstance(reply, Heard))
                case Press(Control.GO_ON | Control.DONE):
                    return
                case Press() | Overrule() | Leave():
                    self.handle(reply)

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
