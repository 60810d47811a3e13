"""Parakeet's decoder: from the text so far and one row of the audio, the next token and its length."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from trainer.speech.models.onnx_graph import Graph
from trainer.speech.recognition.sessions import open_session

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
            self._embedded: Floats = stored["embedded"]
            self._lower = _layer(stored["lower"], np.zeros(1, np.float32), rounded=True)
            self._upper = _layer(stored["upper"], stored["upper.bias"], rounded=True)
            self._projector = _layer(stored["projector"], stored["projector.bias"])
            bias = stored["joint.bias"]
            bias[len(self.tokens) - 1] -= _AGAINST_THE_BLANK
            self._joint = _layer(stored["joint"], bias)
            nothing = np.zeros((1, 4, len(stored["projector.bias"])), np.float32)
        self.start = self.after(nothing, [len(self.tokens) - 1])[0]

    def after(self, states: Floats, tokens: Sequence[int]) -> Floats:
        lower = _lstm(self._embedded[tokens] + self._lower(states[:, 0]), states[:, 1])
        upper = _lstm(self._upper(np.hstack((lower[0], states[:, 2]))), states[:, 3])
        return np.stack((*lower, *upper), axis=1)

    def scores(self, states: Floats, audio: Floats) -> Floats:
        """For each state and each of its own rows of `audio`: those of the tokens, then of the durations."""
        joined = np.maximum(audio + self._projector(states[:, 2])[:, None], 0)
        return self._joint(joined.reshape(-1, joined.shape[2])).reshape(*joined.shape[:2], -1)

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


def _layer(weight: Floats, bias: Floats, *, rounded: bool = False) -> Callable[[Floats], Floats]:
    """For a few rows at a time, numpy spends far longer in laying out the weights than in using them."""
    graph = Graph()
    product = graph.linear("rows", weight, each_alone=True) if rounded else graph("MatMul", "rows", weight.T)
    session = open_session(graph.serialised({"rows": np.float32}, {"result": graph("Add", product, bias)}))
    return lambda rows: session.run(None, {"rows": rows})[0]


def _lstm(gates: Floats, cell: Floats) -> tuple[Floats, Floats]:
    taken, kept, _, shown = np.split(0.5 + 0.5 * np.tanh(gates / 2), 4, axis=1)
    cell = np.asarray(kept * cell + taken * np.tanh(np.split(gates, 4, axis=1)[2]), np.float32)
    return np.asarray(shown * np.tanh(cell), np.float32), cell
