"""What can be pressed or said now, besides the answers to the open question."""

from trainer.core.machine import TABLE, THERAPIST, AskKind
from trainer.core.ports import Sound
from trainer.dialogue.menu import Choice, choices_of
from trainer.table.scene import Control
from trainer.table.state import Asking, BotRecital, Narrating, Table


def controls(table: Table) -> tuple[Control, ...]:
    """Those that would do something."""
    history = table.history
    reviewable, asks = bool(history.reviews(TABLE)), history.asks()
    useful = {
        Control.UNDO: history.can_undo(),
        Control.SAID_RIGHT: reviewable,
        Control.SAID_WRONG: reviewable,
        Control.REPLAY: last_recording(table, THERAPIST) is not None,
        Control.PEEK: any(has_hidden_hand(table, seat) for seat in table.people),
        Control.SCORE: any(seat.scores for seat in history.view().seats),
        Control.DONE: bool(asks) and asks[0].kind is AskKind.RECITE,
    }
    return tuple(control for control in Control if useful.get(control, True))


def has_hidden_hand(table: Table, seat: int) -> bool:
    history = table.history
    return bool(history.view(seat).seats[seat].hand) and history.view().seats[seat].hand is None


def last_recording(table: Table, audience: int) -> Sound | None:
    """None while the verdict's cards are secret: hearing them would be a free replay of the trunk."""
    for review in table.history.reviews(audience)[:1]:
        if review.verdict.marks or (table.is_drill and audience == THERAPIST):
            return table.recordings.get(review.recital)
    return None


def therapist_keys(table: Table) -> tuple[Choice, ...]:
    return choices_of(ask for ask in table.history.asks() if ask.seat == THERAPIST)


def shouts(table: Table) -> tuple[Choice, ...]:
    """They are open from the start of a recital, or of the story that leads to their window, to its end."""
    asks = table.history.asks()
    if not asks or table.pause:
        return ()
    match table.phase:
        case Narrating(then=BotRecital() | Asking()) | Asking() if asks[0].shouts:
            asks = asks[0].shouts
    return choices_of(ask for ask in asks if ask.kind is AskKind.WINDOW and ask.seat in table.people)
