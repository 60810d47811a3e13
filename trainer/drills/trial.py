"""One trial, as it is stored: what was asked, what was said, and who decided what."""

from dataclasses import dataclass, replace
from enum import IntEnum, StrEnum

from trainer.core.machine import Means
from trainer.core.verdict import Decision, Outcome, Ruling, TakeFault


class Part(StrEnum):
    CHECK = "check"
    PRACTICE = "practice"
    TEST = "test"
    DELAYED = "delayed"
    RECOGNITION = "recognition"
    PROBE = "probe"
    """Spaced retrieval's first question on a later day."""
    TEACH = "teach"
    """The answer is given and repeated."""
    CLOSING = "closing"
    """An easy trial, so that training ends on a success."""


SCORED_PARTS = frozenset({Part.TEST, Part.DELAYED, Part.RECOGNITION, Part.PROBE})


class Marking(StrEnum):
    """What earns an item its credit."""

    POSITION = "position"
    ALIGNED = "aligned"
    """Its order among the others, so that one omission costs one card."""
    FREE = "free"
    WORDS = "words"
    """The items are the words of one sentence."""
    GIST = "gist"
    """Being said and not denied, whatever else is said around it."""
    YES_NO = "yes-no"
    NAME = "name"
    """The name of a picture."""


ITEMISED = frozenset({Marking.FREE, Marking.WORDS})
"""Scored item by item, so one doubtful item leaves the trial to review."""


class ErrorClass(StrEnum):
    OMISSION = "omission"
    ORDER = "order"
    INTRUSION = "intrusion"
    REPETITION = "repetition"
    PREVIOUS_LIST = "previous-list"
    WORDING = "wording"
    NO_RESPONSE = "no-response"
    SEMANTIC = "semantic"
    PHONOLOGICAL = "phonological"
    MIXED = "mixed"
    """Related in both meaning and sound."""
    UNRELATED = "unrelated"
    PERSEVERATION = "perseveration"
    DESCRIPTION = "description"
    NONWORD = "nonword"


NAMING_ERRORS = (
    ErrorClass.NO_RESPONSE,
    ErrorClass.SEMANTIC,
    ErrorClass.PHONOLOGICAL,
    ErrorClass.MIXED,
    ErrorClass.UNRELATED,
    ErrorClass.PERSEVERATION,
    ErrorClass.DESCRIPTION,
    ErrorClass.NONWORD,
    ErrorClass.WORDING,
)


class Cue(IntEnum):
    NONE = 0
    CATEGORY = 1
    SOUND = 2
    SYLLABLE = 3
    CHOICE = 4
    WORD = 5


class Result(StrEnum):
    RIGHT = "right"
    """Right with no help."""
    CUED = "cued"
    WRONG = "wrong"
    UNSURE = "unsure"
    VOID = "void"


@dataclass(frozen=True, slots=True)
class Attempt:
    """One answer, as the judge found it."""

    outcome: Outcome
    heard: tuple[str, ...] = ()
    recalled: tuple[int, ...] = ()
    doubtful: tuple[int, ...] = ()
    errors: tuple[ErrorClass, ...] = ()


@dataclass(frozen=True, slots=True)
class SelfCorrection:
    """An answer that the client changed unasked."""

    before: Attempt
    after: Attempt
    counted: bool
    """Training scores `after`; a measure scores `before`."""


@dataclass(frozen=True, slots=True)
class Enrolment:
    """What became of an answer in the word check as a take of the client's voice."""

    fault: TakeFault | None = None
    alike: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Trial:
    number: int
    """From 1, through the whole sitting."""
    step: int
    part: Part
    marking: Marking
    level: int
    """The length, piles, trunk's goal or interval in seconds. In recognition, 1 for a word of the list;
    in naming, 1 for a treated word."""
    target: tuple[str, ...]
    round: int = 0
    first: Attempt | None = None
    answer: Attempt | None = None
    """The last attempt before any cue. None when only a person scored it."""
    cue: Cue = Cue.NONE
    """The strongest cue that an answer followed."""
    cued_heard: tuple[str, ...] = ()
    rescued: bool = False
    """Whether cues short of the word itself brought back all that was missing."""
    person: Decision | None = None
    ticks: tuple[int, ...] | None = None
    """With `person`, the ruling that stands."""
    restarted: bool = False
    """Whether it was presented afresh after an interruption."""
    revision: int | None = None
    """The move that holds `answer`, and so its recording."""
    posed_s: float = 0.0
    answered_s: float = 0.0
    waited_s: float = 0.0
    """For a delayed question, the delay that really passed."""
    self_correction: SelfCorrection | None = None
    talk: tuple[str, ...] = ()
    """What was said besides the answer. It is never scored."""
    paused_s: float | None = None
    """The sitting's pauses until it was answered. The first release kept none."""
    means: Means = Means.UNKNOWN
    onset_s: float | None = None
    """Of a spoken answer, the time from when it was first listened for to its first word."""
    gaps_s: tuple[float, ...] = ()
    """The silences between its words."""
    error: ErrorClass | None = None
    """The class that a person gave a naming error. It is part of the ruling."""
    judged_by: str = ""
    """The models that judged a spoken answer."""
    own_voice: bool = False
    """Whether it was judged against the client's own takes."""
    take: Enrolment | None = None

    @property
    def ruling(self) -> Ruling:
        return Ruling(self.person, self.ticks, error=self.error)

    def ruled(self, ruling: Ruling) -> "Trial":
        error = ErrorClass(ruling.error) if ruling.error else None
        return replace(self, person=ruling.decision, ticks=ruling.ticks, error=error)

    @property
    def elapsed_s(self) -> float:
        """When it was answered, on the clock that delays run on."""
        return self.answered_s + (self.paused_s or 0.0)

    @property
    def result(self) -> Result:
        passed = Result.CUED if self.cue else Result.RIGHT
        if self.person is not None:
            return passed if self.person is Decision.RIGHT else Result(self.person)
        if self.answer is None:
            return Result.UNSURE
        if self.ticks is not None:
            return passed if len(self.ticks) == len(self.target) else Result.WRONG
        if self.rescued:
            return Result.CUED
        if self.answer.outcome is Outcome.UNSURE or (self.answer.doubtful and self.marking in ITEMISED):
            return Result.UNSURE
        return passed if self.answer.outcome is Outcome.CORRECT else Result.WRONG

    @property
    def settled(self) -> bool:
        return self.result not in (Result.UNSURE, Result.VOID)

    @property
    def passed(self) -> bool:
        return self.result is Result.RIGHT

    @property
    def found(self) -> bool:
        """With or without a cue."""
        return self.result in (Result.RIGHT, Result.CUED)

    @property
    def judged(self) -> bool:
        """Whether the judge reached a verdict of its own."""
        return self.ruled(Ruling()).settled

    @property
    def overruled(self) -> bool:
        """Whether a person changed what the judge had decided, as opposed to settling its doubt."""
        if self.answer is None or self.answer.outcome is Outcome.UNSURE:
            return False
        if self.ticks is not None and set(self.ticks) - set(self.answer.doubtful) != set(
            self.answer.recalled
        ):
            return True
        agreeing = (
            Decision.RIGHT if self.answer.outcome is Outcome.CORRECT or self.rescued else Decision.WRONG
        )
        return self.person not in (None, agreeing, Decision.VOID)

    @property
    def recalled(self) -> tuple[int, ...] | None:
        """The items recalled with no help. None where nobody said which they were."""
        if self.passed:
            return tuple(range(len(self.target)))
        if not self.settled:
            return None
        # With no word ticked, a single word or a free recall scores 0. In a series, some may have been right.
        unticked = () if len(self.target) == 1 or self.marking is Marking.FREE else None
        if self.ticks is not None:
            overruled = self.person is Decision.WRONG and len(self.ticks) == len(self.target)
            return unticked if overruled else self.ticks
        if self.answer is None or self.answer.outcome is Outcome.CORRECT:
            return unticked
        if self.person is Decision.WRONG and len(self.answer.recalled) == len(self.target):
            # An extra word leaves every card in its place, and then the judge says "wrong" too.
            return self.answer.recalled if self.answer.outcome is Outcome.WRONG else unticked
        return self.answer.recalled

    @property
    def response(self) -> tuple[str, ...] | None:
        """What was said with no help. None where a person's ruling shows that the judge misheard."""
        if self.passed and self.marking is not Marking.FREE:
            return self.target
        if self.answer is None or self.ticks is not None or self.recalled is None:
            return None
        return self.answer.heard

    @property
    def errors(self) -> tuple[ErrorClass, ...]:
        if self.passed or (recalled := self.recalled) is None:
            return ()
        if self.error:
            return (self.error,)
        found = self.answer.errors if self.answer else ()
        if self.marking is not Marking.FREE:
            return found
        extras = tuple(error for error in found if error not in (ErrorClass.OMISSION, ErrorClass.WORDING))
        missed = len(self.target) - len(recalled)
        near = min(missed, found.count(ErrorClass.WORDING))
        return (ErrorClass.OMISSION,) * (missed - near) + (ErrorClass.WORDING,) * near + extras
