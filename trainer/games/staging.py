"""How each kind of event is staged, so that the table gives away no ending before it is told."""

from trainer.core.machine import Staging

TAKES_THE_FLOOR = frozenset(
    {"turn", "object", "placed", "special", "call", "claimed", "verdict"}
    | {"opening_roll", "rolled", "list", "duel_list", "duel_rolls", "duel_won"}
)
STAGING = {
    **dict.fromkeys(("object", "placed", "stolen", "piles_stolen", "piles_swapped"), Staging.STACKS),
    **dict.fromkeys(("shout", "doubt", "rolled", "moved", "square"), Staging.SUSPENSE),
    **dict.fromkeys(("duel", "duel_rolls", "duel_score"), Staging.SUSPENSE),
    "emptied": Staging.EMPTIED,
}
