"""Putting open asks to the people present, until one of them answers or silence does."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from trainer.core.errors import MicrophoneError
from trainer.core.hearing import Answer, Expectation
from trainer.core.machine import THERAPIST, Ask, AskKind, Event, Player
from trainer.core.ports import Sound
from trainer.core.verdict import AnswerKey, Outcome, Verdict
from trainer.dialogue.menu import Choice, Menu
from trainer.dialogue.narration import Line
from trainer.greek.sounds import phonemes
from trainer.judge.typed import understand
from trainer.table.controls import Controls
from trainer.table.place import Heard, Silence
from trainer.table.screen import Control, Input, Press, Status, Typed

_REMINDERS = 2
# After this many, talk that is not an answer is taken for talk among the players.
_EXPLANATIONS = 2
_PEEK_S = 8.0


@dataclass(frozen=True, slots=True)
class Reply:
    """All empty for silence, or for a window that lapsed."""

    choices: tuple[Choice, ...] = ()
    """More than one when it is not known who spoke."""
    later: tuple[Choice, ...] = ()
    """Further picks said in the same breath."""
    verdict: Verdict | None = None
    text: str = ""
    recording: Sound | None = None
    """None unless it was spoken."""


class Question:
    """One round of asking. The first ask leads; the others may be answered instead."""

    def __init__(self, controls: Controls, asks: Sequence[Ask], key: AnswerKey | None = None) -> None:
        self._controls = controls
        self._stage = stage = controls.stage
        self._lead = lead = asks[0]
        self._window = lead.kind is AskKind.WINDOW
        self._menu: Menu = stage.menu(asks, self._spoken_controls())
        players = stage.history.setup.players
        patience_s = (players[lead.seat] if lead.seat >= 0 else Player("")).patience_s
        self._wait_s = lead.seconds if self._window else patience_s
        self._expectation = Expectation(
            self._menu.phrases, self._menu.cutting, key, lead.sealed, lead.kind is AskKind.NAME, patience_s
        )
        self._prompt = Line()
        self._silences = 0
        self._misunderstood = 0

    def put(self, *, prompt: bool = True, typed_ahead: str = "") -> Reply:
        if typed_ahead and (reply := self._if_fitting(typed_ahead)):
            return reply
        if self._lead.seat != THERAPIST:
            self._prompt = self._stage.prompt_line(self._lead)
        if prompt:
            self._ask()
        try:
            while (reply := self._next()) is None:
                continue
        finally:
            self._stage.peeking = None
        return reply

    def _spoken_controls(self) -> list[Control]:
        """Those that do nothing now are still understood, so that they are explained and not judged."""
        offered = self._stage.controls()
        return [
            control
            for control in Control
            if control in offered or control not in (Control.PEEK, Control.DONE)
        ]

    def _ask(self) -> None:
        self._stage.prompt(self._prompt, self._lead, self._menu)

    def _ask_afresh(self) -> None:
        self._stage.tell_again()
        self._ask()

    def _report(self, status: Status) -> None:
        self._stage.show(status, menu=self._menu, lead=self._lead, caption=self._prompt.text)

    def _next(self) -> Reply | None:
        place = self._stage.place
        if self._lead.seat == THERAPIST and place.timed:
            # Manual scoring needs no microphone and has no time limit.
            self._report(Status.WAITING)
            return self._on_input(self._stage.next_input(), peeking=False)
        peeking = self._stage.peeking is not None and not self._window
        try:
            given = place.listen(
                self._expectation, _PEEK_S if peeking else self._wait_s, self._report, window=self._window
            )
        except MicrophoneError as error:
            self._stage.peeking = None
            self._controls.pause("microphone_lost", error)
            self._ask_afresh()
            return None
        self._stage.peeking = None
        match given:
            case Silence():
                return None if peeking else self._on_silence(given)
            case Heard(answer, recording):
                return self._on_answer(answer, recording)
        return self._on_input(given, peeking)

    def _on_input(self, given: Input, peeking: bool) -> Reply | None:
        current = (None, self._stage.history.ledger.records)
        match given:
            case Typed(_, revision) if revision not in current:
                return None
            case Press(pressed, revision) if revision not in current and self._menu.meaning(pressed):
                return None
            case Typed(text):
                return self._on_typed(text, peeking)
            case Press(Control.GO_ON) if peeking:
                return None
            case Press(pressed):
                choices = self._menu.meaning(pressed)
                if not choices and (pressed != Control.DONE or self._window):
                    return self._on_control(pressed, spoken=False)
                so_far = self._stage.place.heard_so_far(partial=pressed in self._menu.cutting)
                answer = replace(so_far.answer if so_far else Answer(), phrase=pressed, text="")
                return self._on_answer(answer, so_far.recording if so_far else None)
        self._controls.handle(given)
        return None

    def _on_typed(self, text: str, peeking: bool) -> Reply | None:
        if not text and peeking:
            return None
        answer = understand(text, self._expectation)
        if answer.phrase is None:
            if choices := self._menu.labelled(text):
                return self._on_answer(Answer(text, choices[0].id), None)
            if self._window:
                return Reply(text=text)
            right = answer.verdict is not None and answer.verdict.outcome is Outcome.CORRECT
            if not right and phonemes(text) in map(phonemes, self._stage.narration.commands()):
                self._stage.remark("not_now")
                self._ask()
                return None
        return self._on_answer(replace(answer, text=text), None)

    def _if_fitting(self, text: str) -> Reply | None:
        """A line typed before its question counts only where it cannot cost anything."""
        answer = understand(text, self._expectation)
        if answer.phrase is None and answer.verdict and answer.verdict.outcome is Outcome.CORRECT:
            return Reply(verdict=answer.verdict)
        choices = self._menu.meaning(answer.phrase)
        return Reply(choices) if choices and self._lead.kind is AskKind.CHOOSE else None

    def _on_answer(self, answer: Answer, recording: Sound | None) -> Reply | None:
        verdict = answer.verdict
        if verdict and verdict.outcome is Outcome.UNSURE and not verdict.heard and answer.phrase:
            verdict = None
        if self._lead.kind is AskKind.CHOOSE and (picks := self._menu.listed(answer.text)):
            if len(picks) <= self._lead.facts.get("count", 1):
                return Reply(picks[:1], picks[1:])
            self._stage.remark("too_many")
            self._ask()
            return None
        if choices := self._menu.meaning(answer.phrase):
            if choices[0].shout and verdict is None:
                if recording is None:  # A word misheard as a shout must not disturb the thinker.
                    self._stage.remark("nothing_to_challenge")
                return None
            return Reply(choices, verdict=verdict, recording=recording)
        if (
            verdict
            and answer.phrase in (None, Control.DONE)
            and (verdict.heard or verdict.outcome is not Outcome.UNSURE)
        ):
            return Reply(verdict=verdict, recording=recording)
        if answer.phrase:
            return self._on_control(answer.phrase, spoken=recording is not None)
        if self._lead.kind is AskKind.NAME and answer.text:
            return Reply(text=answer.text, recording=recording)
        self._explain(typed=recording is None)
        return None

    def _explain(self, *, typed: bool) -> None:
        self._misunderstood += 1
        if typed or self._misunderstood <= _EXPLANATIONS:
            hints = self._menu.hints() if self._lead.kind is AskKind.CHOOSE else []
            self._stage.remark("not_understood", typed=typed, any=bool(hints), hint=next(iter(hints), ""))
            self._ask()

    def _on_control(self, control: str, *, spoken: bool) -> Reply | None:
        name, _, seat = control.partition(":")
        match name:
            case Control.GO_ON | Control.DONE if self._window:
                return Reply()
            case Control.GO_ON | Control.DONE:
                pass
            case Control.PEEK:
                self._peek(int(seat) if seat.isdecimal() and len(seat) < 3 else self._lead.seat)
                return None
            case Control.AGAIN:
                self._stage.tell_again()
            case Control.HELP:
                self._controls.help(self._menu, self._stage.narration.help(self._lead))
            case _ if name in tuple(Control):
                self._controls.handle(Press(name), spoken=spoken)
                if name == Control.PAUSE:
                    self._stage.tell_again()
            case _:
                return None  # A button of an earlier question.
        self._silences = 0
        self._ask()
        return None

    def _peek(self, seat: int) -> None:
        stage = self._stage
        if seat not in stage.people and len(stage.people) == 1:
            seat = stage.people[0]
        if seat not in stage.people or not stage.has_hidden_hand(seat):
            return
        stage.peeking = seat
        if len(stage.people) == 1:
            hand = stage.history.view(seat).seats[seat].hand
            stage.say(stage.narration.event(Event("hand", {"cards": hand})))

    def _on_silence(self, silence: Silence) -> Reply | None:
        if self._window:
            return Reply()
        self._silences += 1
        if silence.dead and self._silences >= _REMINDERS:
            self._controls.pause("microphone_lost", MicrophoneError("table.microphone_muted"))
        elif self._silences <= _REMINDERS:
            self._stage.remark("no_sound" if silence.dead else "reminder")
            self._ask()
            return None
        elif self._lead.facts.get("pause_on_silence"):
            self._controls.pause("nobody_answers")
        else:
            return Reply()
        self._silences = 0
        self._ask_afresh()
        return None
