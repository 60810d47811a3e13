"""Bare `baoulo`: serves the page."""

from typing import Annotated

import typer

from trainer.cli.options import ModelOption, RecognizerOption


def register(app: typer.Typer) -> None:
    @app.callback(invoke_without_command=True)
    def serve(
        context: typer.Context,
        port: Annotated[
            int | None,
            typer.Option(min=1, max=65535, help="The page's port. Default: 8765, or the next free one."),
        ] = None,
        no_browser: Annotated[bool, typer.Option("--no-browser", help="Do not open the browser.")] = False,
        recognizer: RecognizerOption = "whisper",
        model: ModelOption = None,
    ) -> None:
        if context.invoked_subcommand:
            # Given before a command's name, they must not be dropped in silence.
            context.default_map = {context.invoked_subcommand: {"recognizer": recognizer, "model": model}}
            return
        from trainer.web.server import serve_page

        serve_page(port, not no_browser, recognizer, model)
