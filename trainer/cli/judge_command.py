"""`baoulo judge`."""

import json
import sys
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

from trainer.cli.options import RULES, ModelOption, RecognizerOption
from trainer.cli.verdict_words import in_words
from trainer.core.errors import BaouloError


class _ManyCards(TyperCommand):
    """Lets one `--expect` take every card up to the next option."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        spread: list[str] = []
        in_cards = False
        for argument in args:
            if argument.startswith("--"):
                in_cards = argument.partition("=")[0] == "--expect"
            elif in_cards and spread[-1] != "--expect":
                spread.append("--expect")
            spread.append(argument)
        return super().parse_args(ctx, spread)


def register(app: typer.Typer) -> None:
    app.command(cls=_ManyCards)(judge)


def judge(
    expect: Annotated[list[str] | None, typer.Option(metavar="CARD...", help="The cards, in order.")] = None,
    audio: Annotated[
        Path | None, typer.Option(metavar="FILE", help="WAV, M4A, MP3, WebM, Ogg or FLAC.")
    ] = None,
    text: Annotated[str | None, typer.Option(help="A typed recital.")] = None,
    deck: Annotated[Path | None, typer.Option(metavar="FILE", help="Other cards that may be said.")] = None,
    rules: Annotated[
        str, typer.Option(metavar=RULES, help="game allows repeats; gentle, corrections too.")
    ] = "exact",
    voice: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="JSON that lists the speaker's own takes of each card."),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the answer as JSON.")] = False,
    batch: Annotated[
        Path | None, typer.Option(metavar="CASES", help="Judge each line of a JSONL file.")
    ] = None,
    live: Annotated[
        bool, typer.Option("--live", help="Feed audio at the pace of speech; time the wait.")
    ] = False,
    recognizer: RecognizerOption = "whisper",
    model: ModelOption = None,
) -> None:
    """Judge one recital, or many."""
    from trainer.app.cases import Case, CaseJudge, NoEarError, as_answer, rules_named
    from trainer.app.hearing import open_ear
    from trainer.cli.progress import download_bar
    from trainer.core.ports import Ear

    if batch and (expect or audio or text is not None):
        raise BaouloError("judge.batch_alone")
    if not batch and (audio is None) == (text is None):
        raise BaouloError("judge.one_source")
    chosen = rules_named(rules)

    def ear() -> Ear:
        with download_bar() as progress:
            return open_ear(recognizer, model, progress, _notify if batch else lambda _: None)

    referee = CaseJudge(ear, live=live)
    try:
        if batch:
            for answer in referee.answers(batch, deck, chosen, voice):
                _print_json(answer)
            return
        verdict, seconds = referee.judge(Case(expect or [], deck, audio, text, chosen, voice))
    except NoEarError as error:
        raise error.args[0] from None
    if as_json:
        _print_json(as_answer(verdict, seconds))
    else:
        print("\n".join(in_words(verdict)))


def _notify(notice: str) -> None:
    print(notice, file=sys.stderr, flush=True)


def _print_json(answer: dict[str, Any]) -> None:
    print(json.dumps(answer, ensure_ascii=False), flush=True)
