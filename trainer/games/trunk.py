"""`trunk`: «Τι θα βάλω στο Μπαούλο;», with hands, specials and challenges."""

from dataclasses import dataclass
from typing import ClassVar

from trainer.core.cards import Character, Face, Special
from trainer.core.machine import Move, Option, View
from trainer.core.verdict import Outcome
from trainer.games.card_game import BAM
from trainer.games.hands import EXCHANGE, HandGame, is_object
from trainer.games.one_trunk import SPECIALS_NEED, challenge_asks
from trainer.games.reciting import FORGOT

GOAL = 6


def _is_helper(face: Face) -> bool:
    return isinstance(face, Special) and face.character in (Character.LEFTERAKIS, Character.THIEF)


@dataclass
class Trunk(HandGame):
    passed: tuple[int, ...] = ()
    """Who has said «Δε θυμάμαι» since a card was last played."""
    dared: int = 0
    other_recital: Move | None = None
    """After «Μπαμ!», whichever of the two recitals is not being judged."""

    narration = ("trunk", "cards")
    removed: ClassVar = {Character.GIANNIS: 5, Character.VASOULA: 5}

    def standing(self, seat: int) -> tuple[int, ...]:
        return len(self.hands[seat]), seat not in self.out

    def view(self, audience: int) -> View:
        seats, stacks = self.hand_views(audience), (len(self.trunk),)
        return View(self.shown_turn, seats, stacks, len(self.draw_pile), self.winners, {"goal": GOAL})

    # A turn

    def play_turn(self) -> None:
        self.turns += 1
        self.tell("turn", seat=self.turn)
        self.plan(self._act, self._settle)
        if len(self.trunk) >= SPECIALS_NEED:
            stuck = not (self.open_hands and self.has_object(self.turn))
            self.offer(self.turn, "turn", lambda _: True, *[EXCHANGE] * stuck, FORGOT)
        elif self.has_object(self.turn):
            self.offer(self.turn, "turn", is_object, *[FORGOT] * len(self.trunk))
        else:
            self.exchange()

    def _act(self) -> None:
        if self.picked == FORGOT.action:
            self._pass()
            return
        self.passed = ()
        if self.special is None:
            self.plan(self.put_last, self._recite)
            return
        add = (self.play_object, self.put_last)
        match self.special.character:
            case Character.GIANNIS:
                targets = [Option("dare", {"target": seat}) for seat in self.rivals(self.turn)]
                self.choose(self._on_dare, self.turn, "dare", targets)
            case Character.LENA:
                self.plan(self._recite, *(self.play_object, self.put_anywhere) * self.special.amount)
            case Character.MONKEY:
                self.plan(self._recite, self.swap_neighbours)
            case Character.THIEF | Character.LEFTERAKIS:
                self.plan(self._recite, *add)
                self._help(self.turn, self.special)
            case Character.VASOULA:
                self.plan(*add)

    def _help(self, seat: int, special: Special) -> None:
        if special.character is Character.THIEF:
            self.steal(seat, special.amount)
        else:
            self.peek(seat)

    def _pass(self) -> None:
        self.tell("forgot", seat=self.turn)
        self.lose_card(self.turn)
        self.passed += (self.turn,)
        if all(seat in self.passed for seat in self.rivals(self.turn)):
            self.passed = ()
            self.empty_trunk("passed")

    def _settle(self) -> None:
        self.refill()
        self.empty_if_full()
        if self._goes_on():
            self.turn = self.rivals(self.turn)[0]
            self.plan(self.play_turn)

    def _goes_on(self) -> bool:
        beaten = tuple([seat for seat in self.seats if not self.hands[seat] and seat not in self.out])
        for seat in beaten:
            self.tell("out", seat=seat)
        if max(map(len, self.hands)) >= GOAL:
            self.end("goal")
        elif sum(map(bool, self.hands)) <= 1:
            self.end("last" if any(self.hands) else "none")
        elif not self.draw_pile:
            self.end("deck")
        elif self.out_of_time:
            self.end("time")
        self.out += beaten  # Only now, so that the last players to go out together share the win.
        return self.winners is None

    def _restart(self, why: str) -> None:
        """Whatever a special still had to do lapses with the trunk."""
        self.agenda = ()
        if not self._goes_on():
            return
        if self.trunk:
            self.empty_trunk(why)
        if self.turn in self.out:
            self.turn = self.rivals(self.turn)[0]
        self.plan(self.put_last, self._settle)
        if self.has_object(self.turn):
            self.offer(self.turn, "open", is_object)
        else:
            self.exchange()

    # A recital and its challenges

    def _recite(self) -> None:
        if self.trunk:
            self.plan(self._invite_shouts, self._judge)
            how = "first" if self.special else "plain"
            self.ask_recital(self.turn, how, challenge_asks(self.rivals(self.turn)))

    def _invite_shouts(self) -> None:
        self.open_window(challenge_asks(self.rivals(self.turn), only_bam=self.verdict is None))

    def _judge(self) -> None:
        if self.shout is None:
            self._judge_unchallenged()
        elif self.shout.action == BAM.action and self.outcome is not Outcome.CORRECT:
            # The caller recites before a doubt is settled, since settling it shows the trunk.
            if self.outcome is Outcome.WRONG:
                self.reveal(in_full=False)
            self.other_recital = self.recital
            self.plan(self._change_recital, self.settle_doubt, self._judge_bam)
            self.ask_recital(self.shout.seat, "caller")
        else:
            self.plan(self.settle_doubt, self._judge_challenge)

    def _judge_unchallenged(self) -> None:
        if self.verdict is not None and self.setup.options.get("referee") == "silent":
            self.tell("stands", seat=self.turn)
            return
        self.give_verdict()
        if self.outcome is Outcome.WRONG:
            self.owed_objects, self.owed_specials = 0, ()
            self.tell("not_replaced", seat=self.turn)
            self._restart("mistake")

    def _judge_challenge(self) -> None:
        assert self.shout is not None
        self.open_up()
        self.refill(self.turn if self.outcome is Outcome.WRONG else None)
        if self.outcome is Outcome.WRONG:
            self.lose_card(self.turn)
        elif self.outcome is Outcome.CORRECT and self.shout.action == BAM.action:
            self.take_card(self.turn, self.shout.seat)
        elif self.outcome is Outcome.CORRECT:
            self.lose_card(self.shout.seat)
        self._restart("challenge")

    def _change_recital(self) -> None:
        self.recital, self.other_recital = self.other_recital, self.recital

    def _judge_bam(self) -> None:
        if self.outcome is not Outcome.WRONG:
            self._judge_challenge()
            return
        if self.opened:
            self.reveal(in_full=True)
        self.plan(self._change_recital, self.settle_doubt, self._judge_caller)

    def _judge_caller(self) -> None:
        self.open_up()
        self.refill(loser=self.turn)
        if self.outcome is Outcome.CORRECT:
            self.take_card(self.reciter, self.turn)
        else:
            self.lose_card(self.turn)
            if self.outcome is Outcome.WRONG:
                self.lose_card(self.reciter)
        self._restart("challenge")

    # Κυρ Γιάννης

    def _on_dare(self, move: Move) -> None:
        self.dared = move.args["target"]
        self.tell("dared", seat=self.turn, target=self.dared)
        self.plan(self._defend, self._recite_dared)
        if self.open_hands and not any(map(_is_helper, self.hands[self.dared])):
            self.picked, self.special = "", None
        else:
            self.offer(self.dared, "defend", _is_helper, Option("go_recite"), FORGOT)

    def _defend(self) -> None:
        if self.special is not None:
            self._help(self.dared, self.special)

    def _recite_dared(self) -> None:
        if not self.trunk:
            self.tell("dare_void")
            self.refill()
            self._restart("dare")
            return
        self.plan(self.settle_doubt, self._judge_dare)
        if self.picked == FORGOT.action:
            self.on_recital(Move(self.dared, FORGOT.action))
        else:
            self.ask_recital(self.dared, "dared")

    def _judge_dare(self) -> None:
        self.open_up()
        if self.outcome is Outcome.UNSURE:
            self.refill()
        else:
            right = self.outcome is Outcome.CORRECT
            winner, loser = (self.dared, self.turn) if right else (self.turn, self.dared)
            self.refill(loser)
            self.take_card(winner, loser)
        self._restart("dare")
