"""The Windows zip, and the installer of the same files."""

import shutil
from collections.abc import Iterator, Mapping
from pathlib import Path

from bundling.layout import Order, lay_out, write_zip
from bundling.runtime import WINDOWS
from bundling.tools import HERE, makensis, project, run, say, scratch, texts


def build(order: Order) -> Iterator[Path]:
    with scratch() as work:
        folder = work / "Baoulo"
        lay_out(WINDOWS, folder, with_models=order.with_models)
        # In a folder of its own, since `baoulo` would otherwise mean Baoulo.exe.
        (folder / "command").mkdir()
        command = '@"%~dp0..\\python\\python.exe" -X utf8 "%~dp0..\\start.py" --console %*\r\n'
        (folder / "command" / "baoulo.cmd").write_bytes(command.encode("ascii"))
        _compile("launcher.nsi", work, {"OUT": folder / "Baoulo.exe"})
        yield write_zip(folder, order.file("windows", ".zip"), quick=order.quick)

        installer = order.file("windows", "-setup.exe")
        say(f"Writing {installer.name}")
        megabytes = sum(file.stat().st_size for file in folder.rglob("*")) // 2**20
        facts = {"FILES": folder, "MEGABYTES": megabytes, "COMPRESSOR": "zlib" if order.quick else "lzma"}
        _compile("installer.nsi", work, {"OUT": work / installer.name, **facts})
        yield Path(shutil.move(work / installer.name, installer))


def _compile(script: str, work: Path, facts: Mapping[str, object]) -> None:
    """Each fact, and each Greek text as TEXT_NAME, is a constant in the script."""
    greek = {f"TEXT_{name.upper()}": text for name, text in texts().items()}
    constants = {"VERSION": project()["version"], "HERE": HERE, **greek, **facts}
    lines = [f'!define {name} "{_quoted(str(value))}"' for name, value in constants.items()]
    lines += [f'!include "${{HERE}}/{name}"' for name in ("common.nsh", script)]
    (work / script).write_text("\n".join(lines) + "\n", encoding="utf-8")
    run(makensis(), "-V2", "-INPUTCHARSET", "UTF8", work / script, variables={"LC_ALL": "C.UTF-8"})


def _quoted(text: str) -> str:
    return text.replace('"', '$\\"').replace("\n", "$\\r$\\n")
