"""The answer to the table's yes-or-no question before an act that is costly, or may not have been meant."""

from dataclasses import replace

from trainer.core.hearing import Answer
from trainer.dialogue.menu import TIRED
from trainer.judge.typed import understand
from trainer.table import asking, corrections, moves, remembering, waiting
from trainer.table.effects import Remember
from trainer.table.inputs import Heard, Input, Overrule, Press, Typed
from trainer.table.questions import YES
from trainer.table.scene import Control
from trainer.table.state import Asking, Confirming, Table


def take(table: Table, question: Asking, purpose: Confirming, given: Input) -> Input | None:
    """It is asked once. Whatever else is typed or pressed is handed back, for what it interrupted."""
    match given:
        case Heard(_, answer):
            pass
        case Typed(text):
            answer = understand(text, question.expectation) if text else Answer()
        case Press(pressed):
            answer = Answer(phrase=pressed)
        case _:
            answer = Answer()
    said = () if answer.unconfirmed else question.menu.meaning(answer.phrase)
    table.close_question()
    table.go(purpose.interrupted)
    if said and isinstance(purpose.deed, Remember):
        remembering.answer(table, purpose.deed, agreed=said[0].option == YES)
    elif said and said[0].option == YES:
        _do(table, purpose)
    elif not said and (isinstance(given, Press) or (isinstance(given, Typed) and given.text)):
        return given
    elif isinstance(purpose.deed, Answer) and purpose.deed.phrase == TIRED:
        moves.renew_fleeting_words(table)
    return None


def _do(table: Table, purpose: Confirming) -> None:
    deed = purpose.deed
    if isinstance(deed, Overrule):
        corrections.overrule(table, deed, warned=True)
        return
    assert isinstance(deed, Answer)
    meant = replace(deed, phrase=Control.PAUSE if deed.phrase == TIRED else deed.phrase, unconfirmed=False)
    if isinstance(purpose.interrupted, Asking):
        asking.on_answer(table, purpose.interrupted, meant, purpose.recording, purpose.sender)
    else:
        waiting.on_answer(table, meant, purpose.sender)
