"""Pairing what was said with what was expected, so that each place can be ruled on by itself."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from rapidfuzz.distance import LCSseq

from trainer.core.cards import Card
from trainer.core.verdict import AnswerKey
from trainer.greek.numbers import number_value
from trainer.greek.sounds import phonemes, word_spans
from trainer.greek.words import adjective_lemma
from trainer.judge.pieces import Kind, Piece, Reading, is_broken_off, nearest_form
from trainer.judge.splitting import has_break

_WORTH_PAIRING = 0.6
_LEFT_OUT = 0.5
_MOST_TO_REGROUP = 60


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


def find_places(reading: Reading, key: AnswerKey) -> list[Place]:
    things = _with_added_words(reading, key)
    if key.partial and things and is_broken_off(reading, things[-1], key):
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
        gap_at = things[at - 1].end if at else 0
        places += _in_gap(reading, position, cards, between, gap_at)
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
    reading: Reading, position: int, cards: Sequence[Card], things: Sequence[Piece], gap_at: int
) -> Iterator[Place]:
    if not cards:
        yield from (_place(position, None, thing) for thing in things)
        return
    for at, (card, share) in enumerate(zip(cards, _shared_out(reading, cards, things), strict=True)):
        place = (
            _place(position + at, card, *share) if share else Place(position + at, card, (), gap_at, gap_at)
        )
        gap_at = place.end
        yield place


def _shared_out(reading: Reading, cards: Sequence[Card], things: Sequence[Piece]) -> list[list[Piece]]:
    """Which of the things were said for each card. Unknown words may be regrouped."""
    if len(cards) == 1:
        return [list(things)]
    parts = [part for thing in things for part in _word_by_word(reading, thing)]
    if len(cards) == len(things) or len(cards) * len(parts) > _MOST_TO_REGROUP:
        shares = [list(things[at : at + 1]) for at in range(len(cards) - 1)]
        return [*shares, list(things[len(cards) - 1 :])]

    def cost(card: Card, share: Sequence[Piece]) -> float:
        if not share:
            return _LEFT_OUT * len(phonemes(card.text))
        return nearest_form(" ".join(map(reading.words, share)), card)[0]

    best: dict[int, tuple[float, list[list[Piece]]]] = {0: (0.0, [])}
    for card in cards:
        best = {
            end: min(
                (
                    (so_far + cost(card, parts[at:end]), [*shares, parts[at:end]])
                    for at, (so_far, shares) in best.items()
                    if at <= end
                ),
                key=lambda option: option[0],
            )
            for end in range(len(parts) + 1)
        }
    return [_joined_unknowns(reading.text, share) for share in best[len(parts)][1]]


def _word_by_word(reading: Reading, thing: Piece) -> list[Piece]:
    spans = [(0, thing.end - thing.start)] if thing.card else word_spans(reading.words(thing))
    return [replace(thing, start=thing.start + start, end=thing.start + end) for start, end in spans]


def _joined_unknowns(text: str, parts: Sequence[Piece]) -> list[Piece]:
    things: list[Piece] = []
    for part in parts:
        if things and not things[-1].card and not part.card and text[things[-1].end : part.start].isspace():
            things[-1] = replace(things[-1], end=part.end)
        else:
            things.append(part)
    return things


def _in_any_order(reading: Reading, things: Sequence[Piece], cards: Sequence[Card]) -> Iterator[Place]:
    missing = dict(enumerate(cards))
    paired: dict[Piece, int] = {}
    for thing in things:
        position = next((at for at, card in missing.items() if card == thing.card), None)
        if position is not None:
            paired[thing] = position
            del missing[position]
    for thing in things:
        if thing not in paired and thing.card not in cards and missing:
            words = reading.words(thing)
            cost, position = min((nearest_form(words, card)[0], at) for at, card in missing.items())
            if cost <= _WORTH_PAIRING * len(phonemes(words)):
                paired[thing] = position
                del missing[position]
    for thing in things:
        position = paired.get(thing)
        yield (
            _place(len(cards), None, thing) if position is None else _place(position, cards[position], thing)
        )
    end = max((thing.end for thing in things), default=0)
    yield from (Place(position, card, (), end, end) for position, card in missing.items())


def _with_added_words(reading: Reading, key: AnswerKey) -> list[Piece]:
    """«Κόκκινο μαρούλι» for «Μαρούλι» is one thing worded otherwise, not two things."""
    things: list[Piece] = []
    for thing in reading.things:
        before = things[-1] if things else None
        if before and before.kind is Kind.UNKNOWN and thing.card in key.cards and before.end < thing.start:
            words = reading.words(before).lower()
            modifies = adjective_lemma(words) is not None or number_value(words) is not None
            if modifies and not has_break(reading.text[before.end : thing.start]):
                things[-1] = replace(thing, start=before.start)
                continue
        things.append(thing)
    return things
