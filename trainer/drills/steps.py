"""What a sitting is asked to do. It travels in `Setup.options`."""

from dataclasses import dataclass

from trainer.core.errors import BaouloError
from trainer.core.machine import EDITION, Setup

CHECK = "check"
LIST = "list"
SPACED = "spaced"
PLAN = "plan"
GAME_PREFIX = "drill:"
"""`trunk` is also a game, so a drill's `Setup.game` carries this."""

MAX_STEPS = 12
LIST_TRIALS = {10: 4, 15: 5}
DELAY_MINUTES = (15, 20)
_LIMITS = {"minutes": (1, 60), "pace_s": (1, 5), "delay_minutes": DELAY_MINUTES}


@dataclass(frozen=True, slots=True)
class Step:
    """One drill of a plan."""

    drill: str
    minutes: float = 5.0
    """How long training lasts. A measure runs to its end."""
    pace_s: float = 1.5
    """From the start of one word to the start of the next."""
    level: int | None = None
    """Where training starts. None is the client's own level."""
    locked: bool = False
    cues: bool = True
    """Whether a slip in training brings cues unasked."""
    practice: bool = True
    words: int = 10
    delay_minutes: float = 15.0

    def __post_init__(self) -> None:
        for name, (least, most) in _LIMITS.items():
            if not least <= getattr(self, name) <= most:
                raise BaouloError(f"drills.bad_{name}", least=least, most=most)
        if self.words not in LIST_TRIALS:
            raise BaouloError("drills.bad_words")


@dataclass(frozen=True, slots=True)
class Question:
    """What spaced retrieval teaches."""

    text: str
    answer: str
    history: tuple[tuple[int, bool], ...] = ()
    """From earlier days: each interval in seconds, and whether it was passed."""
    taught: bool = False


@dataclass(frozen=True, slots=True)
class Brief:
    steps: tuple[Step, ...]
    attended: bool = True
    """Whether a therapist is at the keys. If not, it is the client's own practice."""
    typed: bool = False
    manual: bool = False
    checked: tuple[str, ...] | None = None
    """The words that this client is known to say. None skips the word check."""
    question: Question | None = None
    list_name: str = ""
    edition: int = EDITION
    """The set-up's."""


def read_brief(setup: Setup) -> Brief:
    options = {**setup.options, "edition": setup.edition}
    steps = options.pop("steps", None) or [{"drill": setup.game.removeprefix(GAME_PREFIX)}]
    checked = options.pop("checked", None)
    if question := options.pop("question", None):
        history = tuple((interval, passed) for interval, passed in question.get("history", ()))
        question = Question(**{**question, "history": history})
    return Brief(
        steps=tuple(Step(**step) for step in steps),
        checked=None if checked is None else tuple(checked),
        question=question,
        **options,
    )
