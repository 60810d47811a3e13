"""Changing the history. Every change is committed before a word is said about it."""

from dataclasses import replace

from trainer.core.changes import ChangeKind
from trainer.core.machine import INTERRUPTED, RECITE, SILENT, TIMEOUT, IllegalMoveError, Means, Move
from trainer.core.ports import Sound
from trainer.core.verdict import Verdict
from trainer.dialogue.menu import Choice
from trainer.table import telling
from trainer.table.effects import Commit
from trainer.table.history import History
from trainer.table.state import Narrating, Reply, Table

_KEPT_RECORDINGS = 4


def commit(table: Table, history: History, recording: Sound | None = None) -> None:
    before, change = table.history, history.last_change
    assert change is not None
    table.history = history
    table.emit(Commit(change, before.standing, history.standing, not history.asks(), recording))
    table.bookmark = replace(table.bookmark, peeked=False)
    if change.kind in (ChangeKind.MOVE, ChangeKind.UNDO):
        # An undone recital's recording must not stand in for another.
        kept = [(at, sound) for at, sound in table.recordings.items() if at < change.keep]
        table.recordings = dict(
            [*kept, *([(change.keep, recording)] if recording else [])][-_KEPT_RECORDINGS:]
        )


def move_on(table: Table, *, shouts_stay: bool = False) -> None:
    """The question that was open has been answered, or taken back."""
    table.close_question()
    table.draft = table.listening_at = None
    table.means = Means.UNKNOWN
    if not shouts_stay:
        table.shouts_at, table.tapped = table.asked_at, ()


def stamped(table: Table, move: Move) -> Move:
    paused_s = round(max(0.0, table.elapsed_s - table.played_s), 3)
    first_s, latest_s = table.listening_at or (0.0, 0.0)
    move = replace(move, means=table.means, listened_s=round(latest_s - first_s, 3))
    return replace(move, revision=table.history.revision, at_s=round(table.played_s, 3), paused_s=paused_s)


def play(table: Table, move: Move, recording: Sound | None = None) -> telling.Lines:
    """Returns the story of what it caused."""
    lead = table.history.asks()[0]
    commit(table, table.history.played(stamped(table, move)), recording)
    move_on(table, shouts_stay=bool(lead.shouts))
    if move.action == SILENT:
        table.silent_seats |= {move.seat}
    if move.action not in (TIMEOUT, INTERRUPTED) and table.history.is_person(move.seat):
        table.acted_at = table.serial + 1
        table.silent_seats = table.silent_seats if move.action == SILENT else frozenset()
    return telling.story(table, table.history.events(table.history.revision))


def choose(
    table: Table, choice: Choice, verdict: Verdict | None = None, recording: Sound | None = None
) -> telling.Lines:
    move = Move(choice.ask.seat, choice.option.action, choice.option.args, verdict)
    return play(table, move, recording if verdict else None)


def recite(table: Table, seat: int, reply: Reply) -> telling.Lines:
    """With the shout that cut it short, if there was one."""
    move = Move(seat, RECITE, verdict=reply.verdict, first_verdict=reply.first_verdict)
    lines = play(table, move, reply.recording)
    try:
        return lines + choose(table, reply.choices[0]) if reply.choices else lines
    except IllegalMoveError:  # The recital may have ended the game.
        return lines


def renew_fleeting_words(table: Table) -> None:
    """Words heard before a break must not be asked for after it, or the break is scored as forgetting."""
    asks = table.history.asks()
    if not (asks and asks[0].fleeting):
        return
    pending = table.phase.lines if isinstance(table.phase, Narrating) else ()
    kept = (each for each in pending if each.line.again or (each.event is None and each.line.text))
    table.narrate(*kept, *play(table, Move(asks[0].seat, INTERRUPTED, {"skip": table.history.changes})))
