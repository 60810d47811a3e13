"""The bots at the table: what they know, and how their recitals are heard."""

from collections.abc import Sequence
from dataclasses import replace

from trainer.bots.bench import Bench
from trainer.bots.bot import Named, Recital
from trainer.core.cards import Card
from trainer.core.machine import Ask, Event, Option
from trainer.core.ports import Speech
from trainer.dialogue.blanks import joined
from trainer.greek.grammar import narrated
from trainer.judge.marking import mark_cards
from trainer.table.controls import Controls
from trainer.table.follow_ups import with_one_speaker
from trainer.table.questions import Question, Reply

_GAP_S = 0.5


class BotSeats:
    def __init__(self, controls: Controls) -> None:
        self._controls = controls
        self._history = controls.stage.history
        self.forget()

    def forget(self) -> None:
        """After the past has changed, they learn it anew."""
        self._bench = Bench(self._history.setup)
        self._unobserved_step = 0

    def reply(self, asks: Sequence[Ask]) -> tuple[Ask, Option | Recital | Named] | None:
        history = self._history
        self._bench.observe(history.events(self._unobserved_step))
        self._unobserved_step = history.revision + 1
        return self._bench.reply(asks, history.view, history.revision)

    def recite(self, ask: Ask, recital: Recital) -> Reply:
        """Says it card by card, leaving gaps in which a person may shout."""
        stage = self._controls.stage
        key = self._history.answer_key(ask)
        known = {card.text: card for card in (*key.deck, *key.cards)}
        cards = [known.get(text, Card(text)) for text in recital.said]
        opening = stage.narration.event(Event("bot_opens", {"seat": ask.seat})).text
        if not stage.place.timed:
            text = f"{opening} {joined([narrated(card) for card in cards])}."
            stage.say(stage.narration.bot_line(ask.seat, text), Event("bot_says", {"seat": ask.seat}))
            return Reply(verdict=mark_cards(recital.said, key))
        lines = [stage.narration.bot_line(ask.seat, text) for text in (opening, *map(narrated, cards))]
        stage.place.prepare([Speech(line.text, line.pitch, line.pace) for line in lines])
        stage.say(lines[0], Event("bot_says", {"seat": ask.seat}))
        gap = [replace(shout, seconds=_GAP_S) for shout in ask.shouts if self._history.is_person(shout.seat)]
        for count, (card, line) in enumerate(zip(cards, lines[1:], strict=True), 1):
            stage.say(line, Event("bot_says", {"seat": ask.seat, "card": card}))
            if gap and count < len(cards):
                shout = with_one_speaker(self._controls, Question(self._controls, gap).put(prompt=False))
                if shout and shout.choices:
                    so_far = mark_cards(recital.said[:count], replace(key, partial=True))
                    return Reply(shout.choices, verdict=so_far)
        return Reply(verdict=mark_cards(recital.said, key))
