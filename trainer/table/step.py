"""The loop: one input in, the next table and its effects out. It has no clock, thread or device."""

from copy import copy
from dataclasses import replace

from trainer.core.clock import Instant
from trainer.core.machine import THERAPIST
from trainer.table import (
    asking,
    bots,
    confirming,
    controls,
    corrections,
    moves,
    narrating,
    offers,
    pausing,
    tapping,
    turns,
    waiting,
)
from trainer.table.effects import Cancel, Close, Commit, Effect, KeepPlace, Show
from trainer.table.inputs import (
    Arrive,
    Attending,
    Drafted,
    DriverInput,
    Equipped,
    Input,
    Leave,
    OpenReview,
    Overrule,
    PersonInput,
    Press,
    Spoken,
)
from trainer.table.questions import unsaid
from trainer.table.scene import Control, Status
from trainer.table.showing import show
from trainer.table.state import (
    Asking,
    BotRecital,
    Confirming,
    Lapsed,
    Leaving,
    Narrating,
    Over,
    Paused,
    Table,
)

_REMEMBERED_INPUTS = 32
# A reload is quicker than this. After longer, a drill's words have been in mind for too long to be asked for.
_BRIEF_ABSENCE_S = 5.0


def step(table: Table, given: Input, now: Instant) -> tuple[Table, tuple[Effect, ...]]:
    if is_stale(table, given):
        return table, ()
    after = copy(table)
    after.effects = tuple[Effect, ...]()
    _advance_clock(after, now)
    if isinstance(given, PersonInput) and not isinstance(given, Drafted):
        _remember(after, given)
    if isinstance(given, Leave):
        _leave(after, given)
    else:
        _take(after, given)
        _begin_next_phase(after)
        after.bookmark = replace(after.bookmark, paused=after.pause is not None)
    shown = any(isinstance(effect, Show | Close) for effect in after.effects)
    if isinstance(given, PersonInput) and not isinstance(given, Drafted) and not shown:
        show(after)  # Every key gets its answer at once, even if that is "nothing changed".
    if after.bookmark != table.bookmark:
        _keep_place(after)
    return after, after.effects


def is_stale(table: Table, given: Input) -> bool:
    """The one place where an input is refused for being late, or the double of one already taken."""
    attended = table.left_s is None
    if isinstance(given, Arrive):
        return attended
    if isinstance(given, Leave | Equipped) or not attended:
        return not attended
    if isinstance(given, DriverInput):
        return given.serial != table.task
    since = max(table.remembered_at, _meant_since(table, given))
    return given in table.taken or not since <= given.serial <= table.serial


def _remember(table: Table, given: PersonInput) -> None:
    table.taken += (given,)
    if len(table.taken) > _REMEMBERED_INPUTS:
        table.remembered_at = max(table.remembered_at, table.taken[0].serial + 1)
        table.taken = table.taken[1:]


def _meant_since(table: Table, given: PersonInput) -> int:
    """The serial of the first scene in which it meant what it would mean now."""
    match given:
        case Press(Control.PAUSE | Control.STOP) | OpenReview():
            return 0
        case Press(Control.UNDO | Control.SAID_RIGHT | Control.SAID_WRONG | Control.REPLAY) | Overrule():
            return table.acted_at
        case Press(Control.GO_ON) if isinstance(table.phase, Narrating) and not table.pause:
            return table.line_at
        case Press(pressed) if any(
            key.id == pressed and key.option.lasting for key in offers.therapist_keys(table)
        ):
            return 0
        case Press(pressed) if any(shout.id == pressed for shout in offers.shouts(table)):
            return table.shouts_at
    return table.asked_at


def _advance_clock(table: Table, now: Instant) -> None:
    if table.now:
        table.elapsed_s += now.uptime_s - table.now.uptime_s
        if table.left_s is None and not table.pause:
            table.played_s += now.awake_s - table.now.awake_s
    table.now = now


def _take(table: Table, given: Input) -> None:
    if isinstance(given, Spoken):
        table.sound_fault = given.fault
    keys = offers.therapist_keys(table) if isinstance(given, Press) and given.sender == THERAPIST else ()
    match given:
        case Arrive():
            _arrive(table)
        case Drafted(draft):
            tapping.redraft(table, draft)
        case Equipped(microphone):
            table.by_touch = not (microphone or table.is_drill)
        case OpenReview(_, sender):
            if table.history.reviews(sender):
                pausing.pause(table, "", reviewing=True)
        case Overrule():
            corrections.overrule(table, given)
        case Press(control, _, sender) if control in controls.ANY_TIME:
            controls.act(table, control, sender)
        case Press(pressed) if lasting := [key for key in keys if key.id == pressed and key.option.lasting]:
            corrections.press_key(table, lasting[0])
        case _:
            _take_in_phase(table, given)


def _take_in_phase(table: Table, given: Input | None) -> None:
    while given is not None:
        match phase := table.phase:
            case Narrating(lines=(), then=then):
                table.go(then)
            case Narrating():
                given = narrating.take(table, phase, given)
            case Asking() if isinstance(given, Spoken | Attending):
                return asking.attend(table, phase, given)
            case Asking(purpose=Confirming() as purpose):
                given = confirming.take(table, phase, purpose, given)
            case Asking():
                return asking.take(table, phase, given)
            case Paused():
                return waiting.take_in_pause(table, phase, given)
            case Over():
                return waiting.take_at_ending(table, given)
            case _:
                break
    return None


def _begin_next_phase(table: Table) -> None:
    """Goes on until something has to be waited for."""
    if not table.begun:
        table.emit(Cancel())
    while not table.begun:
        match phase := table.phase:
            case None:
                turns.proceed(table)
            case Lapsed():
                bots.take_turn(table)
            case BotRecital():
                bots.recite_on(table, phase)
            case Narrating(lines=(), then=then):
                table.go(then)
            case Asking() if table.early:
                given, table.early = table.early[0], table.early[1:]
                _take_in_phase(table, given)
            case Leaving():
                table.begun, table.left_s = True, table.elapsed_s
                table.emit(Close())
            case _:
                table.begun = True
                table.task = table.line_at = table.next_serial()
                _begin(table, phase)


def _begin(table: Table, phase: Narrating | Asking | Paused | Over) -> None:
    match phase:
        case Narrating():
            narrating.begin(table, phase)
        case Asking():
            asking.begin(table, phase)
        case Paused():
            waiting.begin_pause(table, phase)
        case Over():
            waiting.begin_ending(table, phase)


def _leave(table: Table, leave: Leave) -> None:
    match phase := table.phase:
        case Narrating():
            table.phase = Narrating(unsaid(table, phase), phase.then)
        case Asking(status=status) if status is not Status.SPEAKING:
            table.phase = replace(phase, status=Status.THINKING, pressed=None)
    table.begun, table.left_s = False, table.elapsed_s
    table.bookmark = replace(table.bookmark, paused=leave.returning and table.bookmark.paused)
    table.emit(Cancel())
    table.emit(Close())


def _arrive(table: Table) -> None:
    assert table.left_s is not None
    away_s, table.left_s = table.elapsed_s - table.left_s, None
    if away_s > _BRIEF_ABSENCE_S and not table.pause:
        moves.renew_fleeting_words(table)


def _keep_place(table: Table) -> None:
    """Before the scenes, so that whatever a screen has shown outlives a crash."""
    effects = table.effects
    last = max((at + 1 for at, effect in enumerate(effects) if isinstance(effect, Commit)), default=0)
    table.effects = (*effects[:last], KeepPlace(table.bookmark), *effects[last:])
