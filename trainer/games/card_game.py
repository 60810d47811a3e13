"""The state of a game that is played with the pack. Its rules are in the game's own file."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar

from trainer.core.cards import Blank, Card, Character, Face
from trainer.core.machine import Facts, Move
from trainer.core.materials import Materials
from trainer.core.verdict import AnswerKey
from trainer.games.game import Game
from trainer.games.materials import card_materials


@dataclass
class CardGame(Game):
    objects: tuple[Card, ...] = ()
    """Every worded object met or to be met, which is what the judge listens for."""
    draw_pile: tuple[Face, ...] = ()
    discards: tuple[Face, ...] = ()
    held: Card | Blank | None = None
    """The object on its way to the trunk."""
    trunk: tuple[Card, ...] = ()
    chooser: int = 0
    """Who is choosing for the thief."""
    loot: tuple[int, ...] = ()
    """The positions chosen so far. They keep their numbers until the last is chosen."""
    loot_size: int = 0
    shout: Move | None = None

    removed: ClassVar[Mapping[Character, int]] = {}
    """How many of each character stay in the box."""

    @classmethod
    def materials(cls) -> Materials:
        return card_materials()

    def is_last(self, drawn: Face) -> bool:
        """Whether the card just drawn is the one to announce as the last."""
        return not self.draw_pile

    def remembered(self) -> tuple[Card, ...]:
        """The cards that a recital must name."""
        return self.trunk

    def recital_facts(self) -> Facts:
        return {"count": len(self.trunk)}

    def answer_key(self) -> AnswerKey:
        return AnswerKey(self.trunk, self.objects)
