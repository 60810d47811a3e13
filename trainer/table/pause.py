"""Waiting out a pause. Verdicts can be corrected meanwhile, and it stays a pause."""

import math
from collections.abc import Callable
from typing import Protocol

from trainer.core.errors import MicrophoneError
from trainer.core.hearing import Answer
from trainer.core.machine import THERAPIST, Event, Move
from trainer.dialogue.menu import Menu
from trainer.judge.typed import understand
from trainer.table.confirming import confirm
from trainer.table.place import Heard, Silence
from trainer.table.screen import Control, Input, Press, Status, Typed
from trainer.table.signals import Rewound
from trainer.table.stage import Stage

_MICROPHONE_CHECK_S = 1.5
_SPOKEN = (Control.GO_ON, Control.STOP, Control.UNDO, Control.SAID_RIGHT, Control.HELP)


class Handler(Protocol):
    def __call__(self, given: Input, *, spoken: bool = False) -> None: ...


def pause_menu(stage: Stage) -> Menu:
    return stage.menu([], _SPOKEN)


class Pause:
    def __init__(
        self, stage: Stage, handle: Handler, play: Callable[[Move], None], fault: MicrophoneError | None
    ) -> None:
        self._stage = stage
        self._handle = handle
        self._play = play
        self._until_mended = fault is not None
        self._notice = str(fault or "")
        self._expectation = pause_menu(stage).expectation()

    def wait(self, remark: str) -> int | None:
        """The first step that was changed meanwhile, if any was."""
        changed: list[int] = []
        while True:
            try:
                if remark:
                    said, remark = remark, ""
                    self._stage.remark(said)
                if self._ends():
                    return min(changed, default=None)
            except Rewound as change:
                changed.append(change.step)
                remark = change.remark

    def _report(self, _: Status) -> None:
        caption = self._stage.narration.event(Event("pause_caption")).text
        self._stage.show(Status.PAUSED, caption=caption, notice=self._notice)

    def _ends(self) -> bool:
        place = self._stage.place
        wait_s = _MICROPHONE_CHECK_S if self._notice else math.inf
        try:
            given = place.listen(self._expectation, wait_s, self._report, window=self._until_mended)
        except MicrophoneError as error:
            self._notice = str(error)
            self._report(Status.PAUSED)
            place.hold(_MICROPHONE_CHECK_S, lambda _: True)
            return False
        return self._on_given(given)

    def _on_given(self, given: Heard | Silence | Input) -> bool:
        match given:
            case Silence(dead):
                self._notice = self._notice if dead else ""
                return self._until_mended and not dead
            case Press(Control.GO_ON | Control.DONE) | Typed(""):
                return True
            case Heard(answer):
                return self._on_answer(answer, spoken=True)
            case Typed(text):
                return self._on_answer(understand(text, self._expectation), spoken=False)
            case Press(pressed, revision) if revision == self._stage.history.ledger.records:
                self._on_therapist_key(pressed)
        self._handle(given)
        return False

    def _on_answer(self, answer: Answer, *, spoken: bool) -> bool:
        if (
            answer.phrase
            and answer.unconfirmed
            and (meant := confirm(self._stage, answer.phrase)) is not True
        ):
            return meant is not False and self._on_given(meant)
        if answer.phrase == Control.HELP or (answer.phrase is None and not spoken):
            self._stage.remark("paused")
        elif answer.phrase:
            self._handle(Press(answer.phrase), spoken=spoken)
        return answer.phrase == Control.GO_ON

    def _on_therapist_key(self, pressed: str) -> None:
        history = self._stage.history
        for key in self._stage.therapist_keys().meaning(pressed):
            self._play(Move(THERAPIST, key.option.action, key.option.args))
            raise Rewound("", history.revision)
