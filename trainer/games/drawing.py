"""Drawing from the pack, free choices and peeking."""

from functools import lru_cache

from trainer.core.cards import Blank, Card, Face, Special
from trainer.core.errors import BaouloError
from trainer.core.machine import NAME, Ask, AskKind, Move, Option, Setup
from trainer.games.card_game import CardGame
from trainer.games.pack import objects_in_play, shuffled_pack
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


def lay_pack(game: CardGame) -> None:
    game.objects = objects_in_play(game.setup)
    if len(game.objects) < MIN_OBJECTS:
        raise BaouloError("games.few_objects", found=len(game.objects), needed=MIN_OBJECTS)
    game.draw_pile = shuffled_pack(game.setup, game.objects, game.removed)
    game.plan(game.play_turn)


def draw(game: CardGame) -> Face:
    face, game.draw_pile = game.draw_pile[0], game.draw_pile[1:]
    if game.is_last(face):
        game.tell("last_card")
    return face


def fizzle(game: CardGame, special: Special) -> None:
    game.discards += (special,)
    game.tell("fizzled", seat=game.turn, card=special)


def call(game: CardGame, seat: int, special: Special) -> None:
    game.discards += (special,)
    game.tell("special", seat=seat, card=special)
    game.tell("call", seat=seat, card=special)


def draw_object(game: CardGame) -> None:
    """Draws until an object comes, discarding specials."""
    while game.draw_pile:
        face = draw(game)
        if not isinstance(face, Special):
            hold(game, face)
            return
        fizzle(game, face)
    game.end("deck")


def hold(game: CardGame, face: Card | Blank) -> None:
    game.held = face
    if isinstance(face, Blank):
        game.tell("blank", seat=game.turn, card=face)
        _ask_name(game, face)


def release(game: CardGame) -> Card:
    card, game.held = game.held, None
    assert isinstance(card, Card)
    return card


def _ask_name(game: CardGame, blank: Blank) -> None:
    ask = Ask(game.turn, AskKind.NAME, "name", (Option("any_object"),), words=blank.words)
    game.ask(_on_name, ask)


def _on_name(game: CardGame, move: Move) -> None:
    assert isinstance(game.held, Blank)
    taken = {_sound(card.text) for card in game.remembered()}
    spares = spare_objects(game.setup, game.held.words)
    if move.action == NAME:
        text = " ".join(move.args["text"].split())
        sound = _sound(text)
        if sound in taken:
            game.tell("repeated", seat=game.turn)
            _ask_name(game, game.held)
            return
        known = (card for card in (*game.objects, *spares) if _sound(card.text) == sound)
        game.held = next(known, None) or Card(text[:1].upper() + text[1:])
    else:
        free = [card for card in spares if _sound(card.text) not in taken] or spares
        game.held = free[game.throw(len(free))]
    if game.held not in game.objects:
        game.objects += (game.held,)


def peek(game: CardGame, seat: int) -> None:
    seconds = PEEK_S + PEEK_S_PER_CARD * len(game.remembered())
    game.tell("peeking", seat=seat)
    game.tell("peek", audience=(seat,), seconds=seconds, seat=seat, **game.listing())
