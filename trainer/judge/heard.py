"""What a recogniser gives the judge."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate
from typing import Protocol


class Heard(Protocol):
    """One passage of speech, as a recogniser wrote it down with no hint of the answer."""

    @property
    def text(self) -> str: ...

    def weigh(self, start: int, end: int, wordings: Sequence[str]) -> list[float] | None:
        """How much better the audio fits with each wording in place of `text[start:end]`, as a
        log ratio. None if the recogniser cannot say."""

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

    def weigh(self, start: int, end: int, wordings: Sequence[str]) -> list[float] | None:
        first, *others = self.passages_at(start, end)
        offset = self._starts[first]
        return None if others else self.passages[first].weigh(start - offset, end - offset, wordings)

    def again(self, doubtful: set[int]) -> "Transcript | None":
        """With those passages heard again, if any of them can be."""
        fresh = [passage.again() if at in doubtful else None for at, passage in enumerate(self.passages)]
        if not any(fresh):
            return None
        return Transcript([new or old for new, old in zip(fresh, self.passages, strict=True)])
