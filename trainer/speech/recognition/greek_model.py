"""Cuts a CTranslate2 Whisper model down to its Greek tokens, in memory.

Whisper scores 51,865 tokens at every step, and about 420 of them can spell Greek. Without the
rest it cannot slip into another script or into digits, and a step takes a third of the time.
"""

import io
import json
import re
import struct
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

# Tokens are spelled in GPT-2's byte alphabet: «Ġ» is a space, «Î» and «Ï» are the first bytes of
# the Greek letters, and the other characters here are their second bytes.
_SECOND_BYTE = "[\u0122-\u0143\u00a1-\u00bf]"
_GREEK_TOKEN = re.compile(f"Ġ?(?:[ÎÏ]{_SECOND_BYTE})*[ÎÏ]?|{_SECOND_BYTE}|[,.!;]")
END = "<|endoftext|>"
START = ("<|startoftranscript|>", "<|el|>", "<|transcribe|>", "<|notimestamps|>")
_NO_SPEECH = ("<|nospeech|>", "<|nocaptions|>")
_KINDS = dict(enumerate(("<f4", "i1", "<i2", "<i4", "<f2")))
_BFLOAT16 = 5
_LAYER = re.compile(r"(encoder|decoder)/layer_(\d+)/")


@dataclass(frozen=True, slots=True)
class GreekModel:
    files: dict[str, io.BytesIO]
    """Those of its CTranslate2 folder, by name."""
    tokens: list[str]
    decoder: dict[str, NDArray[Any]]
    """The decoder's tensors, by name."""


def read_greek_model(folder: Path, encoder_layers: int | None = None) -> GreekModel:
    """Raises ValueError, KeyError, OSError or struct.error if `folder` is not a multilingual Whisper.

    With `encoder_layers` it can only encode, and stops after that many.
    """

    def is_needed(name: str) -> bool:
        layer = _LAYER.match(name)
        if encoder_layers is None or layer is None:
            return True
        # CTranslate2 loads no model without a decoder.
        return int(layer[2]) < (encoder_layers if layer[1] == "encoder" else 1)

    vocabulary = _read_vocabulary(folder)
    end = vocabulary.index(END)
    kept = [row for row, token in enumerate(vocabulary[:end]) if token and _GREEK_TOKEN.fullmatch(token)]
    kept += [row for row, token in enumerate(vocabulary) if token in (END, *START, *_NO_SPEECH)]
    tokens = [vocabulary[row] for row in kept]
    config = json.loads((folder / "config.json").read_bytes())
    config |= {
        "suppress_ids": list(range(tokens.index(END) + 1, len(tokens))),
        "suppress_ids_begin": [tokens.index(END)],
        "lang_ids": [tokens.index(START[1])],
    }
    with (folder / "model.bin").open("rb") as source:
        weights, decoder = _with_rows(source, len(vocabulary), kept, is_needed)
    files = {"config.json": config, "vocabulary.json": tokens}
    as_json = {name: io.BytesIO(json.dumps(content).encode()) for name, content in files.items()}
    return GreekModel({"model.bin": weights, **as_json}, tokens, decoder)


def _read_vocabulary(folder: Path) -> list[str]:
    if (folder / "vocabulary.json").is_file():
        return list(json.loads((folder / "vocabulary.json").read_bytes()))
    return (folder / "vocabulary.txt").read_text(encoding="utf-8").removesuffix("\n").split("\n")


def _with_rows(
    source: BinaryIO, vocabulary_size: int, rows: Sequence[int], is_needed: Callable[[str], bool]
) -> tuple[io.BytesIO, dict[str, NDArray[Any]]]:
    """A copy of what is needed of `model.bin`, in which every tensor with a row for each token has only
    `rows`, and the decoder's tensors from it."""
    target = io.BytesIO()
    tensors: dict[str, NDArray[Any]] = {}

    def read(layout: str) -> tuple[int, ...]:
        return struct.unpack(f"<{layout}", source.read(struct.calcsize(f"<{layout}")))

    def write(layout: str, *values: int) -> None:
        target.write(struct.pack(f"<{layout}", *values))

    def read_name() -> str:
        return source.read(*read("H")).rstrip(b"\0").decode()

    def write_name(name: str) -> None:
        write("H", len(name) + 1)
        target.write(name.encode() + b"\0")

    write("I", *read("I"))
    write_name(read_name())
    revision, count = read("II")
    count_at, written = target.tell(), 0
    write("II", revision, count)
    for _ in range(count):
        name = read_name()
        (rank,) = read("B")
        *shape, kind, size = read(f"{rank}IBI")
        if not is_needed(name):
            source.seek(size, io.SEEK_CUR)
            continue
        data = source.read(size)
        if shape[:1] == [vocabulary_size]:
            data = np.frombuffer(data, np.uint8).reshape(vocabulary_size, -1)[list(rows)].tobytes()
            shape[0] = len(rows)
        write_name(name)
        write(f"B{rank}IBI", rank, *shape, kind, len(data))
        target.write(data)
        written += 1
        if shape and (name.startswith("decoder/") or len(shape) == 1):
            tensors[name] = _tensor(data, kind).reshape(shape)
    aliases = [(read_name(), read_name()) for _ in range(*read("I"))]
    aliases = [(alias, name) for alias, name in aliases if is_needed(alias)]
    write("I", len(aliases))
    for alias, name in aliases:
        write_name(alias)
        write_name(name)
        if name in tensors:
            tensors[alias] = tensors[name]
    target.seek(count_at)
    write("II", revision, written)
    target.seek(0)
    return target, {name[8:]: tensor for name, tensor in tensors.items() if name.startswith("decoder/")}


def _tensor(data: bytes, kind: int) -> NDArray[Any]:
    if kind == _BFLOAT16:
        return (np.frombuffer(data, "<u2").astype(np.uint32) << 16).view(np.float32)
    return np.frombuffer(data, _KINDS[kind])
