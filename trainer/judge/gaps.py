"""Sharing out, among cards that were not recognised, what was said where they belong."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from trainer.core.cards import Card
from trainer.greek.letters import count_vowels
from trainer.greek.sounds import phonemes, word_spans
from trainer.judge.pieces import Kind, Piece, is_noise, nearest_form
from trainer.judge.reading import Reading

# For each sound of a card that gets nothing, of a thing that is left over, and of talk that is.
_LEFT_OUT, _EXTRA, _TALK = 0.55, 0.5, 0.05
# A recogniser writes cards as small words («μέσα» for «μέλισσα»), and a reworded sentence reads as talk.
_WORTH_CLAIMING = 0.55
_TYPED_WORD_WORTH_CLAIMING = 0.25
_MOST_TO_SEARCH = 400

Share = tuple[Card | None, tuple[Piece, ...]]


def shared_out(
    reading: Reading, cards: Sequence[Card], things: Sequence[Piece], gap: tuple[int, int]
) -> list[Share]:
    """Each card with what was said for it, and each thing left over with no card, in the order said."""
    if not cards:
        return [(None, (thing,)) for thing in things]
    talk = [
        Piece(word.start, word.end, Kind.TALK)
        for word in reading.talk
        if gap[0] <= word.start < gap[1] and not _is_no_part_of_a_card(reading, word.spelling)
    ]
    parts = [part for thing in things for part in _word_by_word(reading, thing)]
    if all(thing.pile is None for thing in reading.things):
        parts = sorted((*parts, *talk), key=lambda part: part.start)
    if len(cards) * len(parts) > _MOST_TO_SEARCH:
        paired: list[Share] = [(card, tuple(things[at : at + 1])) for at, card in enumerate(cards)]
        return paired + [(None, (thing,)) for thing in things[len(cards) :]]
    shares = _cheapest(reading, cards, parts)
    return [
        (card, _joined(reading.text, share))
        for card, share in shares
        if card or share[0].kind is not Kind.TALK
    ]


def _is_no_part_of_a_card(reading: Reading, word: str) -> bool:
    """A recogniser may write a scrap of a card as a hesitation, but not as laughter."""
    return is_noise(word) and (reading.typed or count_vowels(word) > 1)


def _cheapest(reading: Reading, cards: Sequence[Card], parts: Sequence[Piece]) -> list[Share]:
    best: dict[tuple[int, int], tuple[float, list[Share]]] = {(0, 0): (0.0, [])}
    for done in range(len(cards) + 1):
        for at in range(len(parts) + 1):
            so_far, shares = best[done, at]
            for cost, card, taken in _moves(reading, cards[done] if done < len(cards) else None, parts[at:]):
                to = done + (card is not None), at + len(taken)
                if to not in best or so_far + cost < best[to][0]:
                    best[to] = so_far + cost, [*shares, (card, taken)]
    return best[len(cards), len(parts)][1]


def _moves(
    reading: Reading, card: Card | None, parts: Sequence[Piece]
) -> Iterator[tuple[float, Card | None, tuple[Piece, ...]]]:
    if parts:
        price = _TALK if parts[0].kind is Kind.TALK else _EXTRA
        yield price * len(phonemes(reading.words(parts[0]))), None, (parts[0],)
    if card is None:
        return
    length = len(phonemes(card.text))
    yield _LEFT_OUT * length, card, ()
    for end in range(1, len(parts) + 1):
        taken = tuple(parts[:end])
        words = " ".join(map(reading.words, taken))
        if end > 1 and (len(phonemes(words)) > 2 * length + 2 or taken[-1].start < taken[-2].end):
            return
        if any(part.card for part in taken) and any(part.kind is Kind.TALK for part in taken):
            return
        cost, form = nearest_form(words, card)
        slack = _TYPED_WORD_WORTH_CLAIMING if reading.typed and " " not in form else _WORTH_CLAIMING
        if all(part.kind is not Kind.TALK for part in taken) or cost <= slack * len(phonemes(form)):
            yield cost, card, taken


def _word_by_word(reading: Reading, thing: Piece) -> list[Piece]:
    """A recogniser may have run two cards together."""
    spans = (
        [(0, thing.end - thing.start)] if thing.card or reading.typed else word_spans(reading.words(thing))
    )
    return [replace(thing, start=thing.start + start, end=thing.start + end) for start, end in spans]


def _joined(text: str, parts: Sequence[Piece]) -> tuple[Piece, ...]:
    things: list[Piece] = []
    for part in parts:
        if things and not things[-1].card and not part.card and not text[things[-1].end : part.start].strip():
            kept = part if things[-1].kind is Kind.TALK else things[-1]
            things[-1] = replace(kept, start=things[-1].start, end=part.end)
        else:
            things.append(part)
    return tuple(things)
