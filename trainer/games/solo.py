"""`solo`: one player and the narrator take turns, and the player may catch the narrator out."""

from dataclasses import dataclass

from trainer.core.cards import Character, Face, Special
from trainer.core.machine import View
from trainer.core.verdict import Outcome, Rules
from trainer.games import drawing, one_trunk, reactions, reciting
from trainer.games.card_game import CardGame
from trainer.games.drawing import BAM
from trainer.games.one_trunk import SPECIALS_NEED, challenge_asks

PLAYER, NARRATOR = 0, 1
LIVES = 3


@dataclass
class Solo(CardGame):
    lives: int = LIVES
    best: int = 0
    catches: int = 0

    narration = ("solo", "cards")
    usual_rules = Rules.GENTLE
    second_ask = True

    def begin(self) -> None:
        drawing.lay_pack(self)

    def scores(self, seat: int) -> dict[str, int]:
        return {"lives": self.lives, "best": self.best, "catches": self.catches} if seat == PLAYER else {}

    def standing(self, seat: int) -> tuple[int, ...]:
        return ((seat == PLAYER) == (self.lives > 0),)

    def view(self, audience: int) -> View:
        seats, stacks = self.seat_views(), (len(self.trunk),)
        return View(self.shown_turn, seats, stacks, len(self.draw_pile), self.winners, max_lives=LIVES)

    def announce(self, winners: tuple[int, ...]) -> None:
        self.sum_up(PLAYER)

    def may_give_up(self, seat: int) -> bool:
        return seat == PLAYER

    def is_last(self, drawn: Face) -> bool:
        return one_trunk.is_last_object(self, drawn)

    def play_turn(self) -> None:
        self.turns += 1
        self.plan(one_trunk.pass_on)
        top = self.draw_pile[0]
        if isinstance(top, Special) and len(self.trunk) >= SPECIALS_NEED:
            drawing.draw(self)
            self._play_special(top)
        else:
            self.plan(drawing.draw_object, one_trunk.put_last, self._recite)

    def _play_special(self, special: Special) -> None:
        drawing.call(self, self.turn, special)
        add = (drawing.draw_object, one_trunk.put_last)
        match special.character:
            case Character.GIANNIS:
                self.plan(reciting.settle_doubt, self._judge_dare, *add)
                reciting.ask_recital(self, 1 - self.turn, "dared")
            case Character.LENA:
                self.plan(self._recite_first, *(drawing.draw_object, one_trunk.put_anywhere) * special.amount)
            case Character.MONKEY:
                self.plan(self._recite_first, one_trunk.swap_neighbours)
            case Character.THIEF:
                self.plan(self._recite_first, *add)
                one_trunk.steal(self, self.turn, special.amount)
            case Character.LEFTERAKIS:
                self.plan(self._recite_first, *add)
                drawing.peek(self, self.turn)
            case Character.VASOULA:
                self.plan(*add)

    def _recite_first(self) -> None:
        if self.trunk:
            self._recite("first")

    def _recite(self, how: str = "plain") -> None:
        if self.turn == PLAYER:
            self.plan(reciting.settle_doubt, self._judge_player)
            reciting.ask_recital(self, PLAYER, how)
        else:
            self.plan(self._invite_shout, self._judge_narrator)
            reciting.ask_recital(self, NARRATOR, how, challenge_asks((PLAYER,)))

    def _invite_shout(self) -> None:
        one_trunk.open_window(self, challenge_asks((PLAYER,)))

    def _score_player(self) -> None:
        reciting.give_verdict(self)
        reactions.to_recital(self)
        if self.outcome is Outcome.CORRECT:
            self.best = max(self.best, len(self.trunk))
        elif self.outcome is Outcome.WRONG:
            self._lose_life()

    def _judge_player(self) -> None:
        self._score_player()
        if self.outcome is Outcome.WRONG:
            self._start_afresh("mistake")

    def _judge_dare(self) -> None:
        if self.reciter == PLAYER:
            self._score_player()
        elif self.outcome is Outcome.WRONG:
            self.tell("owned_up", seat=NARRATOR, cards=self.trunk)
        if self.lives:
            one_trunk.empty_trunk(self, "dare")
        else:
            self._start_afresh("mistake")

    def _judge_narrator(self) -> None:
        slipped = self.outcome is Outcome.WRONG
        if self.shout is None:
            if slipped:
                self.tell("owned_up", seat=NARRATOR, cards=self.trunk)
                self._cancel_special()
            return
        if not slipped:
            self.tell("false_call", seat=PLAYER, cards=self.trunk)
            self._lose_life()
            self._start_afresh("challenge")
            return
        self.catches += 1
        self.tell("caught", seat=PLAYER, catches=self.catches)
        if self.shout.action == BAM.action:
            self.plan(reciting.settle_doubt, self._judge_bam)
            reciting.ask_recital(self, PLAYER, "caller")
        else:
            reciting.show_cards(self)
            self._start_afresh("challenge")

    def _judge_bam(self) -> None:
        self._score_player()
        if self.outcome is Outcome.CORRECT and self.lives < LIVES:
            self.lives += 1
            self.tell("life_won", seat=PLAYER, lives=self.lives)
        self._start_afresh("challenge")

    def _lose_life(self) -> None:
        self.lives -= 1
        self.tell("life_lost", seat=PLAYER, lives=self.lives)

    def _cancel_special(self) -> None:
        self.agenda = ()
        self.plan(one_trunk.pass_on)

    def _start_afresh(self, why: str) -> None:
        self._cancel_special()
        if self.lives:
            one_trunk.empty_trunk(self, why)
        else:
            self.end("lives")
