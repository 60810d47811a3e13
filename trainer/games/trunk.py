"""`trunk`: «Τι θα βάλω στο Μπαούλο;», with hands, specials and challenges."""

from dataclasses import dataclass
from typing import ClassVar

from trainer.core.cards import Character, Face, Special
from trainer.core.machine import Ask, Move, Option, View
from trainer.core.verdict import Outcome
from trainer.games import drawing, hands, one_trunk, reactions, reciting
from trainer.games.card_game import CardGame
from trainer.games.drawing import BAM
from trainer.games.hands import EXCHANGE, is_object
from trainer.games.one_trunk import SPECIALS_NEED, challenge_asks
from trainer.games.reciting import FORGOT

GOAL = 6
_WELL_BEHIND = 2


def _is_helper(face: Face) -> bool:
    return isinstance(face, Special) and face.character in (Character.LEFTERAKIS, Character.THIEF)


@dataclass
class Trunk(CardGame):
    hands: tuple[tuple[Face, ...], ...] = ()
    out: tuple[int, ...] = ()
    offered: Ask | None = None
    picked: str = ""
    """The action that answered the last offer."""
    special: Special | None = None
    """The special that it played, if any. An object goes to `held`."""
    owed_objects: int = 0
    """Objects played from the hand this turn, and not yet replaced."""
    owed_specials: tuple[int, ...] = ()
    """The seats that played a special this turn."""
    passed: tuple[int, ...] = ()
    """Who has said «Δε θυμάμαι» since a card was last played."""
    dared: int = 0
    other_recital: Move | None = None
    """After «Μπαμ!», whichever of the two recitals is not being judged."""

    narration = ("trunk", "cards")
    removed: ClassVar = {Character.GIANNIS: 5, Character.VASOULA: 5}

    @property
    def open_hands(self) -> bool:
        return self.setup.options.get("hands") == "open"

    def begin(self) -> None:
        drawing.lay_pack(self)
        hands.deal(self)

    def scores(self, seat: int) -> dict[str, int]:
        return {"cards": len(self.hands[seat])}

    def meaning_of_silence(self, ask: Ask) -> Option:
        if FORGOT in ask.options:
            return FORGOT
        return next(option for option in ask.options if option.facts.get("playable", True))

    def standing(self, seat: int) -> tuple[int, ...]:
        return len(self.hands[seat]), seat not in self.out

    def view(self, audience: int) -> View:
        seats, stacks = hands.hand_views(self, audience), (len(self.trunk),)
        return View(self.shown_turn, seats, stacks, len(self.draw_pile), self.winners, {"goal": GOAL})

    def is_last(self, drawn: Face) -> bool:
        """The pile's last card ends the game unseen, so the table is warned one card sooner."""
        return len(self.draw_pile) == 1

    # A turn

    def play_turn(self) -> None:
        self.turns += 1
        self.tell("turn", seat=self.turn)
        if len(self.hands[self.turn]) == 1:
            reactions.warn_once(self, "last_in_hand", self.turn)
        self.plan(self._act, self._settle)
        if len(self.trunk) >= SPECIALS_NEED:
            stuck = not (self.open_hands and hands.has_object(self, self.turn))
            hands.offer(self, self.turn, "turn", lambda _: True, *[EXCHANGE] * stuck, FORGOT)
        elif hands.has_object(self, self.turn):
            hands.offer(self, self.turn, "turn", is_object, *[FORGOT] * len(self.trunk))
        else:
            hands.exchange(self)

    def _act(self) -> None:
        if self.picked == FORGOT.action:
            self._pass()
            return
        self.passed = ()
        if self.special is None:
            self.plan(one_trunk.put_last, self._recite)
            return
        add = (hands.play_object, one_trunk.put_last)
        match self.special.character:
            case Character.GIANNIS:
                targets = [Option("dare", {"target": seat}) for seat in hands.rivals(self, self.turn)]
                self.choose(self._on_dare, self.turn, "dare", targets)
            case Character.LENA:
                self.plan(self._recite, *(hands.play_object, one_trunk.put_anywhere) * self.special.amount)
            case Character.MONKEY:
                self.plan(self._recite, one_trunk.swap_neighbours)
            case Character.THIEF | Character.LEFTERAKIS:
                self.plan(self._recite, *add)
                self._help(self.turn, self.special)
            case Character.VASOULA:
                self.plan(*add)

    def _help(self, seat: int, special: Special) -> None:
        if special.character is Character.THIEF:
            one_trunk.steal(self, seat, special.amount)
        else:
            drawing.peek(self, seat)

    def _pass(self) -> None:
        self.tell("forgot", seat=self.turn)
        hands.lose_card(self, self.turn)
        self.passed += (self.turn,)
        if all(seat in self.passed for seat in hands.rivals(self, self.turn)):
            self.passed = ()
            one_trunk.empty_trunk(self, "passed")

    def _settle(self) -> None:
        hands.refill(self)
        one_trunk.empty_if_full(self)
        if self._goes_on():
            self.turn = hands.rivals(self, self.turn)[0]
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
        else:
            reactions.to_standings(self, [len(hand) for hand in self.hands], _WELL_BEHIND)
        self.out += beaten  # Only now, so that the last players to go out together share the win.
        return self.winners is None

    def _restart(self, why: str) -> None:
        """Whatever a special still had to do lapses with the trunk."""
        self.agenda = ()
        if not self._goes_on():
            return
        if self.trunk:
            one_trunk.empty_trunk(self, why)
        if self.turn in self.out:
            self.turn = hands.rivals(self, self.turn)[0]
        self.plan(one_trunk.put_last, self._settle)
        if hands.has_object(self, self.turn):
            hands.offer(self, self.turn, "open", is_object)
        else:
            hands.exchange(self)

    # A recital and its challenges

    def _recite(self) -> None:
        if self.trunk:
            self.plan(self._invite_shouts, self._judge)
            how = "first" if self.special else "plain"
            reciting.ask_recital(self, self.turn, how, challenge_asks(hands.rivals(self, self.turn)))

    def _invite_shouts(self) -> None:
        one_trunk.open_window(
            self, challenge_asks(hands.rivals(self, self.turn), only_bam=self.verdict is None)
        )

    def _judge(self) -> None:
        if self.shout is None:
            self._judge_unchallenged()
        elif self.shout.action == BAM.action and self.outcome is not Outcome.CORRECT:
            # The caller recites before a doubt is settled, since settling it shows the trunk.
            if self.outcome is Outcome.WRONG:
                reciting.reveal(self, in_full=False)
            self.other_recital = self.recital
            self.plan(self._change_recital, reciting.settle_doubt, self._judge_bam)
            reciting.ask_recital(self, self.shout.seat, "caller")
        else:
            self.plan(reciting.settle_doubt, self._judge_challenge)

    def _judge_unchallenged(self) -> None:
        if self.verdict is not None and self.setup.options.get("referee") == "silent":
            self.tell("stands", seat=self.turn)
            return
        reciting.give_verdict(self)
        reactions.to_recital(self)
        if self.outcome is Outcome.WRONG:
            self.owed_objects, self.owed_specials = 0, ()
            self.tell("not_replaced", seat=self.turn)
            self._restart("mistake")

    def _judge_challenge(self) -> None:
        assert self.shout is not None
        reciting.open_up(self)
        hands.refill(self, self.turn if self.outcome is Outcome.WRONG else None)
        if self.outcome is Outcome.WRONG:
            hands.lose_card(self, self.turn)
        elif self.outcome is Outcome.CORRECT and self.shout.action == BAM.action:
            hands.take_card(self, self.turn, self.shout.seat)
        elif self.outcome is Outcome.CORRECT:
            hands.lose_card(self, self.shout.seat)
        self._restart("challenge")

    def _change_recital(self) -> None:
        self.recital, self.other_recital = self.other_recital, self.recital

    def _judge_bam(self) -> None:
        if self.outcome is not Outcome.WRONG:
            self._judge_challenge()
            return
        if self.opened:
            reciting.reveal(self, in_full=True)
        self.plan(self._change_recital, reciting.settle_doubt, self._judge_caller)

    def _judge_caller(self) -> None:
        reciting.open_up(self)
        hands.refill(self, loser=self.turn)
        if self.outcome is Outcome.CORRECT:
            hands.take_card(self, self.reciter, self.turn)
        else:
            hands.lose_card(self, self.turn)
            if self.outcome is Outcome.WRONG:
                hands.lose_card(self, self.reciter)
        self._restart("challenge")

    # Κυρ Γιάννης

    def _on_dare(self, move: Move) -> None:
        self.dared = move.args["target"]
        self.tell("dared", seat=self.turn, target=self.dared)
        self.plan(self._defend, self._recite_dared)
        if self.open_hands and not any(map(_is_helper, self.hands[self.dared])):
            self.picked, self.special = "", None
        else:
            hands.offer(self, self.dared, "defend", _is_helper, Option("go_recite"), FORGOT)

    def _defend(self) -> None:
        if self.special is not None:
            self._help(self.dared, self.special)

    def _recite_dared(self) -> None:
        if not self.trunk:
            self.tell("dare_void")
            hands.refill(self)
            self._restart("dare")
            return
        self.plan(reciting.settle_doubt, self._judge_dare)
        if self.picked == FORGOT.action:
            reciting.on_recital(self, Move(self.dared, FORGOT.action))
        else:
            reciting.ask_recital(self, self.dared, "dared")

    def _judge_dare(self) -> None:
        reciting.open_up(self)
        if self.outcome is Outcome.UNSURE:
            hands.refill(self)
        else:
            right = self.outcome is Outcome.CORRECT
            winner, loser = (self.dared, self.turn) if right else (self.turn, self.dared)
            hands.refill(self, loser)
            hands.take_card(self, winner, loser)
        self._restart("dare")
