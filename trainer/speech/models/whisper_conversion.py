"""Turns Whisper's published weights into a CTranslate2 int8 model, with numpy alone.

Tensors are read and quantised one at a time, so the peak is near the size of the result.
"""

import json
import shutil
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2.specs import WhisperSpec
from numpy.typing import NDArray

from trainer.speech.models.published_weights import Weights

_TIMESTAMP_STEP_S = 0.02


def convert(source: Path, target: Path) -> None:
    """Raises ValueError, KeyError or TypeError if `source` is not a whole Whisper model."""
    config = _read_json(source / "config.json")
    weights = Weights(source)
    spec = WhisperSpec(
        config["encoder_layers"],
        config["encoder_attention_heads"],
        config["decoder_layers"],
        config["decoder_attention_heads"],
    )
    _fill_decoder(spec.decoder, weights)
    _fill_encoder(spec.encoder, weights)
    _describe(spec, config, source)
    spec.validate()
    spec.optimize()
    spec.save(str(target))
    for name in ("tokenizer.json", "preprocessor_config.json"):
        if (source / name).is_file():
            shutil.copyfile(source / name, target / name)


def _read_json(file: Path) -> Any:
    return json.loads(file.read_bytes())


def _describe(spec: Any, config: dict[str, Any], source: Path) -> None:
    tokenizer = _read_json(source / "tokenizer.json")
    ids = tokenizer["model"]["vocab"] | {token["content"]: token["id"] for token in tokenizer["added_tokens"]}
    tokens = sorted(ids, key=ids.get)
    tokens += [f"<|{step * _TIMESTAMP_STEP_S:.2f}|>" for step in range(config["vocab_size"] - len(tokens))]
    spec.register_vocabulary(tokens)

    generation_file = source / "generation_config.json"
    generation = config | (_read_json(generation_file) if generation_file.is_file() else {})
    layers, heads = config["decoder_layers"], config["decoder_attention_heads"]
    spec.config.suppress_ids = generation.get("suppress_tokens") or []
    spec.config.suppress_ids_begin = generation.get("begin_suppress_tokens") or []
    spec.config.lang_ids = list(range(ids["<|startoftranscript|>"] + 1, ids["<|translate|>"]))
    spec.config.alignment_heads = generation.get("alignment_heads") or [
        (layer, head) for layer in range(layers // 2, layers) for head in range(heads)
    ]


def _fill_encoder(encoder: Any, weights: Weights) -> None:
    _fill_linear(encoder.conv1, weights, "encoder.conv1")
    _fill_linear(encoder.conv2, weights, "encoder.conv2")
    _fill_stack(encoder, weights, "encoder")


def _fill_decoder(decoder: Any, weights: Weights) -> None:
    _quantise(decoder.embeddings, weights["decoder.embed_tokens.weight"])
    # Whisper ties the two, and equal tensors are saved once, scale included.
    decoder.projection.weight = decoder.embeddings.weight
    _fill_stack(decoder, weights, "decoder")
    for number, layer in enumerate(decoder.layer):
        name = f"decoder.layers.{number}.encoder_attn"
        query, key_and_value, output = layer.attention.linear
        _fill_linear(query, weights, f"{name}.q_proj")
        _fill_linear(key_and_value, weights, f"{name}.k_proj", f"{name}.v_proj")
        _fill_linear(output, weights, f"{name}.out_proj")
        _fill_norm(layer.attention.layer_norm, weights, f"{name}_layer_norm")


def _fill_stack(stack: Any, weights: Weights, side: str) -> None:
    """What encoder and decoder have in common."""
    stack.position_encodings.encodings = weights[f"{side}.embed_positions.weight"]
    _fill_norm(stack.layer_norm, weights, f"{side}.layer_norm")
    for number, layer in enumerate(stack.layer):
        name = f"{side}.layers.{number}"
        fused, output = layer.self_attention.linear
        _fill_linear(fused, weights, *(f"{name}.self_attn.{part}_proj" for part in "qkv"))
        _fill_linear(output, weights, f"{name}.self_attn.out_proj")
        _fill_norm(layer.self_attention.layer_norm, weights, f"{name}.self_attn_layer_norm")
        _fill_linear(layer.ffn.linear_0, weights, f"{name}.fc1")
        _fill_linear(layer.ffn.linear_1, weights, f"{name}.fc2")
        _fill_norm(layer.ffn.layer_norm, weights, f"{name}.final_layer_norm")


def _fill_norm(norm: Any, weights: Weights, name: str) -> None:
    norm.gamma, norm.beta = weights[f"{name}.weight"], weights[f"{name}.bias"]


def _fill_linear(linear: Any, weights: Weights, *names: str) -> None:
    """Several names are fused into one layer. Whisper's keys have no bias."""
    matrices = [weights[f"{name}.weight"] for name in names]
    linear.bias = np.concatenate(
        [
            weights[f"{name}.bias"] if f"{name}.bias" in weights else np.zeros(len(matrix), np.float32)
            for name, matrix in zip(names, matrices, strict=True)
        ]
    )
    _quantise(linear, np.concatenate(matrices))


def _quantise(layer: Any, weight: NDArray[np.float32]) -> None:
    """CTranslate2's own scheme, one scale a row, done in place."""
    rows = weight.reshape(len(weight), -1)
    largest = np.maximum(rows.max(axis=1), -rows.min(axis=1))
    largest[largest == 0] = 127
    layer.weight_scale = 127 / np.maximum(largest, np.float32(127) / np.finfo(np.float32).max)
    rows *= layer.weight_scale[:, np.newaxis]
    layer.weight = np.rint(rows, out=rows).astype(np.int8).reshape(weight.shape)
