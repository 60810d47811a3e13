"""Whisper's decoder run over given texts, to say how well each fits the audio.

CTranslate2 scores one whole text at a time. Rival wordings differ in a few tokens, so here they
share one pass as the branches of a tree, for about a fifth of the work.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]

_HEAD_SIZE = 64


class TextScorer:
    def __init__(self, tensors: Mapping[str, NDArray[Any]], text_tokens: int) -> None:
        """`tensors` are the decoder's, by CTranslate2's names. Only the first `text_tokens` are said."""
        self._tensors = tensors
        self._text_tokens = text_tokens
        self._layers = sum(name.endswith("ffn/linear_0/weight") for name in tensors)
        self._embeddings = self._weight("embeddings")

    def log_probabilities(
        self, audios: Sequence[Floats], prompt: Sequence[int], texts: Sequence[Sequence[int]]
    ) -> list[list[float]]:
        """Of each text, for each of the encoder's outputs in `audios`."""
        nodes: dict[tuple[int, int], int] = {}
        paths = []
        for text in texts:
            path = [-1]
            for token in (*prompt, *text[:-1]):
                path.append(nodes.setdefault((path[-1], token), len(nodes)))
            paths.append(path[len(prompt) :])
        sees = np.eye(len(nodes), dtype=bool)
        for (parent, _), node in nodes.items():
            if parent >= 0:
                sees[node] |= sees[parent]
        logits = self._forward(audios, [token for _, token in nodes], sees)
        logits -= logits.max(axis=1, keepdims=True)
        logits -= np.log(np.exp(logits).sum(axis=1, keepdims=True))
        return [
            [float(own[path, list(text)].sum()) for path, text in zip(paths, texts, strict=True)]
            for own in np.split(logits, len(audios))
        ]

    def _forward(self, audios: Sequence[Floats], tokens: list[int], sees: NDArray[np.bool_]) -> Floats:
        """The rows of one audio follow those of the last, so that each weight is read once."""
        state = self._embeddings[tokens] + self._tensors["position_encodings/encodings"][sees.sum(axis=1) - 1]
        state = np.tile(state, (len(audios), 1))
        frames, edges = np.concatenate(audios), np.cumsum([len(audio) for audio in audios[:-1]], dtype=int)
        mask = np.where(sees, 0, -np.inf).astype(np.float32)
        for layer in range(self._layers):
            own, cross, ffn = (f"layer_{layer}/{part}" for part in ("self_attention", "attention", "ffn"))
            rows = np.split(self._linear(self._norm(state, own), f"{own}/linear_0"), len(audios))
            mixed = [_attend(each[:, : state.shape[1]], each[:, state.shape[1] :], mask) for each in rows]
            state += self._linear(np.concatenate(mixed), f"{own}/linear_1")
            queries = np.split(self._linear(self._norm(state, cross), f"{cross}/linear_0"), len(audios))
            memories = np.split(self._linear(frames, f"{cross}/linear_1"), edges)
            mixed = [_attend(query, memory, None) for query, memory in zip(queries, memories, strict=True)]
            state += self._linear(np.concatenate(mixed), f"{cross}/linear_2")
            hidden = _gelu(self._linear(self._norm(state, ffn), f"{ffn}/linear_0"))
            state += self._linear(hidden, f"{ffn}/linear_1")
        return self._norm(state, "") @ self._embeddings[: self._text_tokens].T

    def _weight(self, name: str) -> Floats:
        weight = self._tensors[f"{name}/weight"].astype(np.float32)
        scale = self._tensors.get(f"{name}/weight_scale")
        return weight if scale is None else weight / scale.reshape(-1, 1)

    def _linear(self, inputs: Floats, name: str) -> Floats:
        # Widening the weights for each use keeps them in memory at a quarter of the size.
        outputs: Floats = inputs @ self._tensors[f"{name}/weight"].astype(np.float32).T
        outputs /= self._tensors.get(f"{name}/weight_scale", 1)
        outputs += self._tensors[f"{name}/bias"]
        return outputs

    def _norm(self, state: Floats, block: str) -> Floats:
        name = f"{block}/layer_norm".lstrip("/")
        centred = state - state.mean(axis=1, keepdims=True)
        centred /= np.sqrt(np.square(centred).mean(axis=1, keepdims=True) + 1e-5)
        normed: Floats = centred * self._tensors[f"{name}/gamma"] + self._tensors[f"{name}/beta"]
        return normed


def _attend(query: Floats, memory: Floats, mask: Floats | None) -> Floats:
    """`memory` holds the keys and, beside them, the values."""
    query, key, value = (
        each.reshape(len(each), -1, _HEAD_SIZE).swapaxes(0, 1)
        for each in (query, *np.split(memory, 2, axis=1))
    )
    weights = (query * _HEAD_SIZE**-0.5) @ key.swapaxes(1, 2)
    if mask is not None:
        weights += mask
    weights -= weights.max(axis=2, keepdims=True)
    np.exp(weights, out=weights)
    mixed: Floats = (weights @ value) / weights.sum(axis=2, keepdims=True)
    return mixed.swapaxes(0, 1).reshape(query.shape[1], -1)


def _gelu(inputs: Floats) -> Floats:
    outputs: Floats = 0.5 * inputs * (1 + np.tanh(inputs * (0.7978846 + 0.0356774 * inputs * inputs)))
    return outputs
