"""The bots at the table: their moves, and their recitals said card by card."""

from dataclasses import replace

from trainer.bots.bench import Bench
from trainer.bots.bot import Named, Recital
from trainer.core.cards import Card
from trainer.core.machine import NAME, SILENT, TABLE, TIMEOUT, Ask, AskKind, Event, Move, Option
from trainer.dialogue.blanks import joined
from trainer.dialogue.menu import Choice
from trainer.greek.grammar import narrated
from trainer.judge.marking import mark_cards
from trainer.table import moves, telling
from trainer.table.questions import question
from trainer.table.scene import Status
from trainer.table.state import BotRecital, Reply, Table, Telling

_GAP_S = 0.5


def take_turn(table: Table) -> None:
    """Also closes a window that the people have let pass."""
    history, reply = table.history, None
    asks = history.asks()
    if not all(history.is_person(ask.seat) for ask in asks):
        # They learn the game anew each time, so an undo leaves nothing in their heads.
        bench = Bench(history.setup)
        bench.observe(history.events(0))
        reply = bench.reply(asks, history.view, history.revision)
    match reply:
        case ask, Recital(said):
            _begin_recital(table, ask, said)
            return
        case ask, Option(action, args):
            move = Move(ask.seat, action, args)
        case ask, Named(text):
            move = Move(ask.seat, NAME, {"text": text})
        case _:
            move = Move(TABLE, TIMEOUT) if asks[0].kind is AskKind.WINDOW else Move(asks[0].seat, SILENT)
    table.narrate(*moves.play(table, move))


def recite_on(table: Table, recital: BotRecital) -> None:
    """The next card, or the gap before it in which a person may shout."""
    gap = [replace(ask, seconds=_GAP_S) for ask in recital.ask.shouts if ask.seat in table.people]
    if recital.said == len(recital.cards):
        end_recital(table, recital)
    elif gap and recital.gap_left:
        asking = question(table, gap, purpose=replace(recital, gap_left=False))
        table.go(replace(asking, status=Status.THINKING))
    else:
        card = _card_line(table, recital.ask, recital.cards[recital.said])
        table.narrate(card, then=replace(recital, said=recital.said + 1, gap_left=True))


def end_recital(table: Table, recital: BotRecital, *shout: Choice) -> None:
    key = replace(table.history.answer_key(recital.ask), partial=recital.said < len(recital.cards))
    verdict = mark_cards([card.text for card in recital.cards[: recital.said]], key)
    table.narrate(*moves.recite(table, recital.ask.seat, Reply(shout, verdict=verdict)))


def _begin_recital(table: Table, ask: Ask, said: tuple[str, ...]) -> None:
    key = table.history.answer_key(ask)
    known = {card.text: card for card in (*key.deck, *key.cards)}
    cards = tuple(known.get(text, Card(text)) for text in said)
    opening = telling.remark(table, "bot_opens", seat=ask.seat).line.text
    if table.timed:
        first = _line(table, ask, opening)
        telling.prepare(table, [first, *(_card_line(table, ask, card) for card in cards)])
        table.narrate(first, then=BotRecital(ask, cards))
    else:
        whole = _line(table, ask, f"{opening} {joined([narrated(card) for card in cards])}.")
        table.narrate(whole, then=BotRecital(ask, cards, len(cards)))


def _card_line(table: Table, ask: Ask, card: Card) -> Telling:
    return _line(table, ask, narrated(card), card=card)


def _line(table: Table, ask: Ask, text: str, **facts: Card) -> Telling:
    event = Event("bot_says", {"seat": ask.seat, **facts}, floor=ask.seat)
    return Telling(table.narration.bot_line(ask.seat, text), event)
