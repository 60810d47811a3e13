"""The key games' lists of objects, which a knight hears once and recites."""

from dataclasses import replace
from typing import TYPE_CHECKING

from trainer.core.errors import BaouloError
from trainer.core.machine import INTERRUPTED, RECITE, Move
from trainer.core.verdict import Outcome
from trainer.games import reciting
from trainer.games.pack import objects_in_play

if TYPE_CHECKING:
    from trainer.games.key import TreasureKey

DUEL_CARDS = 5
_SECONDS_PER_CARD = 1.2


def gather_objects(game: "TreasureKey", wanted: int) -> None:
    """The shortest wordings, `wanted` or more: one knight must not get sentences and another single words."""
    objects = objects_in_play(game.setup)
    if len(objects) < DUEL_CARDS:
        raise BaouloError("games.few_objects", found=len(objects), needed=DUEL_CARDS)
    words = sorted(len(card.text.split()) for card in objects)[:wanted][-1]
    game.objects = tuple(card for card in objects if len(card.text.split()) <= words)


def read_out(game: "TreasureKey", seat: int, count: int, kind: str) -> None:
    """Tells a fresh list as an event of that kind, and asks for it."""
    stale = {card.text for card in game.stale_objects()}
    fresh = [card for card in game.objects if card.text not in stale]
    pool = fresh if len(fresh) >= count else list(game.objects)
    game.duel_list = tuple(pool.pop(game.throw(len(pool))) for _ in range(count))
    game.lately_heard = (*game.lately_heard, *game.duel_list)[-len(game.objects) // 2 :]
    game.list_kind = kind
    game.tell(kind, seat=seat, cards=game.duel_list, count=count, seconds=count * _SECONDS_PER_CARD)
    reciting.ask_recital(game, seat, then=_on_recital)


def _on_recital(game: "TreasureKey", move: Move) -> None:
    """What was said before «Δε θυμάμαι» still scores."""
    if move.action == INTERRUPTED:
        read_out(game, move.seat, len(game.duel_list), game.list_kind)
    else:
        reciting.on_recital(game, replace(move, action=RECITE) if move.outcome is Outcome.WRONG else move)


def points(game: "TreasureKey") -> int:
    """One for each object, less one for each slip. A doubt that nobody settles counts as no slip."""
    if game.verdict is None:
        return 0
    if game.outcome is not Outcome.WRONG:
        return len(game.duel_list)
    slips = sum(mark.outcome is Outcome.WRONG for mark in game.verdict.marks)
    return max(0, len(game.duel_list) - max(1, slips))
