"""Putting open asks to the people present, until one of them answers or silence does."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from trainer.core.errors import MicrophoneError
from trainer.core.hearing import Answer
from trainer.core.machine import THERAPIST, Ask, AskKind, Event, Player
from trainer.core.ports import Sound
from trainer.core.verdict import AnswerKey, Outcome, Verdict
from trainer.dialogue.menu import TIRED, Choice, Menu
from trainer.dialogue.narration import Line
from trainer.greek.sounds import phonemes
from trainer.judge.typed import understand
from trainer.table.confirming import confirm
from trainer.table.controls import Controls
from trainer.table.place import Heard, Silence
from trainer.table.screen import Control, Input, Press, Status, Typed

_REMINDERS = 2
# After this many, talk that is not an answer is taken for talk among the players.
_EXPLANATIONS = 2
# From then on, this many stretches of it are as one silence.
_TALK_FOR_A_SILENCE = 3
_PEEK_S = 8.0
# After a whole and right recital these are remarks, and the recital stands.
_REMARKS = ("forgot", "hint", TIRED, Control.AGAIN, Control.HELP, Control.SAID_RIGHT, Control.SAID_WRONG)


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
    tired: bool = False
    """Whether a pause is to be offered once the move is made."""


class Question:
    """One round of asking. The first ask leads; the others may be answered instead."""

    def __init__(self, controls: Controls, asks: Sequence[Ask], key: AnswerKey | None = None) -> None:
        self._controls = controls
        self._stage = stage = controls.stage
        self._lead = lead = asks[0]
        self._window = lead.kind is AskKind.WINDOW
        self.menu: Menu = stage.menu(asks, self._spoken_controls())
        players = stage.history.setup.players
        patience_s = (players[lead.seat] if lead.seat >= 0 else Player("")).patience_s
        self._wait_s = lead.seconds if self._window else patience_s
        self.expectation = replace(
            self.menu.expectation(),
            key=key,
            sealed=lead.sealed,
            open_text=lead.kind is AskKind.NAME,
            patience_s=patience_s,
        )
        self._prompt = Line()
        self._silences = 0
        self._misunderstood = 0

    def put(self, *, prompt: bool = True, typed_ahead: str = "", tired: bool = False) -> Reply:
        """With `tired`, the offer of a pause comes first."""
        if typed_ahead and (reply := self._if_fitting(typed_ahead)):
            return reply
        if self._lead.seat != THERAPIST:
            self._prompt = self._stage.prompt_line(self._lead)
        if prompt and not tired:
            self._ask()
        try:
            reply = self._ask_if_meant(Answer(phrase=TIRED), None) if tired else None
            while reply is None:
                reply = self._next()
        finally:
            self._stage.peeking = None
        return reply

    def _spoken_controls(self) -> list[str]:
        """Those that do nothing now are still understood, so that they are explained and not judged."""
        offered = self._stage.controls()
        optional = (Control.PEEK, Control.DONE)
        return [*(control for control in Control if control in offered or control not in optional), TIRED]

    def _ask(self) -> None:
        self._stage.prompt(self._prompt, self._lead, self.menu)

    def _ask_afresh(self) -> None:
        self._stage.tell_again()
        self._ask()

    def _report(self, status: Status) -> None:
        self._stage.show(status, menu=self.menu, lead=self._lead, caption=self._prompt.text)

    def _next(self) -> Reply | None:
        place = self._stage.place
        if self._lead.seat == THERAPIST and place.timed:
            # Manual scoring needs no microphone and has no time limit.
            self._report(Status.WAITING)
            return self._on_input(self._stage.next_input(), peeking=False)
        peeking = self._stage.peeking is not None and not self._window
        try:
            given = place.listen(
                self.expectation, _PEEK_S if peeking else self._wait_s, self._report, window=self._window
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
            case Press(pressed, revision) if revision not in current and self.menu.meaning(pressed):
                return None
            case Typed(text):
                return self._on_typed(text, peeking)
            case Press(Control.GO_ON) if peeking:
                return None
            case Press(pressed):
                choices = self.menu.meaning(pressed)
                if not choices and (pressed != Control.DONE or self._window):
                    return self._on_control(pressed, spoken=False)
                so_far = self._stage.place.heard_so_far(partial=pressed in self.menu.cutting)
                answer = replace(
                    so_far.answer if so_far else Answer(), phrase=pressed, text="", more=(), unconfirmed=False
                )
                return self._on_answer(answer, so_far.recording if so_far else None)
        self._controls.handle(given)
        return None

    def _on_typed(self, text: str, peeking: bool) -> Reply | None:
        if not text and peeking:
            return None
        answer = understand(text, self.expectation)
        if answer.phrase is None:
            if choices := self.menu.labelled(text):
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
        answer = understand(text, self.expectation)
        if self._is_right_recital(answer):
            return Reply(verdict=answer.verdict)
        choices = () if answer.unconfirmed or answer.more else self.menu.meaning(answer.phrase)
        return Reply(choices) if choices and self._lead.kind is AskKind.CHOOSE else None

    def _is_right_recital(self, answer: Answer) -> bool:
        choices = self.menu.meaning(answer.phrase)
        said = choices[0].option.action if choices else answer.phrase
        right = answer.verdict is not None and answer.verdict.outcome is Outcome.CORRECT
        return right and (said is None or (bool(answer.text) and said in _REMARKS))

    def _picks(self, answer: Answer) -> tuple[Choice, ...]:
        """Several places named in one breath."""
        if answer.phrase and answer.more:
            return tuple(self.menu.meaning(phrase)[0] for phrase in (answer.phrase, *answer.more))
        return self.menu.listed(answer.text) if self._lead.kind is AskKind.CHOOSE else ()

    def _ask_if_meant(self, answer: Answer, recording: Sound | None) -> Reply | None:
        assert answer.phrase
        meant = confirm(self._stage, answer.phrase, self.menu.meaning(answer.phrase))
        if meant is True:
            phrase = Control.PAUSE if answer.phrase == TIRED else answer.phrase
            return self._on_answer(replace(answer, phrase=phrase, unconfirmed=False), recording)
        if meant is not False:
            return self._on_input(meant, peeking=False)
        if answer.phrase == TIRED:
            self._controls.drop_stale_trial()
        self._ask()
        return None

    def _on_answer(self, answer: Answer, recording: Sound | None) -> Reply | None:
        verdict = answer.verdict
        if self._is_right_recital(answer):
            return Reply(verdict=verdict, recording=recording, tired=answer.phrase == TIRED)
        if answer.unconfirmed or answer.phrase == TIRED:
            return self._ask_if_meant(answer, recording)
        if verdict and verdict.outcome is Outcome.UNSURE and not verdict.heard and answer.phrase:
            verdict = None
        if picks := self._picks(answer):
            if len(picks) <= self._lead.facts.get("count", 1):
                return Reply(picks[:1], picks[1:])
            self._stage.remark("too_many")
            self._ask()
            return None
        if choices := self.menu.meaning(answer.phrase):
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
        return self._on_talk(typed=recording is None)

    def _on_talk(self, *, typed: bool) -> Reply | None:
        self._misunderstood += 1
        if typed or self._misunderstood <= _EXPLANATIONS:
            hints = self.menu.hints() if self._lead.kind is AskKind.CHOOSE else []
            self._stage.remark("not_understood", typed=typed, any=bool(hints), hint=next(iter(hints), ""))
            self._ask()
        elif (self._misunderstood - _EXPLANATIONS) % _TALK_FOR_A_SILENCE == 0:
            return self._on_silence(Silence())
        return None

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
                self._controls.help(self.menu, self._stage.narration.help(self._lead))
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
