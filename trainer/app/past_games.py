"""What the narrator knows of a table from its earlier games."""

from dataclasses import replace

from trainer.core.machine import Past, Setup
from trainer.greek.letters import bare
from trainer.store.database import Database
from trainer.store.journal import list_sittings

# A game left sooner than this has taught nobody its rules.
_TURNS_TO_LEARN = 8


def with_past(database: Database, setup: Setup) -> Setup:
    """People are known by name, whatever its case or accents."""
    earlier = list_sittings(database, game=setup.game)
    played, bests = [], []
    for player in setup.players:
        own = [
            (game.result["turns"], game.result["scores"][seat].get("best", 0))
            for game in earlier
            for seat, name in enumerate(game.players)
            if game.result and bare(name) == bare(player.name) and not player.bot_level
        ]
        bests.append(max((best for _, best in own), default=0))
        if not player.bot_level:
            played.append(sum(turns >= _TURNS_TO_LEARN for turns, _ in own))
    return replace(setup, past=Past(min(played, default=0), tuple(bests)) if any(played + bests) else Past())
