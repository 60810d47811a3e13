"""What a recogniser gives the judge."""

from collections.abc import Sequence
from typing import Protocol


class Heard(Protocol):
    """One passage of speech, as a recogniser wrote it down with no hint of the answer."""

    @property
    def text(self) -> str: ...

    def weigh(self, changes: Sequence[tuple[int, int, str]]) -> Sequence[float] | None:
        """For each `(start, end, wording)`, how much better the audio fits with that wording in
        place of `text[start:end]`, as a log ratio. None if the recogniser cannot say."""
