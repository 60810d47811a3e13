"""Following a player who goes back: what they said first, and what they settled on.

Where their words can be read in several ways, each is followed, and the one nearest the cards is taken.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from rapidfuzz.distance import Indel, LCSseq

from trainer.core.cards import Card
from trainer.judge.mentions import Stance
from trainer.judge.pieces import Piece
from trainer.judge.signs import Sign

_WAYS_FOLLOWED = 12
# Each is less than one card out of place, so they only settle ties.
_CHANGE, _DOUBT, _REPEAT, _LEFT_OUT = 0.3, 0.4, 0.01, 0.001

Things = tuple[Piece, ...]


@dataclass(frozen=True, slots=True)
class RecitalStep:
    """What the talk before a thing says, and then the thing. The last step has none."""

    sign: Sign
    piece: Piece | None = None
    stance: Stance = Stance.OFFERED
    optional: float | None = None
    """Set if it counts only where its card is wanted: the lower, the better it was heard."""


@dataclass(frozen=True, slots=True)
class Attempts:
    last: Things = ()
    repeats: Things = ()
    in_doubt: Things = ()
    """Things that may have been taken back."""
    maybe: Things = ()
    """Words that may be things or talk. They take no place, so that they upset no replay."""
    changed: bool = False
    frozen: Things = ()
    """The first attempt, up to the latest change."""
    reached: int = 0
    """How many of the cards `frozen` answers for."""
    cursor: int | None = None
    """While going over things again, the place of the one that should come next."""
    replay: Things = ()
    retracted: bool = False
    """Whether all from the cursor on is dropped unless it is said again."""
    slot: int | None = None
    """Where a thing was just struck out by name."""
    cost: float = 0.0

    @property
    def first(self) -> Things:
        said = {thing.card for thing in self.frozen if thing.card}
        rest = self.last[self.reached :]
        return (
            *self.frozen,
            *(thing for thing in rest if thing not in self.frozen and thing.card not in said),
        )


class Follower:
    def __init__(self, cards: Sequence[Card], *, any_order: bool, literal: bool) -> None:
        """`literal` says that a player goes back only where they say so."""
        self._literal = literal
        self._cards = [card.text for card in cards]
        self._any_order = any_order

    def follow(self, steps: Sequence[RecitalStep]) -> tuple[Attempts, bool]:
        """Also whether the player is still going over it again."""
        ways = [Attempts()]
        for step in steps:
            found = (
                new for way in ways for signed in self._signed(way, step) for new in self._said(signed, step)
            )
            ways = list(found) or [_appended(ways[0], step)]
            if len(ways) > _WAYS_FOLLOWED:
                ways = sorted(dict.fromkeys(ways), key=self._promise)[:_WAYS_FOLLOWED]
        best = min(ways, key=lambda way: self._promise(self._closed(way), whole=True))
        return self._closed(best), best.cursor is not None

    def _promise(self, way: Attempts, *, whole: bool = False) -> float:
        said = _texts(way.last[: way.cursor])
        if self._any_order:
            return way.cost + Indel.distance(sorted(said), sorted(self._cards))
        reached = self._reach(said)
        to_come = (len(self._cards) - reached) * (0.9 if whole else 0.5)
        return way.cost + to_come + Indel.distance(said, self._cards[:reached])

    def _reach(self, said: list[str]) -> int:
        if said == self._cards[: len(said)]:
            return len(said)
        blocks = [block for block in LCSseq.editops(self._cards, said).as_matching_blocks() if block.size]
        reached = blocks[-1].a + len(said) - blocks[-1].b if blocks else len(said)
        return min(reached, len(self._cards))

    def _signed(self, way: Attempts, step: RecitalStep) -> Iterator[Attempts]:
        latest = (len(way.last) if way.cursor is None else way.cursor) - 1
        if latest < 0 or not step.sign or way.slot is not None:
            yield way
            return
        if Sign.TAKES_BACK not in step.sign:
            unclear = step.sign & (Sign.NO | Sign.AT_ODDS) and step.stance is not Stance.DENIED
            yield _doubting(way, way.last[latest]) if unclear else way
        if Sign.MAY_MEND not in step.sign:
            return
        places = {latest}
        card = step.piece.card if step.piece else None
        if card and not self._any_order and card.text in self._cards:
            own = min(self._cards.index(card.text), latest)
            # Saying the last card again may put an order right, but withdraws no stranger before it.
            if set(_texts(way.last[own:])) <= set(self._cards) or card != way.last[latest].card:
                places.add(own)
        for place in sorted(places):
            yield replace(way, cursor=place, retracted=True, replay=(), repeats=way.repeats + way.replay)

    def _said(self, way: Attempts, step: RecitalStep) -> Iterator[Attempts]:
        piece = step.piece
        if piece is None:
            yield way
        elif step.stance is Stance.DENIED:
            yield self._struck_out(way, piece)
        elif step.stance is Stance.MAYBE_DENIED:
            said = [thing for thing in way.last if thing.card == piece.card]
            yield from (
                [_doubting(way, said[-1])] if said else (way, *self._offered(_doubting(way, piece), piece))
            )
        elif step.stance is Stance.AFTER_NO:
            yield self._struck_out(way, piece)
            if way.last and way.cursor is None:
                yield from self._offered(replace(way, cursor=len(way.last) - 1, retracted=True), piece)
        elif step.optional is None:
            yield from self._offered(way, piece)
            if piece.doubtful:
                yield replace(way, maybe=(*way.maybe, piece), cost=way.cost + _DOUBT)
            if Sign.BEFORE in step.sign and way.last and way.cursor is None:
                yield self._changed(way, (*way.last[:-1], piece, way.last[-1]))
        else:
            yield replace(way, cost=way.cost + _LEFT_OUT * (1 - step.optional))
            yield from (new for new in self._offered(way, piece) if self._wants(way, new, piece))

    def _wants(self, before: Attempts, after: Attempts, piece: Piece) -> bool:
        """An optional thing may fill a place or go on with a replay, and do nothing else."""
        if before.cursor is not None and not before.retracted:
            return after.last == before.last
        text = piece.card.text if piece.card else ""
        return piece in after.last and _texts(after.last).count(text) <= self._cards.count(text)

    def _offered(self, way: Attempts, piece: Piece) -> Iterator[Attempts]:
        slot, way = way.slot, replace(way, slot=None)
        if slot is not None and slot < len(way.last):
            yield replace(way, last=(*way.last[:slot], piece, *way.last[slot:]))
        if way.cursor is None and self._literal:
            yield replace(way, last=(*way.last, piece))
            return
        if way.cursor is None:
            if not self._is_an_echo(way, piece):
                yield replace(way, last=(*way.last, piece))
        elif piece.card and way.last[way.cursor].card == piece.card:
            yield self._gone_over(way, piece, way.cursor)
            return
        elif not self._hides_a_replay(way):
            kept = replace(way, repeats=way.repeats + way.replay)
            yield self._changed(kept, (*way.last[: way.cursor], piece))
        earlier = [
            at for at, thing in enumerate(way.last[: way.cursor]) if piece.card and thing.card == piece.card
        ]
        for at in earlier[-2:]:
            yield self._gone_over(
                way, piece, len(way.last) - 1 if self._any_order and not way.retracted else at
            )

    def _hides_a_replay(self, way: Attempts) -> bool:
        """Whether a change here would drop the real start of the replay, and with it any card skipped."""
        kept = set(_texts(way.last[: way.cursor])) - {""}
        again = kept.intersection(_texts(way.last[way.cursor :]))
        return bool(way.replay) and any(self._cards.count(text) < 2 for text in again)

    def _is_an_echo(self, way: Attempts, piece: Piece) -> bool:
        if not piece.card or not way.last or way.last[-1].card != piece.card:
            return False
        return _texts(way.last).count(piece.card.text) >= self._cards.count(piece.card.text)

    def _gone_over(self, way: Attempts, piece: Piece, at: int) -> Attempts:
        way = replace(way, replay=(*way.replay, piece), cursor=at + 1, cost=way.cost + _REPEAT)
        if at + 1 < len(way.last):
            return way
        return replace(way, repeats=way.repeats + way.replay, replay=(), cursor=None, retracted=False)

    def _struck_out(self, way: Attempts, piece: Piece) -> Attempts:
        places = [at for at, thing in enumerate(way.last) if _same(thing, piece)]
        if not places:
            return way
        at = places[-1]
        return replace(self._changed(way, way.last[:at] + way.last[at + 1 :]), slot=at)

    def _changed(self, way: Attempts, last: Things) -> Attempts:
        first = way.first
        return Attempts(
            last,
            way.repeats,
            way.in_doubt,
            way.maybe,
            changed=True,
            frozen=first,
            reached=0 if self._any_order else max(way.reached, self._reach(_texts(first))),
            cost=way.cost + _CHANGE,
        )

    def _closed(self, way: Attempts) -> Attempts:
        """What was taken back and not said again is gone. A replay that stops short only added things."""
        if way.cursor is None:
            return way
        if way.retracted:
            return self._changed(way, way.last[: way.cursor])
        return replace(way, last=way.last + way.replay, cursor=None, replay=())


def _appended(way: Attempts, step: RecitalStep) -> Attempts:
    """When no reading of a replay is left, all of it counts as said."""
    added = (step.piece,) if step.piece else ()
    return replace(way, last=way.last + way.replay + added, cursor=None, replay=(), retracted=False)


def _doubting(way: Attempts, thing: Piece) -> Attempts:
    return replace(way, in_doubt=(*way.in_doubt, thing), cost=way.cost + _DOUBT)


def _texts(things: Things) -> list[str]:
    return [thing.card.text if thing.card else "" for thing in things]


def _same(one: Piece, other: Piece) -> bool:
    return one.card == other.card and (one.card is not None or one.sounds == other.sounds)
