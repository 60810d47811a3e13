"""What the narrator remarks on: records, comebacks and last chances. No rule reads any of it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from trainer.core.verdict import Outcome, Verdict

if TYPE_CHECKING:
    from trainer.games.game import Game

_SHORTEST_BEST = 3
"""Beating less than this is no feat."""
_SHORTEST_STUMBLE = 5
_MILESTONE = 5


@dataclass(frozen=True, slots=True)
class Commentary:
    """What the narrator keeps in mind. Each mapping is by seat."""

    bests: Mapping[int, int] = field(default_factory=dict)
    rising: bool = True
    """Whether the last right recital was the longest so far."""
    stumbles: Mapping[int, int] = field(default_factory=dict)
    """The length at which a player last failed, until they have made it good."""
    lows: Mapping[int, int] = field(default_factory=dict)
    """How far down a player has been since falling well behind."""
    warned: frozenset[int] = frozenset()


def is_near_miss(game: "Game", verdict: Verdict) -> bool:
    slips = sum(mark.outcome is not Outcome.CORRECT for mark in verdict.marks)
    return slips == 1 and len(game.answer_key().cards) >= game.shortest_near_miss


def to_recital(game: "Game") -> None:
    """Once its verdict is public. It gets one remark at most."""
    seat, count, notes = game.reciter, len(game.answer_key().cards), game.commentary
    if game.outcome is Outcome.WRONG and count >= _SHORTEST_STUMBLE:
        game.commentary = replace(notes, stumbles={**notes.stumbles, seat: count})
    if game.outcome is not Outcome.CORRECT:
        return
    own, tables = notes.bests.get(seat, 0), max(notes.bests.values(), default=0)
    before = game.setup.past.bests[seat] if game.setup.past.bests else 0
    made_good = count >= notes.stumbles.get(seat, count + 1)
    # A growing trunk beats the table's best at every turn, which is news only now and then.
    notable = count // _MILESTONE > tables // _MILESTONE or (count >= _MILESTONE and not notes.rising)
    if before >= _SHORTEST_BEST and count > max(before, own):
        game.tell("record", seat=seat, count=count, how="higher" if own > before else "personal")
    elif made_good:
        game.tell("comeback", seat=seat, count=count, how="made_good")
    elif count > tables and notable:
        game.tell("record", seat=seat, count=count, how="table")
    game.commentary = replace(
        notes,
        bests={**notes.bests, seat: max(own, count)},
        rising=count > tables,
        stumbles={each: at for each, at in notes.stumbles.items() if not (made_good and each == seat)},
    )


def to_standings(game: "Game", progress: Sequence[int], gap: int) -> None:
    """A comeback is reaching the front, by one's own gain, from `gap` or more behind."""
    front, lows = max(progress), dict(game.commentary.lows)
    for seat, now in enumerate(progress):
        if now == front and now > lows.pop(seat, now):
            game.tell("comeback", seat=seat, how="level" if progress.count(front) > 1 else "ahead")
        elif front - now >= gap:
            lows[seat] = min(now, lows.get(seat, now))
    if lows != game.commentary.lows:
        game.commentary = replace(game.commentary, lows=lows)


def warn_once(game: "Game", kind: str, seat: int) -> None:
    if seat not in game.commentary.warned:
        game.commentary = replace(game.commentary, warned=game.commentary.warned | {seat})
        game.tell(kind, seat=seat)
