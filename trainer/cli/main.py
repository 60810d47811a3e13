"""The `baoulo` command. Each sub-command's module defers its heavy imports, so help is instant."""

import importlib
import io
import os
import pkgutil
import sys
import traceback

import typer

import trainer.cli
from trainer.app.faults import fault_log, keep_fault_log, known_cause, log_path
from trainer.core.errors import BaouloError
from trainer.speech.recognition.memory import share_freed_memory

app = typer.Typer(
    help="Το Μπαούλο του κυρ Γιάννη: an offline, voice-driven Greek memory trainer.",
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)


def _register_commands() -> None:
    for found in pkgutil.iter_modules(trainer.cli.__path__):
        if found.name.endswith("_command"):
            importlib.import_module(f"trainer.cli.{found.name}").register(app)


def main() -> None:
    # Nothing here gains from numpy's own threads, and they spin as it is imported.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # A key is answered in many short turns, and each would wait 5 ms for a thread that is judging.
    sys.setswitchinterval(0.001)
    share_freed_memory()
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        # Windows pipes and C locales default to encodings with no Greek.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    keep_fault_log()
    try:
        _register_commands()
        app(prog_name="baoulo")
    except BaouloError as error:
        sys.exit(str(error))
    except Exception as error:
        fault_log.add("command", error)
        cause = known_cause(error)
        if cause is None:
            traceback.print_exc()
        sys.exit(str(cause or BaouloError("faults.unexpected", path=log_path())))
