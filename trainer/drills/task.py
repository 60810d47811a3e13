"""What a drill's procedure is given, and what it gives back."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from trainer.core.cards import Card
from trainer.core.chance import shuffled
from trainer.core.machine import Event, Facts, Setup
from trainer.core.materials import Materials
from trainer.drills.steps import Question, Step
from trainer.drills.times import median_times
from trainer.drills.trial import Marking, Part, Trial


@dataclass(frozen=True, slots=True)
class Task:
    """A trial that has not been answered yet."""

    part: Part
    marking: Marking
    level: int
    cards: tuple[Card, ...]
    """The right answer, in the order it is to be said."""
    shown: tuple[Event, ...]
    topic: str
    facts: Facts = field(default_factory=dict)
    phrases: tuple[Card, ...] = ()
    """A sentence in the parts by which it is judged when spoken."""
    labels: tuple[tuple[str, ...], ...] = ()
    previous: tuple[str, ...] = ()
    """Words of the list before, which are an error class of their own."""
    recap: tuple[Event, ...] = ()
    """What to present after an interruption, where `shown` is not all of it."""
    round: int = 0
    follows: bool = False
    """Whether it belongs with the trial before, so that nothing may come between them."""
    since_s: float | None = None
    due_s: float = 0.0
    """A delayed question is timed from `since_s` and not asked before this. Both count pauses too."""
    picture: str = ""
    """What is to be named."""
    others: tuple[Card, ...] = ()
    """The pictures that it is named among."""
    board: tuple[Card, ...] = ()
    """The pictures on which it is answered, if it is answered by touch."""
    probe: bool = False
    """Whether it gets no cue and no feedback, though its drill trains."""

    def judged_cards(self, *, typed: bool) -> tuple[Card, ...]:
        return self.cards if typed else self.phrases or self.cards

    @property
    def items(self) -> tuple[str, ...]:
        if self.marking is Marking.WORDS:
            return tuple(word.strip(",.;!·«»") for word in self.cards[0].text.split())
        return tuple(card.text for card in self.cards)


@dataclass(frozen=True, slots=True)
class Words:
    """The cards that one step draws on."""

    cards: tuple[Card, ...] = ()
    foils: tuple[Card, ...] = ()
    untreated: tuple[str, ...] = ()
    facts: Facts = field(default_factory=dict)
    """For the protocol, if they are not from the sitting's deck."""


@dataclass(frozen=True, slots=True)
class Context:
    """One step's own history. The next task follows from it alone, so a correction corrects that too."""

    step: Step
    words: Words
    trials: tuple[Trial, ...]
    materials: Materials
    seed: int
    draw: int
    """Differs for every task posed, so that a repeated trial gets fresh words."""
    clock_s: float
    out_of_time: bool
    """Whether the time of the whole sitting has run out."""
    question: Question | None = None
    others_busy: bool | None = None
    """Whether other drills of the plan still have trials to give. None if there are no others."""

    def part(self, *parts: Part) -> list[Trial]:
        return [trial for trial in self.trials if trial.part in parts]

    def time_up(self, at_s: float) -> bool:
        began_s = self.trials[0].posed_s if self.trials else self.clock_s
        return self.out_of_time or at_s - began_s >= self.step.minutes * 60

    def fresh(self, count: int, avoid: Sequence[str] = ()) -> tuple[Card, ...]:
        """Cards by chance, taking those to avoid only when the rest run out."""
        cards = shuffled(self.words.cards, self.seed, f"drill/{self.draw}")
        return tuple(sorted(cards, key=lambda card: card.text in avoid)[:count])

    @property
    def previous(self) -> tuple[str, ...]:
        return self.trials[-1].target if self.trials else ()

    def present(self, cards: Sequence[Card]) -> tuple[Event, ...]:
        return tuple(Event("word", {"card": card}, seconds=self.step.pace_s) for card in cards)


Figures = Mapping[str, float | tuple[int | None, ...] | None]
"""Named scores. None is "not measurable"."""


@dataclass(frozen=True, slots=True)
class Procedure:
    measures: bool
    """Fixed, with no cues and no feedback; otherwise it trains."""
    choose_words: Callable[[Sequence[Card], Step, Setup], Words]
    """From the usable cards. Raises BaouloError when they are too few."""
    next_task: Callable[[Context], Task | None]
    score_trials: Callable[[Sequence[Trial], Facts, bool], Figures]
    """From the trials, the protocol and whether the step ran to its end."""
    headline: str
    """The figure that is charted over time."""
    protocol: Callable[[Step, Words, Materials], Facts]
    """What must be equal for two runs to be compared."""
    practice: Callable[[Context], Task] | None = None
    levels: range | None = None
    next_level: Callable[[Context], int] | None = None
    spoken: bool = True
    """Whether the client answers in words, which a measure then checks first."""

    def score(self, trials: Sequence[Trial], protocol: Facts, complete: bool) -> Figures:
        return {**self.score_trials(trials, protocol, complete), **median_times(trials)}
