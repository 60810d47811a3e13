"""Weighing changes to a text, by any recogniser that can score a text against its audio."""

import re
import threading
from collections.abc import Callable, Sequence
from typing import NamedTuple

from trainer.judge.transcript import Change, Fit
from trainer.speech.recognition.greek_model import END


class Scores(NamedTuple):
    heard: float
    deaf: float
    """Against a blur of the audio."""


class ChangeScorer:
    """Weighs changes to one text. Any thread may use it, and none repeats the work of another."""

    def __init__(self, text: str, score: Callable[[Sequence[str]], list[Scores]], felt: str) -> None:
        """`score` is of the speech beginning with each text, or of its being all of it if that ends with END.

        `felt` is a pattern for the text after a change that still bears on it.
        """
        self.text = text
        self._felt = re.compile(felt)
        self._log_probabilities = score
        self._scores = {"": Scores(0.0, 0.0)}
        self._scoring = threading.Lock()

    def __call__(self, changes: Sequence[Change]) -> list[Fit]:
        rows = [self._texts(*change) for change in changes]
        if any(text not in self._scores for row in rows for text in row):
            self._score([text for row in rows for text in row])
        return [_fit(*(self._scores[text] for text in row)) for row in rows]

    def _score(self, texts: Sequence[str]) -> None:
        with self._scoring:
            if new := [text for text in dict.fromkeys(texts) if text not in self._scores]:
                self._scores.update(zip(new, self._log_probabilities(new), strict=True))

    def _texts(self, start: int, end: int, wording: str) -> tuple[str, ...]:
        """The texts that `_fit` compares, in its order."""
        before, own = self.text[:start], self.text[start:end]
        if own[:1].isupper():
            wording = wording[:1].upper() + wording[1:]
        upto = (text.strip() for text in (before, before + wording, before + own))
        return *upto, self._changed(start, end, wording), self._changed(start, end, own)

    def _changed(self, start: int, end: int, wording: str) -> str:
        """The text up to a little past the change, which is as far as the change is felt."""
        felt = self._felt.match(self.text, end)
        before, after = self.text[:start], felt[0] if felt else ""
        if start == end:
            wording = f", {wording}, " if wording else ""
        text = re.sub(r"\s*([,.!;])[\s,.!;]*", r"\1 ", " ".join((before + wording + after).split())).strip()
        text = text.lstrip(" ,.!;")
        if not before and self.text[:1].isupper():
            text = text[:1].upper() + text[1:]
        if end + len(after) < len(self.text):
            return text
        return text.rstrip(" ,.!;") + re.sub(r".*\w", "", self.text) + END


def _fit(before: Scores, new: Scores, own: Scores, past_new: Scores, past_own: Scores) -> Fit:
    return Fit(
        ratio=past_new.heard - past_own.heard,
        support=(new.heard - new.deaf) - (before.heard - before.deaf),
        taste=past_new.deaf - past_own.deaf,
        confidence=own.heard - before.heard,
    )
