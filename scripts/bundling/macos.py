"""An app for each kind of Mac."""

import plistlib
import shutil
from collections.abc import Iterator
from pathlib import Path

from bundling.layout import Order, lay_out, write_zip
from bundling.runtime import APPLE_SILICON, INTEL_MAC
from bundling.tools import HERE, PYTHON, project, scratch, texts

_KINDS = {"mac-apple-silicon": (APPLE_SILICON, "arm64"), "mac-intel": (INTEL_MAC, "x86_64")}


def build(order: Order) -> Iterator[Path]:
    for kind, (target, architecture) in _KINDS.items():
        with scratch() as work:
            contents = work / "Baoulo.app" / "Contents"
            resources = contents / "Resources"
            lay_out(target, resources, with_models=order.with_models)
            shutil.copyfile(HERE / "icon.icns", resources / "Baoulo.icns")
            (contents / "Info.plist").write_bytes(
                plistlib.dumps(_description(architecture, target.oldest_macos))
            )
            _write_script("mac_launcher.sh", contents / "MacOS" / "Baoulo")
            _write_script("command.sh", resources / "command" / "baoulo")
            yield write_zip(contents.parent, order.file(kind, ".zip"), quick=order.quick)


def _write_script(name: str, file: Path) -> None:
    script = (HERE / name).read_text(encoding="utf-8")
    for blank, value in {"PYTHON": PYTHON, "WRONG_MAC": texts()["wrong_mac"]}.items():
        script = script.replace(f"@{blank}@", value)
    file.parent.mkdir()
    file.write_text(script, encoding="utf-8")
    file.chmod(0o755)


def _description(architecture: str, oldest_macos: str) -> dict[str, object]:
    return {
        "CFBundleName": "Baoulo",
        "CFBundleDisplayName": texts()["name"],
        "CFBundleDevelopmentRegion": "el",
        "CFBundleExecutable": "Baoulo",
        "CFBundleIconFile": "Baoulo.icns",
        "CFBundleIdentifier": "org.baoulo.Baoulo",
        "CFBundleInfoDictionaryVersion": "6.0",
        "CFBundlePackageType": "APPL",
        "CFBundleShortVersionString": project()["version"],
        "CFBundleVersion": project()["version"],
        # A script has no architecture of its own, and macOS would ask to install Rosetta.
        "LSArchitecturePriority": [architecture],
        "LSMinimumSystemVersion": oldest_macos,
        "LSUIElement": True,
    }
