"""What a sitting is asked to do. It travels in `Setup.options`."""

from dataclasses import dataclass

from trainer.core.errors import BaouloError
from trainer.core.machine import EDITION, Facts, Setup

CHECK = "check"
LIST = "list"
SPACED = "spaced"
NAMING = "naming"
POINTING = "pointing"
SPANS = ("span", "span-back", "staircase")
POOL = "pool"
"""As a step's `word_list`."""
PLAN = "plan"
GAME_PREFIX = "drill:"
"""`trunk` is also a game, so a drill's `Setup.game` carries this."""

JUDGED_SINCE = 2
"""The last edition that changed how an answer is judged."""

MAX_STEPS = 12
SYLLABLES = (2, 4)
LIST_TRIALS = {10: 4, 15: 5}
DELAY_MINUTES = (15, 20)
_LIMITS = {"minutes": (1, 60), "pace_s": (1, 5), "delay_minutes": DELAY_MINUTES, "syllables": SYLLABLES}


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
    word_list: str = ""
    """A list's title, or `POOL`. Empty is the drill's usual source."""
    syllables: int = 3
    """Of a span's words, when they come from the pool."""
    question: str = ""
    """One of the client's questions, or its number. Empty is the one that has waited longest."""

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
    set_aside: tuple[str, ...] = ()
    """The words that this client is known not to say."""
    questions: tuple[Question, ...] = ()
    """One for each `spaced` step."""
    list_name: str = ""
    alike: tuple[tuple[str, str], ...] = ()
    """Pairs of words that this client says alike."""
    edition: int = EDITION
    """The set-up's."""

    def question_of(self, step: int) -> Question | None:
        if self.steps[step].drill != SPACED:
            return None
        return self.questions[sum(other.drill == SPACED for other in self.steps[:step])]


def read_brief(setup: Setup) -> Brief:
    options = {**setup.options, "edition": setup.edition}
    steps = options.pop("steps", None) or [{"drill": setup.game.removeprefix(GAME_PREFIX)}]
    checked = options.pop("checked", None)
    # Editions 1 and 2 had one question.
    questions = [*filter(None, [options.pop("question", None)]), *options.pop("questions", ())]
    set_aside = tuple(options.pop("set_aside", ()))
    alike = tuple((one, other) for one, other in options.pop("alike", ()))
    return Brief(
        alike=alike,
        steps=tuple(Step(**step) for step in steps),
        checked=None if checked is None else tuple(checked),
        set_aside=set_aside,
        questions=tuple(map(_read_question, questions)),
        **options,
    )


def _read_question(question: Facts) -> Question:
    history = tuple((interval, passed) for interval, passed in question.get("history", ()))
    return Question(**{**question, "history": history})
