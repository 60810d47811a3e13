"""Putting asks to the people present, and going back to what was interrupted."""

from collections.abc import Sequence
from dataclasses import replace

from trainer.core.machine import TABLE, THERAPIST, Ask, AskKind, Option, Player
from trainer.core.verdict import AnswerKey
from trainer.dialogue.menu import TIRED, Menu
from trainer.dialogue.narration import Line
from trainer.table import offers, telling
from trainer.table.scene import Control, Status
from trainer.table.state import Asking, Confirming, Narrating, Next, Over, Purpose, Table

YES, NO = Option("confirm"), Option("deny")


def menu(table: Table, asks: Sequence[Ask], controls: Sequence[str] = ()) -> Menu:
    return Menu(table.narration, table.history.setup.players, asks, controls)


def question(
    table: Table, asks: Sequence[Ask], key: AnswerKey | None = None, purpose: Purpose = None
) -> Asking:
    lead = asks[0]
    offered = menu(table, asks, () if isinstance(purpose, Confirming) else _spoken_controls(table))
    player = table.history.setup.players[lead.seat] if lead.seat >= 0 else Player("")
    expectation = replace(
        offered.expectation(),
        key=key,
        sealed=lead.sealed,
        open_text=lead.kind is AskKind.NAME,
        patience_s=player.patience_s,
        speaker=player.name,
    )
    table.close_question()
    prompt = Line() if lead.seat == THERAPIST else telling.prompt(table, lead)
    return Asking(tuple(asks), offered, expectation, prompt, purpose)


def confirm(table: Table, purpose: Confirming, what: str, label: str = "") -> None:
    table.go(confirmation(table, purpose, what, label))


def confirmation(table: Table, purpose: Confirming, what: str, label: str) -> Asking:
    ask = Ask(TABLE, AskKind.CHOOSE, "meant", (YES, NO), {"what": what, "text": label})
    return question(table, [ask], purpose=purpose)


def afresh(asking: Asking) -> Asking:
    """From its prompt."""
    return replace(asking, status=Status.SPEAKING, peeking=None, pressed=None)


def to_go_back_to(table: Table) -> Next:
    """After a control that changes nothing. A line starts over and a question is put again."""
    if pause := table.pause:
        return pause
    phase = table.phase
    while isinstance(phase, Asking) and isinstance(phase.purpose, Confirming):
        phase = phase.purpose.interrupted
    match phase:
        case Asking():
            return replace(afresh(phase), silences=0)
        case Narrating(lines=(first, *_)) if first.private_to is not None:
            return replace(
                phase, lines=(telling.look_away(table, first.private_to), *unsaid(table, phase)), began_s=None
            )
        case Narrating():
            return replace(phase, began_s=None)
        case Over():
            return Over()
    return phase


def unsaid(table: Table, narrating: Narrating) -> telling.Lines:
    """A look at secret cards gets only the time that it had left."""
    first, *rest = narrating.lines
    if first.private_to is None or narrating.began_s is None:
        return narrating.lines
    return (replace(first, seconds=first.seconds - (table.elapsed_s - narrating.began_s)), *rest)


def _spoken_controls(table: Table) -> list[str]:
    """Those that do nothing now are still understood, so that they are explained and not judged."""
    offered, optional = offers.controls(table), (Control.PEEK, Control.DONE)
    return [*(control for control in Control if control in offered or control not in optional), TIRED]
