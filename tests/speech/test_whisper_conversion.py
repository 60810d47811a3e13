import json

import ctranslate2
import numpy as np
import pytest
from ctranslate2.specs import common_spec

from tests.support.model_server import TOKENS, WIDTH, safetensors, whisper_files, whisper_weights, write_files
from trainer.speech.models.whisper_conversion import convert


def converted(folder, files):
    target = folder / "converted"
    target.mkdir(parents=True)
    convert(write_files(folder, files), target)
    return target


def test_the_result_loads_and_encodes(tmp_path):
    folder = converted(tmp_path, whisper_files())
    model = ctranslate2.models.Whisper(str(folder), compute_type="int8")
    encoded = model.encode(ctranslate2.StorageView.from_array(np.ones((1, 80, 100), "float32")))
    assert encoded.shape == [1, 50, WIDTH]
    assert json.loads((folder / "vocabulary.json").read_bytes()) == [*TOKENS, "<|0.00|>", "<|0.02|>"]
    assert json.loads((folder / "config.json").read_bytes())["lang_ids"] == [4, 5]


def test_fused_weights_are_quantised_as_ctranslate2_would(tmp_path):
    weights, reference = whisper_weights(), common_spec.LinearSpec()
    names = [f"model.decoder.layers.0.self_attn.{part}_proj.weight" for part in "qkv"]
    reference.weight = np.concatenate([weights[name] for name in names])
    reference.validate()
    reference.optimize("int8")
    saved = (converted(tmp_path, whisper_files()) / "model.bin").read_bytes()
    assert reference.weight.to_bytes() in saved
    assert reference.weight_scale.to_bytes() in saved


@pytest.mark.parametrize("dtype", ["F16", "BF16"])
def test_half_precision_in_shards_gives_the_same_model(tmp_path, dtype):
    files, weights = whisper_files(), list(whisper_weights().items())
    whole = converted(tmp_path / "whole", files)
    del files["model.safetensors"]
    files |= {f"model-{shard}.safetensors": safetensors(dict(weights[shard::2]), dtype) for shard in (0, 1)}
    assert (converted(tmp_path / "shards", files) / "model.bin").read_bytes() == (
        whole / "model.bin"
    ).read_bytes()
