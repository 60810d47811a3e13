"""Reading a recital as the things it names, with everything that is no mistake set aside."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import lru_cache

from rapidfuzz import fuzz, process

from trainer.core.cards import Card
from trainer.core.lexicon import load
from trainer.core.verdict import AnswerKey
from trainer.greek.grammar import accepted_forms
from trainer.greek.sounds import edit_cost, phonemes, without_stress, word_spans
from trainer.judge.splitting import HEARD, TYPED, Wording, has_break, sounds_by_word, split

_DECK_SHORTLIST = 80
_BROKEN_OFF_SLACK = 0.25
_DECK_SLACK = 0.33
_PLAIN_SLACK = 0.3


class Kind(Enum):
    CARD = auto()
    UNKNOWN = auto()
    OPENING = auto()
    ARTICLE = auto()
    FILLER = auto()
    LABEL = auto()


# What it costs to choose a wording of each kind. An expected card is free.
_PRICES = {Kind.CARD: 0.7, Kind.OPENING: 0.2, Kind.ARTICLE: 0.2, Kind.FILLER: 0.5, Kind.LABEL: 0.1}


@dataclass(frozen=True, slots=True)
class Piece:
    start: int
    end: int
    kind: Kind
    card: Card | None = None
    pile: int | None = None


@dataclass(frozen=True, slots=True)
class Reading:
    text: str
    things: tuple[Piece, ...]
    """Cards and unknown things: in the order said, or by pile if piles were named."""
    asides: tuple[Piece, ...]

    @property
    def opened(self) -> bool:
        """Whether the opening phrase was said."""
        return any(piece.kind is Kind.OPENING for piece in self.asides)

    @property
    def plain_cards(self) -> list[Piece]:
        """The cards that were heard too well to be a chance likeness in other talk."""
        nearest = (
            (thing, nearest_form(self.words(thing), thing.card)) for thing in self.things if thing.card
        )
        return [thing for thing, (cost, form) in nearest if cost <= _PLAIN_SLACK * len(phonemes(form))]

    def words(self, piece: Piece) -> str:
        return self.text[piece.start : piece.end]

    def name(self, piece: Piece) -> str:
        return piece.card.text if piece.card else self.words(piece)


@lru_cache(maxsize=8192)
def forms(card: Card) -> tuple[str, ...]:
    """The right ways to say a card, one for each way it can sound."""
    by_sound = {phonemes(form): form for form in reversed((*accepted_forms(card), *card.accepted))}
    return tuple(form for sounds, form in reversed(by_sound.items()) if sounds) or (card.text,)


def nearest_form(words: str, card: Card) -> tuple[float, str]:
    """The form of `card` that `words` sound most like, after what it costs to hear it so."""
    return min((edit_cost(phonemes(words), phonemes(form)), form) for form in forms(card))


def is_broken_off(reading: Reading, thing: Piece, key: AnswerKey) -> bool:
    """Whether it sounds like the start of an expected card, more than like all of one."""
    words = reading.words(thing)
    sounds = phonemes(words)
    for card in [thing.card] if thing.card else key.cards:
        starts = [
            whole[: len(sounds)] for whole in map(phonemes, forms(card)) if len(whole) > len(sounds) + 1
        ]
        cost = min((edit_cost(sounds, start) for start in starts), default=math.inf)
        if cost <= _BROKEN_OFF_SLACK * len(sounds) and cost + 1 < nearest_form(words, card)[0]:
            return True
    return False


def read(text: str, key: AnswerKey, *, typed: bool) -> Reading:
    choices = list(_choices(text, key, typed))
    pieces = []
    for stretch in split(text, [wording for wording, _ in choices], TYPED if typed else HEARD):
        piece = Piece(stretch.start, stretch.end, Kind.UNKNOWN)
        if stretch.wording is not None:
            wording, meaning = choices[stretch.wording]
            if _is_near_enough(text[stretch.start : stretch.end], wording, meaning.kind):
                piece = replace(meaning, start=stretch.start, end=stretch.end)
        pieces.append(piece)
    pieces = _without_broken_starts(text, list(_unknowns_by_break(text, pieces)))
    asides = tuple(piece for piece in pieces if piece.kind in (Kind.OPENING, Kind.ARTICLE, Kind.FILLER))
    return Reading(text, _things(pieces, len(key.cards)), asides)


def _choices(text: str, key: AnswerKey, typed: bool) -> Iterator[tuple[Wording, Piece]]:
    def each(
        texts: Sequence[str], meaning: Piece, place: int | None = None
    ) -> Iterator[tuple[Wording, Piece]]:
        spellings = [*texts, *map(without_stress, texts)] if typed else texts
        price = _PRICES[meaning.kind] if place is None else 0.0
        for sounds in dict.fromkeys(map(sounds_by_word, spellings)):
            if sounds:
                yield Wording(sounds, price, place), meaning

    for place, card in enumerate(key.cards):
        yield from each(forms(card), Piece(0, 0, Kind.CARD, card), place)
    for card in _likely_deck_cards(text, key):
        yield from each(forms(card), Piece(0, 0, Kind.CARD, card))
    for pile, names in enumerate(key.labels):
        yield from each(names, Piece(0, 0, Kind.LABEL, pile=pile))
    lexicon = load("recital")
    yield from each(lexicon["openings"], Piece(0, 0, Kind.OPENING))
    yield from each(lexicon["articles"], Piece(0, 0, Kind.ARTICLE))
    yield from each(lexicon["fillers"] + lexicon["pile_words"] * bool(key.labels), Piece(0, 0, Kind.FILLER))


def _likely_deck_cards(text: str, key: AnswerKey) -> list[Card]:
    expected = {card.text for card in key.cards}
    others = [card for card in key.deck if card.text not in expected]
    sounds = [phonemes(card.text) for card in others]
    found = process.extract(phonemes(text), sounds, scorer=fuzz.partial_ratio, limit=_DECK_SHORTLIST)
    return [others[index] for _, _, index in found]


def _is_near_enough(words: str, wording: Wording, kind: Kind) -> bool:
    """An expected card is examined later. Anything else has to sound much like its wording."""
    length = len(wording.sounds)
    allowed = {
        Kind.CARD: _DECK_SLACK * length if wording.place is None else float(length),
        Kind.OPENING: 0.5 * length if length > 8 else 0.25 * length,
        Kind.LABEL: 0.4 * length,
        Kind.ARTICLE: 0.3 * length,
        Kind.FILLER: 0.2 * length,
    }
    return edit_cost(sounds_by_word(words), wording.sounds) <= allowed[kind]


def _unknowns_by_break(text: str, pieces: Sequence[Piece]) -> Iterator[Piece]:
    """One unknown piece from each punctuation mark to the next, with the small words inside it."""
    run: list[Piece] = []
    for piece in pieces:
        spans = [(0, piece.end - piece.start)]
        if piece.kind is Kind.UNKNOWN:
            spans = word_spans(text[piece.start : piece.end])
        for start, end in spans:
            part = replace(piece, start=piece.start + start, end=piece.start + end)
            may_join = part.kind is Kind.UNKNOWN or (
                part.kind is Kind.ARTICLE and not starts_an_item(text[part.start : part.end])
            )
            if run and (not may_join or has_break(text[run[-1].end : part.start])):
                yield from _as_one_unknown(run)
                run = []
            if part.kind is Kind.UNKNOWN or (run and may_join):
                run.append(part)
            else:
                yield part
    yield from _as_one_unknown(run)


def starts_an_item(article: str) -> bool:
    """«Και» and «ένα» come between things, while «το» may also be inside one."""
    return phonemes(article) in ("ke", "ki", "ena", "enan", "mia")


def _as_one_unknown(run: Sequence[Piece]) -> Iterator[Piece]:
    if run:
        last = max(at for at, piece in enumerate(run) if piece.kind is Kind.UNKNOWN)
        yield Piece(run[0].start, run[last].end, Kind.UNKNOWN)
        yield from run[last + 1 :]


def _without_broken_starts(text: str, pieces: Sequence[Piece]) -> list[Piece]:
    """Sets aside «ξυ… ξύστρα», and whatever was said before the opening phrase."""
    kept: list[Piece] = []
    first_card = next((piece.start for piece in pieces if piece.card), len(text))
    opening = max((p.start for p in pieces if p.kind is Kind.OPENING and p.start < first_card), default=0)
    following: Card | None = None
    for piece in reversed(pieces):
        if piece.kind is Kind.UNKNOWN:
            words = text[piece.start : piece.end]
            if piece.start < opening or (following and _is_start_of(words, following)):
                piece = replace(piece, kind=Kind.FILLER)
        if piece.kind in (Kind.CARD, Kind.UNKNOWN):
            following = piece.card
        kept.append(piece)
    return kept[::-1]


def _is_start_of(words: str, card: Card) -> bool:
    tries = [phonemes(words[start:end]) for start, end in word_spans(words)]
    return any(
        len(phonemes(words)) < len(whole) and whole.startswith(phonemes(words))
        for whole in map(phonemes, forms(card))
    ) or any(all(whole[:-1].startswith(each) for each in tries) for whole in map(phonemes, forms(card)))


def _things(pieces: Sequence[Piece], piles: int) -> tuple[Piece, ...]:
    named = [piece for piece in pieces if piece.kind in (Kind.CARD, Kind.UNKNOWN, Kind.LABEL)]
    if not any(piece.kind is Kind.LABEL for piece in named):
        return tuple(named)
    # A pile is named before its card or after it, whichever the recital does at its ends.
    after = named[0].kind is not Kind.LABEL and named[-1].kind is Kind.LABEL
    things: list[Piece] = []
    pile = None
    for piece in reversed(named) if after else named:
        if piece.kind is Kind.LABEL:
            pile = piece.pile
            if any(thing.pile == pile for thing in things):
                # A pile has one top, so its name said again is one thing too many.
                things.append(replace(piece, kind=Kind.UNKNOWN))
        else:
            things.append(replace(piece, pile=pile))
            pile = None
    things.sort(key=lambda piece: piece.start)
    unnamed = iter(sorted(set(range(piles)) - {piece.pile for piece in things}))
    placed = [
        piece if piece.pile is not None else replace(piece, pile=next(unnamed, piles)) for piece in things
    ]
    return tuple(sorted(placed, key=lambda piece: piece.pile or 0))
