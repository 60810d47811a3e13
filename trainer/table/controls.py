"""The controls that mean the same in every phase."""

from trainer.core.machine import TABLE
from trainer.core.verdict import Decision
from trainer.table import corrections, offers, pausing, telling
from trainer.table.questions import to_go_back_to
from trainer.table.scene import Control
from trainer.table.state import Leaving, Table, Telling

ANY_TIME = frozenset(
    {Control.PAUSE, Control.STOP, Control.UNDO, Control.SAID_RIGHT, Control.SAID_WRONG, Control.REPLAY}
)


def act(table: Table, control: str, sender: int) -> None:
    """`sender` is TABLE for anything spoken, since anyone may have said it."""
    playing = bool(table.history.asks())
    match control:
        case Control.PAUSE if playing:
            pausing.pause(table)
        case Control.STOP:
            table.narrate(*[telling.remark(table, "stopped")] * playing, then=Leaving())
        case Control.UNDO:
            corrections.undo(table, sender)
        case Control.SAID_RIGHT:
            corrections.overrule_last(table, Decision.RIGHT, sender)
        case Control.SAID_WRONG:
            corrections.overrule_last(table, Decision.WRONG, sender)
        case Control.REPLAY:
            _replay(table, sender)


def _replay(table: Table, sender: int) -> None:
    recording = offers.last_recording(table, sender)
    if recording is None:
        table.narrate(telling.remark(table, "nothing_to_replay"), then=to_go_back_to(table))
    elif table.is_drill and sender != TABLE and table.history.view().turn is not None and not table.pause:
        # Words held in mind through a replay would no longer be a fair test.
        pausing.pause(table)
        table.narrate(Telling(recording=recording), then=table.phase)
    else:
        table.narrate(Telling(recording=recording), then=to_go_back_to(table))
