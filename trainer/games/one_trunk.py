"""What the games with a single growing trunk share: adding, stealing, swapping and challenging."""

from dataclasses import dataclass
from functools import cache

from trainer.core.cards import Card, Special
from trainer.core.machine import TIMEOUT, Ask, AskKind, Move, Option
from trainer.core.verdict import AnswerKey
from trainer.games.card_game import BAM, WINDOW_S, CardGame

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


@dataclass
class OneTrunkGame(CardGame):
    trunk: tuple[Card, ...] = ()
    chooser: int = 0
    """Who is choosing for the thief."""
    loot: tuple[int, ...] = ()
    """The positions chosen so far. They keep their numbers until the last is chosen."""
    loot_size: int = 0
    shout: Move | None = None

    def remembered(self) -> tuple[Card, ...]:
        return self.trunk

    def answer_key(self) -> AnswerKey:
        return AnswerKey(self.trunk, self.objects)

    def put_last(self) -> None:
        self._put(len(self.trunk) + 1, "added" if self.trunk else "opened")

    def _put(self, position: int, how: str) -> None:
        card = self.release()
        self.trunk = (*self.trunk[: position - 1], card, *self.trunk[position - 1 :])
        self.tell("object", seat=self.turn, card=card, position=position, how=how)

    def put_anywhere(self) -> None:
        self.tell("shown", seat=self.turn, card=self.held)
        places = [Option("insert", {"position": place}) for place in range(1, len(self.trunk) + 2)]
        self.choose(self._on_insert, self.turn, "insert", places, last=len(places))

    def _on_insert(self, move: Move) -> None:
        self._put(move.args["position"], "inserted")

    def empty_trunk(self, why: str) -> None:
        self.discards += self.trunk
        self.trunk = ()
        self.tell("emptied", why=why)

    def empty_if_full(self) -> None:
        if len(self.trunk) >= FULL_TRUNK:
            self.empty_trunk("full")

    def steal(self, seat: int, amount: int) -> None:
        self.chooser, self.loot_size = seat, min(amount, len(self.trunk))
        self.loot = tuple(range(1, len(self.trunk) + 1)) if amount >= len(self.trunk) else ()
        self._steal_on()

    def _steal_on(self) -> None:
        places = range(1, len(self.trunk) + 1)
        if len(self.loot) < self.loot_size:
            left = [Option("steal", {"position": place}) for place in places if place not in self.loot]
            how = "next" if self.loot else "several" if self.loot_size > 1 else "one"
            count = self.loot_size - len(self.loot)
            self.choose(self._on_steal, self.chooser, "steal", left, picks=count, how=how, count=count)
            return
        self.discards += tuple(self.trunk[place - 1] for place in self.loot)
        self.trunk = tuple(self.trunk[place - 1] for place in places if place not in self.loot)
        how = "some" if self.trunk else "all"
        self.tell("stolen", seat=self.chooser, positions=tuple(sorted(self.loot)), how=how)

    def _on_steal(self, move: Move) -> None:
        self.loot += (move.args["position"],)
        self._steal_on()

    def swap_neighbours(self) -> None:
        pairs = [Option("swap", {"first": place, "second": place + 1}) for place in range(1, len(self.trunk))]
        self.choose(self._on_swap, self.turn, "swap", pairs)

    def _on_swap(self, move: Move) -> None:
        at = move.args["first"] - 1
        self.trunk = (*self.trunk[:at], self.trunk[at + 1], self.trunk[at], *self.trunk[at + 2 :])
        self.tell("swapped", seat=self.turn, **move.args)

    def open_window(self, asks: tuple[Ask, ...]) -> None:
        self.let_bots_hear()
        self.ask(self._on_window, *asks)

    def _on_window(self, move: Move) -> None:
        self.shout = None if move.action == TIMEOUT else move
        if self.shout:
            self.tell("shout", seat=move.seat, target=self.reciter, call=move.action)

    def end_turn(self) -> bool:
        """For the games without hands. Whether the game goes on."""
        self.empty_if_full()
        if all(isinstance(face, Special) for face in self.draw_pile):
            self.end("deck")
        elif self.out_of_time:
            self.end("time")
        return self.winners is None

    def pass_on(self) -> None:
        if self.end_turn():
            self.next_turn()
