"""The `Narrating` phase: one line after another."""

from dataclasses import replace

from trainer.core.machine import TABLE, THERAPIST
from trainer.table import bots, moves, offers, pausing, telling
from trainer.table.effects import Say, StartTimer
from trainer.table.inputs import Input, Press, Spoken, TimerDone, Typed
from trainer.table.scene import Control
from trainer.table.showing import show
from trainer.table.state import Asking, BotRecital, Leaving, Narrating, Over, Paused, Table

_MOST_KEPT = 8
_KEPT_FOR_THE_QUESTION = (Control.AGAIN, Control.HELP, Control.SCORE)


def begin(table: Table, narrating: Narrating) -> None:
    first, *rest = narrating.lines
    first = replace(first, line=telling.fitted(table, first.line))
    table.phase = narrating = replace(narrating, lines=(first, *rest), began_s=table.elapsed_s)
    show(table)
    if first.recording:
        table.emit(Say(table.task, first.recording))
    elif first.line.text and first.private_to is None:
        table.emit(Say(table.task, telling.speech_of(first.line)))
    else:
        _hold(table, narrating)


def take(table: Table, narrating: Narrating, given: Input) -> Input | None:
    """An answer that comes during a remark cuts it short, and is handed back for the question beneath."""
    match given, narrating.then:
        case Spoken(), _:
            _hold(table, narrating)
        case TimerDone(), _:
            _next_line(table, narrating)
        case Press(Control.GO_ON), _ if table.pause:
            pausing.go_on(table)
        case Press(Control.GO_ON), _:
            _next_line(table, narrating, skipping=True)
        case Press() | Typed(), Asking() | Paused() if _is_remark(narrating):
            table.go(narrating.then)
            return given
        case Typed() | Press(), _:
            _on_early(table, narrating, given)
    return None


def _is_remark(narrating: Narrating) -> bool:
    """Whether nothing in it is new to the players."""
    return all(each.event is None or each.line.again for each in narrating.lines)


def _hold(table: Table, narrating: Narrating) -> None:
    assert narrating.began_s is not None
    left_s = narrating.lines[0].seconds - (table.elapsed_s - narrating.began_s)
    if left_s > 0:
        table.task = table.next_serial()
        table.emit(StartTimer(table.task, left_s))
    else:
        _next_line(table, narrating)


def _next_line(table: Table, narrating: Narrating, *, skipping: bool = False) -> None:
    first, *rest = narrating.lines
    if first.event and first.event.audience is not None:
        table.bookmark = replace(table.bookmark, peeked=True)
    table.narrate(
        *(each for each in rest if not (skipping and first.demo and each.demo)), then=narrating.then
    )


def _on_early(table: Table, narrating: Narrating, given: Press | Typed) -> None:
    if isinstance(given, Typed) or given.id in _KEPT_FOR_THE_QUESTION:
        table.early = (*table.early, given)[:_MOST_KEPT]
        return
    keys = offers.therapist_keys(table) if given.sender == THERAPIST else ()
    shouts = [each for each in offers.shouts(table) if given.sender in (TABLE, each.ask.seat)]
    choice = next((each for each in (*keys, *shouts) if each.id == given.id), None)
    then = narrating.then
    if choice is None or isinstance(then, Paused | Over | Leaving):
        return
    if isinstance(then, BotRecital) and then.said:
        bots.end_recital(table, then, choice)
    elif table.history.asks()[0].shouts:
        table.early = (given,)  # There is nothing to shout at yet.
    else:
        # It counts at once, and its story follows the one being told.
        table.phase = Narrating((*narrating.lines, *moves.choose(table, choice)), None, narrating.began_s)
