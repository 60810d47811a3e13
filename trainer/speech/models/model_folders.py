"""What a folder holds, and whether it is still as it was installed."""

import json
import zlib
from pathlib import Path
from typing import Any

from trainer.speech.models.model_catalogue import Kind

_RECEIPT = "baoulo.json"
_BLOCK_BYTES = 2**20

# A kind's layouts. Every pattern of a layout must match a file.
_LAYOUTS: dict[Kind, tuple[tuple[str, ...], ...]] = {
    "whisper": (
        ("model.bin", "config.json", "tokenizer.json", "vocabulary.*"),
        ("model*.safetensors", "config.json", "tokenizer.json"),
    ),
    "parakeet": (
        ("encoder.onnx", "encoder.data", "decoder.npz"),
        ("model.safetensors", "config.json", "tokenizer.json"),
    ),
    "vosk": (("am/final.mdl", "conf/mfcc.conf", "graph/*.fst"), ("final.mdl", "mfcc.conf", "*.fst")),
    "piper": (("*.onnx", "*.onnx.json"),),
}
_PARTS: dict[Kind, tuple[str, ...]] = {
    "whisper": ("model.bin", "*config.json", "tokenizer.json", "vocabulary.*"),
    "parakeet": ("encoder.onnx", "encoder.data", "decoder.npz"),
    "vosk": ("**/*",),
    "piper": ("*.onnx", "*.onnx.json"),
}


def parts(folder: Path, kind: Kind) -> list[Path]:
    """The model's own files: it may lie among others, as in a downloads folder. Macs add hidden twins."""
    found = (file for pattern in _PARTS[kind] for file in folder.glob(pattern))
    return [file for file in found if file.is_file() and not file.name.startswith(".")]


def holds(folder: Path, kind: Kind) -> bool:
    return any(all(any(folder.glob(pattern)) for pattern in layout) for layout in _LAYOUTS[kind])


def locate(folder: Path, kind: Kind) -> Path | None:
    """`folder`, or the only model directly inside it, as unzipping leaves one."""
    if holds(folder, kind):
        return folder
    inside = [child for child in folder.glob("*") if child.is_dir() and holds(child, kind)]
    return inside[0] if len(inside) == 1 else None


def needs_conversion(folder: Path) -> bool:
    return not (folder / "model.bin").is_file() and any(folder.glob("model*.safetensors"))


def write_receipt(folder: Path, name: str) -> None:
    files = {
        file.relative_to(folder).as_posix(): {"bytes": file.stat().st_size, "crc32": _crc32(file)}
        for file in sorted(folder.rglob("*"))
        if file.is_file() and file.name != _RECEIPT
    }
    (folder / _RECEIPT).write_text(json.dumps({"name": name, "files": files}, indent=1), encoding="utf-8")


def has_receipt(folder: Path) -> bool:
    return (folder / _RECEIPT).is_file()


def name_on_receipt(folder: Path) -> str:
    return str(_receipt(folder)["name"])


def is_whole(folder: Path, *, thorough: bool) -> bool:
    """A damaged model can load and then mishear, so it is read through before use."""
    try:
        files = _receipt(folder)["files"]
        return bool(files) and all(
            (folder / name).stat().st_size == facts["bytes"]
            and (not thorough or _crc32(folder / name) == facts["crc32"])
            for name, facts in files.items()
        )
    except (OSError, ValueError, KeyError, TypeError, AttributeError):
        return False


def _receipt(folder: Path) -> Any:
    return json.loads((folder / _RECEIPT).read_bytes())


def _crc32(file: Path) -> int:
    checksum = 0
    with file.open("rb") as stream:
        while block := stream.read(_BLOCK_BYTES):
            checksum = zlib.crc32(block, checksum)
    return checksum
