"""Events and remarks as lines for the narrator. Only what the people present may know gets here."""

from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import replace

from trainer.core.machine import TABLE, Ask, AskKind, Event, View
from trainer.core.ports import Speech
from trainer.dialogue.narration import Line, reading_time_s
from trainer.table.effects import Prepare
from trainer.table.state import Table, Telling

Lines = tuple[Telling, ...]
_MOST_SEATS_IN_A_RECAP = 4


def speech_of(line: Line) -> Speech:
    return Speech(line.text, line.pitch, line.pace, line.jingle)


def fitted(table: Table, line: Line) -> Line:
    """To the way of playing, which may have changed since it was worded."""
    if not line.by_touch:
        return line
    by_voice = line.by_voice or line.text
    return replace(line, text=line.by_touch if table.by_touch else by_voice, by_voice=by_voice)


def remark(table: Table, kind: str, **facts: object) -> Telling:
    return Telling(_line(table, Event(kind, facts)))


def prompt(table: Table, ask: Ask) -> Line:
    return table.narration.prompt(ask, _count_use(table, ask))


def story(table: Table, events: Iterable[Event]) -> Lines:
    lines: list[Telling] = []
    for event in events:
        if event.audience is None or TABLE in event.audience:
            lines += _aloud(table, event)
        elif not (knowing := [seat for seat in table.people if seat in event.audience]):
            continue
        elif knowing == table.people:
            lines += _aloud(table, event)
        elif (line := _line(table, event)).text:
            seconds = event.seconds or reading_time_s(line.text)
            lines += [look_away(table, knowing[0]), Telling(line, event, seconds, private_to=knowing[0])]
    prepare(table, lines)
    return tuple(lines)


def look_away(table: Table, seat: int) -> Telling:
    return remark(table, "look_away", seat=seat)


def prepare(table: Table, lines: Iterable[Telling]) -> None:
    aloud = (fitted(table, each.line) for each in lines if each.line.text and each.private_to is None)
    speeches = tuple(map(speech_of, aloud))
    if speeches and table.timed:
        table.emit(Prepare(speeches))


def foresee(table: Table, events: Iterable[Event]) -> None:
    """Has the voice render what may be told next."""
    scratch = copy(table)
    prepare(table, [Telling(_line(scratch, event)) for event in events if event.audience is None])


def again(table: Table) -> Lines:
    """What may be repeated of the turn in play. A card of the turn before is already in the trunk."""
    events = table.history.events(table.history.revision)
    own = [event for event in events if event.turn == events[-1].turn]
    return after_a_break(table, [event for event in own if table.narration.event(event).again])


def after_a_break(table: Table, events: Sequence[Event]) -> Lines:
    """As `story`, when the table may no longer know who «you» is."""
    lines, asks = story(table, events), table.history.asks()
    if (
        len(table.people) < 2
        or not asks
        or asks[0].kind is AskKind.WINDOW
        or asks[0].seat not in table.people
    ):
        return lines
    said = [*(each.line for each in lines if each.private_to is None), prompt(copy(table), asks[0])]
    if any(table.narration.names(line, asks[0].seat) for line in said):
        return lines
    return (remark(table, "turn", seat=asks[0].seat), *lines)


def scores(table: Table, view: View) -> Lines:
    lines = []
    for seat, seen in enumerate(view.seats):
        events = (Event("score_part", {"name": name, "count": count}) for name, count in seen.scores.items())
        if parts := tuple(filter(None, (table.narration.event(event).text.lower() for event in events))):
            lines.append(remark(table, "score", seat=seat, parts=parts))
    return tuple(lines)


def recap(table: Table, view: View) -> Lines:
    """It is made from the table's own view, so it can give nothing away."""
    if table.is_drill:
        return (remark(table, "resumed"),)
    lines = [remark(table, "resumed"), remark(table, "recap_game", title=table.narration.title)]
    if len(view.seats) <= _MOST_SEATS_IN_A_RECAP:
        lines += scores(table, view)
    if len(view.stacks) == 1 and view.stacks[0]:
        lines.append(remark(table, "recap_trunk", count=view.stacks[0]))
    elif piles := tuple(number for number, cards in enumerate(view.stacks, 1) if cards):
        lines.append(remark(table, "recap_piles", piles=piles, count=len(piles)))
    return tuple(lines)


def _aloud(table: Table, event: Event) -> list[Telling]:
    line = _line(table, event)
    lines = [Telling(line, event, event.seconds)]
    if line.replay and event.replays is not None and event.replays in table.recordings:
        lines.append(Telling(event=event, recording=table.recordings[event.replays]))
    return lines


def _line(table: Table, event: Event) -> Line:
    return table.narration.event(event, _count_use(table, event))


def _count_use(table: Table, subject: Event | Ask) -> int:
    """So that a line's variants take turns."""
    moment = table.narration.moment(subject)
    used = table.wordings_used.get(moment, 0)
    table.wordings_used = {**table.wordings_used, moment: used + 1}
    return used
