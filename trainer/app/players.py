"""Changing a player's settings."""

from collections.abc import Iterable
from dataclasses import replace

from trainer.core.errors import BaouloError
from trainer.core.machine import Player
from trainer.decks.builtin import builtin_deck
from trainer.games.registry import check_name
from trainer.greek.sounds import phonemes
from trainer.store import takes
from trainer.store.database import Database
from trainer.store.players import load_player, save_player

PATIENCE_S = (2.0, 120.0)


def change_player(
    database: Database,
    name: str,
    *,
    patience_s: float | None = None,
    lenient: bool | None = None,
    accept: Iterable[tuple[str, str]] = (),
) -> Player:
    """`accept` pairs a card with a way to say it; an empty way forgets that card's."""
    if not name.strip():
        raise BaouloError("players.no_name")
    check_name(name := name.strip())
    if patience_s is not None and not PATIENCE_S[0] <= patience_s <= PATIENCE_S[1]:
        raise BaouloError("players.patience", least=PATIENCE_S[0], most=PATIENCE_S[1])
    with database.transaction():
        player = load_player(database, name)
        accepted = dict(player.accepted)
        for card, form in accept:
            if not phonemes(card) or (form and not phonemes(form)) or not (card + form).isprintable():
                raise BaouloError("players.not_greek", text=f"{card}={form}")
            known = (*accepted, *(card.text for card in builtin_deck()))
            text = next((text for text in known if phonemes(text) == phonemes(card)), card)
            accepted[text] = tuple(dict.fromkeys((*accepted.get(text, ()), form))) if form else ()
        player = replace(
            player,
            patience_s=patience_s or player.patience_s,
            lenient=player.lenient if lenient is None else lenient,
            accepted={text: forms for text, forms in accepted.items() if forms},
        )
        save_player(database, player)
    return player


def remembered_cards(database: Database, name: str) -> list[str]:
    """Those that the player has takes of."""
    return sorted({take.text for take in takes.load(database, name, audio=False)})


def forget_voice(database: Database, name: str) -> list[str]:
    """Returns a warning for each file that may keep traces."""
    from trainer.app.clinic import warnings_about
    from trainer.store.erasure import erase_players_voice

    check_name(name.strip())
    return warnings_about(database, erase_players_voice(database, name))
