"""Every drill, by name. A new one is a `Procedure` listed here, with its Greek in `lexicon/`."""

from collections.abc import Mapping, Sequence

from trainer.core.errors import BaouloError
from trainer.drills.list_learning import LIST_LEARNING
from trainer.drills.naming import PICTURE_NAMING
from trainer.drills.pointing import POINTING_SPAN
from trainer.drills.sentences import SENTENCES
from trainer.drills.spaced import SPACED_RETRIEVAL
from trainer.drills.spans import SPAN, SPAN_BACK, STAIRCASE
from trainer.drills.steps import CHECK, LIST, MAX_STEPS, NAMING, POINTING, SPACED, Step
from trainer.drills.task import Procedure
from trainer.drills.training import TRUNK, UPDATING
from trainer.drills.word_check import WORD_CHECK

PROCEDURES: Mapping[str, Procedure] = {
    "span": SPAN,
    "span-back": SPAN_BACK,
    "staircase": STAIRCASE,
    POINTING: POINTING_SPAN,
    "trunk": TRUNK,
    "updating": UPDATING,
    LIST: LIST_LEARNING,
    "sentences": SENTENCES,
    NAMING: PICTURE_NAMING,
    SPACED: SPACED_RETRIEVAL,
    CHECK: WORD_CHECK,
}


def check_level(drill: str, level: int) -> None:
    levels = PROCEDURES[drill].levels if drill in PROCEDURES else None
    if levels is None:
        raise BaouloError("drills.no_levels", drill=drill)
    if level not in levels:
        raise BaouloError("drills.bad_level", drill=drill, least=levels[0], most=levels[-1])


def check_steps(steps: Sequence[Step]) -> None:
    if not 1 <= len(steps) <= MAX_STEPS:
        raise BaouloError("drills.step_count", most=MAX_STEPS)
    names = [step.drill for step in steps]
    for step in steps:
        if step.drill not in PROCEDURES:
            raise BaouloError("drills.unknown", drill=step.drill, known=", ".join(PROCEDURES))
        if step.drill in (LIST, CHECK) and names.count(step.drill) > 1:
            raise BaouloError("drills.only_once", drill=step.drill)
        if step.level is not None:
            check_level(step.drill, step.level)
