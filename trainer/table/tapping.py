"""A recital made of tapped cards. The others must learn it as they would a spoken one, card by card."""

from dataclasses import replace

from trainer.core.cards import Card
from trainer.core.hearing import Answer
from trainer.core.machine import Ask, AskKind
from trainer.core.ports import Speech
from trainer.judge.typed import understand
from trainer.table.effects import Say
from trainer.table.scene import Draft, Status
from trainer.table.state import Asking, Table

_READING_S_PER_CARD = 0.4


def redraft(table: Table, draft: Draft | None) -> None:
    before, table.draft = table.draft.picks if table.draft else (), draft
    phase = table.phase
    # The microphone would take the narrator for the player.
    unheard = isinstance(phase, Asking) and phase.status is Status.WAITING
    if draft and unheard and len(table.people) > 1 and (added := draft.picks[len(before) :]):
        # It is no task: the question stays open, and the answer to this is stale.
        table.emit(Say(table.next_serial(), Speech(", ".join(added))))


def so_far(table: Table, asking: Asking, *, partial: bool) -> Answer:
    """What a key that ends the recital finds tapped."""
    key = asking.expectation.key
    if not (key and table.draft and table.draft.picks) or table.is_drill:
        return Answer()
    expectation = replace(asking.expectation, key=replace(key, partial=partial))
    return Answer(verdict=understand(", ".join(table.draft.picks), expectation).verdict)


def as_given(text: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, text.split(","))))


def with_time_to_read(table: Table, window: Ask) -> Ask:
    return replace(window, seconds=window.seconds + _READING_S_PER_CARD * len(table.tapped))


def more_tiles(table: Table, ask: Ask) -> tuple[Card, ...]:
    """What a free choice may bring besides the deck: the narrator's objects, and all that was named."""
    history = table.history
    materials = history.setup.materials
    if table.is_drill or not materials.extras or ask.kind not in (AskKind.RECITE, AskKind.NAME):
        return ()
    met = history.machine.answer_key(history.positions[-1].state, ask).deck
    in_the_deck = {card.text for card in history.setup.deck}
    if ask.kind is AskKind.RECITE and all(card.text in in_the_deck for card in met):
        return ()
    tiles = {card.text: card for card in (*met, *materials.spare_cards) if card.text not in in_the_deck}
    return tuple(tiles[text] for text in sorted(tiles))
