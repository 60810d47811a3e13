"""Arguments and options that several commands share."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

from trainer.app.hearing import RECOGNIZERS
from trainer.core.errors import BaouloError
from trainer.core.verdict import Rules

RULES = "|".join(Rules)
TypedOption = Annotated[
    bool, typer.Option("--typed", help="Read lines from standard input; no audio or model.")
]
RecognizerOption = Annotated[
    str, typer.Option("--recognizer", metavar="|".join(RECOGNIZERS), help="What hears the players.")
]
ModelOption = Annotated[
    str | None,
    typer.Option("--model", metavar="NAME_OR_FOLDER", help="A Whisper size, a hub name or a folder."),
]
SeedOption = Annotated[int | None, typer.Option("--seed", help="The same seed gives the same cards.")]
DeckOption = Annotated[Path | None, typer.Option("--deck", metavar="FILE", help="Your own word list.")]
ClientOption = Annotated[str, typer.Option("--client", metavar="CODE", help="The client's code.")]
GameArgument = Annotated[str, typer.Argument(metavar="GAME", help="One of the games below.")]
GameOptions = Annotated[
    list[str] | None,
    typer.Option("--option", metavar="NAME=VALUE", help="An option of the game, as listed below."),
]


def listing(title: str, rows: Callable[[], Iterable[tuple[str, str]]]) -> type[TyperCommand]:
    """A command whose help ends with a table. `rows` is called only then, so it may import a registry."""

    class Listing(TyperCommand):
        def format_epilog(self, ctx: Any, formatter: Any) -> None:
            with formatter.section(title):
                formatter.write_dl(list(rows()))

    return Listing


def _games() -> Iterable[tuple[str, str]]:
    from trainer.games.registry import LISTINGS

    for name, game in LISTINGS.items():
        options = []
        for option in game.options:
            default_first = dict.fromkeys((option.default, *option.choices))
            options.append(f"{option.name}={'|'.join(default_first)}")
        yield name, "  ".join((game.title, *options))


ListsGames = listing("Games (an option's first value is its default)", _games)


def game_options(pairs: list[str] | None) -> dict[str, str]:
    for pair in pairs or ():
        if "=" not in pair:
            raise BaouloError("games.option_form", given=pair)
    return dict(pair.split("=", 1) for pair in pairs or ())


def step_values(text: str) -> dict[str, Any]:
    """`trunk:minutes=8,level=4` as a step's fields."""
    name, _, settings = text.partition(":")
    pairs = [setting.partition("=") for setting in settings.split(",") if setting]
    if not all(value for _, _, value in pairs):
        raise BaouloError("clinic.bad_step", text=text)
    return {key.replace("-", "_"): value for key, _, value in pairs} | {"drill": name.lower()}
