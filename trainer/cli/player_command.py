"""`baoulo player`."""

from typing import Annotated

import typer

from trainer.core.errors import BaouloError
from trainer.core.lexicon import message


def register(app: typer.Typer) -> None:
    app.command()(player)


def player(
    name: str,
    patience: Annotated[
        float | None, typer.Option(metavar="SECONDS", help="How long they may pause.")
    ] = None,
    lenient: Annotated[
        bool | None,
        typer.Option("--lenient/--exact", help="Whether a near wording, such as a plural, passes."),
    ] = None,
    accept: Annotated[
        list[str] | None, typer.Option(metavar="CARD=FORM", help="How they say a card. CARD= forgets it.")
    ] = None,
    forget_voice: Annotated[
        bool, typer.Option("--forget-voice", help="Erase the recordings of how they say cards.")
    ] = False,
) -> None:
    """Show or change a player's settings. They apply from the next new game."""
    from trainer.app import players
    from trainer.store.database import open_database

    pairs = [pair.partition("=") for pair in accept or ()]
    for card, sign, _ in pairs:
        if not sign:
            raise BaouloError("players.no_form", text=card)
    with open_database() as database:
        forms = [(card.strip(), form.strip()) for card, _, form in pairs]
        changed = players.change_player(database, name, patience_s=patience, lenient=lenient, accept=forms)
        if forget_voice:
            print(*players.forget_voice(database, name) or [message("takes.forgotten")], sep="\n")
        remembered = players.remembered_cards(database, name)
    strictness = message("players.lenient" if changed.lenient else "players.exact")
    print(message("players.settings", name=changed.name, patience=changed.patience_s, strictness=strictness))
    for card, ways in changed.accepted.items():
        print(message("players.accepted", card=card, forms=", ".join(ways)))
    if remembered:
        print(message("takes.known", words=", ".join(remembered)))
