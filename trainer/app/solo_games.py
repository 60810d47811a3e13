"""A person's games against the narrator, and their bests."""

from dataclasses import dataclass

from trainer.core.verdict import Rules
from trainer.games.solo import LIVES, PLAYER, Solo
from trainer.store.database import Database
from trainer.store.journal import list_sittings
from trainer.store.players import folded_name


@dataclass(frozen=True, slots=True)
class SoloGame:
    at: str
    best: int
    catches: int


@dataclass(frozen=True, slots=True)
class SoloRecord:
    best: int
    catches: int
    games: tuple[SoloGame, ...]
    """In the order in which they were last played."""


def solo_records(database: Database, name: str) -> dict[Rules, SoloRecord]:
    """A chain with corrections allowed is not one without, so each set of rules has its own.

    A game counts once anything in it has been won or lost.
    One from before rules could be chosen has the usual ones.
    """
    games: dict[Rules, list[SoloGame]] = {rules: [] for rules in Rules}
    for game in reversed(list_sittings(database, game="solo")):
        if game.result and folded_name(game.players[PLAYER]) == folded_name(name):
            score = game.result["scores"][PLAYER]
            if score["best"] or score["catches"] or score["lives"] < LIVES:
                played = SoloGame(game.played_at, score["best"], score["catches"])
                games[Rules(game.rules or Solo.usual_rules)].append(played)
    return {
        rules: SoloRecord(
            max((game.best for game in own), default=0),
            max((game.catches for game in own), default=0),
            tuple(own),
        )
        for rules, own in games.items()
    }
