"""The offer to remember how a player says a card, once they have overruled the judge on it."""

from dataclasses import replace

from trainer.core.verdict import Mistake, Outcome
from trainer.table.effects import Remember
from trainer.table.questions import confirmation
from trainer.table.state import Confirming, Narrating, Table

# With more, the table was being kind, or the room was loud.
_MOST_MISHEARD = 2
_MISHEARINGS = (None, Mistake.WORDING, Mistake.REPLACEMENT)


def offer(table: Table, recital: int) -> None:
    """After the first line of what the ruling brought. A card that was agreed to needs no second offer."""
    move, recording, story = table.history.moves[recital], table.recordings.get(recital), table.phase
    if table.remembered is None or recording is None or (verdict := move.recorded_verdict) is None:
        return
    failed = [mark for mark in verdict.marks if mark.outcome is not Outcome.CORRECT]
    if len(failed) > _MOST_MISHEARD or any(mark.mistake not in _MISHEARINGS for mark in failed):
        return
    player = table.history.setup.players[move.seat].name
    wishes = [
        Remember(player, mark.expected, recital, recording, verdict)
        for mark in failed
        if mark.expected and mark.span
    ]
    for wish in wishes:
        if table.remembered.get((player, wish.card)):
            table.emit(wish)
    new = next((wish for wish in wishes if (player, wish.card) not in table.remembered), None)
    if new and isinstance(story, Narrating) and not table.pause:
        table.remembered = {**table.remembered, (player, new.card): False}
        asked = confirmation(
            table, Confirming(Narrating(story.lines[1:], story.then), new), "remember", new.card
        )
        table.narrate(*story.lines[:1], then=asked)


def answer(table: Table, wish: Remember, *, agreed: bool) -> None:
    table.remembered = {**(table.remembered or {}), (wish.player, wish.card): agreed}
    table.emit(replace(wish, agreed=agreed))
