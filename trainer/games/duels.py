"""The key game's kept cards, and the duels fought over them by dice or by memory."""

from dataclasses import replace
from typing import TYPE_CHECKING

from trainer.core.errors import BaouloError
from trainer.core.machine import RECITE, Move
from trainer.core.verdict import Outcome
from trainer.games import reciting
from trainer.games.game import with_item
from trainer.games.pack import objects_in_play

if TYPE_CHECKING:
    from trainer.games.key import TreasureKey

KEY, SHIELD = "key", "shield"
DUEL_ROLLS = 3
DUEL_CARDS = 5
_SECONDS_PER_CARD = 1.2


def _by_memory(game: "TreasureKey") -> bool:
    return game.setup.options.get("duels") == "recite"


def prepare_duels(game: "TreasureKey") -> None:
    if not _by_memory(game):
        return
    objects = objects_in_play(game.setup)
    if len(objects) < DUEL_CARDS:
        raise BaouloError("games.few_objects", found=len(objects), needed=DUEL_CARDS)
    # One duellist must not get sentences while the other gets single words.
    words = sorted(len(card.text.split()) for card in objects)[: 2 * DUEL_CARDS][-1]
    game.objects = tuple(card for card in objects if len(card.text.split()) <= words)


def roll(game: "TreasureKey") -> int:
    game.die = game.throw(6) + 1
    return game.die


def spend(game: "TreasureKey", seat: int, item: str) -> None:
    held = list(game.items[seat])
    held.remove(item)
    game.items = with_item(game.items, seat, tuple(held))
    game.pile += (item,)


def use_shield(game: "TreasureKey", seat: int) -> None:
    spend(game, seat, SHIELD)
    game.tell("shielded", seat=seat)


def lose_items(game: "TreasureKey", seat: int) -> None:
    """A shield is lost either way, so its owner is not asked."""
    if SHIELD in game.items[seat]:
        use_shield(game, seat)
    elif game.items[seat]:
        game.pile += game.items[seat]
        game.items = with_item(game.items, seat, ())
        game.tell("items_lost", seat=seat)
    else:
        game.tell("nothing_lost", seat=seat)


def duel(game: "TreasureKey", rival: int) -> None:
    game.rival, game.totals = rival, ()
    game.tell("duel", seat=game.turn, target=rival)
    game.plan(_fight, _fight, _decide_duel)


def _fight(game: "TreasureKey") -> None:
    seat = game.rival if game.totals else game.turn
    if _by_memory(game):
        fresh = [card for card in game.objects if card not in game.duel_list]
        pool = fresh if len(fresh) >= DUEL_CARDS else list(game.objects)
        game.duel_list = tuple(pool.pop(game.throw(len(pool))) for _ in range(DUEL_CARDS))
        game.tell("duel_list", seat=seat, cards=game.duel_list, seconds=DUEL_CARDS * _SECONDS_PER_CARD)
        game.plan(reciting.settle_doubt, _score_recital)
        reciting.ask_recital(game, seat, then=_on_recital)
    else:
        dice = tuple(roll(game) for _ in range(DUEL_ROLLS))
        game.totals += (sum(dice),)
        game.tell("duel_rolls", seat=seat, dice=dice, total=sum(dice))


def _score_recital(game: "TreasureKey") -> None:
    """A point off for each slip. A doubt that nobody settles counts as no slip."""
    reciting.reveal(game, in_full=True)
    total = DUEL_CARDS
    if game.verdict is None:
        total = 0
    elif game.outcome is Outcome.WRONG:
        slips = sum(mark.outcome is Outcome.WRONG for mark in game.verdict.marks)
        total = max(0, DUEL_CARDS - max(1, slips))
    game.totals += (total,)
    game.tell("duel_score", seat=game.reciter, total=total, most=DUEL_CARDS)


def _decide_duel(game: "TreasureKey") -> None:
    mine, theirs = game.totals
    if mine == theirs:
        game.tell("duel_tied")
        return
    winner, loser = (game.turn, game.rival) if mine > theirs else (game.rival, game.turn)
    game.tell("duel_won", seat=winner, target=loser)
    lose_items(game, loser)


def _on_recital(game: "TreasureKey", move: Move) -> None:
    """What was said before «Δε θυμάμαι» still scores."""
    begun = move.outcome is Outcome.WRONG
    reciting.on_recital(game, replace(move, action=RECITE) if begun else move)
