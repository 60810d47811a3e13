"""What the games played with the trunk's cards share: drawing, free choices and peeking."""

from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import ClassVar

from trainer.core.cards import Blank, Card, Character, Face, Special
from trainer.core.errors import BaouloError
from trainer.core.machine import NAME, Ask, AskKind, Move, Option, Setup
from trainer.core.materials import Materials
from trainer.games.materials import card_materials
from trainer.games.pack import objects_in_play, shuffled_pack
from trainer.games.reciting import RecitingGame
from trainer.greek.sounds import phonemes

MIN_OBJECTS = 3
WINDOW_S = 3.0
"""Long enough to draw breath and shout; every challengeable turn waits this long."""
PEEK_S, PEEK_S_PER_CARD = 2.0, 0.7
BAM = Option("bam")


def spare_objects(setup: Setup, words: int) -> tuple[Card, ...]:
    """What a bot, or the narrator for a player who names nothing, puts on a free-choice card."""
    return tuple(card for card in setup.materials.spare_cards if len(card.text.split()) == words)


@lru_cache(maxsize=1024)
def _sound(text: str) -> str:
    return phonemes(text)


@dataclass
class CardGame(RecitingGame):
    objects: tuple[Card, ...] = ()
    """Every worded object met or to be met, which is what the judge listens for."""
    draw_pile: tuple[Face, ...] = ()
    discards: tuple[Face, ...] = ()
    held: Card | Blank | None = None
    """The object on its way to the trunk."""

    removed: ClassVar[Mapping[Character, int]] = {}
    """How many of each character stay in the box."""

    @classmethod
    def materials(cls) -> Materials:
        return card_materials()

    @abstractmethod
    def remembered(self) -> tuple[Card, ...]:
        """The cards that a recital must name."""

    def begin(self) -> None:
        self.objects = objects_in_play(self.setup)
        if len(self.objects) < MIN_OBJECTS:
            raise BaouloError("games.few_objects", found=len(self.objects), needed=MIN_OBJECTS)
        self.draw_pile = shuffled_pack(self.setup, self.objects, self.removed)
        self.plan(self.play_turn)

    def draw(self) -> Face:
        face, self.draw_pile = self.draw_pile[0], self.draw_pile[1:]
        return face

    def fizzle(self, special: Special) -> None:
        self.discards += (special,)
        self.tell("fizzled", seat=self.turn, card=special)

    def call(self, seat: int, special: Special) -> None:
        self.discards += (special,)
        self.tell("special", seat=seat, card=special)
        self.tell("call", seat=seat, card=special)

    def draw_object(self) -> None:
        """Draws until an object comes, discarding specials."""
        while self.draw_pile:
            face = self.draw()
            if not isinstance(face, Special):
                self.hold(face)
                return
            self.fizzle(face)
        self.end("deck")

    def hold(self, face: Card | Blank) -> None:
        self.held = face
        if isinstance(face, Blank):
            self.tell("blank", seat=self.turn, card=face)
            self._ask_name(face)

    def release(self) -> Card:
        card, self.held = self.held, None
        assert isinstance(card, Card)
        return card

    def _ask_name(self, blank: Blank) -> None:
        ask = Ask(self.turn, AskKind.NAME, "name", (Option("any_object"),), words=blank.words)
        self.ask(self._on_name, ask)

    def _on_name(self, move: Move) -> None:
        assert isinstance(self.held, Blank)
        taken = {_sound(card.text) for card in self.remembered()}
        spares = spare_objects(self.setup, self.held.words)
        if move.action == NAME:
            text = " ".join(move.args["text"].split())
            sound = _sound(text)
            if sound in taken:
                self.tell("repeated", seat=self.turn)
                self._ask_name(self.held)
                return
            known = (card for card in (*self.objects, *spares) if _sound(card.text) == sound)
            self.held = next(known, None) or Card(text[:1].upper() + text[1:])
        else:
            free = [card for card in spares if _sound(card.text) not in taken] or spares
            self.held = free[self.throw(len(free))]
        if self.held not in self.objects:
            self.objects += (self.held,)

    def peek(self, seat: int) -> None:
        cards = self.remembered()
        seconds = PEEK_S + PEEK_S_PER_CARD * len(cards)
        self.tell("peeking", seat=seat)
        self.tell("peek", audience=(seat,), seconds=seconds, seat=seat, cards=cards)
