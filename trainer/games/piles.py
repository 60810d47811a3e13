"""`piles` and `piles-kids`: «Το Μπαούλο που αλλάζει», where only the top of each pile counts."""

from dataclasses import dataclass
from functools import cache
from itertools import combinations
from typing import ClassVar

from trainer.core.cards import Card, Character, Special
from trainer.core.machine import TABLE, TIMEOUT, Ask, AskKind, Facts, Move, Option, View
from trainer.core.materials import Materials
from trainer.core.verdict import AnswerKey, Outcome, Rules
from trainer.games import drawing, reactions, reciting
from trainer.games.card_game import CardGame
from trainer.games.drawing import BAM
from trainer.games.game import with_item
from trainer.games.materials import card_materials

GOAL = 4
TOPS_NEEDED = 2
CLAIM_S = 4.0
_WELL_BEHIND = 2
_BEAT = Ask(TABLE, AskKind.WINDOW, "beat", seconds=1.0)
"""Between turns: a moment to take the card in, and to ask for a pause or a repeat."""


@cache
def _claim_asks(seats: tuple[int, ...], how: str) -> tuple[Ask, ...]:
    return tuple(Ask(seat, AskKind.WINDOW, "claim", (BAM,), {"how": how}, CLAIM_S) for seat in seats)


@dataclass
class Piles(CardGame):
    piles: tuple[tuple[Card, ...], ...] = ()
    next_pile: int = 0
    successes: tuple[int, ...] = ()
    mistakes: tuple[int, ...] = ()
    to_steal: int = 0
    second_racers: tuple[int, ...] = ()
    """Who may claim the one further try after a mistake."""
    drawer_may_claim: bool = False

    narration: ClassVar[tuple[str, ...]] = ("piles", "cards")
    pile_count: ClassVar[int] = 3
    shortest_near_miss = 3

    @classmethod
    def materials(cls) -> Materials:
        return card_materials(cls.pile_count)

    def begin(self) -> None:
        drawing.lay_pack(self)
        self.piles = ((),) * self.pile_count
        self.successes = self.mistakes = (0,) * len(self.seats)

    def points(self, seat: int) -> int:
        return max(0, self.successes[seat] - self.mistakes[seat])

    def scores(self, seat: int) -> dict[str, int]:
        return {"points": self.points(seat), "mistakes": self.mistakes[seat]}

    def standing(self, seat: int) -> tuple[int, ...]:
        return self.points(seat), -self.mistakes[seat]

    def view(self, audience: int) -> View:
        stacks, extra = tuple(map(len, self.piles)), {"next_pile": self.next_pile + 1, "goal": GOAL}
        return View(self.shown_turn, self.seat_views(), stacks, len(self.draw_pile), self.winners, extra)

    @property
    def _filled(self) -> tuple[int, ...]:
        return tuple([number for number, pile in enumerate(self.piles, 1) if pile])

    def remembered(self) -> tuple[Card, ...]:
        return tuple([pile[-1] for pile in self.piles if pile])

    def answer_key(self) -> AnswerKey:
        labels = tuple(self.setup.materials.pile_names[number - 1] for number in self._filled)
        return AnswerKey(self.remembered(), self.objects, labels=labels)

    def listing(self) -> Facts:
        cards = self.remembered()
        tops = tuple([{"pile": pile, "card": card} for pile, card in zip(self._filled, cards, strict=True)])
        return {"cards": cards, "tops": tops}

    def recital_facts(self) -> Facts:
        """A listener cannot see which piles are empty."""
        return {"piles": self._filled, "all": len(self._filled) == self.pile_count}

    # A turn

    def play_turn(self) -> None:
        self.turns += 1
        self.plan(self._settle)
        face = drawing.draw(self)
        if not isinstance(face, Special):
            self.plan(self._place_in_rotation)
            drawing.hold(self, face)
        elif len(self._filled) < self._tops_for(face.character):
            drawing.fizzle(self, face)
        else:
            drawing.call(self, self.turn, face)
            self._act(face)

    @staticmethod
    def _tops_for(character: Character) -> int:
        if character is Character.LENA:
            return 0
        return 1 if character in (Character.THIEF, Character.LEFTERAKIS) else TOPS_NEEDED

    def _act(self, special: Special) -> None:
        match special.character:
            case Character.GIANNIS:
                self.second_racers = self.others(self.turn)
                self._try(self.turn)
            case Character.VASOULA:
                self.second_racers, self.drawer_may_claim = tuple(self.seats), True
                self.ask(self._on_first_race, *_claim_asks(self.others(self.turn), "race"))
            case Character.LENA:
                self.plan(*(drawing.draw_object, self._place_anywhere) * special.amount)
            case Character.THIEF:
                self._steal(special.amount)
            case Character.MONKEY:
                pairs = combinations(self._filled, 2)
                swaps = [Option("swap_piles", {"first": first, "second": second}) for first, second in pairs]
                self.choose(self._on_swap, self.turn, "swap_piles", swaps)
            case Character.LEFTERAKIS:
                drawing.peek(self, self.turn)

    def _settle(self) -> None:
        if any(self.points(seat) >= GOAL for seat in self.seats):
            self.end("goal")
        elif not self.draw_pile:
            self.end("deck")
        elif self.out_of_time:
            self.end("time")
        else:
            self.ask(self._on_beat, _BEAT)

    def _on_beat(self, move: Move) -> None:
        self.next_turn()

    # Changing the piles

    def _place_in_rotation(self) -> None:
        self._place(self.next_pile + 1, "drawn")

    def _place_anywhere(self) -> None:
        self.tell("shown", seat=self.turn, card=self.held)
        places = [Option("place", {"pile": number}) for number in range(1, self.pile_count + 1)]
        self.choose(self._on_place, self.turn, "place", places)

    def _on_place(self, move: Move) -> None:
        self._place(move.args["pile"], "chosen")

    def _place(self, number: int, how: str) -> None:
        card, covers = drawing.release(self), bool(self.piles[number - 1])
        self.piles = with_item(self.piles, number - 1, (*self.piles[number - 1], card))
        self.next_pile = number % self.pile_count
        self.tell("placed", seat=self.turn, card=card, pile=number, how=how, covers=covers)

    def _steal(self, amount: int, how: str = "first") -> None:
        if amount >= len(self._filled):
            self._remove(self._filled, "all")
        elif amount:
            self.to_steal = amount
            piles = [Option("steal_pile", {"pile": number}) for number in self._filled]
            self.choose(self._on_steal, self.turn, "steal_pile", piles, picks=amount, how=how, count=amount)
        else:
            self.tell("piles_left", piles=self._filled, count=len(self._filled))

    def _on_steal(self, move: Move) -> None:
        self._remove((move.args["pile"],), "one")
        self._steal(self.to_steal - 1, "next")

    def _remove(self, numbers: tuple[int, ...], how: str) -> None:
        self._discard(numbers)
        self.next_pile = numbers[-1] % self.pile_count
        self.tell("piles_stolen", seat=self.turn, piles=numbers, how=how)

    def _discard(self, numbers: tuple[int, ...]) -> None:
        for number in numbers:
            self.discards += self.piles[number - 1]
            self.piles = with_item(self.piles, number - 1, ())

    def _on_swap(self, move: Move) -> None:
        first, second = move.args["first"] - 1, move.args["second"] - 1
        self.piles = with_item(with_item(self.piles, first, self.piles[second]), second, self.piles[first])
        self.tell("piles_swapped", seat=self.turn, **move.args)

    # Claims and tries

    def _on_first_race(self, move: Move) -> None:
        if move.action != TIMEOUT:
            self._on_claim(move)
        elif self.drawer_may_claim:
            self.drawer_may_claim = False
            self.ask(self._on_first_race, *_claim_asks((self.turn,), "drawer"))
        else:
            self.tell("unclaimed")

    def _on_second_race(self, move: Move) -> None:
        if move.action == TIMEOUT:
            self._clear()
        else:
            self._on_claim(move)

    def _on_claim(self, move: Move) -> None:
        self.tell("claimed", seat=move.seat)
        self._try(move.seat)

    def _try(self, seat: int) -> None:
        self.plan(reciting.settle_doubt, self._judge)
        reciting.ask_recital(self, seat)

    def _judge(self) -> None:
        seat, wrong = self.reciter, self.outcome is Outcome.WRONG
        # Once a doubt has shown the tops, there is nothing left to try.
        racers = self.second_racers if wrong and not self.opened else ()
        self.second_racers = ()
        reciting.reveal(self, in_full=not racers)
        if wrong:
            self.mistakes = with_item(self.mistakes, seat, self.mistakes[seat] + 1)
            self.tell("point_lost", seat=seat, points=self.points(seat))
        elif self.outcome is Outcome.CORRECT:
            self.successes = with_item(self.successes, seat, self.successes[seat] + 1)
            self.tell("point_won", seat=seat, points=self.points(seat))
        if max(map(self.points, self.seats)) < GOAL:
            reactions.to_standings(self, list(map(self.points, self.seats)), _WELL_BEHIND)
        if racers:
            self.ask(self._on_second_race, *_claim_asks(racers, "second"))
        else:
            self._clear()

    def _clear(self) -> None:
        reciting.show_cards(self)
        self._discard(self._filled)
        self.next_pile = 0
        self.tell("emptied", why="tried")


@dataclass
class PilesKids(Piles):
    narration = ("piles-kids", *Piles.narration)
    usual_rules = Rules.GENTLE
    pile_count = shortest_near_miss = 2
    second_ask = True
