"""`trunk-kids`: draw a card and recite the trunk. The fewest penalties win."""

from dataclasses import dataclass
from typing import ClassVar

from trainer.core.cards import Character, Face, Special
from trainer.core.machine import View
from trainer.core.verdict import Outcome, Rules
from trainer.games import drawing, one_trunk, reactions, reciting
from trainer.games.card_game import CardGame
from trainer.games.game import with_item


@dataclass
class TrunkKids(CardGame):
    penalties: tuple[int, ...] = ()
    best: tuple[int, ...] = ()

    narration = ("trunk-kids", "cards")
    usual_rules = Rules.GENTLE
    second_ask = True
    removed: ClassVar = {Character.GIANNIS: 10, Character.LENA: 5, Character.MONKEY: 5}

    def begin(self) -> None:
        drawing.lay_pack(self)
        self.penalties = self.best = (0,) * len(self.seats)

    def scores(self, seat: int) -> dict[str, int]:
        return {"penalties": self.penalties[seat], "best": self.best[seat]}

    def standing(self, seat: int) -> tuple[int, ...]:
        return (-self.penalties[seat],)

    def view(self, audience: int) -> View:
        return View(self.shown_turn, self.seat_views(), (len(self.trunk),), len(self.draw_pile), self.winners)

    def announce(self, winners: tuple[int, ...]) -> None:
        if len(self.seats) == 1:
            self.sum_up(0)
        else:
            super().announce(winners)

    def is_last(self, drawn: Face) -> bool:
        return one_trunk.is_last_object(self, drawn)

    def play_turn(self) -> None:
        self.turns += 1
        if len(self.seats) > 1:
            self.tell("turn", seat=self.turn)
        top = self.draw_pile[0]
        if not (isinstance(top, Special) and self.trunk):
            self.plan(drawing.draw_object, one_trunk.put_last, self._recite)
            return
        drawing.draw(self)
        drawing.call(self, self.turn, top)
        last = one_trunk.pass_on if top.character is Character.VASOULA else self._recite
        self.plan(drawing.draw_object, one_trunk.put_last, last)
        if top.character is Character.THIEF:
            one_trunk.steal(self, self.turn, top.amount)
        elif top.character is Character.LEFTERAKIS:
            drawing.peek(self, self.turn)

    def _recite(self) -> None:
        self.plan(reciting.settle_doubt, self._judge)
        reciting.ask_recital(self, self.turn)

    def _judge(self) -> None:
        reciting.give_verdict(self)
        reactions.to_recital(self)
        if self.outcome is Outcome.WRONG:
            self.penalties = with_item(self.penalties, self.turn, self.penalties[self.turn] + 1)
            self.tell("penalty", seat=self.turn, penalties=self.penalties[self.turn])
            one_trunk.empty_trunk(self, "mistake")
            if one_trunk.end_turn(self):
                self.plan(self.play_turn)
            return
        if self.outcome is Outcome.CORRECT:
            self.best = with_item(self.best, self.turn, max(self.best[self.turn], len(self.trunk)))
        one_trunk.pass_on(self)
