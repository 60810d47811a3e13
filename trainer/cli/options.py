"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

TypedOption = Annotated[
    bool, typer.Option("--typed", help="Read lines from standard input; no audio or model.")
]
RecognizerOption = Annotated[str, typer.Option("--recognizer", help="whisper or vosk.")]
ModelOption = Annotated[
    str | None,
    typer.Option("--model", metavar="NAME_OR_FOLDER", help="A Whisper size, a hub name or a folder."),
]
SeedOption = Annotated[int | None, typer.Option("--seed", help="The same seed gives the same cards.")]
DeckOption = Annotated[Path | None, typer.Option("--deck", metavar="FILE", help="Your own word list.")]
