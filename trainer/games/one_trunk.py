"""What the games with a single growing trunk share: adding, stealing, swapping and challenging."""

from functools import cache

from trainer.core.cards import Face, Special
from trainer.core.machine import TIMEOUT, Ask, AskKind, Move, Option
from trainer.games import drawing, reciting
from trainer.games.card_game import CardGame
from trainer.games.drawing import BAM, WINDOW_S

FULL_TRUNK = 60
SPECIALS_NEED = 2
"""Objects in the trunk before a special may act."""
SHOUTS = (BAM, Option("wrong"))
"""In order of precedence."""


@cache
def _challenge_ask(seat: int, only_bam: bool) -> Ask:
    return Ask(seat, AskKind.WINDOW, "challenge", (BAM,) if only_bam else SHOUTS, seconds=WINDOW_S)


def challenge_asks(seats: tuple[int, ...], only_bam: bool = False) -> tuple[Ask, ...]:
    return tuple([_challenge_ask(seat, only_bam) for seat in seats])


def put_last(game: CardGame) -> None:
    _put(game, len(game.trunk) + 1, "added" if game.trunk else "opened")


def _put(game: CardGame, position: int, how: str) -> None:
    card = drawing.release(game)
    game.trunk = (*game.trunk[: position - 1], card, *game.trunk[position - 1 :])
    game.tell("object", seat=game.turn, card=card, position=position, how=how)


def put_anywhere(game: CardGame) -> None:
    game.tell("shown", seat=game.turn, card=game.held)
    places = [Option("insert", {"position": place}) for place in range(1, len(game.trunk) + 2)]
    game.choose(_on_insert, game.turn, "insert", places, last=len(places))


def _on_insert(game: CardGame, move: Move) -> None:
    _put(game, move.args["position"], "inserted")


def empty_trunk(game: CardGame, why: str) -> None:
    game.discards += game.trunk
    game.trunk = ()
    game.tell("emptied", why=why)


def empty_if_full(game: CardGame) -> None:
    if len(game.trunk) >= FULL_TRUNK:
        empty_trunk(game, "full")


def steal(game: CardGame, seat: int, amount: int) -> None:
    game.chooser, game.loot_size = seat, min(amount, len(game.trunk))
    game.loot = tuple(range(1, len(game.trunk) + 1)) if amount >= len(game.trunk) else ()
    _steal_on(game)


def _steal_on(game: CardGame) -> None:
    places = range(1, len(game.trunk) + 1)
    if len(game.loot) < game.loot_size:
        left = [Option("steal", {"position": place}) for place in places if place not in game.loot]
        how = "next" if game.loot else "several" if game.loot_size > 1 else "one"
        count = game.loot_size - len(game.loot)
        game.choose(_on_steal, game.chooser, "steal", left, picks=count, how=how, count=count)
        return
    game.discards += tuple(game.trunk[place - 1] for place in game.loot)
    game.trunk = tuple(game.trunk[place - 1] for place in places if place not in game.loot)
    how = "some" if game.trunk else "all"
    game.tell("stolen", seat=game.chooser, positions=tuple(sorted(game.loot)), how=how)


def _on_steal(game: CardGame, move: Move) -> None:
    game.loot += (move.args["position"],)
    _steal_on(game)


def swap_neighbours(game: CardGame) -> None:
    pairs = [Option("swap", {"first": place, "second": place + 1}) for place in range(1, len(game.trunk))]
    game.choose(_on_swap, game.turn, "swap", pairs)


def _on_swap(game: CardGame, move: Move) -> None:
    at = move.args["first"] - 1
    game.trunk = (*game.trunk[:at], game.trunk[at + 1], game.trunk[at], *game.trunk[at + 2 :])
    game.tell("swapped", seat=game.turn, **move.args)


def open_window(game: CardGame, asks: tuple[Ask, ...]) -> None:
    reciting.let_bots_hear(game)
    game.ask(_on_window, *asks)


def _on_window(game: CardGame, move: Move) -> None:
    game.shout = None if move.action == TIMEOUT else move
    if game.shout:
        game.tell("shout", seat=move.seat, target=game.reciter, call=move.action)


def is_last_object(game: CardGame, drawn: Face) -> bool:
    """The games without hands end with their objects."""
    return not isinstance(drawn, Special) and _only_specials_left(game)


def _only_specials_left(game: CardGame) -> bool:
    return all(isinstance(face, Special) for face in game.draw_pile)


def end_turn(game: CardGame) -> bool:
    """For the games without hands. Whether the game goes on."""
    empty_if_full(game)
    if _only_specials_left(game):
        game.end("deck")
    elif game.out_of_time:
        game.end("time")
    return game.winners is None


def pass_on(game: CardGame) -> None:
    if end_turn(game):
        game.next_turn()
