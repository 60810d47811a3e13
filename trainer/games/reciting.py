"""Asking for a recital, settling a doubtful one, and making the verdict public."""

from collections.abc import Callable
from dataclasses import replace
from typing import Literal, TypeVar

from trainer.core.machine import RECITE, TABLE, Ask, AskKind, Move, Option
from trainer.core.verdict import Decision, Outcome, Review, Ruling, Verdict
from trainer.games.game import Game
from trainer.games.reactions import is_near_miss

G = TypeVar("G", bound=Game)
FORGOT = Option("forgot")
_DECISIONS = {"undecided": None, "was_right": Ruling(Decision.RIGHT), "was_wrong": Ruling(Decision.WRONG)}
_DECIDE = Ask(TABLE, AskKind.CHOOSE, "decide", tuple(Option(action) for action in _DECISIONS))


def _correction(verdict: Verdict) -> Literal["", "counted", "late"]:
    return "counted" if verdict.first_attempt else "late" if verdict.corrected else ""


def on_recital(game: Game, move: Move) -> None:
    game.opened = False
    if move.action == RECITE:
        game.recital = move
    else:
        game.recital = replace(move, verdict=None)
        game.tell("forgot", seat=move.seat)


def ask_recital(
    game: G,
    seat: int,
    how: str = "plain",
    shouts: tuple[Ask, ...] = (),
    *,
    then: Callable[[G, Move], None] = on_recital,
) -> None:
    ask = Ask(
        seat,
        AskKind.RECITE,
        "recite",
        (FORGOT,) if game.may_give_up(seat) else (),
        {"how": how, **game.recital_facts()},
        shouts=shouts,
        second_ask=game.second_ask and not shouts,
        sealed=bool(shouts),
        fleeting=game.fleeting,
    )
    game.ask(then, ask)


def let_bots_hear(game: Game) -> None:
    """Bots have no ears, so they are told what was said, unless the judge could not make it out."""
    bots = tuple(seat for seat in game.others(game.reciter) if game.setup.players[seat].bot_level)
    if bots and game.outcome is not Outcome.UNSURE:
        said = game.verdict.heard if game.verdict else ()
        if game.outcome is Outcome.CORRECT:
            said = tuple([card.text for card in game.answer_key().cards])
        game.tell("said", audience=bots, seat=game.reciter, said=said)


def settle_doubt(game: Game) -> None:
    """Shows the cards and lets the people present decide, if the judge could not."""
    if game.recital is None or game.outcome is not Outcome.UNSURE:
        return
    game.opened = True
    game.tell("doubt", seat=game.reciter, replays=game.recital.revision, **game.listing())
    game.ask(_on_decision, _DECIDE)


def _on_decision(game: Game, move: Move) -> None:
    assert game.recital is not None
    game.recital = replace(game.recital, ruling=_DECISIONS[move.action])


def reveal(game: Game, *, in_full: bool) -> None:
    if game.recital is None or game.verdict is None:
        return
    seat, outcome, ruled = game.reciter, game.outcome, game.recital.ruling is not None
    shown = game.verdict if in_full else Verdict(game.verdict.outcome)
    how = outcome.value
    if in_full and outcome is Outcome.CORRECT:
        how = "upheld"
    elif in_full and outcome is Outcome.WRONG and not ruled:
        how = "near" if is_near_miss(game, game.verdict) else "explained"
    correction = "" if ruled else _correction(game.verdict)
    review = Review(game.recital.revision, seat, shown, outcome, ruled, correction)
    game.tell("verdict", review=review, seat=seat, verdict=shown, how=how, count=len(game.answer_key().cards))


def show_cards(game: Game) -> None:
    """Gives the right list after a mistake, so that no wrong one is learnt."""
    if not game.opened and game.outcome is Outcome.WRONG:
        game.opened = True
        game.tell("contents", **game.listing())


def open_up(game: Game) -> None:
    """For cards that are about to be discarded."""
    reveal(game, in_full=True)
    show_cards(game)


def give_verdict(game: Game) -> None:
    """For cards that stay secret unless they were recited wrongly."""
    reveal(game, in_full=game.outcome is Outcome.WRONG)
    show_cards(game)
