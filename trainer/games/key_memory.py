"""`key-memory`: the race for the key, in which a knight moves by what they remember."""

from dataclasses import dataclass, replace

from trainer.core.cards import Card
from trainer.core.machine import Ask, AskKind, Move, View
from trainer.core.materials import Materials
from trainer.core.verdict import Outcome, Rules
from trainer.games import heard_lists, reactions, reciting
from trainer.games.duels import KEY
from trainer.games.game import with_item
from trainer.games.key import DECLINE, ENTER, MOST_ROUNDS, TreasureKey
from trainer.games.materials import memory_board

FIRST_LIST, SHORTEST_LIST, LONGEST_LIST = 3, 2, 7


@dataclass
class MemoryKey(TreasureKey):
    lengths: tuple[int, ...] = ()
    """Of each knight's next list."""
    best: tuple[int, ...] = ()
    earned: tuple[int, ...] = ()
    """The steps that each knight's recitals have earned in all."""
    home: tuple[int, ...] = ()
    """Who has brought a key back. The round is played out, so that all have had as many turns."""

    narration = ("key-memory", "key")
    usual_rules = Rules.GENTLE
    fleeting = True
    share_without_keys = 0.0  # Keys that come late would favour whoever plays last.
    # The pawn waits for the verdict, and a card is not held before it is drawn.
    suspenseful = frozenset(
        {"verdict", "forgot", "record", "comeback", "earned", "prize", "again", "forward", "back"}
        | {"castle_entered", "castle_done", "lap"}
    )

    @classmethod
    def materials(cls) -> Materials:
        return Materials(board=memory_board())

    @property
    def duels_by_memory(self) -> bool:
        return True

    def begin(self) -> None:
        super().begin()
        heard_lists.gather_objects(self, 2 * LONGEST_LIST)
        self.lengths = (FIRST_LIST,) * len(self.seats)
        self.best = self.earned = (0,) * len(self.seats)

    def scores(self, seat: int) -> dict[str, int]:
        return {**super().scores(seat), "best": self.best[seat]}

    def standing(self, seat: int) -> tuple[int, ...]:
        return (True, self.earned[seat]) if seat in self.home else (False, *super().standing(seat))

    def view(self, audience: int) -> View:
        seen = super().view(audience)
        return replace(seen, extra={**seen.extra, "by_memory": True})

    def stale_objects(self) -> tuple[Card, ...]:
        return self.lately_heard

    def rivals(self) -> tuple[int, ...]:
        return tuple(seat for seat in super().rivals() if seat not in self.home)

    # A turn

    def take_turn(self) -> None:
        self.plan(self._offer_duel_card, self._offer_send_card, self._set_list)

    def _offer_duel_card(self) -> None:
        self._offer("duel", [seat for seat in self.rivals() if KEY in self.items[seat]])

    def _offer_send_card(self) -> None:
        ready = [seat for seat in self.rivals() if KEY in self.items[seat] and self.castle[seat]]
        self._offer("send", [seat for seat in ready if self.places[seat] < self.board.arrow])

    def _offer(self, item: str, targets: list[int]) -> None:
        """A card is offered only while it could stop a rival, or every turn would begin with «όχι»."""
        if targets and item in self.items[self.turn]:
            options = [DECLINE, *self.against(targets, item, "square")]
            facts = {"targets": tuple(targets), "count": len(targets)}
            self.ask(self._on_offer, Ask(self.turn, AskKind.CHOOSE, f"{item}_card", tuple(options), facts))

    def _on_offer(self, move: Move) -> None:
        if move.action != DECLINE.action:
            self.use_card(move)

    def _set_list(self) -> None:
        self.plan(reciting.settle_doubt, self._ride)
        heard_lists.read_out(self, self.turn, self.lengths[self.turn], "list")

    def _ride(self) -> None:
        seat, length = self.turn, len(self.duel_list)
        reciting.reveal(self, in_full=True)
        reactions.to_recital(self)
        if self.outcome is Outcome.CORRECT:
            self.best = with_item(self.best, seat, max(self.best[seat], length))
            self.lengths = with_item(self.lengths, seat, min(length + 1, LONGEST_LIST, len(self.objects)))
            self.plan(self._draw_prize)
        elif self.outcome is Outcome.WRONG:
            self.lengths = with_item(self.lengths, seat, max(length - 1, SHORTEST_LIST))
        self.steps = heard_lists.points(self)
        self.earned = with_item(self.earned, seat, self.earned[seat] + self.steps)
        self.tell("earned", seat=seat, steps=self.steps)
        if self.steps:
            self.plan(self.walk, self.land)

    def _draw_prize(self) -> None:
        if self.turn not in self.home:
            self.tell("prize", seat=self.turn)
            self.draw()

    def roll_again(self) -> None:
        self.roll()

    def reach_gate(self) -> None:
        if not self.castle[self.turn]:
            self.on_gate(Move(self.turn, ENTER.action))
        elif KEY not in self.items[self.turn]:
            super().reach_gate()

    def bring_key(self) -> None:
        self.steps, self.home = 0, (*self.home, self.turn)
        how = "too" if len(self.home) > 1 else "last" if self.round_is_over else "first"
        self.tell("home", seat=self.turn, how=how)

    def settle(self) -> None:
        self.rounds += self.round_is_over
        if self.round_is_over and self.home:
            if len(self.home) > 1:
                self.tell("photo_finish", seats=self.home)
            self.end("treasure")
        elif self.round_is_over and (self.out_of_time or self.rounds >= MOST_ROUNDS):
            self.end("time")
        else:
            self.next_turn()
