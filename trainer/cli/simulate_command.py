"""`baoulo simulate`: bots play, and the tally is printed as JSON."""

import json
from dataclasses import asdict, replace
from typing import Annotated

import typer

from trainer.cli.options import DeckOption, GameArgument, GameOptions, ListsGames, game_options
from trainer.core.errors import BaouloError

MOST_GAMES = 1_000_000


def register(app: typer.Typer) -> None:
    app.command(cls=ListsGames)(simulate)


def simulate(
    game: GameArgument,
    seats: Annotated[int, typer.Option(help="How many bots play. In solo the narrator is the second.")] = 2,
    games: Annotated[int, typer.Option(help="How many games they play.")] = 100,
    seed: Annotated[int, typer.Option(help="The same seed gives the same games.")] = 0,
    level: Annotated[
        str, typer.Option("--level", "--levels", help="1 to 3 for all, or one for each seat: 1,3.")
    ] = "2",
    deck: DeckOption = None,
    cards: Annotated[int | None, typer.Option(help="A shorter deck of this many cards.")] = None,
    option: GameOptions = None,
    memory: Annotated[bool, typer.Option("--memory", help="key: the same as the game key-memory.")] = False,
) -> None:
    """Let bots play, and print who won as JSON."""
    from trainer.bots import simulation
    from trainer.decks.builtin import builtin_deck
    from trainer.decks.reader import load_deck
    from trainer.games.registry import check_seats, listing_of, make_setup, memory_version

    if not 1 <= games <= MOST_GAMES:
        raise BaouloError("games.games", most=MOST_GAMES)
    game = memory_version(game) if memory else game
    if listing_of(game).narrator_plays and seats == 2:
        seats = 1
    check_seats(game, seats)
    words = load_deck(deck) if deck else builtin_deck()
    setup = make_setup(game, (), bots=seats, seed=seed, deck=words, cards=cards, options=game_options(option))
    levels = _levels(level, len(setup.players))
    players = tuple(
        replace(player, bot_level=each) for player, each in zip(setup.players, levels, strict=True)
    )
    tally = simulation.simulate(replace(setup, players=players), games)
    typer.echo(json.dumps({"game": game, "levels": levels, **asdict(tally)}))


def _levels(text: str, seats: int) -> list[int]:
    from trainer.games.registry import LEVELS

    given = [part.strip() for part in text.split(",")]
    if len(given) not in (1, seats):
        raise BaouloError("games.levels", seats=seats)
    for part in given:
        if part not in map(str, LEVELS):
            raise BaouloError("games.level", level=part)
    return [int(part) for part in given] * (seats // len(given))
