"""What the loop stores about a sitting."""

from dataclasses import dataclass
from enum import StrEnum

from trainer.core.machine import Move


class ChangeKind(StrEnum):
    MOVE = "move"
    UNDO = "undo"
    OVERRULE = "overrule"
    UNDO_OVERRULE = "undo-overrule"


@dataclass(frozen=True, slots=True)
class Change:
    """One record of the journal. It keeps the first `keep` moves and adds its own."""

    kind: ChangeKind
    keep: int
    moves: tuple[Move, ...] = ()


@dataclass(frozen=True, slots=True)
class Bookmark:
    """How far the telling has come."""

    seen: int = -1
    """How many changes have been narrated in full; -1 until the opening has been."""
    peeked: bool = False
    """Whether the cards that the rest show to one player have had their time."""
    paused: bool = False
