"""Undo, overrule and the therapist's keys: what people change besides answering."""

from collections.abc import Sequence
from dataclasses import replace

from trainer.core.changes import ChangeKind
from trainer.core.machine import INTERRUPTED, TABLE, THERAPIST, Ask, Move
from trainer.core.verdict import Decision, Ruling
from trainer.dialogue.menu import Choice
from trainer.table import moves, pausing, remembering, telling
from trainer.table.history import History
from trainer.table.inputs import Overrule
from trainer.table.questions import confirm, to_go_back_to
from trainer.table.state import Asking, Confirming, Narrating, Next, Over, Paused, Table


def undo(table: Table, sender: int) -> None:
    before = table.history
    undone = before.undone()
    # A client's word must not take back a trial whose verdict only the therapist knows.
    if undone is None or before.reviews(sender) != before.reviews(THERAPIST):
        _remark(table, "nothing_to_undo")
        return
    _rewind(table, undone)
    assert undone.last_change is not None
    broken = undone.last_change.kind is ChangeKind.UNDO_OVERRULE or any(
        move.action == INTERRUPTED for move in before.moves[undone.revision :]
    )
    _go_on(table, "undone", None, renew=broken)


def overrule_last(table: Table, decision: Decision, sender: int) -> None:
    for review in table.history.reviews(sender):
        if review.outcome is not Ruling(decision).outcome:
            overrule(table, Overrule(review.recital, decision, table.serial, sender))
            return
    _remark(table, "nothing_to_overrule")


def overrule(table: Table, wanted: Overrule, *, warned: bool = False) -> None:
    before, ruling, recital = table.history, Ruling(wanted.decision), wanted.recital
    reviews = before.reviews(wanted.sender)
    if not any(each.recital == recital and each.outcome is not ruling.outcome for each in reviews):
        return
    remark = "overruled" if any(each.recital == recital for each in before.reviews(TABLE)) else ""
    waiting = _beneath_pause(to_go_back_to(table))
    told = isinstance(waiting, Asking | Over)
    if told and (ruled := before.with_ruling_in_place(recital, ruling)):
        moves.commit(table, ruled)
        table.acted_at = table.serial + 1
        pairs = zip(ruled.positions[recital + 1 :], before.positions[recital + 1 :], strict=True)
        news = telling.story(
            table, (event for new, old in pairs for event in new.events if event not in old.events)
        )
        if remark or news or table.pause:
            _go_on(table, remark, Narrating(news, waiting), renew=False)
    elif before.played_on_after(recital, wanted.sender) and not warned:
        confirm(table, Confirming(to_go_back_to(table), wanted), "losing_turns")
        return
    else:
        _rewind(table, before.with_ruling(recital, ruling))
        story = telling.story(table, table.history.events(recital + 1))
        _go_on(table, remark, Narrating(story), renew=any(ask.fleeting for ask in before.asks()))
    if remark and wanted.decision is Decision.RIGHT:
        remembering.offer(table, recital)


def press_key(table: Table, key: Choice) -> None:
    """A therapist's key that answers nothing. Unless it changes the question, the client is not disturbed."""
    before = table.history.positions[-1]
    move = moves.stamped(table, Move(THERAPIST, key.option.action, key.option.args))
    moves.commit(table, table.history.played(move))
    table.acted_at = table.serial + 1
    after = table.history.positions[-1]
    news = telling.story(table, after.events)
    if not news and after.asks and _client_asks(after.asks) == _client_asks(before.asks):
        return
    moves.move_on(table)
    phase = table.pause.interrupted if table.pause else table.phase
    pending = Narrating((*phase.lines, *news), None, phase.began_s) if isinstance(phase, Narrating) else None
    if paused := table.pause:
        table.go(replace(paused, interrupted=pending or Narrating(news)))
    elif pending:
        table.phase = pending
    else:
        table.narrate(*news)


def _client_asks(asks: Sequence[Ask]) -> list[Ask]:
    """A delay is the same one for as long as it is due at the same moment."""
    return [replace(ask, seconds=0.0) for ask in asks if ask.seat != THERAPIST]


def _rewind(table: Table, history: History) -> None:
    moves.commit(table, history)
    moves.move_on(table)
    table.acted_at = table.asked_at
    table.silent_seats, table.later_picks, table.early = frozenset(), (), ()
    table.typed_ahead, table.tired = "", False


def _go_on(table: Table, remark: str, story: Narrating | None, *, renew: bool) -> None:
    """With no story, the turn is told again. A pause outlasts a correction, unless it is the review's."""
    opening = [telling.remark(table, remark)] if remark else []
    if paused := table.pause:
        table.narrate(*opening, then=replace(paused, interrupted=story))
        if paused.reviewing:
            pausing.go_on(table, remark)
        return
    story = story or Narrating(telling.again(table))
    table.narrate(*opening, *story.lines, then=story.then)
    if renew:
        moves.renew_fleeting_words(table)


def _beneath_pause(phase: Next) -> Next:
    return phase.interrupted if isinstance(phase, Paused) else phase


def _remark(table: Table, kind: str) -> None:
    table.narrate(telling.remark(table, kind), then=to_go_back_to(table))
