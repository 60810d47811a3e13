"""Reading a model's published weights, one tensor at a time."""

import json
import math
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

_STORED_AS = {"F32": "<f4", "F16": "<f2", "BF16": "<u2"}


class Weights:
    """A folder's safetensors files. The library's reader maps them, which counts as resident memory."""

    def __init__(self, folder: Path) -> None:
        self._index: dict[str, tuple[Path, int, dict[str, Any]]] = {}
        for file in sorted(folder.glob("model*.safetensors")):
            with file.open("rb") as stream:
                header_size = int.from_bytes(stream.read(8), "little")
                if header_size > file.stat().st_size:
                    raise ValueError(f"{file.name} is not a safetensors file")
                for name, entry in json.loads(stream.read(header_size)).items():
                    self._index[name.removeprefix("model.")] = (file, 8 + header_size, entry)

    def __contains__(self, name: str) -> bool:
        return name in self._index

    def __getitem__(self, name: str) -> NDArray[np.float32]:
        file, start, entry = self._index[name]
        shape, offset = entry["shape"], start + entry["data_offsets"][0]
        values = np.fromfile(file, _STORED_AS[entry["dtype"]], math.prod(shape), offset=offset)
        if entry["dtype"] == "BF16":
            values = (values.astype(np.uint32) << 16).view(np.float32)
        return values.astype(np.float32, copy=False).reshape(shape)
