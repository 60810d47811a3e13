"""What a sitting takes from the lexicon. It is stored with the sitting, so the lexicon is free to change."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from trainer.core.cards import Blank, Card, Special

START = 0


@dataclass(frozen=True, slots=True)
class Square:
    x: int
    y: int
    kind: str
    """`start`, `road`, `gate`, `arrow` or `star`."""
    effect: str = ""
    amount: int = 0
    label: str = ""
    picture: str = ""
    story: str = ""


@dataclass(frozen=True, slots=True)
class BoardCard:
    label: str
    picture: str
    effect: str
    count: int
    amount: int = 0
    story: str = ""


@dataclass(frozen=True, slots=True)
class Board:
    columns: int
    rows: int
    places: tuple[Square, ...]
    """The road, which is a ring; then the red arrow; then the stars."""
    gate: int
    arrow: int
    exit: int
    """The road place that follows the last star."""
    cards: Mapping[str, BoardCard]

    def after(self, place: int) -> int:
        if place == len(self.places) - 1:
            return self.exit
        return START if place == self.arrow - 1 else place + 1

    def path_back(self, place: int, steps: int) -> tuple[int, ...]:
        """Nobody is pushed back past the start, or out of the castle."""
        furthest = max(place - steps, self.arrow if place >= self.arrow else START)
        return tuple(range(place - 1, furthest - 1, -1))

    def steps_to_start(self, place: int) -> int:
        if place >= self.arrow:
            return len(self.places) - place + self.steps_to_start(self.exit)
        return self.arrow - place


@dataclass(frozen=True, slots=True)
class Stock:
    """The words of a drill that does not draw on its sitting's deck."""

    cards: tuple[Card, ...]
    fixed: bool = True
    """Whether these very cards are used. If not, the drill chooses among them as from a deck."""
    spares: tuple[Card, ...] = ()
    """To stand in for words that the client cannot say."""
    foils: tuple[Card, ...] = ()
    untreated: tuple[str, ...] = ()
    facts: Mapping[str, str | bool | int] = field(default_factory=dict)
    """For its protocol: where they came from."""


@dataclass(frozen=True, slots=True)
class Materials:
    """A sitting holds only those that its game, or a drill, can use."""

    extras: tuple[Blank | Special, ...] = ()
    """The pack's free-choice cards and specials."""
    spare_cards: tuple[Card, ...] = ()
    """In a game, for free-choice cards. In a drill, foils for a list that has too few."""
    pile_names: tuple[tuple[str, ...], ...] = ()
    """What each pile may be called in a recital."""
    board: Board | None = None
    sentences: tuple[str, ...] = ()
    practice_sentences: tuple[str, ...] = ()
    syllables: Mapping[str, int] = field(default_factory=dict)
    """Of each one-word card. A measure's pool is chosen by them."""
    stocks: tuple[Stock | None, ...] = ()
    """For each step of a drill's sitting; empty if none has any."""
