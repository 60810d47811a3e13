"""Parakeet's decoder: from the text so far and one row of the audio, the next token and its length."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]

DURATIONS = 5
"""A token, or the blank, moves on by fewer rows than this."""

# In logs. It would rather write nothing than a word that it is unsure of.
_AGAINST_THE_BLANK = 2.0
_MOST_TOKENS_IN_A_ROW = 4


class Step(NamedTuple):
    token: str
    state: Floats
    row: int
    """Like the state, after the token."""


class Transducer:
    """A state is four vectors: the output and the cell of each of its two LSTM layers."""

    def __init__(self, file: Path) -> None:
        with np.load(file) as stored:
            self.tokens: list[str] = stored["tokens"].tolist()
            """The last is the blank."""
            self._weights: dict[str, Floats] = {name: stored[name] for name in stored if name != "tokens"}
        self._weights["joint.bias"][len(self.tokens) - 1] -= _AGAINST_THE_BLANK
        nothing = np.zeros((1, 4, len(self._weights["projector"])), np.float32)
        self.start = self.after(nothing, [len(self.tokens) - 1])[0]

    def after(self, states: Floats, tokens: Sequence[int]) -> Floats:
        lower = _lstm(
            self._weights["embedded"][tokens] + states[:, 0] @ self._weights["lower"].T, states[:, 1]
        )
        upper = _lstm(self._linear("upper", np.hstack((lower[0], states[:, 2]))), states[:, 3])
        return np.stack((*lower, *upper), axis=1)

    def scores(self, states: Floats, audio: Floats) -> Floats:
        """For each state and each of its own rows of `audio`: those of the tokens, then of the durations."""
        joined = np.maximum(audio + self._linear("projector", states[:, 2])[:, None], 0)
        return self._linear("joint", joined.reshape(-1, joined.shape[2])).reshape(*joined.shape[:2], -1)

    def decode(self, audio: Floats) -> list[Step]:
        """The first step writes nothing."""
        steps, row, here = [Step("", self.start, 0)], 0, 0
        while row < len(audio):
            scores = self.scores(steps[-1].state[None], audio[None, row : row + 1])[0, 0]
            token, rows = int(scores[:-DURATIONS].argmax()), int(scores[-DURATIONS:].argmax())
            if self.tokens[token]:
                state = self.after(steps[-1].state[None], [token])[0]
                steps.append(Step(self.tokens[token], state, min(row + rows, len(audio))))
                here += 1
            if rows or not self.tokens[token] or here == _MOST_TOKENS_IN_A_ROW:
                row, here = row + max(rows, 1), 0
        return steps

    def _linear(self, name: str, inputs: Floats) -> Floats:
        return inputs @ self._weights[name].T + self._weights[f"{name}.bias"]


def _lstm(gates: Floats, cell: Floats) -> tuple[Floats, Floats]:
    taken, kept, _, shown = np.split(0.5 + 0.5 * np.tanh(gates / 2), 4, axis=1)
    cell = np.asarray(kept * cell + taken * np.tanh(np.split(gates, 4, axis=1)[2]), np.float32)
    return np.asarray(shown * np.tanh(cell), np.float32), cell
