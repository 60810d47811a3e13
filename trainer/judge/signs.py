"""What the talk between two things says about the first: that it was a slip, or is taken back."""

from collections.abc import Sequence
from enum import Flag, auto

from trainer.greek.word_classes import WordClass
from trainer.judge.talk_model import chances, remark_features
from trainer.judge.words import ARTICLE, Role, Word

# Between these chances that it takes the thing back, talk leaves the recital unsure.
_MAY_TAKE_BACK, _TAKES_BACK = 0.55, 0.9
# With no word that denies, the model needs to be surer.
_MAY_TAKE_BACK_UNMARKED = 0.85
_MAY_MEND_UNDER = 0.5


class Sign(Flag):
    NONE = 0
    MAY_MEND = auto()
    """A correction may follow: «συγγνώμη», «από την αρχή»."""
    NO = auto()
    """A bare «όχι», or the like. If no correction follows, it is unclear whether the thing stands."""
    TAKES_BACK = auto()
    BEFORE = auto()
    """What follows belongs before the last thing."""
    AT_ODDS = auto()
    """The two things are given as alternatives, or as being in an order that they are not in."""


def sign_in(between: Sequence[Word], *, after_modifier: bool) -> Sign:
    """`after_modifier` says that the first thing has a number or an adjective, which may be changed alone."""
    said = [word for word in between if not word.has(ARTICLE | Role.ADDING | Role.NOISE)]
    if not said:
        return Sign.NONE
    talk, takes_back, _ = chances("remarks", remark_features(between))
    sign = Sign.MAY_MEND if talk < _MAY_MEND_UNDER else Sign.NONE
    told = [word for word in said if word.is_content or word.is_number]
    no = any(word.has(Role.NO | Role.WRONG) for word in said)
    marked = no or any(word.has(Role.NEGATING | Role.CANCELLING) for word in said)
    either = said[0].has(Role.EITHER)
    # «…όχι, τέσσερα», «…ή μπλε».
    lone_modifier = bool(told) and all(word.is_number or word.usual is WordClass.ADJECTIVE for word in told)
    rewords = (
        after_modifier and lone_modifier and (either or (no and told[-1].opens and not said[-1].has(Role.NO)))
    )
    if rewords or (marked and takes_back > _TAKES_BACK and not any(word.is_unknown for word in said)):
        return Sign.TAKES_BACK | Sign.MAY_MEND
    if (
        takes_back > (_MAY_TAKE_BACK if marked else _MAY_TAKE_BACK_UNMARKED)
        or all(word.has(Role.NO | Role.WRONG | Role.JOINING) and not word.has(Role.YES) for word in said) & no
    ):
        sign |= Sign.NO | Sign.MAY_MEND
    if (
        len(told) < 2
        and any(word.has(Role.MENDING | Role.NO | Role.RESTARTING) for word in said)
        and not any(word.has(Role.NEGATING) for word in said)
    ):
        sign |= Sign.MAY_MEND
    if not told and any(word.has(Role.BEFORE) for word in said):
        sign |= Sign.BEFORE
    return sign | Sign.AT_ODDS if either and len(said) == 1 else sign
