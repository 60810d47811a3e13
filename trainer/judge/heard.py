"""What a recogniser gives the judge."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple, Protocol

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


class Heard(Protocol):
    """One passage of speech, as a recogniser wrote it down with no hint of the answer."""

    @property
    def text(self) -> str: ...

    def weigh(self, changes: Sequence[Change]) -> list[Fit] | None:
        """None if the recogniser cannot tell."""

    def again(self) -> "Heard | None":
        """The same speech heard in another way, so with other errors. None when there is no other."""


class Transcript:
    """The passages of one answer, read as one text."""

    def __init__(self, passages: Sequence[Heard]) -> None:
        self.passages = tuple(passages)
        self.text = " ".join(passage.text for passage in passages)
        self._starts = [0, *accumulate(len(passage.text) + 1 for passage in passages[:-1])]

    def passages_at(self, start: int, end: int) -> range:
        return range(bisect_right(self._starts, max(start, 0)) - 1, bisect_right(self._starts, end))

    def weigh(self, changes: Sequence[Change]) -> dict[Change, Fit]:
        """Leaves out what cannot be weighed, such as a change across two passages."""
        fits: dict[Change, Fit] = {}
        for at, (passage, offset) in enumerate(zip(self.passages, self._starts, strict=False)):
            inside = [change for change in changes if list(self.passages_at(*change[:2])) == [at]]
            local = [(start - offset, end - offset, wording) for start, end, wording in inside]
            fits.update(zip(inside, passage.weigh(local) or (), strict=False))
        return fits

    def again(self, doubtful: set[int]) -> "Transcript | None":
        """With those passages heard again, if any of them can be."""
        fresh = [passage.again() if at in doubtful else None for at, passage in enumerate(self.passages)]
        if not any(fresh):
            return None
        return Transcript([new or old for new, old in zip(fresh, self.passages, strict=True)])
