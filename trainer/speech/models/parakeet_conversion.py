"""Turns Parakeet's published weights into an int8 ONNX encoder, and a decoder that knows only Greek."""

import json
import re
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from trainer.speech.models.onnx_graph import Graph
from trainer.speech.models.published_weights import Weights

# Rows further apart than this, which is 10 s, are attended to as if they were this far.
_REACH = 127
_SHARES = 16
_GREEK_TOKEN = re.compile("▁?[Ά-ώ0-9]*|[,.?;!]|<unk>")


def convert(source: Path, target: Path) -> None:
    """Raises ValueError, KeyError or TypeError if `source` is not a whole Parakeet model."""
    config, weights = json.loads((source / "config.json").read_bytes()), Weights(source)
    vocabulary = json.loads((source / "tokenizer.json").read_bytes())["model"]["vocab"]
    np.savez(target / "decoder.npz", allow_pickle=False, **_decoder(weights, vocabulary, config))
    with (target / "encoder.data").open("wb") as file:
        (target / "encoder.onnx").write_bytes(_encoder(Graph(file), weights, config["encoder_config"]))


def _decoder(weights: Weights, vocabulary: dict[str, int], config: Any) -> dict[str, NDArray[Any]]:
    """The tokens end with the blank. The joint's rows are for them, and then for each duration."""
    greek = {token: at for token, at in vocabulary.items() if _GREEK_TOKEN.fullmatch(token)}
    kept = [*greek.values(), config["blank_token_id"]]
    rows = [*kept, *(config["vocab_size"] + at for at in config["durations"])]

    def bias(layer: int) -> NDArray[np.float32]:
        return weights[f"decoder.lstm.bias_ih_l{layer}"] + weights[f"decoder.lstm.bias_hh_l{layer}"]

    embedded = weights["decoder.embedding.weight"][kept] @ weights["decoder.lstm.weight_ih_l0"].T
    return {
        # It was trained with no final sigma, and writes one as an unknown letter.
        "tokens": np.array([*(token.replace("▁", " ").replace("<unk>", "ς") for token in greek), ""]),
        "embedded": embedded + bias(0),
        "lower": weights["decoder.lstm.weight_hh_l0"],
        "upper": np.hstack([weights[f"decoder.lstm.weight_{part}_l1"] for part in ("ih", "hh")]),
        "upper.bias": bias(1),
        "projector": weights["decoder.decoder_projector.weight"],
        "projector.bias": weights["decoder.decoder_projector.bias"],
        "joint": weights["joint.head.weight"][rows],
        "joint.bias": weights["joint.head.bias"][rows],
    }


def _encoder(graph: Graph, weights: Weights, config: Any) -> bytes:
    """`steering` has a row to add to each layer's output, and `means` gives each one's mean."""
    rows = _subsampled(graph, weights)
    apart = graph("Clip", "apart", -_REACH, _REACH)
    apart = graph("Expand", graph("Add", apart, _REACH), [config["num_attention_heads"], 1, 1])
    means = []
    for at in range(config["num_hidden_layers"]):
        rows = _Layer(graph, weights, at, config).output(rows, apart)
        means.append(graph("ReduceMean", rows, axes=[0]))
        rows = graph("Add", rows, graph("Gather", "steering", at))
    projected = graph(
        "Gemm", rows, weights["encoder_projector.weight"], weights["encoder_projector.bias"], transB=1
    )
    return graph.serialised(
        {"mel": np.float32, "apart": np.int64, "steering": np.float32},
        {"encoded": projected, "means": graph("Concat", *means, axis=0)},
    )


def _subsampled(graph: Graph, weights: Weights) -> str:
    def of(part: str) -> list[NDArray[np.float32]]:
        return [weights[f"encoder.subsampling.{part}.{each}"] for each in ("weight", "bias")]

    def halved(planes: str, kernels: NDArray[np.float32], bias: NDArray[np.float32], group: int) -> str:
        return graph("Conv", planes, kernels, bias, group=group, strides=[2, 2], pads=[1] * 4)

    # The first planes are by far the largest, so only a few of them exist at a time.
    shares = zip(*(np.split(each, _SHARES) for each in (*of("layers.0"), *of("layers.2"))), strict=True)
    quartered = [
        halved(graph("Relu", halved("mel", first, first_bias, 1)), kernels, bias, len(bias))
        for first, first_bias, kernels, bias in shares
    ]
    planes = graph("Relu", graph("Conv", graph("Concat", *quartered, axis=1), *of("layers.3")))
    kernels, bias = of("layers.5")
    planes = graph("Relu", graph("Conv", halved(planes, kernels, bias, len(bias)), *of("layers.6")))
    rows = graph("Flatten", graph("Transpose", planes, perm=[0, 2, 1, 3]), axis=2)
    return graph("Gemm", rows, *of("linear"), transB=1)


class _Layer:
    """One Conformer block."""

    def __init__(self, graph: Graph, weights: Weights, at: int, config: Any) -> None:
        self._graph, self._weights, self._at = graph, weights, at
        self._width, self._heads = config["hidden_size"], config["num_attention_heads"]

    def output(self, rows: str, apart: str) -> str:
        rows = self._graph("Add", rows, self._fed_forward(rows, "feed_forward1"))
        rows = self._graph("Add", rows, self._attended(self._normed(rows, "self_att"), apart))
        rows = self._graph("Add", rows, self._convolved(self._normed(rows, "conv")))
        return self._normed(self._graph("Add", rows, self._fed_forward(rows, "feed_forward2")), "out")

    def _own(self, name: str) -> NDArray[np.float32]:
        return self._weights[f"encoder.layers.{self._at}.{name}"]

    def _normed(self, rows: str, name: str) -> str:
        scale, bias = (self._own(f"norm_{name}.{each}") for each in ("weight", "bias"))
        return self._graph("LayerNormalization", rows, scale, bias)

    def _gated(self, rows: str, gate: str) -> str:
        return self._graph("Mul", rows, self._graph("Sigmoid", gate))

    def _fed_forward(self, rows: str, name: str) -> str:
        wide = self._graph.linear(self._normed(rows, name), self._own(f"{name}.linear1.weight"))
        return self._graph.linear(
            self._gated(wide, wide), self._own(f"{name}.linear2.weight") / np.float32(2)
        )

    def _attended(self, rows: str, apart: str) -> str:
        graph, size = self._graph, self._width // self._heads

        def by_head(name: str, order: list[int]) -> str:
            projected = graph.linear(rows, self._own(f"self_attn.{name}_proj.weight"))
            return graph("Transpose", graph("Reshape", projected, [-1, self._heads, size]), perm=order)

        queries = by_head("q", [1, 0, 2])
        for_content, for_place = (
            graph("Add", queries, self._own(f"self_attn.bias_{each}")[:, None]) for each in "uv"
        )
        places = _distances(self._width) @ self._own("self_attn.relative_k_proj.weight").T
        by_distance = graph("MatMul", for_place, places.reshape(-1, self._heads, size).transpose(1, 2, 0))
        by_content = graph("MatMul", for_content, by_head("k", [1, 2, 0]))
        scores = graph("Add", by_content, graph("GatherElements", by_distance, apart, axis=2))
        shares = graph("Softmax", graph("Mul", scores, np.float32(size**-0.5)))
        mixed = graph("Transpose", graph("MatMul", shares, by_head("v", [1, 0, 2])), perm=[1, 0, 2])
        return graph.linear(graph("Flatten", mixed), self._own("self_attn.o_proj.weight"))

    def _convolved(self, rows: str) -> str:
        graph = self._graph
        values, gates = (
            graph.linear(rows, half) for half in np.split(self._own("conv.pointwise_conv1.weight"), 2)
        )
        planes = graph("Reshape", graph("Transpose", self._gated(values, gates)), [1, self._width, 1, -1])
        # The batch normalisation is folded into the convolution before it.
        gain = self._own("conv.norm.weight") / np.sqrt(self._own("conv.norm.running_var") + np.float32(1e-5))
        bias = self._own("conv.norm.bias") - gain * self._own("conv.norm.running_mean")
        kernels = (self._own("conv.depthwise_conv.weight") * gain[:, None, None])[:, :, None]
        planes = graph("Conv", planes, kernels, bias, group=self._width, pads=[0, kernels.shape[-1] // 2] * 2)
        rows = graph("Transpose", graph("Reshape", planes, [self._width, -1]))
        return graph.linear(self._gated(rows, rows), self._own("conv.pointwise_conv2.weight"))


def _distances(width: int) -> NDArray[np.float32]:
    angles = np.arange(-_REACH, _REACH + 1)[:, None] / 10_000 ** (np.arange(0, width, 2) / width)
    return np.stack([np.sin(angles), np.cos(angles)], axis=-1).reshape(len(angles), -1).astype(np.float32)
