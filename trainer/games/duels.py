"""The key game's kept cards, and the duels fought over them by dice or by memory."""

from dataclasses import dataclass, replace

from trainer.core.cards import Card
from trainer.core.errors import BaouloError
from trainer.core.machine import RECITE, Move
from trainer.core.verdict import AnswerKey, Outcome
from trainer.games.game import with_item
from trainer.games.pack import objects_in_play
from trainer.games.reciting import RecitingGame

KEY, SHIELD = "key", "shield"
DUEL_ROLLS = 3
DUEL_CARDS = 5
_SECONDS_PER_CARD = 1.2


@dataclass
class DuellingGame(RecitingGame):
    pile: tuple[str, ...] = ()
    items: tuple[tuple[str, ...], ...] = ()
    """The cards that each seat keeps, face up."""
    die: int = 0
    rival: int = 0
    totals: tuple[int, ...] = ()
    """The challenger's score in this duel, then the rival's."""
    objects: tuple[Card, ...] = ()
    duel_list: tuple[Card, ...] = ()

    second_ask = True

    @property
    def _by_memory(self) -> bool:
        return self.setup.options.get("duels") == "recite"

    def prepare_duels(self) -> None:
        if not self._by_memory:
            return
        objects = objects_in_play(self.setup)
        if len(objects) < DUEL_CARDS:
            raise BaouloError("games.few_objects", found=len(objects), needed=DUEL_CARDS)
        # One duellist must not get sentences while the other gets single words.
        words = sorted(len(card.text.split()) for card in objects)[: 2 * DUEL_CARDS][-1]
        self.objects = tuple(card for card in objects if len(card.text.split()) <= words)

    def answer_key(self) -> AnswerKey:
        return AnswerKey(self.duel_list, self.objects)

    def roll(self) -> int:
        self.die = self.throw(6) + 1
        return self.die

    def spend(self, seat: int, item: str) -> None:
        held = list(self.items[seat])
        held.remove(item)
        self.items = with_item(self.items, seat, tuple(held))
        self.pile += (item,)

    def use_shield(self, seat: int) -> None:
        self.spend(seat, SHIELD)
        self.tell("shielded", seat=seat)

    def lose_items(self, seat: int) -> None:
        """A shield is lost either way, so its owner is not asked."""
        if SHIELD in self.items[seat]:
            self.use_shield(seat)
        elif self.items[seat]:
            self.pile += self.items[seat]
            self.items = with_item(self.items, seat, ())
            self.tell("items_lost", seat=seat)
        else:
            self.tell("nothing_lost", seat=seat)

    def duel(self, rival: int) -> None:
        self.rival, self.totals = rival, ()
        self.tell("duel", seat=self.turn, target=rival)
        self.plan(self._fight, self._fight, self._decide_duel)

    def _fight(self) -> None:
        seat = self.rival if self.totals else self.turn
        if self._by_memory:
            fresh = [card for card in self.objects if card not in self.duel_list]
            pool = fresh if len(fresh) >= DUEL_CARDS else list(self.objects)
            self.duel_list = tuple(pool.pop(self.throw(len(pool))) for _ in range(DUEL_CARDS))
            self.tell("duel_list", seat=seat, cards=self.duel_list, seconds=DUEL_CARDS * _SECONDS_PER_CARD)
            self.plan(self.settle_doubt, self._score_recital)
            self.ask_recital(seat)
        else:
            dice = tuple(self.roll() for _ in range(DUEL_ROLLS))
            self.totals += (sum(dice),)
            self.tell("duel_rolls", seat=seat, dice=dice, total=sum(dice))

    def on_recital(self, move: Move) -> None:
        """What was said before «Δε θυμάμαι» still scores."""
        begun = move.outcome is Outcome.WRONG
        super().on_recital(replace(move, action=RECITE) if begun else move)

    def _score_recital(self) -> None:
        """A point off for each slip. A doubt that nobody settles counts as no slip."""
        self.reveal(in_full=True)
        total = DUEL_CARDS
        if self.verdict is None:
            total = 0
        elif self.outcome is Outcome.WRONG:
            slips = sum(mark.outcome is Outcome.WRONG for mark in self.verdict.marks)
            total = max(0, DUEL_CARDS - max(1, slips))
        self.totals += (total,)
        self.tell("duel_score", seat=self.reciter, total=total, most=DUEL_CARDS)

    def _decide_duel(self) -> None:
        mine, theirs = self.totals
        if mine == theirs:
            self.tell("duel_tied")
            return
        winner, loser = (self.turn, self.rival) if mine > theirs else (self.rival, self.turn)
        self.tell("duel_won", seat=winner, target=loser)
        self.lose_items(loser)
