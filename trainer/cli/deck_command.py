"""`baoulo deck`: word lists."""

from pathlib import Path
from typing import Annotated

import typer


def register(app: typer.Typer) -> None:
    deck = typer.Typer(help="Work with word lists.", no_args_is_help=True, rich_markup_mode=None)
    deck.command()(check)
    app.add_typer(deck, name="deck")


def check(
    file: Annotated[
        Path | None,
        typer.Argument(
            help="A .txt, .csv, .tsv, .xlsx, .ods, .docx or .odt word list. Without it, the built-in deck."
        ),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the cards and problems as JSON.")] = False,
) -> None:
    """Show the cards that a word list gives, and each problem by row."""
    import json
    from dataclasses import asdict

    from trainer.core.lexicon import message
    from trainer.decks.builtin import builtin_deck
    from trainer.decks.checks import review
    from trainer.decks.reader import read_file
    from trainer.greek.grammar import narrated

    reading = read_file(file) if file else review(enumerate(builtin_deck(), 1))
    if as_json:
        cards = [{**asdict(card), "spoken": narrated(card)} for card in reading.cards]
        problems = [asdict(problem) for problem in reading.problems]
        print(json.dumps({"cards": cards, "problems": problems}, ensure_ascii=False))
        return
    for row, card in zip(reading.rows, reading.cards, strict=True):
        print(f"{row:>4}  {card.text}  ({narrated(card)})")
    print()
    for problem in reading.problems:
        print(
            message(
                "decks.line" if problem.kept else "decks.line_left_out",
                row=problem.row,
                message=problem.message,
            )
        )
    print(message("decks.summary", cards=len(reading.cards), problems=len(reading.problems)))
