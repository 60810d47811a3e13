"""A memory that fails as people's does: more with length, most in the middle."""

from math import exp

from trainer.core import chance
from trainer.core.machine import Event

SPANS = {1: 4.5, 2: 7.5, 3: 11.0}
"""For each level, the length recited rightly half the time. Chosen for play, not fitted to people."""
_SLOPE = 0.17
_MUDDLE = 1.0
"""How many cards longer a list feels after a theft, swap or insertion, until it is heard again."""
_COVERED, _MOST_COVERED = 0.7, 3
"""What each card that a pile's top has replaced adds, and how many of them still interfere."""
_AFTER_PEEK = 0.55
_FORGOTTEN_KEPT = 6

REMEMBERED = frozenset(
    {"object", "placed", "stolen", "piles_stolen", "swapped", "piles_swapped", "peek", "emptied"}
    | {"list", "duel_list"}
)


class Memory:
    def __init__(self, level: int, seed: int, seat: int) -> None:
        self._span = SPANS[level]
        self._seed = seed
        self._purpose = f"memory/{seat}"
        self._trunk: list[str] = []
        self._tops: dict[int, str] = {}
        self._stale: list[str] = []
        """Cards that have left, and now intrude."""
        self._muddle = 0.0
        self._covered = 0
        self._peeked = False

    @property
    def cards(self) -> list[str]:
        """What a flawless recital would be."""
        return [self._tops[pile] for pile in sorted(self._tops)] if self._tops else self._trunk

    def observe(self, event: Event) -> None:
        facts = event.facts
        match event.kind:
            case "object":
                self._trunk.insert(facts["position"] - 1, facts["card"].text)
                self._muddle = self._muddle + _MUDDLE if facts["position"] < len(self._trunk) else 0.0
                self._peeked = False
            case "placed":
                if facts["pile"] in self._tops:
                    self._drop([self._tops[facts["pile"]]])
                    self._covered += 1
                self._tops[facts["pile"]] = facts["card"].text
                self._peeked = False
            case "stolen":
                self._drop([self._trunk.pop(place - 1) for place in reversed(facts["positions"])])
                self._muddle = _MUDDLE
            case "piles_stolen":
                self._drop([self._tops.pop(pile) for pile in facts["piles"]])
            case "swapped":
                first, second = facts["first"] - 1, facts["second"] - 1
                self._trunk[first], self._trunk[second] = self._trunk[second], self._trunk[first]
                self._muddle = _MUDDLE
            case "piles_swapped":
                first, second = facts["first"], facts["second"]
                self._tops[first], self._tops[second] = self._tops[second], self._tops[first]
                self._muddle = _MUDDLE
            case "peek":
                self._peeked = True
            case "emptied":
                self._drop(self.cards)
                self._start([])
            case "list" | "duel_list":
                self._drop(self.cards)
                self._start([card.text for card in facts["cards"]])

    def _start(self, trunk: list[str]) -> None:
        self._trunk, self._tops = trunk, {}
        self._muddle, self._covered, self._peeked = 0.0, 0, False

    def _drop(self, texts: list[str]) -> None:
        self._stale = (self._stale + texts)[-_FORGOTTEN_KEPT:]

    def _load(self, extra: int = 0) -> float:
        length = len(self._tops or self._trunk) + extra
        load = length + self._muddle + _COVERED * min(self._covered, _MOST_COVERED)
        return 0.0 if length < 2 else load * _AFTER_PEEK if self._peeked else load

    def confidence(self, extra: int = 0) -> float:
        """The chance of a flawless recital, with `extra` cards still to be added."""
        load = self._load(extra)
        return 1 / (1 + exp((load - self._span) / (_SLOPE * self._span))) if load else 1.0

    def is_clear(self, revision: int) -> bool:
        return chance.fraction(self._seed, self._purpose, revision) < self.confidence()

    def recall(self, revision: int) -> tuple[str, ...]:
        said = list(self.cards)
        if not self.is_clear(revision):
            for nth in range(max(1, int(self._load() - self._span) // 2)):
                self._slip(said, f"{self._purpose}/slip/{nth}", revision)
            if said == self.cards:  # Two slips undid each other.
                del said[len(said) // 2]
        return tuple(said)

    def _slip(self, said: list[str], purpose: str, revision: int) -> None:
        kind, one, other = (chance.fraction(self._seed, f"{purpose}/{part}", revision) for part in range(3))
        # The mean of two draws peaks in the middle. A trunk's newest card is never the one lost.
        hazy = len(said) - (not self._tops)
        at = int((one + other) / 2 * hazy)
        stale = [text for text in self._stale if text not in said]
        if kind < 0.3 and stale:
            said[at] = stale[-1]
        elif kind < 0.65 and hazy > 1:
            at = min(at, hazy - 2)
            said[at], said[at + 1] = said[at + 1], said[at]
        elif len(said) > 1:
            del said[at]
