"""The table as scenes. Each is built for its audience from that audience's view."""

from dataclasses import replace

from trainer.core.machine import TABLE, THERAPIST, Ask, AskKind, Event, Staging, View
from trainer.dialogue.menu import Choice
from trainer.table import offers, tapping
from trainer.table.effects import Show
from trainer.table.scene import Button, Scene, Status
from trainer.table.state import Asking, Confirming, Narrating, Paused, Table


def show(table: Table) -> None:
    history = table.history
    moment = _moment(table)
    if table.is_drill:
        keys = offers.therapist_keys(table)
        table.emit(Show(THERAPIST, _for(table, THERAPIST, moment, history.view(THERAPIST), keys)))
    phase = table.phase
    choices = phase.menu.choices if isinstance(phase, Asking) else offers.shouts(table)
    peeking = phase.peeking if isinstance(phase, Asking) else None
    view = history.view(TABLE if peeking is None else peeking)
    if not table.is_drill:
        view = _as_told(table.shown or view, view, moment)
        table.shown = table.shown if moment.private_to is not None else view
    own = tuple(choice for choice in choices if choice.ask.seat != THERAPIST)
    table.emit(Show(TABLE, _for(table, TABLE, moment, view, own)))


def seconds_left(table: Table, ask: Ask) -> float:
    return ask.seconds if ask.due_s is None else max(0.0, ask.due_s - table.elapsed_s)


def _moment(table: Table) -> Scene:
    """What every audience is shown alike."""
    phase, pause = table.phase, table.pause
    if isinstance(phase, Asking) and isinstance(phase.purpose, Confirming):
        pause = None  # Its dialog would cover the question.
    scene = Scene(
        table.next_serial(),
        Status.OVER,
        View(None, ()),
        task=table.line_at,
        changes=table.history.changes,
        controls=offers.controls(table),
        paused=pause is not None,
        notice=(pause and pause.notice) or table.sound_fault,
        reviewing=pause is not None and pause.reviewing,
    )
    if (asks := table.history.asks()) and asks[0].due_s is not None:
        scene = replace(scene, seconds=seconds_left(table, asks[0]))
    match phase:
        case Narrating(lines=(first, *_)):
            return replace(
                scene,
                status=Status.SPEAKING,
                caption=first.line.text,
                event=first.event,
                private_to=first.private_to,
            )
        case Asking(lead=lead):
            return replace(
                scene,
                status=phase.status,
                caption=phase.prompt.text,
                private_to=phase.peeking,
                asking=lead.kind,
                asked_seat=lead.seat,
                seconds=seconds_left(table, lead),
                draft=table.draft,
                tapped=table.tapped if lead.kind is AskKind.WINDOW else (),
                tiles=tapping.more_tiles(table, lead),
                words=lead.words,
            )
        case Paused():
            return replace(
                scene, status=Status.PAUSED, caption=table.narration.event(Event("pause_caption")).text
            )
    return scene


def _for(table: Table, audience: int, moment: Scene, view: View, choices: tuple[Choice, ...]) -> Scene:
    buttons = tuple(
        Button(
            choice.id,
            table.narration.label(choice.ask, choice.option, revealed=choice.ask.seat == moment.private_to),
            choice.ask.seat,
            choice.option.action,
            choice.option.args,
        )
        for choice in choices
    )
    return replace(
        moment, view=view, buttons=buttons, review=next(iter(table.history.reviews(audience)), None)
    )


def _as_told(before: View, view: View, moment: Scene) -> View:
    """A move may take many lines to tell, so the table changes only as the story gets there."""
    event, seat = moment.event, moment.asked_seat
    if moment.asking not in (None, AskKind.WINDOW) and seat is not None and seat >= 0:
        return replace(view, turn=seat)  # Someone dared or claiming answers out of turn.
    if event is None:
        return replace(view, turn=before.turn) if moment.asking else view
    view = replace(view, turn=before.turn if event.floor is None else event.floor)
    if Staging.EMPTIED in event.staging:
        view = replace(view, stacks=(0,) * len(view.stacks))
    elif Staging.STACKS not in event.staging:
        view = replace(view, stacks=before.stacks)
    return (
        replace(view, seats=before.seats, extra=before.extra) if Staging.SUSPENSE in event.staging else view
    )
