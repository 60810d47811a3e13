"""The `Paused` and `Over` phases, in which only a few controls are listened for."""

import math
from dataclasses import replace

from trainer.core.hearing import Answer
from trainer.core.machine import TABLE
from trainer.dialogue.menu import Menu
from trainer.judge.typed import understand
from trainer.table import controls, pausing, telling
from trainer.table.effects import Listen, StartTimer
from trainer.table.inputs import Heard, Input, MicrophoneFault, Press, Silence, TimerDone, Typed
from trainer.table.questions import confirm, menu, to_go_back_to
from trainer.table.scene import Control
from trainer.table.showing import show
from trainer.table.state import Confirming, Leaving, Over, Paused, Table

_MICROPHONE_CHECK_S = 1.5
_LAST_WORD_S = 4.0


def pause_menu(table: Table) -> Menu:
    return menu(table, [], (Control.GO_ON, Control.STOP, Control.UNDO, Control.SAID_RIGHT, Control.HELP))


def begin_pause(table: Table, paused: Paused) -> None:
    show(table)
    if table.timed:
        wait_s = _MICROPHONE_CHECK_S if paused.notice else math.inf
        table.emit(Listen(table.task, pause_menu(table).expectation(), wait_s, paused.until_mended))


def take_in_pause(table: Table, paused: Paused, given: Input) -> None:
    match given:
        case MicrophoneFault(_, notice):
            table.phase = replace(paused, notice=notice)
            show(table)
            table.emit(StartTimer(table.task, _MICROPHONE_CHECK_S))
        case Silence(dead=False) if paused.until_mended:
            pausing.go_on(table)
        case Silence(dead=False):
            table.go(replace(paused, notice=""))
        case Silence() | TimerDone():
            table.go(paused)
        case Press(Control.GO_ON | Control.DONE) | Typed(""):
            pausing.go_on(table)
        case Heard(_, answer):
            on_answer(table, answer, TABLE)
        case Typed(text, _, sender):
            answer = understand(text, pause_menu(table).expectation())
            on_answer(table, answer if answer.phrase else Answer(phrase=Control.HELP), sender)


def begin_ending(table: Table, over: Over) -> None:
    show(table)
    if over.last_word:
        expectation = menu(table, [], (Control.SAID_RIGHT, Control.UNDO)).expectation()
        table.emit(Listen(table.task, expectation, _LAST_WORD_S, window=True))
    elif not table.linger:
        table.go(Leaving())


def take_at_ending(table: Table, given: Input) -> None:
    match given:
        case Heard(_, answer):
            on_answer(table, answer, TABLE)
        case Silence() | MicrophoneFault():
            table.go(Over())


def on_answer(table: Table, answer: Answer, sender: int) -> None:
    here = to_go_back_to(table)
    table.go(here)
    if answer.phrase and answer.unconfirmed:
        confirm(table, Confirming(here, answer, sender=sender), answer.phrase)
    elif answer.phrase == Control.GO_ON:
        pausing.go_on(table)
    elif answer.phrase == Control.HELP:
        table.narrate(telling.remark(table, "paused"), then=here)
    elif answer.phrase:
        controls.act(table, answer.phrase, sender)
