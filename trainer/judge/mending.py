"""Giving each card the scraps of it that a recogniser wrote as other words."""

from collections.abc import Sequence
from dataclasses import replace

from trainer.core.lexicon import load
from trainer.greek.grammar import neighbours
from trainer.greek.sounds import VOWELS, edit_cost, phonemes, stressed_vowel
from trainer.judge.pieces import Kind, Piece, Reading, nearest_form, starts_an_item
from trainer.judge.places import Place
from trainer.judge.splitting import has_break

_SCRAP_SOUNDS = 3
_WORTH_CLAIMING = 0.55
_ASIDE_SLACK = 0.4
_ENDING_SLACK = 0.5
_SHORT_OPENING_SOUNDS = 8


def mended(reading: Reading, places: Sequence[Place]) -> list[Place]:
    places = [_with_asides(reading, place) for place in places]
    for extra in [place for place in places if place.card is None and not place.things[0].card]:
        scrap = extra.things[0]
        if (
            _is_misheard_aside(reading, scrap)
            or _join(reading, scrap, places)
            or _is_syllable(reading, scrap)
        ):
            places.remove(extra)
    for aside in reading.asides:
        # An article with nothing after it is more likely an ending: «ελάφι να» may be «ελαφίνα».
        dangles = has_break(reading.text[aside.end : aside.end + 1] or ".")
        glued = reading.text[aside.start - 1 : aside.start].isalpha()
        stray = (glued and aside.kind is not Kind.OPENING) or (dangles and aside.kind is Kind.ARTICLE)
        if (stray and not starts_an_item(reading.words(aside))) or any(
            _is_ending(reading, aside, place) for place in places
        ):
            _join(reading, aside, places)
    return places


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


def _with_asides(reading: Reading, place: Place) -> Place:
    """A card that was not recognised may have been taken for fillers: «μέσα» for «μέλισσα»."""
    card = place.card
    if card is None or place.matched:
        return place
    left = max((thing.end for thing in reading.things if thing.end <= place.start), default=0)
    right = min(
        (thing.start for thing in reading.things if thing.start >= place.end), default=len(reading.text)
    )
    near = [aside for aside in reading.asides if left <= aside.start and aside.end <= right]
    if place.things:
        starts = [place.start, *(aside.start for aside in near if aside.end <= place.start)]
        ends = [place.end, *(aside.end for aside in near if aside.start >= place.end)]
    else:
        starts, ends = [aside.start for aside in near], [aside.end for aside in near]
    spans = [(start, end) for start in starts[-4:] + starts[:1] for end in ends[:4] if start < end]
    if not spans:
        return place
    (cost, form), start, end = min(
        (nearest_form(reading.text[start:end], card), start, end) for start, end in spans
    )
    if cost > _WORTH_CLAIMING * len(phonemes(form)):
        return place
    return replace(place, things=place.things or (Piece(start, end, Kind.UNKNOWN),), start=start, end=end)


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
    if scrap == min(reading.things, key=lambda thing: thing.start):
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


def _join(reading: Reading, scrap: Piece, places: list[Place]) -> bool:
    """Widens the card that `scrap` touches, if it is short or part of the same word."""
    options = []
    for at, place in enumerate(places):
        if place.card is None or not place.things or (place.start < scrap.end and scrap.start < place.end):
            continue
        between = reading.text[min(place.end, scrap.end) : max(place.start, scrap.start)]
        if not between or (between.isspace() and _is_short(reading, scrap)):
            wider = replace(place, start=min(place.start, scrap.start), end=max(place.end, scrap.end))
            before, after = (
                nearest_form(reading.text[each.start : each.end], place.card)[0] for each in (place, wider)
            )
            options.append((len(between), after - before, at, wider))
    if options:
        *_, at, places[at] = min(options)
    return bool(options)
