"""`baoulo quit`."""

import typer

from trainer.core.lexicon import message


def register(app: typer.Typer) -> None:
    app.command("quit")(quit_page)


def quit_page() -> None:
    """Stop the Baoulo that is serving the page. What was played is saved."""
    from trainer.app.running import quit_running

    typer.echo(message("page.has_quit" if quit_running() else "page.not_running"))
