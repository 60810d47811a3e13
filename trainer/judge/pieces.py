"""Finding by sound the cards in a text, and the fixed wordings that go with them."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import lru_cache

from rapidfuzz import fuzz, process

from trainer.core.cards import Card
from trainer.core.lexicon import load
from trainer.core.verdict import AnswerKey
from trainer.greek.grammar import accepted_forms
from trainer.greek.phrases import split_words
from trainer.greek.sounds import VOWELS, edit_cost, phonemes, without_stress, word_spans
from trainer.greek.word_classes import WordClass, usual_class
from trainer.judge.splitting import HEARD, TYPED, Wording, sounds_by_word, split
from trainer.judge.vocabulary import is_word

_DECK_SHORTLIST = 80
_BROKEN_OFF_SLACK = 0.25
_DECK_SLACK = 0.33
# How far real words may be from a card, and still be that card.
_REAL_WORDS_DECK_SLACK, _REAL_WORDS_DUE_SLACK = 0.12, 0.3
_NAMES_NOTHING = WordClass.ADVERB | WordClass.SMALL | WordClass.VERB
_SCRAP_LETTERS = 3
_SHORT_OPENING_LETTERS = 6
_NOISE = re.compile(r"[aeiou]?(?:x[aeiou]+){2,}x?|[aou]xu+|([aeiou])\1*[xfm]?|(?:po){2,}")


class Kind(Enum):
    CARD = auto()
    UNKNOWN = auto()
    OPENING = auto()
    ARTICLE = auto()
    FILLER = auto()
    LABEL = auto()
    TALK = auto()
    ASTRAY = auto()
    """A second thing for one pile."""


# What it costs to choose a wording of each kind. An expected card is free.
_PRICES = {Kind.CARD: 0.7, Kind.OPENING: 0.2, Kind.ARTICLE: 0.2, Kind.FILLER: 0.5, Kind.LABEL: 0.1}


@dataclass(frozen=True, slots=True)
class Piece:
    start: int
    end: int
    kind: Kind
    card: Card | None = None
    pile: int | None = None
    doubtful: bool = False
    """Whether it may be talk and no thing at all."""
    sounds: str = ""

    @property
    def is_opening(self) -> bool:
        """A lone «έχει» is too common to count."""
        return self.kind is Kind.OPENING and self.end - self.start > _SHORT_OPENING_LETTERS


@lru_cache(maxsize=8192)
def forms(card: Card) -> tuple[str, ...]:
    """The right ways to say a card, one for each way it can sound."""
    by_sound = {sounds_by_word(form): form for form in reversed((*accepted_forms(card), *card.accepted))}
    return tuple(form for sounds, form in reversed(by_sound.items()) if sounds) or (card.text,)


def nearest_form(words: str, card: Card) -> tuple[float, str]:
    """The form of `card` that `words` sound most like, after what it costs to hear it so."""
    return min((edit_cost(phonemes(words), phonemes(form)), form) for form in forms(card))


def misheard_share(words: str, card: Card) -> float:
    """How much of the card's nearest form the words have wrong."""
    cost, form = nearest_form(words, card)
    return cost / len(phonemes(form))


def holds_whole(words: str, card: Card) -> bool:
    """Whether some of the words are the card exactly, as in «κόκκινο ψαλίδι»."""
    said = f" {' '.join(map(phonemes, split_words(words)))} "
    return any(f" {' '.join(map(phonemes, split_words(form)))} " in said for form in forms(card))


def is_broken_off(words: str, thing: Piece, key: AnswerKey) -> bool:
    """Whether it sounds like the start of an expected card, more than like all of one."""
    sounds = phonemes(words)
    for card in [thing.card] if thing.card else key.cards:
        starts = [
            whole[: len(sounds)] for whole in map(phonemes, forms(card)) if len(whole) > len(sounds) + 1
        ]
        cost = min((edit_cost(sounds, start) for start in starts), default=math.inf)
        if cost <= _BROKEN_OFF_SLACK * len(sounds) and cost + 1 < nearest_form(words, card)[0]:
            return True
    return False


def find_pieces(text: str, key: AnswerKey, *, typed: bool) -> list[Piece]:
    choices = list(_choices(text, key, typed))
    pieces = []
    for stretch in split(text, [wording for wording, _ in choices], TYPED if typed else HEARD):
        piece = Piece(stretch.start, stretch.end, Kind.UNKNOWN)
        if stretch.wording is not None:
            wording, meaning = choices[stretch.wording]
            if _is_near_enough(text[stretch.start : stretch.end], wording, meaning.kind):
                piece = replace(meaning, start=stretch.start, end=stretch.end)
        pieces.append(piece)
    return [
        Piece(piece.start, piece.end, Kind.UNKNOWN)
        if _is_inside_a_word(text, pieces, at, key) or _is_other_words(text, piece, pieces, key)
        else piece
        for at, piece in enumerate(pieces)
    ]


def _is_other_words(text: str, piece: Piece, pieces: Sequence[Piece], key: AnswerKey) -> bool:
    """Well-spelled words were heard rightly: «τρώγεται» is no garbled «τρομπέτα»."""
    if piece.card is None:
        return False
    due = key.cards.count(piece.card)
    if due and usual_class(text[piece.start : piece.end]) & _NAMES_NOTHING:
        # «Πάλι» may be a garbled «ψαλίδι», unless that was said as well.
        due -= sum(
            each.card == piece.card and not misheard_share(text[each.start : each.end], piece.card)
            for each in pieces
        )
    slack = _REAL_WORDS_DUE_SLACK if due > 0 else _REAL_WORDS_DECK_SLACK
    if misheard_share(text[piece.start : piece.end], piece.card) <= slack:
        return False
    words = [text[start:end] for start, end in word_spans(text) if start < piece.end and piece.start < end]
    return all(map(is_word, words))


def _is_inside_a_word(text: str, pieces: Sequence[Piece], at: int, key: AnswerKey) -> bool:
    """A card of the deck that is only part of a longer word was not said."""
    piece = pieces[at]
    if piece.card is None or piece.card in key.cards:
        return False
    rest = [
        *(
            text[other.start : other.end].split()[-1]
            for other in pieces[:at][-1:]
            if _glued(text, other, piece)
        ),
        *(
            text[other.start : other.end].split()[0]
            for other in pieces[at + 1 :][:1]
            if _glued(text, piece, other)
        ),
    ]
    return len("".join(rest)) > _SCRAP_LETTERS


def _glued(text: str, first: Piece, second: Piece) -> bool:
    return first.end == second.start and any(
        each.kind is Kind.UNKNOWN
        or (each.card and misheard_share(text[each.start : each.end], each.card) > _DECK_SLACK)
        for each in (first, second)
    )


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
    for card in likely_deck_cards(text, key):
        yield from each(forms(card), Piece(0, 0, Kind.CARD, card))
    for pile, names in enumerate(key.labels):
        yield from each(names, Piece(0, 0, Kind.LABEL, pile=pile))
    lexicon = load("recital")
    yield from each(lexicon["openings"], Piece(0, 0, Kind.OPENING))
    yield from each(lexicon["articles"], Piece(0, 0, Kind.ARTICLE))
    yield from each(lexicon["fillers"] + lexicon["pile_words"] * bool(key.labels), Piece(0, 0, Kind.FILLER))


def likely_deck_cards(text: str, key: AnswerKey) -> list[Card]:
    expected = {card.text for card in key.cards}
    others = [card for card in key.deck if card.text not in expected]
    sounds = [phonemes(card.text) for card in others]
    found = process.extract(phonemes(text), sounds, scorer=fuzz.partial_ratio, limit=_DECK_SHORTLIST)
    return [others[index] for _, _, index in found]


def _is_near_enough(words: str, wording: Wording, kind: Kind) -> bool:
    """An expected card is examined later. Anything else has to sound much like its wording."""
    if kind is Kind.CARD and is_noise(words) and sounds_by_word(words) != wording.sounds:
        return False
    length = len(wording.sounds)
    allowed = {
        Kind.CARD: _DECK_SLACK * length if wording.place is None else float(length),
        Kind.OPENING: 0.5 * length if length > 8 else 0.25 * length,
        Kind.LABEL: 0.4 * length,
        Kind.ARTICLE: 0.3 * length,
        Kind.FILLER: 0.2 * length,
    }
    return edit_cost(sounds_by_word(words), wording.sounds) <= allowed[kind]


def is_noise(words: str) -> bool:
    """A hesitation, a hush or laughter."""
    sounds = phonemes(words)
    return not set(sounds) & set(VOWELS) or _NOISE.fullmatch(sounds) is not None


def starts_an_item(article: str) -> bool:
    """«Και» and «ένα» come between things, while «το» may also be inside one."""
    return phonemes(article) in ("ke", "ki", "ena", "enan", "mia")


@lru_cache(maxsize=4096)
def is_start_of(words: str, card: Card) -> bool:
    """«Ξυ… ξυσ…» before «ξύστρα»."""
    tries = [phonemes(words[start:end]) for start, end in word_spans(words)]
    return any(
        len(phonemes(words)) < len(whole) and whole.startswith(phonemes(words))
        for whole in map(phonemes, forms(card))
    ) or any(all(whole[:-1].startswith(each) for each in tries) for whole in map(phonemes, forms(card)))
