"""The `Asking` phase: from what was said, typed or pressed to a reply."""

import math
from dataclasses import replace

from trainer.core.hearing import Answer
from trainer.core.lexicon import message
from trainer.core.machine import TABLE, THERAPIST, AskKind, Means
from trainer.core.ports import Sound
from trainer.core.verdict import Outcome
from trainer.dialogue.blanks import joined
from trainer.dialogue.menu import TIRED, Choice
from trainer.greek.sounds import phonemes
from trainer.judge.typed import understand
from trainer.table import controls, offers, pausing, replies, tapping, telling
from trainer.table.effects import Conclude, Listen, Say, StartTimer
from trainer.table.inputs import (
    Attending,
    Heard,
    Input,
    MicrophoneFault,
    Press,
    Silence,
    Spoken,
    TimerDone,
    Typed,
)
from trainer.table.questions import afresh, confirm
from trainer.table.scene import Control, Status
from trainer.table.showing import seconds_left, show
from trainer.table.state import Asking, Confirming, Reply, Table, Telling

_REMINDERS = 2
# After this many, talk that is not an answer is taken for talk among the players.
_EXPLANATIONS = 2
# From then on, this many stretches of it are as one silence.
_TALK_FOR_A_SILENCE = 3
_PEEK_S = 8.0
# After a whole and right recital these are remarks, and the recital stands.
_REMARKS = ("forgot", "hint", TIRED, Control.AGAIN, Control.HELP, Control.SAID_RIGHT, Control.SAID_WRONG)


def begin(table: Table, asking: Asking) -> None:
    lead = asking.lead
    if asking.status is Status.SPEAKING and asking.prompt.text:
        table.phase = asking = replace(asking, prompt=telling.fitted(table, asking.prompt))
        show(table)
        table.emit(Say(table.task, telling.speech_of(asking.prompt)))
        return
    # Manual scoring needs no microphone and has no time limit.
    listening = table.timed and lead.seat != THERAPIST and not lead.by_hand
    table.phase = replace(asking, status=Status.THINKING if listening else Status.WAITING)
    if not (listening and asking.status is Status.LISTENING):
        show(table)
    if listening:
        window = lead.kind is AskKind.WINDOW
        wait_s = (
            lead.seconds
            if window
            else _PEEK_S
            if asking.peeking is not None
            else asking.expectation.patience_s
        )
        table.emit(Listen(table.task, asking.expectation, wait_s if lead.due_s is None else math.inf, window))
        if lead.due_s is not None:
            table.emit(StartTimer(table.task, seconds_left(table, lead)))


def attend(table: Table, asking: Asking, given: Spoken | Attending) -> None:
    if isinstance(given, Spoken):
        table.go(replace(asking, status=Status.LISTENING))  # The prompt stays up until the listening begins.
    elif asking.pressed is None:
        status = Status.LISTENING if given.microphone else Status.WAITING
        table.phase = replace(asking, status=status, prompt=telling.fitted(table, asking.prompt))
        if asking.purpose is None:
            table.listening_at = (
                table.listening_at[0] if table.listening_at else table.played_s,
                table.played_s,
            )
        show(table)
    elif not given.microphone:
        take(table, asking, Silence(given.serial))


def take(table: Table, asking: Asking, given: Input) -> None:
    peeking, pressed = asking.peeking is not None, asking.pressed
    # What to go back to when an input comes to nothing: the same question, with no prompt and no peek.
    waiting = replace(asking, status=Status.THINKING, peeking=None, pressed=None)
    table.means = _means_of(given, pressed)
    if asking.lead.shouts and table.timed:
        table.tapped = tapping.as_given(given.text) if isinstance(given, Typed) else ()
    match given:
        case Heard(_, answer, recording) if pressed:
            _on_key(table, waiting, pressed, answer, recording)
        case Silence() | MicrophoneFault() if pressed:
            _on_key(table, waiting, pressed, Answer(), None)
        case Heard(_, answer, recording):
            on_answer(table, waiting, answer, recording, TABLE)
        case Silence() | Typed("") | Press(Control.GO_ON) if (
            peeking and asking.lead.kind is not AskKind.WINDOW
        ):
            table.go(waiting)
        case Silence(_, dead):
            _on_silence(table, waiting, dead=dead)
        case TimerDone():
            replies.take(table, waiting, Reply())
        case MicrophoneFault(_, notice):
            pausing.pause(table, "microphone_lost", notice)
        case Typed(text, _, sender):
            table.draft = None
            _on_typed(table, waiting, text, sender)
        case Press(Control.GO_ON) if peeking:
            table.go(waiting)
        case Press():
            _on_press(table, asking, waiting, given)


def _means_of(given: Input, pressed: Press | None) -> Means:
    if isinstance(given, Typed):
        return Means.TYPED
    return (
        Means.SPOKEN
        if isinstance(given, Heard) or not (pressed or isinstance(given, Press))
        else Means.TOUCHED
    )


def fitting_reply(asking: Asking, text: str) -> Reply | None:
    """A line typed before its question counts only where it cannot cost anything."""
    answer = understand(text, asking.expectation)
    if _is_right_recital(asking, answer):
        return Reply(verdict=answer.verdict)
    choices = () if answer.unconfirmed or answer.more else asking.menu.meaning(answer.phrase)
    return Reply(choices) if choices and asking.lead.kind is AskKind.CHOOSE else None


def on_answer(table: Table, asking: Asking, answer: Answer, recording: Sound | None, sender: int) -> None:
    verdict, choices = answer.verdict, _allowed(asking, answer.phrase, sender)
    if verdict and verdict.outcome is Outcome.UNSURE and not verdict.heard and answer.phrase:
        verdict = None
    if _is_right_recital(asking, answer):
        replies.take(table, asking, Reply(verdict=verdict, recording=recording, tired=answer.phrase == TIRED))
    elif answer.phrase and (answer.unconfirmed or answer.phrase == TIRED):
        label = table.narration.label(choices[0].ask, choices[0].option, revealed=False) if choices else ""
        confirm(
            table,
            Confirming(afresh(asking), answer, recording, sender),
            "choice" if choices else answer.phrase,
            label,
        )
    elif picks := _picks(asking, answer):
        if len(picks) <= asking.lead.picks:
            replies.take(table, asking, Reply(picks[:1], picks[1:]))
        else:
            _ask_again(table, asking, telling.remark(table, "too_many"))
    elif choices and choices[0].shout and verdict is None:
        # A word misheard as a shout must not disturb the thinker.
        table.narrate(*([] if recording else [telling.remark(table, "nothing_to_challenge")]), then=asking)
    elif choices:
        replies.take(table, asking, Reply(choices, verdict=verdict, recording=recording))
    elif (
        verdict
        and answer.phrase in (None, Control.DONE)
        and (verdict.heard or verdict.outcome is not Outcome.UNSURE)
    ):
        replies.take(table, asking, Reply(verdict=verdict, recording=recording))
    elif answer.phrase:
        table.go(asking)
        _on_control(table, asking, answer.phrase, sender)
    elif asking.lead.kind is AskKind.NAME and answer.text:
        replies.take(table, asking, Reply(text=answer.text, recording=recording))
    else:
        _on_talk(table, asking, typed=recording is None)


def _allowed(asking: Asking, phrase: str | None, sender: int) -> tuple[Choice, ...]:
    """The shared screen acts for every seat but the therapist's; a seat's own screen, for that seat."""
    return tuple(
        choice
        for choice in asking.menu.meaning(phrase)
        if sender in (THERAPIST, choice.ask.seat) or (sender == TABLE and choice.ask.seat != THERAPIST)
    )


def _on_press(table: Table, asking: Asking, waiting: Asking, press: Press) -> None:
    reciting = asking.lead.kind is AskKind.RECITE
    if not (_allowed(asking, press.id, press.sender) or (press.id == Control.DONE and reciting)):
        _on_control(table, waiting, press.id, press.sender)
    elif asking.pressed:
        if asking.pressed.id == Control.DONE:
            table.phase = replace(asking, pressed=press)
    elif reciting and asking.status is Status.LISTENING:
        table.phase = replace(asking, pressed=press, status=Status.THINKING, peeking=None)
        table.emit(Conclude(partial=press.id in asking.menu.cutting))
    else:
        tapped = tapping.so_far(table, asking, partial=press.id in asking.menu.cutting)
        _on_key(table, waiting, press, tapped, None)


def _on_key(table: Table, asking: Asking, press: Press, so_far: Answer, recording: Sound | None) -> None:
    on_answer(table, asking, Answer(phrase=press.id, verdict=so_far.verdict), recording, press.sender)


def _on_typed(table: Table, asking: Asking, text: str, sender: int) -> None:
    answer = understand(text, asking.expectation)
    right = answer.verdict is not None and answer.verdict.outcome is Outcome.CORRECT
    if answer.phrase is None and (choices := asking.menu.labelled(text)):
        on_answer(table, asking, Answer(text, choices[0].id), None, sender)
    elif answer.phrase is None and asking.lead.due_s is not None:
        table.go(asking)
    elif answer.phrase is None and asking.lead.kind is AskKind.WINDOW:
        replies.take(table, asking, Reply(text=text))
    elif answer.phrase is None and not right and phonemes(text) in map(phonemes, table.narration.commands()):
        _ask_again(table, asking, telling.remark(table, "not_now"))
    else:
        on_answer(table, asking, replace(answer, text=text), None, sender)


def _is_right_recital(asking: Asking, answer: Answer) -> bool:
    choices = asking.menu.meaning(answer.phrase)
    said = choices[0].option.action if choices else answer.phrase
    right = answer.verdict is not None and answer.verdict.outcome is Outcome.CORRECT
    return right and (said is None or (bool(answer.text) and said in _REMARKS))


def _picks(asking: Asking, answer: Answer) -> tuple[Choice, ...]:
    """Several places named in one breath."""
    if answer.phrase and answer.more:
        return tuple(asking.menu.meaning(phrase)[0] for phrase in (answer.phrase, *answer.more))
    return asking.menu.listed(answer.text) if asking.lead.kind is AskKind.CHOOSE else ()


def _ask_again(table: Table, asking: Asking, *first: Telling) -> None:
    """In a game it is put in other words. A drill's wording is part of its procedure."""
    if first and asking.prompt.text and not table.is_drill:
        asking = replace(asking, prompt=telling.prompt(table, asking.lead))
    table.narrate(*first, then=afresh(asking))


def _on_talk(table: Table, asking: Asking, *, typed: bool) -> None:
    asking = replace(asking, misunderstood=asking.misunderstood + 1)
    if typed or asking.misunderstood <= _EXPLANATIONS:
        hints = asking.menu.hints() if asking.lead.kind is AskKind.CHOOSE else []
        facts = {"typed": typed, "any": bool(hints), "hint": next(iter(hints), "")}
        _ask_again(table, asking, telling.remark(table, "not_understood", **facts))
    elif (asking.misunderstood - _EXPLANATIONS) % _TALK_FOR_A_SILENCE == 0:
        _on_silence(table, asking, dead=False)
    else:
        table.go(asking)


def _on_silence(table: Table, asking: Asking, *, dead: bool) -> None:
    asking = replace(asking, silences=asking.silences + 1)
    if asking.lead.kind is AskKind.WINDOW:
        replies.take(table, asking, Reply())
    elif dead and asking.silences >= _REMINDERS:
        pausing.pause(table, "microphone_lost", message("table.microphone_muted"))
    elif asking.silences <= _REMINDERS:
        _ask_again(table, asking, telling.remark(table, "no_sound" if dead else "reminder"))
    elif asking.lead.pause_on_silence:
        pausing.pause(table, "nobody_answers")
    else:
        replies.take(table, asking, Reply())


def _on_control(table: Table, asking: Asking, control: str, sender: int) -> None:
    """Anything else is a button of an earlier question, and changes nothing."""
    name, _, seat = control.partition(":")
    asking = replace(asking, silences=0)
    match name:
        case Control.GO_ON | Control.DONE if asking.lead.kind is AskKind.WINDOW:
            replies.take(table, asking, Reply())
        case Control.GO_ON | Control.DONE:
            _ask_again(table, asking)
        case Control.PEEK:
            _peek(
                table, asking, int(seat) if seat.isdecimal() and len(seat) < 3 else asking.lead.seat, sender
            )
        case Control.AGAIN:
            table.narrate(*telling.again(table), then=afresh(asking))
        case Control.SCORE:
            _ask_again(table, asking, *telling.scores(table, table.history.view()))
        case Control.HELP:
            _ask_again(table, asking, _help(table, asking))
        case _ if name in controls.ANY_TIME:
            controls.act(table, name, sender)


def _help(table: Table, asking: Asking) -> Telling:
    way = "touch" if table.by_touch else "voice" if table.timed or table.is_drill else "typed"
    advice = table.narration.help(asking.lead, by_touch=table.by_touch)
    hints = [f"«{hint}»" for hint in asking.menu.hints() if hint.lower() not in advice.lower()]
    return telling.remark(table, "help", way=way, advice=advice, any=bool(hints), hints=joined(hints, "or"))


def _peek(table: Table, asking: Asking, seat: int, sender: int) -> None:
    alone = len(table.people) == 1
    seat = table.people[0] if alone else seat
    if seat in table.people and sender in (TABLE, seat) and offers.has_hidden_hand(table, seat):
        hand = table.history.view(seat).seats[seat].hand
        table.narrate(
            *[telling.remark(table, "hand", cards=hand)] * alone, then=replace(asking, peeking=seat)
        )
