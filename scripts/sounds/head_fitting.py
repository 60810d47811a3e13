"""Fitting one sound head with PyTorch. `SoundHead` runs the same three layers with numpy."""

import random
import re
from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from corpus import FOREIGN
from numpy.typing import NDArray
from torch.nn import functional

from trainer.greek.sounds import CONSONANTS
from trainer.judge.soundtrack import SYMBOLS

Example = tuple[NDArray[np.float16], str]

_WIDTH = 128
_BATCH = 8
_EPOCHS = 8
# Dropping whole rows too teaches the head to hear a sound from the moments round it, as it must in noise.
_FEATURES_DROPPED, _ROWS_DROPPED, _STATE_DROPPED = 0.3, 0.15, 0.1


def fitted(examples: Sequence[Example]) -> dict[str, NDArray[np.float16]]:
    torch.manual_seed(0)
    torch.set_num_threads(1)
    rng = random.Random(0)
    sample = torch.tensor(np.concatenate([features for features, _ in examples[::10]])).float()
    mean, spread = sample.mean(0), sample.std(0)
    layers = torch.nn.ModuleDict(
        {
            "first": torch.nn.Linear(len(mean), _WIDTH),
            "middle": torch.nn.Linear(3 * _WIDTH, _WIDTH),
            "last": torch.nn.Linear(3 * _WIDTH, len(SYMBOLS + FOREIGN)),
        }
    )
    rows = [
        (((torch.tensor(features) - mean) / spread).half(), _labels(sounds)) for features, sounds in examples
    ]
    optimiser = torch.optim.AdamW(layers.parameters(), weight_decay=0.1, fused=True)
    steps = _EPOCHS * -(-len(rows) // _BATCH)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 4e-3, total_steps=steps, pct_start=0.15)
    for _ in range(_EPOCHS):
        # Like lengths go together, so that little of a batch is padding.
        rows.sort(key=lambda row: len(row[0]) + rng.uniform(0, 25))
        batches = [rows[at : at + _BATCH] for at in range(0, len(rows), _BATCH)]
        for batch in rng.sample(batches, len(batches)):
            optimiser.zero_grad()
            _loss(layers, *zip(*batch, strict=True)).backward()
            optimiser.step()
            schedule.step()
    weights = {"mean": mean, "spread": spread, **layers.state_dict()}
    return {name: each.half().numpy() for name, each in weights.items()}


def _labels(sounds: str) -> list[int]:
    return [(SYMBOLS + FOREIGN).index(sound) for sound in re.sub(f"([{CONSONANTS}])\\1+", r"\1", sounds)]


def _loss(layers: Any, features: Sequence[Any], labels: Sequence[list[int]]) -> Any:
    inputs = torch.nn.utils.rnn.pad_sequence(list(features), batch_first=True).float()
    inputs *= (torch.rand(len(inputs), 1, inputs.shape[2]) > _FEATURES_DROPPED) / (1 - _FEATURES_DROPPED)
    inputs *= torch.rand(*inputs.shape[:2], 1) > _ROWS_DROPPED
    state = functional.dropout(layers["first"](inputs).relu(), _STATE_DROPPED)
    state = functional.dropout(state + layers["middle"](_with_neighbours(state, 2)).relu(), _STATE_DROPPED)
    logs = layers["last"](_with_neighbours(state, 1)).log_softmax(-1).transpose(0, 1)
    wanted = torch.tensor([label for each in labels for label in each])
    lengths = [*map(len, features)], [*map(len, labels)]
    return functional.ctc_loss(logs, wanted, *lengths, reduction="sum", zero_infinity=True) / len(wanted)


def _with_neighbours(rows: Any, apart: int) -> Any:
    padded = functional.pad(rows, (0, 0, apart, apart))
    return torch.cat((padded[:, : -2 * apart], rows, padded[:, 2 * apart :]), 2)
