"""`baoulo models`."""

from typing import Annotated

import typer

from trainer.core.errors import BaouloError
from trainer.core.lexicon import message


def register(app: typer.Typer) -> None:
    models = typer.Typer(help="Show and download models.", no_args_is_help=True, rich_markup_mode=None)
    models.command("list")(list_models)
    models.command("get")(get_model)
    models.command("decline")(decline)
    app.add_typer(models, name="models")


def list_models() -> None:
    """Show the known models, and which are on this computer."""
    from trainer.core.paths import models_home
    from trainer.speech.models import inventory

    rows = [message("models.columns").split("|")]
    for model, state in inventory():
        size = f"{model.megabytes} MB" if model.megabytes else "-"
        use = message(f"models.use_{model.kind}")
        rows.append([model.name, use, size, model.licence or "-", message(f"models.state_{state}")])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        print("  ".join(map(str.ljust, row, widths)).rstrip())
    print(f"\n{message('models.folder', folder=models_home())}")


def get_model(
    name: Annotated[
        str, typer.Argument(help="recommended, a listed name, a Whisper size, or owner/name on the hub.")
    ],
    source: Annotated[
        str | None,
        typer.Option("--from", metavar="FOLDER", help="Copy from a folder, a zip file or a zip file's URL."),
    ] = None,
) -> None:
    """Download a model, or mend a damaged one. A broken download goes on where it stopped."""
    from trainer.cli.progress import download_bar
    from trainer.speech.models import (
        BETTER_DECODER,
        BETTER_WHISPER,
        DEFAULT_WHISPER,
        copy_model,
        ensure_model,
    )

    recommended = name.lower() == "recommended"
    for each in (DEFAULT_WHISPER, BETTER_WHISPER, BETTER_DECODER) if recommended else (name,):
        try:
            with download_bar() as progress:
                folder = copy_model(each, source, progress) if source else ensure_model(each, progress)
        except BaouloError as error:
            # The folder may come from a laptop that does without the largest model.
            if not (recommended and each == BETTER_DECODER and error.key == "models.not_a_model"):
                raise
            print(message("models.not_in_source", name=each, source=source))
            continue
        print(message("models.ready", name=each, folder=folder), flush=True)


def decline() -> None:
    """Do not fetch the larger models in the background. `models get recommended` still does."""
    from trainer.app.better_ear import set_declined

    set_declined(True)
    print(message("models.declined"))
