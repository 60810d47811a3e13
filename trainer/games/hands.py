"""Hands of cards: dealing, playing from them in secret, and moving cards between them."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache

from trainer.core.cards import Blank, Face, Special
from trainer.core.errors import BaouloError
from trainer.core.machine import Ask, AskKind, Move, Option, SeatView
from trainer.games.game import with_item
from trainer.games.one_trunk import OneTrunkGame
from trainer.games.reciting import FORGOT

PLAY = "play"
EXCHANGE = Option("exchange")
_LEFT_TO_DRAW = 2
"""The fewest cards that make a game, once the hands are dealt."""


def is_object(face: Face) -> bool:
    return not isinstance(face, Special)


def _kind(face: Face) -> str:
    if isinstance(face, Special):
        return face.character
    return "blank" if isinstance(face, Blank) else "object"


@cache
def _closed_hand(cards: int, out: bool) -> SeatView:
    return SeatView({"cards": cards}, None, out)


def hand_size(seats: int) -> int:
    return 4 if seats <= 5 else 3 if seats <= 9 else 2


@dataclass
class HandGame(OneTrunkGame):
    hands: tuple[tuple[Face, ...], ...] = ()
    out: tuple[int, ...] = ()
    offered: Ask | None = None
    picked: str = ""
    """The action that answered the last offer."""
    special: Special | None = None
    """The special that it played, if any. An object goes to `held`."""
    owed_objects: int = 0
    """Objects played from the hand this turn, and not yet replaced."""
    owed_specials: tuple[int, ...] = ()
    """The seats that played a special this turn."""

    @property
    def open_hands(self) -> bool:
        return self.setup.options.get("hands") == "open"

    def begin(self) -> None:
        super().begin()
        size, seats = hand_size(len(self.seats)), len(self.seats)
        if len(self.draw_pile) < (needed := size * seats + _LEFT_TO_DRAW):
            raise BaouloError("games.few_to_deal", seats=seats, needed=needed, found=len(self.draw_pile))
        self.hands = tuple(self.draw_pile[seat * size : (seat + 1) * size] for seat in self.seats)
        self.draw_pile = self.draw_pile[size * seats :]

    def scores(self, seat: int) -> dict[str, int]:
        return {"cards": len(self.hands[seat])}

    def hand_views(self, audience: int) -> tuple[SeatView, ...]:
        seen = self.seats if self.open_hands else (audience,)
        return tuple(
            [
                SeatView(self.scores(seat), hand, seat in self.out)
                if seat in seen
                else _closed_hand(len(hand), seat in self.out)
                for seat, hand in enumerate(self.hands)
            ]
        )

    def rivals(self, seat: int) -> tuple[int, ...]:
        return tuple([other for other in self.others(seat) if other not in self.out])

    def has_object(self, seat: int) -> bool:
        return any(map(is_object, self.hands[seat]))

    def offer(self, seat: int, topic: str, playable: Callable[[Face], bool], *more: Option) -> None:
        """A hidden hand is offered whole, or the buttons would show which cards are specials."""
        secret = not self.open_hands
        cards = [
            Option(
                PLAY, {"slot": slot}, {"card": face, "kind": _kind(face), "playable": playable(face)}, secret
            )
            for slot, face in enumerate(self.hands[seat], 1)
            if secret or playable(face)
        ]
        self._offer(Ask(seat, AskKind.CHOOSE, topic, (*cards, *more)))

    def _offer(self, ask: Ask) -> None:
        self.offered = ask
        self.choose(self._on_offer, ask.seat, ask.topic, ask.options)

    def meaning_of_silence(self, ask: Ask) -> Option:
        if FORGOT in ask.options:
            return FORGOT
        return next(option for option in ask.options if option.facts.get("playable", True))

    def _on_offer(self, move: Move) -> None:
        assert self.offered is not None
        options = self.offered.options
        taken = next(option for option in options if (option.action, option.args) == (move.action, move.args))
        if move.action == EXCHANGE.action and self.has_object(move.seat):
            self.tell("has_object", seat=move.seat)
        elif not taken.facts.get("playable", True):
            self.tell("not_playable", seat=move.seat, how=self.offered.topic, **move.args)
        else:
            self.picked, self.special = move.action, None
            if move.action == PLAY:
                self._play(move.seat, move.args["slot"] - 1)
            elif move.action == EXCHANGE.action:
                self.exchange()
            return
        self._offer(replace(self.offered, options=tuple(option for option in options if option != taken)))

    def _play(self, seat: int, index: int) -> None:
        face = self._remove(seat, index)
        if isinstance(face, Special):
            self.special = face
            self.owed_specials += (seat,)
            self.call(seat, face)
        else:
            self.owed_objects += 1
            self.hold(face)

    def exchange(self) -> None:
        """Trades specials for cards from the pile, one for one, and plays the first object to come."""
        self.picked, self.special = PLAY, None
        while not self.has_object(self.turn):
            if not self.draw_pile:
                self.end("deck")
                return
            special = self._remove(self.turn, 0)
            self.discards += (special,)
            self.tell("exchanged", seat=self.turn, card=special)
            self._add(self.turn, self.draw())
        self._play(self.turn, len(self.hands[self.turn]) - 1)

    def play_object(self) -> None:
        """For a special: from the hand if it holds one, or else from the pile."""
        if self.has_object(self.turn):
            self.offer(self.turn, "add", is_object)
        else:
            self.draw_object()

    def refill(self, loser: int | None = None) -> None:
        """Replaces what was played this turn, but for the special of whoever lost it."""
        seats = (self.turn,) * self.owed_objects + tuple(seat for seat in self.owed_specials if seat != loser)
        self.owed_objects, self.owed_specials = 0, ()
        for seat in seats[: len(self.draw_pile)]:
            self._add(seat, self.draw())

    def take_card(self, seat: int, target: int) -> None:
        if self.hands[target]:
            self._add(seat, self._remove(target, self.throw(len(self.hands[target]))))
            self.tell("card_taken", seat=seat, target=target)

    def lose_card(self, seat: int) -> None:
        if self.hands[seat]:
            self.discards += (self._remove(seat, self.throw(len(self.hands[seat]))),)
            self.tell("card_lost", seat=seat)

    def _add(self, seat: int, face: Face) -> None:
        self.hands = with_item(self.hands, seat, (*self.hands[seat], face))

    def _remove(self, seat: int, index: int) -> Face:
        hand = self.hands[seat]
        self.hands = with_item(self.hands, seat, hand[:index] + hand[index + 1 :])
        return hand[index]
