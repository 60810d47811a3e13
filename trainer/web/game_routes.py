"""Choosing, starting and looking back on games. Playing them happens on the socket."""

from typing import Annotated, Any

from fastapi import APIRouter, Path
from pydantic import Field

from trainer.app.players import change_player, forget_voice, remembered_cards
from trainer.app.sittings import another_go, new_game
from trainer.app.solo_games import solo_records
from trainer.core.plain import plain
from trainer.games.registry import LISTINGS, MAX_NAME_LETTERS, level_names
from trainer.greek.letters import bare
from trainer.store.journal import abandon, list_sittings
from trainer.store.players import load_player
from trainer.store.settings import get_setting, set_setting
from trainer.web.routing import Body, TheHub
from trainer.web.stored_games import decks, find_deck, stored_setup

router = APIRouter(prefix="/api")

GameId = Annotated[int, Path(ge=0, lt=2**31)]


class NewGame(Body):
    game: str
    names: Annotated[list[str], Field(max_length=100)]
    bots: Annotated[int, Field(le=100)] = 0
    level: int = 2
    deck: str = "builtin"
    minutes: float | None = None
    cards: Annotated[int, Field(lt=2**31)] | None = None
    options: dict[str, str] = Field(default_factory=dict)


class PlayerSettings(Body):
    """What is left out stays as it is, since another tab may have changed it."""

    name: str
    patience_s: float | None = None
    lenient: bool | None = None


@router.get("/games")
def menu(hub: TheHub) -> dict[str, Any]:
    unfinished = list_sittings(hub.database, unfinished=True)
    return {
        "games": {
            name: {
                field: plain(getattr(listing, field))
                for field in ("title", "blurb", "min_seats", "max_seats", "minutes", "options")
            }
            for name, listing in LISTINGS.items()
        },
        "levels": list(level_names().items()),
        "decks": [(deck_id, title) for deck_id, (title, _) in decks(hub.database).items()],
        "name_letters": MAX_NAME_LETTERS,
        "last": get_setting(hub.database, "last_games", {}),
        "unfinished": [
            {"id": game.id, "game": game.game, "players": game.players, "at": game.played_at}
            for game in unfinished
        ],
    }


@router.post("/games")
def start_game(hub: TheHub, wanted: NewGame) -> dict[str, int]:
    choices = wanted.model_dump(exclude={"game", "names", "deck"})
    deck = find_deck(hub.database, wanted.deck)
    game_id = new_game(hub.database, wanted.game, wanted.names, deck=deck, **choices)
    with hub.database.transaction():
        last = get_setting(hub.database, "last_games", {})
        last["solo" if wanted.game == "solo" else "together"] = wanted.model_dump()
        set_setting(hub.database, "last_games", last)
    return {"id": game_id}


@router.get("/games/{game_id}")
def game_box(hub: TheHub, game_id: GameId) -> dict[str, Any]:
    """What anyone may see before the deal: the whole deck, in alphabetical order, and the board."""
    setup = stored_setup(hub.database, game_id)
    return {
        "title": LISTINGS[setup.game].title,
        "board": plain(setup.materials.board),
        "deck": plain(sorted(setup.deck, key=lambda card: bare(card.text))),
    }


@router.post("/games/{game_id}/again")
def play_again(hub: TheHub, game_id: GameId) -> dict[str, int]:
    return {"id": another_go(hub.database, stored_setup(hub.database, game_id))}


@router.post("/games/{game_id}/abandon")
def abandon_game(hub: TheHub, game_id: GameId) -> None:
    stored_setup(hub.database, game_id)
    abandon(hub.database, game_id)


@router.get("/solo")
def solo_history(hub: TheHub, name: str) -> Any:
    return plain(solo_records(hub.database, name))


@router.get("/player")
def player_settings(hub: TheHub, name: str) -> dict[str, Any]:
    player = load_player(hub.database, name)
    settings = {field: getattr(player, field) for field in PlayerSettings.model_fields}
    return settings | {"remembered": remembered_cards(hub.database, name)}


@router.patch("/player")
def change_player_settings(hub: TheHub, settings: PlayerSettings) -> None:
    change_player(hub.database, **settings.model_dump())


@router.delete("/player/voice")
def erase_voice(hub: TheHub, name: str) -> dict[str, list[str]]:
    return {"warnings": forget_voice(hub.database, name)}
