"""A package's way into Baoulo. There is no console, so a failure is shown in a window.

`start.py --console ARGUMENTS` is the `baoulo` command. This file must work with any library missing.
"""

import os
import sys
from pathlib import Path
from typing import NoReturn

HERE = Path(__file__).resolve().parent
EXPLAINED = 70
"""Tells the launcher that the user has seen the cause."""


def text(name: str) -> str:
    import tomllib

    return str(tomllib.loads((HERE / "messages.toml").read_text(encoding="utf-8"))[name])


def show(problem: str) -> NoReturn:
    if sys.platform == "win32":
        import ctypes

        stop_sign, in_front = 0x10, 0x10000
        ctypes.windll.user32.MessageBoxW(None, problem, text("name"), stop_sign | in_front)
    elif sys.platform == "darwin":
        import subprocess

        alert = ["on run texts", "display alert (item 1 of texts) message (item 2 of texts)", "end run"]
        subprocess.run(["osascript", *(f"-e{line}" for line in alert), text("name"), problem], check=False)
    else:
        print(problem, file=sys.stderr)
    sys.exit(EXPLAINED)


def start() -> None:
    for name in ("stdin", "stdout", "stderr"):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, "r+", encoding="utf-8"))  # noqa: PTH123, SIM115
    # Intel's OpenMP pins no threads for us anyway, and its survey of the processors aborts under Wine.
    os.environ.setdefault("KMP_AFFINITY", "disabled")
    os.environ["BAOULO_PACKAGE"] = str(HERE)
    os.environ["BAOULO_COMMAND"] = f'"{HERE / "command" / "baoulo"}"'
    try:
        from trainer.cli.main import main
    except (ImportError, OSError) as error:
        sys.exit(text("incomplete").format(part=getattr(error, "name", None) or error))
    main()


if __name__ == "__main__":
    if sys.argv[1:2] == ["--console"]:
        del sys.argv[1]
        start()
    else:
        try:
            start()
        except SystemExit as ending:
            if isinstance(ending.code, str):
                show(ending.code)
            raise
