"""The key game's board and cards, from `lexicon/board.toml`."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

from trainer.core import lexicon

START = 0


@dataclass(frozen=True, slots=True)
class Place:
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
    places: tuple[Place, ...]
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


@cache
def board() -> Board:
    data = lexicon.load("board")
    places = tuple(Place(**place) for place in data["places"])
    kinds = [place.kind for place in places]
    cards = {name: BoardCard(**card) for name, card in data["cards"].items()}
    return Board(
        data["columns"], data["rows"], places, kinds.index("gate"), kinds.index("arrow"), data["exit"], cards
    )
