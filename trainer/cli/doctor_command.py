"""`baoulo doctor`."""

import sys

import typer

from trainer.core.lexicon import message

_COLOURS = {"good": "green", "advice": "yellow", "fault": "red"}


def register(app: typer.Typer) -> None:
    app.command()(doctor)


def doctor() -> None:
    """Check the microphone, speaker, voice, models and database, and say how to mend each."""
    from trainer.app.doctor import examine

    healthy = True
    for finding in examine(lambda prompt: print(prompt, file=sys.stderr, flush=True)):
        status = typer.style(f"{message(f'doctor.status_{finding.status}'):8}", _COLOURS[finding.status])
        typer.echo(f"{status}  {message(f'doctor.title_{finding.part}')}: {finding.text}")
        healthy &= finding.status != "fault"
    typer.echo(f"\n{message('doctor.all_good' if healthy else 'doctor.some_faults')}")
    raise typer.Exit(0 if healthy else 1)
