"""`baoulo play` and `baoulo resume`."""

from typing import Annotated

import typer

from trainer.cli.options import (
    RULES,
    DeckOption,
    GameArgument,
    GameOptions,
    ListsGames,
    ModelOption,
    RecognizerOption,
    SeedOption,
    TypedOption,
    game_options,
)
from trainer.core.lexicon import load, message


def register(app: typer.Typer) -> None:
    app.command(cls=ListsGames)(play)
    app.command()(resume)


def play(
    game: GameArgument,
    players: Annotated[
        str | None, typer.Option(metavar="NAMES", help="Comma-separated, youngest first.")
    ] = None,
    bots: Annotated[int, typer.Option(help="How many bots join.")] = 0,
    level: Annotated[int, typer.Option(help="The memory of the bots or the narrator, 1 to 3.")] = 2,
    minutes: Annotated[float | None, typer.Option(help="A time limit.")] = None,
    cards: Annotated[int | None, typer.Option(help="A shorter deck of this many cards.")] = None,
    rules: Annotated[
        str | None, typer.Option(metavar=RULES, help="game allows repeats; gentle, corrections too.")
    ] = None,
    referee: Annotated[str | None, typer.Option(help="trunk: calls or silent.")] = None,
    hands: Annotated[str | None, typer.Option(help="trunk: hidden or open.")] = None,
    duels: Annotated[str | None, typer.Option(help="key: dice or recite.")] = None,
    memory: Annotated[
        bool, typer.Option("--memory", help="key: recitals move the knights. Same as the game key-memory.")
    ] = False,
    option: GameOptions = None,
    seed: SeedOption = None,
    deck: DeckOption = None,
    typed: TypedOption = False,
    recognizer: RecognizerOption = "whisper",
    model: ModelOption = None,
) -> None:
    """Play a game in the terminal, by microphone or by typed lines."""
    from trainer.app.sittings import LiveSitting, begin, game_setup
    from trainer.cli.terminal import run_in_terminal
    from trainer.decks.reader import load_deck
    from trainer.games.registry import memory_version
    from trainer.store.database import open_database

    names = [message("terminal.unnamed_player")] if players is None else players.split(",")
    options = {"rules": rules, "referee": referee, "hands": hands, "duels": duels}
    with open_database() as database:
        setup = game_setup(
            database,
            memory_version(game) if memory else game,
            [name.strip() for name in names if name.strip()],
            bots=bots,
            level=level,
            seed=seed,
            deck=load_deck(deck) if deck else None,
            minutes=minutes,
            cards=cards,
            options={name: value for name, value in options.items() if value is not None}
            | game_options(option),
        )
        if not run_in_terminal(
            lambda: LiveSitting(database, begin(database, setup)), typed, recognizer, model
        ):
            print(message("terminal.saved"), flush=True)


def resume(
    number: Annotated[int | None, typer.Argument(metavar="[NUMBER]", help="As --list shows it.")] = None,
    listing: Annotated[bool, typer.Option("--list", help="List the unfinished games instead.")] = False,
    typed: TypedOption = False,
    recognizer: RecognizerOption = "whisper",
    model: ModelOption = None,
) -> None:
    """Go on with the last unfinished game, or the one with that number."""
    from trainer.app.sittings import LiveSitting, unfinished_game, unfinished_games
    from trainer.cli.terminal import run_in_terminal
    from trainer.coach import TRAINING
    from trainer.games.registry import LISTINGS
    from trainer.store.codec import local_time
    from trainer.store.database import open_database

    with open_database() as database:
        if listing:
            titles = {name: each.title for name, each in LISTINGS.items()}
            titles[TRAINING] = load("narration/training")["title"]
            rows = [
                f"{game.id}\t{game.game}\t{titles[game.game]}\t{', '.join(game.players)}"
                f"\t{local_time(game.played_at):%d/%m/%Y %H:%M}"
                for game in unfinished_games(database)
            ]
            print("\n".join(rows) or message("table.nothing_to_resume"))
            return
        chosen = unfinished_game(database, number)
        if not run_in_terminal(lambda: LiveSitting(database, chosen.id), typed, recognizer, model):
            print(message("terminal.saved"), flush=True)
