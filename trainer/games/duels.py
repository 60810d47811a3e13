"""The key game's kept cards, and the duels fought over them by dice or by memory."""

from typing import TYPE_CHECKING

from trainer.games import heard_lists, reciting
from trainer.games.game import with_item
from trainer.games.heard_lists import DUEL_CARDS

if TYPE_CHECKING:
    from trainer.games.key import TreasureKey

KEY, SHIELD = "key", "shield"
DUEL_ROLLS = 3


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
    if game.duels_by_memory:
        game.plan(reciting.settle_doubt, _score_recital)
        heard_lists.read_out(game, seat, DUEL_CARDS, "duel_list")
    else:
        dice = tuple(roll(game) for _ in range(DUEL_ROLLS))
        game.totals += (sum(dice),)
        game.tell("duel_rolls", seat=seat, dice=dice, total=sum(dice))


def _score_recital(game: "TreasureKey") -> None:
    reciting.reveal(game, in_full=True)
    total = heard_lists.points(game)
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
