"""What the narrator knows of a table from its earlier games."""

from dataclasses import replace

from trainer.core.machine import Past, Setup
from trainer.games.registry import listing_of
from trainer.store.database import Database
from trainer.store.journal import list_sittings
from trainer.store.players import folded_name

# A game left sooner than this has taught nobody its rules.
_TURNS_TO_LEARN = 8


def with_past(database: Database, setup: Setup) -> Setup:
    """People are known by name. A best counts only under the rules by which it was set."""
    usual = listing_of(setup.game).game.usual_rules
    rules = setup.options.get("rules", usual)
    people = {folded_name(each.name): seat for seat, each in enumerate(setup.players) if not each.bot_level}
    played, bests = dict.fromkeys(people.values(), 0), [0] * len(setup.players)
    for game in list_sittings(database, game=setup.game):
        if game.result is None:
            continue
        for name, scores in zip(game.players, game.result["scores"], strict=False):
            if (seat := people.get(folded_name(name))) is not None:
                played[seat] += game.result["turns"] >= _TURNS_TO_LEARN
                if (game.rules or usual) == rules:
                    bests[seat] = max(bests[seat], scores.get("best", 0))
    return replace(setup, past=Past(min(played.values(), default=0), tuple(bests) if any(bests) else ()))
