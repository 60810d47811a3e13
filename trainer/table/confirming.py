"""One short yes-or-no question before an act that is costly, or may not have been meant."""

from collections.abc import Sequence
from functools import partial

from trainer.core.errors import MicrophoneError
from trainer.core.machine import TABLE, Ask, AskKind, Option, Player
from trainer.dialogue.menu import Choice
from trainer.judge.typed import understand
from trainer.table.place import Heard, Silence
from trainer.table.screen import Input, Press, Typed
from trainer.table.stage import Stage

YES, NO = Option("confirm"), Option("deny")


def confirm(stage: Stage, phrase: str, choices: Sequence[Choice] = ()) -> bool | Input:
    """Whether the control, or the choice, was meant. Silence is a no.

    It is asked once. Whatever else is typed or pressed is handed back, for the question that it interrupted.
    """
    label = stage.narration.label(choices[0].ask, choices[0].option, revealed=False) if choices else ""
    facts = {"what": "choice" if choices else phrase, "text": label}
    ask = Ask(TABLE, AskKind.CHOOSE, "meant", (YES, NO), facts)
    menu, line = stage.menu([ask]), stage.prompt_line(ask)
    expectation = menu.expectation()
    stage.prompt(line, ask, menu)
    report = partial(stage.show, menu=menu, lead=ask, caption=line.text)
    try:
        given = stage.place.listen(expectation, Player("").patience_s, report)
    except MicrophoneError:  # The question that goes on reports it.
        return False
    match given:
        case Silence() | Typed(""):
            return False
        case Heard(answer):
            said = menu.meaning(answer.phrase)
            return bool(said) and said[0].option == YES and not answer.unconfirmed
        case Typed(text):
            answer = understand(text, expectation)
            said = () if answer.unconfirmed else menu.meaning(answer.phrase)
        case Press(pressed):
            said = menu.meaning(pressed)
        case _:
            said = ()
    return said[0].option == YES if said else given
