"""Asking for a recital, settling a doubtful one, and making the verdict public."""

from dataclasses import dataclass, replace
from typing import ClassVar, Literal

from trainer.core.machine import RECITE, TABLE, Ask, AskKind, Move, Option
from trainer.core.verdict import Decision, Outcome, Review, Ruling, Verdict
from trainer.games.game import Game

FORGOT = Option("forgot")
_DECISIONS = {"undecided": None, "was_right": Ruling(Decision.RIGHT), "was_wrong": Ruling(Decision.WRONG)}
_DECIDE = Ask(TABLE, AskKind.CHOOSE, "decide", tuple(Option(action) for action in _DECISIONS))


def _correction(verdict: Verdict) -> Literal["", "counted", "late"]:
    return "counted" if verdict.first_attempt else "late" if verdict.corrected else ""


@dataclass
class RecitingGame(Game):
    recital: Move | None = None
    """The last recital. It has no verdict if the player forgot or stayed silent."""
    opened: bool = False
    """Whether its cards have since been shown to everyone."""

    second_ask: ClassVar[bool] = False

    @property
    def reciter(self) -> int:
        assert self.recital is not None
        return self.recital.seat

    @property
    def verdict(self) -> Verdict | None:
        return self.recital.verdict if self.recital else None

    @property
    def outcome(self) -> Outcome:
        return (self.recital and self.recital.outcome) or Outcome.WRONG

    def ask_recital(self, seat: int, how: str = "plain", shouts: tuple[Ask, ...] = ()) -> None:
        ask = Ask(
            seat,
            AskKind.RECITE,
            "recite",
            (FORGOT,) if self.may_give_up(seat) else (),
            {"how": how},
            shouts=shouts,
            second_ask=self.second_ask and not shouts,
            sealed=bool(shouts),
        )
        self.ask(self.on_recital, ask)

    def may_give_up(self, seat: int) -> bool:
        return True

    def on_recital(self, move: Move) -> None:
        self.opened = False
        if move.action == RECITE:
            self.recital = move
        else:
            self.recital = replace(move, verdict=None)
            self.tell("forgot", seat=move.seat)

    def let_bots_hear(self) -> None:
        """Bots have no ears, so they are told what was said, unless the judge could not make it out."""
        bots = tuple(seat for seat in self.others(self.reciter) if self.setup.players[seat].bot_level)
        if bots and self.outcome is not Outcome.UNSURE:
            said = self.verdict.heard if self.verdict else ()
            if self.outcome is Outcome.CORRECT:
                said = tuple([card.text for card in self.answer_key().cards])
            self.tell("said", audience=bots, seat=self.reciter, said=said)

    def settle_doubt(self) -> None:
        """Shows the cards and lets the people present decide, if the judge could not."""
        if self.recital is None or self.outcome is not Outcome.UNSURE:
            return
        self.opened = True
        self.tell("doubt", seat=self.reciter, cards=self.answer_key().cards, replays=self.recital.revision)
        self.ask(self._on_decision, _DECIDE)

    def _on_decision(self, move: Move) -> None:
        assert self.recital is not None
        self.recital = replace(self.recital, ruling=_DECISIONS[move.action])

    def reveal(self, *, in_full: bool) -> None:
        if self.recital is None or self.verdict is None:
            return
        seat, outcome, ruled = self.reciter, self.outcome, self.recital.ruling is not None
        shown = self.verdict if in_full else Verdict(self.verdict.outcome)
        how = outcome.value
        if in_full and outcome is Outcome.CORRECT:
            how = "upheld"
        elif in_full and outcome is Outcome.WRONG and not ruled:
            how = "explained"
        correction = "" if ruled else _correction(self.verdict)
        review = Review(self.recital.revision, seat, shown, outcome, ruled, correction)
        self.tell("verdict", review=review, seat=seat, verdict=shown, how=how)

    def show_cards(self) -> None:
        """Gives the right list after a mistake, so that no wrong one is learnt."""
        if not self.opened and self.outcome is Outcome.WRONG:
            self.opened = True
            self.tell("contents", cards=self.answer_key().cards)

    def open_up(self) -> None:
        """For cards that are about to be discarded."""
        self.reveal(in_full=True)
        self.show_cards()

    def give_verdict(self) -> None:
        """For cards that stay secret unless they were recited wrongly."""
        self.reveal(in_full=self.outcome is Outcome.WRONG)
        self.show_cards()
