"""A player that knows only what its seat has been shown."""

from dataclasses import dataclass

from trainer.bots.choices import Situation, choose
from trainer.bots.memory import REMEMBERED, Memory
from trainer.core import chance
from trainer.core.machine import Ask, AskKind, Event, Option, Setup, View
from trainer.games.drawing import spare_objects

_RASHNESS = {1: 0.16, 2: 0.10, 3: 0.05}
"""How often a bot trusts a hazy memory, shared out among a big table so that it is not all shouting."""
_NOTICES = {1: 0.25, 2: 0.4, 3: 0.55}
"""How often it notices a slip in a list that it could not recite itself."""
_NERVE = {1: 0.55, 2: 0.7, 3: 0.9}
"""How often it is quick enough to act on a clear memory."""
NOTICED = REMEMBERED | {"said", "turn"}
"""The kinds of event that make a difference to a bot."""


@dataclass(frozen=True, slots=True)
class Recital:
    said: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Named:
    text: str


Reply = Option | Recital | Named


class Bot:
    def __init__(self, setup: Setup, seat: int) -> None:
        self._setup = setup
        self._seat = seat
        self._level = setup.players[seat].bot_level
        self._rashness = _RASHNESS[self._level] / max(1, len(setup.players) - 1)
        self._memory = Memory(self._level, setup.seed, seat)
        self._said: tuple[str, ...] | None = None

    def notice(self, event: Event) -> None:
        if event.kind in REMEMBERED:
            self._memory.observe(event)
        if event.kind in NOTICED:
            self._said = event.facts.get("said")

    def reply(self, ask: Ask, view: View, revision: int) -> Reply | None:
        """None lets a window pass. The same history and revision always give the same reply."""
        if ask.kind is AskKind.WINDOW:
            return self.shout(ask, revision)
        if ask.kind is AskKind.RECITE:
            return self.recite(revision)
        if ask.kind is AskKind.NAME:
            spares = [
                card.text
                for card in spare_objects(self._setup, ask.words)
                if card.text not in self._memory.cards
            ]
            return Named(spares[int(self._luck(revision) * len(spares))]) if spares else ask.options[0]
        return choose(Situation(ask, view, self._memory, self._luck(revision)))

    def recite(self, revision: int) -> Recital:
        return Recital(self._memory.recall(revision))

    def shout(self, ask: Ask, revision: int) -> Option | None:
        if not ask.options:
            return None
        luck = self._luck(revision)
        bold, careful = ask.options[0], ask.options[-1]
        if ask.topic == "claim":
            return bold if luck < _NERVE[self._level] * self._memory.confidence() ** 2 else None
        if self._said is None:
            return None
        if list(self._said) == self._memory.cards:
            misled = luck < self._rashness and not self._memory.is_clear(revision)
            return (bold if luck < self._rashness / 3 else careful) if misled else None
        if self._memory.is_clear(revision):
            return (
                (bold if self._memory.confidence() > 0.5 else careful) if luck < _NERVE[self._level] else None
            )
        return careful if luck < _NOTICES[self._level] and careful is not bold else None

    def _luck(self, revision: int) -> float:
        return chance.fraction(self._setup.seed, f"bot/{self._seat}", revision)
