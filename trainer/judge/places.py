"""Pairing what was said with what was expected, so that each place can be ruled on by itself."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rapidfuzz.distance import LCSseq

from trainer.core.cards import Card
from trainer.core.verdict import AnswerKey
from trainer.greek.sounds import phonemes
from trainer.judge.gaps import shared_out
from trainer.judge.pieces import Kind, Piece, is_broken_off, nearest_form
from trainer.judge.reading import Reading

_WORTH_PAIRING = 0.6
_TALK_WORTH_PAIRING = 0.4


@dataclass(frozen=True, slots=True)
class Place:
    """An expected card and the things said for it. No card: an extra. No things: an omission."""

    position: int
    """Of its card, or of the card that an extra comes before."""
    card: Card | None
    things: tuple[Piece, ...]
    start: int
    end: int

    @property
    def matched(self) -> bool:
        return self.card is not None and [thing.card for thing in self.things] == [self.card]

    @property
    def is_talk(self) -> bool:
        """Whether it holds only words that were read as talk."""
        return all(thing.kind is Kind.TALK for thing in self.things)


def find_places(reading: Reading, key: AnswerKey) -> list[Place]:
    things = list(reading.things)
    if key.partial and things and is_broken_off(reading.words(things[-1]), things[-1], key):
        # An interruption may fall in the middle of a card, which is then not yet said.
        things.pop()
    if key.any_order:
        return list(_in_any_order(reading, things, key.cards))
    said = [thing.card.text if thing.card else "" for thing in things]
    places: list[Place] = []
    position = at = 0
    for block in LCSseq.editops(*_comparable(key, said)).as_matching_blocks():
        cards, between = key.cards[position : block.a], things[at : block.b]
        if key.partial and not block.size:
            cards = cards[: len(between)]
        gap = things[at - 1].end if at else 0, things[block.b].start if block.size else len(reading.text)
        places += _in_gap(reading, position, cards, between, gap)
        for step in range(block.size):
            places.append(_place(block.a + step, key.cards[block.a + step], things[block.b + step]))
        position, at = block.a + block.size, block.b + block.size
    return places


def _comparable(key: AnswerKey, said: list[str]) -> tuple[list[str], list[str]]:
    expected = [card.text for card in key.cards]
    # A wording that is in the trunk twice must pair with its first place when the rest was not reached.
    return (said if key.partial and said == expected[: len(said)] else expected), said


def _place(position: int, card: Card | None, *things: Piece) -> Place:
    start, end = min(thing.start for thing in things), max(thing.end for thing in things)
    return Place(position, card, things, start, end)


def _in_gap(
    reading: Reading, position: int, cards: Sequence[Card], things: Sequence[Piece], gap: tuple[int, int]
) -> Iterator[Place]:
    end = gap[0]
    astray = [thing for thing in things if thing.kind is Kind.ASTRAY]
    yield from (_place(position, None, thing) for thing in astray)
    for card, share in shared_out(reading, cards, [each for each in things if each not in astray], gap):
        place = _place(position, card, *share) if share else Place(position, card, (), end, end)
        position, end = position + (card is not None), place.end
        yield place


def _in_any_order(reading: Reading, things: Sequence[Piece], cards: Sequence[Card]) -> Iterator[Place]:
    missing = dict(enumerate(cards))
    paired: dict[Piece, int] = {}
    for thing in things:
        position = next((at for at, card in missing.items() if card == thing.card), None)
        if position is not None:
            paired[thing] = position
            del missing[position]
    talk = [] if reading.typed else reading.stretches(reading.talk)
    for thing in (*things, *talk):
        if thing not in paired and thing.card not in cards and missing:
            words = reading.words(thing)
            cost, position = min((nearest_form(words, card)[0], at) for at, card in missing.items())
            if cost <= (_TALK_WORTH_PAIRING if thing in talk else _WORTH_PAIRING) * len(phonemes(words)):
                paired[thing] = position
                del missing[position]
    for thing in sorted((*things, *filter(paired.__contains__, talk)), key=lambda thing: thing.start):
        position = paired.get(thing)
        yield (
            _place(len(cards), None, thing) if position is None else _place(position, cards[position], thing)
        )
    end = max((thing.end for thing in things), default=0)
    yield from (Place(position, card, (), end, end) for position, card in missing.items())
