"""The one loop: take the open asks, wait for a reply, commit it, narrate what follows."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from trainer.bots.bot import Named, Recital
from trainer.core.errors import MicrophoneError
from trainer.core.machine import (
    NAME,
    RECITE,
    SILENT,
    TABLE,
    THERAPIST,
    TIMEOUT,
    Ask,
    AskKind,
    Event,
    IllegalMoveError,
    Machine,
    Move,
    Option,
)
from trainer.core.ports import Sound
from trainer.core.verdict import Outcome, Verdict
from trainer.dialogue.menu import Choice
from trainer.judge.marking import mark_cards
from trainer.table import follow_ups
from trainer.table.bot_seats import BotSeats
from trainer.table.confirming import confirm
from trainer.table.controls import Controls
from trainer.table.history import History, Ledger
from trainer.table.place import Heard, Place, Silence
from trainer.table.questions import Question, Reply
from trainer.table.screen import Control, Press, Status
from trainer.table.signals import Rewound, Stopped

OnRecording = Callable[[int, Sound], None]
_LAST_WORD_S = 4.0


class Table:
    """Runs one sitting, new or resumed. It knows no game by name."""

    def __init__(
        self,
        machine: Machine[Any],
        ledger: Ledger,
        place: Place,
        *,
        teach: bool = False,
        on_recording: OnRecording | None = None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.setup = ledger.setup
        self.history = History(machine, ledger)
        self._controls = Controls(self.history, place, clock)
        self._stage = self._controls.stage
        self._bots = BotSeats(self._controls)
        self._teach = teach
        self._on_recording = on_recording
        self._silent_seats: set[int] = set()
        self._later_picks: tuple[Choice, ...] = ()
        self._typed_ahead = ""
        self._tired = False
        self._asked: Ask | None = None
        """The last ask put to people, for as long as nothing has been narrated since."""

    def run(self, *, linger: bool = False) -> bool:
        """True if the sitting ended, False if it was left. With `linger`, the result stays open to
        undo and overrule until the front end leaves.
        """
        rewound: Rewound | None = None
        with suppress(Stopped):
            while True:
                try:
                    if rewound:
                        self._go_on_after(rewound)
                    else:
                        self._open()
                    while asks := self.history.asks():
                        self._take_turn(asks)
                    self._close(linger)
                    break
                except Rewound as change:
                    rewound = change
        return not self.history.asks()

    def _open(self) -> None:
        step = self.history.ledger.unseen_from
        if step != 0:
            self._stage.remark("resumed", title=self._stage.narration.title)
            self._controls.drop_stale_trial()
        elif self._teach:
            for line, event in self._stage.narration.demo():
                if not self._stage.say(line, event):
                    break
        self._narrate_from(step, resumed=step != 0)

    def _go_on_after(self, change: Rewound) -> None:
        self._bots.forget()
        self._silent_seats.clear()
        self._later_picks, self._asked = (), None
        if change.remark:
            self._stage.remark(change.remark)
        self._narrate_from(change.step)

    def _narrate_from(self, step: int | None, *, resumed: bool = False) -> None:
        if step is None or step > self.history.revision:
            self._stage.tell_again()
        else:
            events = self.history.events(step)
            if any(map(self._stage.is_told, events)):
                self._asked = None
            (self._stage.take_up if resumed else self._stage.tell)(events)
        self.history.ledger.mark_seen()

    def _close(self, linger: bool) -> None:
        """The verdict that ended the sitting can still be overruled."""
        stage = self._stage
        doubted = any(
            m.verdict and m.verdict.outcome is not Outcome.CORRECT for m in self.history.open_to_review(TABLE)
        )
        if stage.place.timed and doubted and self.history.ledger.moves[-1].action in (RECITE, TIMEOUT):
            expectation = stage.menu([], (Control.SAID_RIGHT, Control.UNDO)).expectation()
            with suppress(MicrophoneError):
                match stage.place.listen(
                    expectation, _LAST_WORD_S, lambda _: stage.show(Status.OVER), window=True
                ):
                    case Heard(answer):
                        phrase = answer.phrase or ""
                        if not answer.unconfirmed or confirm(stage, phrase) is True:
                            self._controls.handle(Press(phrase), spoken=True)
                    case Silence():
                        pass
                    case given:
                        self._controls.handle(given)
        stage.show(Status.OVER)
        while linger:
            self._controls.handle(stage.next_input())
            stage.show(Status.OVER)

    def _take_turn(self, asks: Sequence[Ask]) -> None:
        step = self.history.revision + 1
        lead = asks[0]
        people = [ask for ask in asks if self.history.is_person(ask.seat)]
        if lead.kind is AskKind.WINDOW:
            self._run_window(asks, people)
        elif self.history.is_person(lead.seat):
            self._ask_people(people)
        else:
            self._ask_bots(asks)
        if self.history.revision >= step:
            self._narrate_from(step)
        playing = {seat for seat in self._stage.people if not self.history.view().seats[seat].out}
        unattended = all(ask.seat != THERAPIST for ask in asks)
        if playing and self._silent_seats >= playing and unattended and self.history.asks():
            self._silent_seats.clear()
            self._controls.pause("nobody_answers")
            self._stage.tell_again()

    def _run_window(self, asks: Sequence[Ask], people: Sequence[Ask]) -> None:
        """People have the first chance, since a bot needs no time to think."""
        waiting = [ask for ask in people if ask.seat != THERAPIST]
        if waiting and not self._stage.place.timed and not any(ask.options for ask in waiting):
            # Nothing can be typed here, so no line is read.
            self._stage.say(
                self._stage.prompt_line(waiting[0]), Event("wait", {"seconds": waiting[0].seconds})
            )
        elif waiting:
            reply = follow_ups.with_one_speaker(self._controls, self._put(people)) or Reply()
            self._typed_ahead = reply.text
            if reply.choices:
                self._play_choice(reply.choices[0], Reply())
                return
        self._ask_bots(asks)

    def _ask_bots(self, asks: Sequence[Ask]) -> None:
        match self._bots.reply(asks):
            case ask, Option(action, args):
                self._play(ask.seat, action, args)
            case ask, Named(text):
                self._play(ask.seat, NAME, {"text": text})
            case ask, Recital() as recital:
                self._play_recital(ask, self._bots.recite(ask, recital))
            case _ if asks[0].kind is AskKind.WINDOW:
                self._play(TABLE, TIMEOUT)
            case _:
                self._play(asks[0].seat, SILENT)

    def _ask_people(self, asks: Sequence[Ask]) -> None:
        lead = asks[0]
        picks, self._later_picks = self._later_picks, ()
        if picks and picks[0].ask.topic == lead.topic and picks[0].option in lead.options:
            self._play_choice(picks[0], Reply(later=picks[1:]))
            return
        reply = follow_ups.name_object(self._controls, asks) if lead.kind is AskKind.NAME else self._put(asks)
        first, self._tired = reply.verdict, reply.tired
        if first and first.outcome is Outcome.UNSURE and lead.second_ask and not reply.choices:
            again = follow_ups.ask_once_more(self._controls, asks, self.history.answer_key(lead), first)
            reply = replace(again, recording=again.recording or reply.recording)
        else:
            first = None
        if (owned := follow_ups.with_one_speaker(self._controls, reply)) is None:
            self._asked = None
        elif owned.choices and not owned.choices[0].shout:
            self._play_choice(owned.choices[0], reply)
        elif reply.verdict:
            self._play_recital(lead, owned, first)
        elif reply.text:
            self._play(lead.seat, NAME, {"text": reply.text})
        else:
            self._play(lead.seat, SILENT)

    def _put(self, asks: Sequence[Ask]) -> Reply:
        lead = asks[0]
        key = self.history.answer_key(lead) if lead.kind is AskKind.RECITE else None
        if key and self._stage.place.timed:
            right = mark_cards([card.text for card in key.cards], key)
            move = self._controls.stamped(Move(lead.seat, RECITE, verdict=right))
            self._stage.prepare(self.history.events_after(move))
        typed_ahead, self._typed_ahead = self._typed_ahead, ""
        # A therapist's key that changed nothing for the client must not break into their answer.
        prompt, self._asked = lead != self._asked, lead
        tired, self._tired = self._tired, False
        return Question(self._controls, asks, key).put(prompt=prompt, typed_ahead=typed_ahead, tired=tired)

    def _play_recital(self, ask: Ask, reply: Reply, first: Verdict | None = None) -> None:
        """With the shout that cut it short, if there was one."""
        self._play(ask.seat, RECITE, verdict=reply.verdict, first=first, recording=reply.recording)
        for shout in reply.choices:
            with suppress(IllegalMoveError):  # The recital may have ended the game.
                self._play_choice(shout, Reply())

    def _play_choice(self, choice: Choice, reply: Reply) -> None:
        self._later_picks = reply.later
        recording = reply.recording if reply.verdict else None
        self._play(
            choice.ask.seat, choice.option.action, choice.option.args, reply.verdict, recording=recording
        )

    def _play(
        self,
        seat: int,
        action: str,
        args: Any = None,
        verdict: Verdict | None = None,
        first: Verdict | None = None,
        recording: Sound | None = None,
    ) -> None:
        revision = self.history.revision
        self._controls.play(Move(seat, action, args or {}, verdict, first_verdict=first))
        self._stage.keep_recording(revision, recording)
        if recording and self._on_recording:
            self._on_recording(revision, recording)
        if seat != THERAPIST:
            self._asked = None
        if action == SILENT:
            self._silent_seats.add(seat)
        elif action != TIMEOUT and self.history.is_person(seat):
            self._silent_seats.clear()
