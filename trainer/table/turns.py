"""Opening a sitting, and finding what comes next once a story has been told."""

import math
from dataclasses import replace

from trainer.core.changes import Bookmark, ChangeKind
from trainer.core.hearing import Answer
from trainer.core.machine import RECITE, TABLE, THERAPIST, TIMEOUT, Ask, AskKind, Event, Move
from trainer.core.verdict import Outcome
from trainer.dialogue.menu import TIRED
from trainer.dialogue.narration import Narration
from trainer.judge.marking import mark_cards
from trainer.table import asking, bots, moves, pausing, replies, tapping, telling
from trainer.table.history import History
from trainer.table.questions import question
from trainer.table.showing import seconds_left
from trainer.table.state import Lapsed, Narrating, Over, Paused, Table, Telling


def laid(
    history: History,
    bookmark: Bookmark,
    *,
    last_move: Move | None = None,
    away_s: float = 0.0,
    timed: bool = True,
    linger: bool = False,
    teach: bool = False,
) -> Table:
    """A new or stored sitting, waiting for `Arrive`. `last_move` was made `away_s` ago, and may be undone."""
    table = Table(history, Narration(history.setup, history.machine.narration), bookmark, timed, linger)
    if last_move:
        table.played_s, table.elapsed_s = last_move.at_s, last_move.elapsed_s + away_s
    change = history.last_change
    if change is None and bookmark.seen < 0:
        demo = [Telling(line, event, demo=True) for line, event in table.narration.demo()] if teach else []
        lines = (*demo, *telling.story(table, _unseen(table, 0)))
    else:
        table.left_s = -math.inf
        if (
            change
            and bookmark.seen < history.changes
            and change.kind in (ChangeKind.MOVE, ChangeKind.OVERRULE)
        ):
            lines = telling.recap(table, history.view(TABLE, change.keep))
            lines += telling.after_a_break(table, _unseen(table, change.keep + 1))
        else:
            lines = telling.recap(table, history.view()) + telling.again(table)
    table.go(Paused(Narrating(lines)) if bookmark.paused else Narrating(lines))
    return table


def proceed(table: Table) -> None:
    history = table.history
    table.bookmark = replace(table.bookmark, seen=history.changes, peeked=False)
    asks = history.asks()
    people = [ask for ask in asks if history.is_person(ask.seat)]
    if not asks:
        doubted = any(review.outcome is not Outcome.CORRECT for review in history.reviews(TABLE))
        table.go(Over(last_word=table.timed and doubted and history.moves[-1].action in (RECITE, TIMEOUT)))
    elif _nobody_answers(table):
        table.silent_seats = frozenset()
        pausing.pause(table, "nobody_answers")
    elif asks[0].kind is AskKind.WINDOW:
        _open_window(table, people)
    elif history.is_person(asks[0].seat):
        _ask_people(table, people)
    else:
        bots.take_turn(table)


def _unseen(table: Table, first_position: int) -> list[Event]:
    events = table.history.events(first_position)
    return [event for event in events if event.audience is None or not table.bookmark.peeked]


def _nobody_answers(table: Table) -> bool:
    if not table.silent_seats or any(ask.seat == THERAPIST for ask in table.history.asks()):
        return False
    playing = {seat for seat in table.people if not table.history.view().seats[seat].out}
    return bool(playing) and table.silent_seats >= playing


def _open_window(table: Table, people: list[Ask]) -> None:
    """People have the first chance, since a bot needs no time to think."""
    waiting = [ask for ask in people if ask.seat != THERAPIST]
    if not waiting:
        table.go(Lapsed())
    elif table.timed or any(ask.options for ask in waiting):
        _put(table, [tapping.with_time_to_read(table, ask) for ask in people] if table.tapped else people)
    else:
        # Nothing can be typed here, so no line is read.
        wait = Event("wait", seconds=seconds_left(table, waiting[0]))
        table.narrate(Telling(telling.prompt(table, waiting[0]), wait, wait.seconds), then=Lapsed())


def _ask_people(table: Table, asks: list[Ask]) -> None:
    picks, table.later_picks = table.later_picks, ()
    if picks and picks[0].ask.topic == asks[0].topic and picks[0].option in asks[0].options:
        table.later_picks = picks[1:]
        table.narrate(*moves.choose(table, picks[0]))
    else:
        _put(table, asks)


def _put(table: Table, asks: list[Ask]) -> None:
    history, lead = table.history, asks[0]
    key = history.answer_key(lead) if lead.kind is AskKind.RECITE else None
    if key and table.timed:
        right = Move(lead.seat, RECITE, verdict=mark_cards([card.text for card in key.cards], key))
        telling.foresee(table, history.positions[-1].after(moves.stamped(table, right)).events)
    put = question(table, asks, key)
    typed_ahead, tired, table.typed_ahead, table.tired = table.typed_ahead, table.tired, "", False
    if typed_ahead and (reply := asking.fitting_reply(put, typed_ahead)):
        replies.take(table, put, reply)
    elif tired:
        asking.on_answer(table, put, Answer(phrase=TIRED), None, TABLE)
    else:
        table.go(put)
