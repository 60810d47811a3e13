"""The hearing stage: what a recogniser gives the judge."""

from bisect import bisect_right
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import NamedTuple

from trainer.core.cards import Card
from trainer.core.verdict import Outcome, Span

_PAUSE_S = 0.25

Change = tuple[int, int, str]
"""A wording in place of `text[start:end]`."""


class Fit(NamedTuple):
    """How a change fits the audio, in logs."""

    ratio: float = 0.0
    """How much likelier the text is with the change than without."""
    support: float = 0.0
    """How much likelier the audio makes the new wording than the recogniser's taste alone would."""
    taste: float = 0.0
    """The part of `ratio` that would be there without the audio."""
    confidence: float = 0.0
    """How likely the words were that the change replaces."""


class Detail(NamedTuple):
    """What it takes to pool the sounds with a decoder rival by rival."""

    rivals: Mapping[str, str]
    """The wrong wordings that fit the sounds best, each with its kind."""
    ratios: Callable[[Sequence[str]], list[float]]
    """How much better each wording fits the sounds than the card does, in logs."""
    clarity: float


class Opinion(NamedTuple):
    """What a passage's sounds say of a card, apart from any text."""

    doubt: float
    """The log odds of a mistake."""
    rival: str | None
    """The wrong wording that fits best."""
    slight: bool = False
    """Whether it is at worst a slip of the tongue or a word beside the card, which must not cost the turn."""
    detail: Detail | None = None


class OwnOpinion(NamedTuple):
    """What the speaker's own takes say of a stretch of speech."""

    word: str | None
    """Its text, if the takes gave that."""
    cards: Mapping[Card, Outcome]
    """As each expected card that it may be."""
    as_extra: Outcome | None = None
    """If it stands for no card. Where the recogniser gave the text, the worst that it may then be."""


class TimedWord(NamedTuple):
    start: int
    end: int
    """Where it lies in the text."""
    span: Span


@dataclass(frozen=True, slots=True)
class Hearing:
    """One passage of speech, written down."""

    text: str
    words: tuple[TimedWord, ...] = ()
    scorer: Callable[[Sequence[Change]], list[Fit]] | None = None
    """None if the recogniser gives only text."""
    examiner: Callable[[int, int, Card], Opinion | None] | None = None
    """Of `text[start:end]` as that card. It has no opinion where the sounds themselves gave the text."""
    noisy: bool = False
    own: OwnOpinion | None = None
    guessed: bool = False
    """Whether it was made of real words to fit the sounds, so that good spelling proves nothing."""


class Transcript:
    """The hearings of one answer's passages, read as one text."""

    def __init__(self, hearings: Sequence[Hearing]) -> None:
        self.hearings = tuple(hearings)
        self.text = " ".join(hearing.text for hearing in hearings)
        self.noisy = any(hearing.noisy for hearing in hearings)
        self._starts = [0, *accumulate(len(hearing.text) + 1 for hearing in hearings[:-1])]
        self._words = [
            TimedWord(offset + start, offset + end, span)
            for hearing, offset in zip(hearings, self._starts, strict=False)
            for start, end, span in hearing.words
        ]

    @property
    def pauses(self) -> frozenset[int]:
        """Where the words start that follow a pause."""
        return frozenset(
            word.start for before, word in pairwise(self._words) if word.span[0] - before.span[1] >= _PAUSE_S
        )

    def span(self, start: int, end: int) -> Span | None:
        """The audio of the words that `text[start:end]` touches."""
        spans = [word.span for word in self._words if max(word.start, start) < min(word.end, end)]
        return (spans[0][0], spans[-1][1]) if spans else None

    def passages_at(self, start: int, end: int) -> range:
        return range(bisect_right(self._starts, max(start, 0)) - 1, bisect_right(self._starts, end))

    def is_guessed(self, start: int) -> bool:
        return any(self.hearings[at].guessed for at in self.passages_at(start, start) if self.hearings)

    def own_opinions(self, start: int, end: int) -> list[OwnOpinion]:
        """Of the passages from the one that holds `text[start]` to the one that holds `text[end]`."""
        return [
            own for at in self.passages_at(start, end) if self.hearings and (own := self.hearings[at].own)
        ]

    def examine(self, start: int, end: int, card: Card) -> Opinion | None:
        at, *more = self.passages_at(start, end)
        examiner = self.hearings[at].examiner
        return (
            examiner(start - self._starts[at], end - self._starts[at], card)
            if examiner and not more
            else None
        )

    def weigh(self, changes: Sequence[Change]) -> dict[Change, Fit]:
        """Leaves out what cannot be weighed, such as a change across two passages."""
        fits: dict[Change, Fit] = {}
        for at, (hearing, offset) in enumerate(zip(self.hearings, self._starts, strict=False)):
            inside = [change for change in changes if list(self.passages_at(*change[:2])) == [at]]
            if inside and hearing.scorer:
                local = [(start - offset, end - offset, wording) for start, end, wording in inside]
                fits.update(zip(inside, hearing.scorer(local), strict=True))
        return fits
