"""Refreshes the page's pictures: one Twemoji SVG for each emoji in lexicon/, and no other.

    python scripts/pictures.py [FOLDER_OF_TWEMOJI_SVGS]

Without a folder it fetches the set with `npm pack`.
"""

import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PICTURES = ROOT / "trainer" / "web" / "static" / "pictures"
PACKAGE = "@discordapp/twemoji@16.0.1"

# Outside these blocks, a symbol counts only with the selector that makes it an emoji.
_BLOCKS = "\U0001f000-\U0001faff\u2600-\u27bf\u231a\u231b\u23e9-\u23f3\u2b50\u2b55"
_SYMBOL = f"(?:[{_BLOCKS}]\ufe0f?|[\u203c-\u3299]\ufe0f)"
_TONED = f"{_SYMBOL}[\U0001f3fb-\U0001f3ff]?"
_EMOJI = re.compile(f"[\U0001f1e6-\U0001f1ff]{{2}}|[0-9#*]\ufe0f\u20e3|{_TONED}(?:\u200d{_TONED})*")


def file_name(emoji: str) -> str:
    """As `pictureFile` in the page: the code points, less the variation selector."""
    return "-".join(f"{ord(character):x}" for character in emoji.replace("\ufe0f", "")) + ".svg"


def wanted() -> set[str]:
    texts = (
        path.read_text(encoding="utf-8") for path in (ROOT / "lexicon").rglob("*.*") if path.suffix != ".gz"
    )
    return {file_name(emoji) for text in texts for emoji in _EMOJI.findall(text)}


def refresh(source: Path) -> None:
    available = {path.name.replace("-fe0f", ""): path for path in source.glob("*.svg")}
    names = wanted()
    for stale in PICTURES.glob("*.svg"):
        if stale.name not in names:
            stale.unlink()
    for name in names & available.keys():
        shutil.copyfile(available[name], PICTURES / name)
    if missing := names - available.keys():
        sys.exit(f"Twemoji has no {', '.join(sorted(missing))}")
    print(f"{len(names)} pictures")


def main() -> None:
    if len(sys.argv) > 1:
        refresh(Path(sys.argv[1]))
        return
    npm = shutil.which("npm") or sys.exit("Install npm, or name a folder of Twemoji SVGs.")
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([npm, "pack", "--silent", PACKAGE], cwd=folder, check=True)
        with tarfile.open(next(Path(folder).glob("*.tgz"))) as archive:
            archive.extractall(folder, filter="data")
        refresh(Path(folder, "package", "dist", "svg"))


if __name__ == "__main__":
    main()
