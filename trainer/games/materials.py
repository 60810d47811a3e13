"""What a new game takes from the lexicon."""

from dataclasses import replace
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


@cache
def memory_board() -> Board:
    """The same kingdom, but the road gives no card for nothing, and no card is a punishment."""
    usual, counts = board(), lexicon.load("board")["memory_cards"]
    places = tuple(
        Square(place.x, place.y, place.kind) if (place.kind, place.effect) == ("road", "card") else place
        for place in usual.places
    )
    cards = {name: replace(usual.cards[name], count=count) for name, count in counts.items()}
    return replace(usual, places=places, cards=cards)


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
