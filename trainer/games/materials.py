"""What a new game takes from the lexicon."""

from functools import cache

from trainer.core import lexicon
from trainer.core.cards import Card
from trainer.core.materials import Board, BoardCard, Materials, Square
from trainer.decks.builtin import pack_extras


@cache
def board() -> Board:
    data = lexicon.load("board")
    places = tuple(Square(**place) for place in data["places"])
    kinds = [place.kind for place in places]
    cards = {name: BoardCard(**card) for name, card in data["cards"].items()}
    return Board(
        data["columns"], data["rows"], places, kinds.index("gate"), kinds.index("arrow"), data["exit"], cards
    )


def board_materials() -> Materials:
    return Materials(board=board())


@cache
def card_materials(piles: int = 0) -> Materials:
    words = lexicon.load("games")
    return Materials(
        pack_extras(),
        tuple(Card(**row) for row in words["spare_objects"]),
        tuple(map(tuple, words["pile_names"][str(piles)])) if piles else (),
    )
