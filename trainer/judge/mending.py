"""Giving each card the scraps of it that a recogniser wrote as other words."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from trainer.core.lexicon import load
from trainer.core.verdict import AnswerKey
from trainer.greek.grammar import neighbours
from trainer.greek.sounds import VOWELS, edit_cost, phonemes, stressed_vowel
from trainer.greek.word_classes import classes_of
from trainer.judge.pieces import Kind, Piece, nearest_form, starts_an_item
from trainer.judge.places import Place
from trainer.judge.reading import Reading
from trainer.judge.splitting import has_break
from trainer.judge.vocabulary import commonness
from trainer.judge.words import Role, Word

_SCRAP_SOUNDS = 3
_EVERYDAY_WORD = 4.5
_ASIDE_SLACK = 0.4
_ENDING_SLACK = 0.5
_SHORT_OPENING_SOUNDS = 8


def mended(reading: Reading, places: Sequence[Place], key: AnswerKey) -> list[Place]:
    """Every other stretch of speech becomes an extra, to be examined for a thing that was misheard."""
    places = [place for place in places if place.card or place.things[0].card]
    for word in _spare_words(reading, places):
        if _is_a_scrap(reading, word):
            _join(reading, Piece(word.start, word.end, Kind.UNKNOWN), places)
    if key.one_sentence:
        places = _with_words_run_in(reading, places)
    for aside in reading.asides:
        # An article with nothing after it is more likely an ending: «ελάφι να» may be «ελαφίνα».
        dangles = has_break(reading.text[aside.end : aside.end + 1] or ".")
        glued = reading.text[aside.start - 1 : aside.start].isalpha()
        stray = (glued and aside.kind is not Kind.OPENING) or (dangles and aside.kind is Kind.ARTICLE)
        if (stray and not starts_an_item(reading.words(aside))) or any(
            _is_ending(reading, aside, place) for place in places
        ):
            _join(reading, aside, places)
    for stretch in reading.stretches(_spare_words(reading, places)):
        things = tuple(thing for thing in reading.things if stretch.start <= thing.start < stretch.end)
        if not _is_misheard_aside(reading, stretch) and not _is_syllable(reading, stretch):
            at = next((at for at, place in enumerate(places) if place.start > stretch.start), len(places))
            position = places[at].position if at < len(places) else sum(bool(each.card) for each in places)
            places.insert(at, Place(position, None, things or (stretch,), stretch.start, stretch.end))
    return places


def _with_words_run_in(reading: Reading, places: list[Place]) -> list[Place]:
    """Each phrase takes the words between it and the next, unless they are set apart as talk is."""
    widened = list(places)
    for at, (place, following) in enumerate(pairwise(places)):
        between = [word for word in reading.all_words if place.end <= word.start <= following.start]
        said = [word for word in between[:-1] if not word.has(Role.NOISE)]
        if said and place.things and following.things and not any(word.opens for word in between):
            widened[at] = replace(place, end=said[-1].end)
    return widened


def _spare_words(reading: Reading, places: Sequence[Place]) -> list[Word]:
    spent = [(piece.start, piece.end) for piece in reading.spent if piece not in reading.things]
    return reading.outside([(place.start, place.end) for place in places] + spent)


def _is_a_scrap(reading: Reading, word: Word) -> bool:
    """Whether it is glued to a card, or is all that stands between a card and a break."""
    if any(aside.start < word.end and word.start < aside.end for aside in reading.asides):
        return False
    at = reading.all_words.index(word)
    before, after = reading.all_words[:at][-1:], reading.all_words[at + 1 :][:1]
    ends = word.opens or not after or after[0].opens or all(each.piece for each in (*before, *after))
    glued = any(each.end == word.start or each.start == word.end for each in (*before, *after))
    return glued or ends


def _is_ending(reading: Reading, aside: Piece, place: Place) -> bool:
    """«Αρκουδάκι» has the sounds of «αρκούδα κι», but is one word with its stress further on."""
    between = reading.text[place.end : aside.start]
    if place.card is None or not place.things or aside.start < place.end or between.strip():
        return False
    words = reading.text[place.start : place.end]
    cost, form = nearest_form(words, place.card)
    heard_at, own_at = (stressed_vowel(each.split()[-1]) for each in (words, form))
    stress_moved_to_end = heard_at == 0 and own_at != 0
    if between and not stress_moved_to_end:
        return False
    longer = phonemes(reading.text[place.start : aside.end])
    return any(
        edit_cost(longer, sounds) <= cost + _ENDING_SLACK
        for sounds in map(phonemes, neighbours(place.card.text))
        if len(sounds) > len(phonemes(form))
    )


def _is_short(reading: Reading, scrap: Piece) -> bool:
    return len(phonemes(reading.words(scrap))) <= _SCRAP_SOUNDS


def _is_syllable(reading: Reading, scrap: Piece) -> bool:
    """Standing alone, it is a hesitation or a broken start."""
    return _is_short(reading, scrap) and len(set(phonemes(reading.words(scrap))) & set(VOWELS)) < 2


def _is_misheard_aside(reading: Reading, scrap: Piece) -> bool:
    """Whether it sounds like the opening phrase or an article, and stands where one would."""
    lexicon, text = load("recital"), reading.text
    following = min((thing.start for thing in reading.things if thing.start >= scrap.end), default=None)
    if following is None:
        return False
    if not any(thing.card and thing.start < scrap.start for thing in reading.things):
        openings = [
            opening for opening in lexicon["openings"] if len(phonemes(opening)) > _SHORT_OPENING_SOUNDS
        ]
        if _sounds_like(text[: scrap.end], openings) or _sounds_like(text[:following], openings):
            return True
    starts_word = not text[scrap.start - 1 : scrap.start].isalpha()
    leads_on = not has_break(text[scrap.end : following])
    return starts_word and leads_on and _sounds_like(reading.words(scrap), lexicon["lead_ins"])


def _sounds_like(words: str, wordings: Sequence[str]) -> bool:
    return any(
        edit_cost(phonemes(words), sounds) <= _ASIDE_SLACK * len(sounds) for sounds in map(phonemes, wordings)
    )


def _is_a_word_of_its_own(reading: Reading, scrap: Piece, wider: Place) -> bool:
    """Beside a whole card, an everyday word is talk, unless the two may be one word or a near wording."""
    both = reading.text[wider.start : wider.end]
    near = map(phonemes, neighbours(wider.card.text) if wider.card else ())
    return (
        commonness(reading.words(scrap)) >= _EVERYDAY_WORD
        and not classes_of(both.replace(" ", ""))
        and all(edit_cost(phonemes(both), sounds) > _ENDING_SLACK for sounds in near)
    )


def _join(reading: Reading, scrap: Piece, places: list[Place]) -> None:
    """Widens the card that `scrap` touches, if it is short or part of the same word."""
    options = []
    alone = not any(map(str.isalpha, reading.text[: scrap.start][-1:] + reading.text[scrap.end :][:1]))
    for at, place in enumerate(places):
        if place.card is None or not place.things or (place.start < scrap.end and scrap.start < place.end):
            continue
        between = reading.text[min(place.end, scrap.end) : max(place.start, scrap.start)]
        if not between or (between.isspace() and _is_short(reading, scrap) and alone):
            wider = replace(place, start=min(place.start, scrap.start), end=max(place.end, scrap.end))
            before, after = (
                nearest_form(reading.text[each.start : each.end], place.card)[0] for each in (place, wider)
            )
            if before or not between or not _is_a_word_of_its_own(reading, scrap, wider):
                options.append((len(between), after - before, at, wider))
    if options:
        *_, at, places[at] = min(options)
