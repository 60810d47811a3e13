"""Hands of cards: dealing, playing from them in secret, and moving cards between them."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING

from trainer.core.cards import Blank, Face, Special
from trainer.core.errors import BaouloError
from trainer.core.machine import Ask, AskKind, Move, Option, SeatView
from trainer.games import drawing
from trainer.games.game import with_item

if TYPE_CHECKING:
    from trainer.games.trunk import Trunk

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


def deal(game: "Trunk") -> None:
    size, seats = hand_size(len(game.seats)), len(game.seats)
    if len(game.draw_pile) < (needed := size * seats + _LEFT_TO_DRAW):
        raise BaouloError("games.few_to_deal", seats=seats, needed=needed, found=len(game.draw_pile))
    game.hands = tuple(game.draw_pile[seat * size : (seat + 1) * size] for seat in game.seats)
    game.draw_pile = game.draw_pile[size * seats :]


def hand_views(game: "Trunk", audience: int) -> tuple[SeatView, ...]:
    seen = game.seats if game.open_hands else (audience,)
    return tuple(
        [
            SeatView(game.scores(seat), hand, seat in game.out)
            if seat in seen
            else _closed_hand(len(hand), seat in game.out)
            for seat, hand in enumerate(game.hands)
        ]
    )


def rivals(game: "Trunk", seat: int) -> tuple[int, ...]:
    return tuple([other for other in game.others(seat) if other not in game.out])


def has_object(game: "Trunk", seat: int) -> bool:
    return any(map(is_object, game.hands[seat]))


def offer(game: "Trunk", seat: int, topic: str, playable: Callable[[Face], bool], *more: Option) -> None:
    """A hidden hand is offered whole, or the buttons would show which cards are specials."""
    secret = not game.open_hands
    cards = [
        Option(PLAY, {"slot": slot}, {"card": face, "kind": _kind(face), "playable": playable(face)}, secret)
        for slot, face in enumerate(game.hands[seat], 1)
        if secret or playable(face)
    ]
    _offer(game, Ask(seat, AskKind.CHOOSE, topic, (*cards, *more)))


def _offer(game: "Trunk", ask: Ask) -> None:
    game.offered = ask
    game.choose(_on_offer, ask.seat, ask.topic, ask.options)


def _on_offer(game: "Trunk", move: Move) -> None:
    assert game.offered is not None
    options = game.offered.options
    taken = next(option for option in options if (option.action, option.args) == (move.action, move.args))
    if move.action == EXCHANGE.action and has_object(game, move.seat):
        game.tell("has_object", seat=move.seat)
    elif not taken.facts.get("playable", True):
        game.tell("not_playable", seat=move.seat, how=game.offered.topic, **move.args)
    else:
        game.picked, game.special = move.action, None
        if move.action == PLAY:
            _play(game, move.seat, move.args["slot"] - 1)
        elif move.action == EXCHANGE.action:
            exchange(game)
        return
    _offer(game, replace(game.offered, options=tuple(option for option in options if option != taken)))


def _play(game: "Trunk", seat: int, index: int) -> None:
    face = _remove(game, seat, index)
    if isinstance(face, Special):
        game.special = face
        game.owed_specials += (seat,)
        drawing.call(game, seat, face)
    else:
        game.owed_objects += 1
        drawing.hold(game, face)


def exchange(game: "Trunk") -> None:
    """Trades specials for cards from the pile, one for one, and plays the first object to come."""
    game.picked, game.special = PLAY, None
    while not has_object(game, game.turn):
        if not game.draw_pile:
            game.end("deck")
            return
        special = _remove(game, game.turn, 0)
        game.discards += (special,)
        game.tell("exchanged", seat=game.turn, card=special)
        _add(game, game.turn, drawing.draw(game))
    _play(game, game.turn, len(game.hands[game.turn]) - 1)


def play_object(game: "Trunk") -> None:
    """For a special: from the hand if it holds one, or else from the pile."""
    if has_object(game, game.turn):
        offer(game, game.turn, "add", is_object)
    else:
        drawing.draw_object(game)


def refill(game: "Trunk", loser: int | None = None) -> None:
    """Replaces what was played this turn, but for the special of whoever lost it."""
    seats = (game.turn,) * game.owed_objects + tuple(seat for seat in game.owed_specials if seat != loser)
    game.owed_objects, game.owed_specials = 0, ()
    for seat in seats[: len(game.draw_pile)]:
        _add(game, seat, drawing.draw(game))


def take_card(game: "Trunk", seat: int, target: int) -> None:
    if game.hands[target]:
        _add(game, seat, _remove(game, target, game.throw(len(game.hands[target]))))
        game.tell("card_taken", seat=seat, target=target)


def lose_card(game: "Trunk", seat: int) -> None:
    if game.hands[seat]:
        game.discards += (_remove(game, seat, game.throw(len(game.hands[seat]))),)
        game.tell("card_lost", seat=seat)


def _add(game: "Trunk", seat: int, face: Face) -> None:
    game.hands = with_item(game.hands, seat, (*game.hands[seat], face))


def _remove(game: "Trunk", seat: int, index: int) -> Face:
    hand = game.hands[seat]
    game.hands = with_item(game.hands, seat, hand[:index] + hand[index + 1 :])
    return hand[index]
