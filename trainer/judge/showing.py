"""Giving a verdict its talk, and each of its marks the audio in which it was said."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from trainer.core.verdict import AnswerKey, Mark, Outcome, Span, Talk, Verdict
from trainer.judge.mentions import Stance
from trainer.judge.places import Place
from trainer.judge.reading import Reading
from trainer.judge.vocabulary import well_spelled
from trainer.judge.words import Role

Locate = Callable[[int, int], Span | None]
"""The audio of a stretch of the text."""

_NOT_WORTH_SHOWING = Role.DEFINITE | Role.INDEFINITE | Role.ADDING | Role.OPENING


def no_answer(reading: Reading, key: AnswerKey, locate: Locate) -> Verdict:
    """What may have been a thing is kept in `heard`, so that it can be asked for again."""
    if reading.is_own_word(key):
        said = reading.stretches([word for word in reading.all_words if word.is_unknown])
        return Verdict(Outcome.UNSURE, heard=tuple(map(reading.words, said)))
    things = [thing for thing in reading.things if not reading.typed and not reading.is_passing(thing)]
    talk = _talk(reading, [(thing.start, thing.end) for thing in things], [], locate)
    return Verdict(Outcome.UNSURE, heard=tuple(map(reading.name, things)), talk=talk)


def with_talk_and_spans(
    verdict: Verdict, reading: Reading, counted: Sequence[tuple[Place, Outcome]], locate: Locate
) -> Verdict:
    said = [place for place, _ in counted if place.things]
    marks, starts = [], []
    # A mark that stands in its card's own place is served first, so that a repeat gets the other mention.
    own = {place.position: place for place in said if place.card}
    placed = [
        own.get(mark.position) if mark.position is not None and mark.heard else None for mark in verdict.marks
    ]
    left = [place for place in said if place not in placed]
    for mark, place in zip(verdict.marks, placed, strict=True):
        place = place or _take(left, mark, reading)
        marks.append(replace(mark, span=locate(place.start, place.end)) if place else mark)
        starts.append(place.start if place else None)
    talk = _talk(reading, [(place.start, place.end) for place in said], starts, locate)
    return replace(verdict, marks=tuple(marks), talk=talk)


def _take(places: list[Place], mark: Mark, reading: Reading) -> Place | None:
    for place in places:
        if mark.heard in (reading.text[place.start : place.end], *map(reading.name, place.things)):
            places.remove(place)
            return place
    return None


def _talk(
    reading: Reading, counted: list[tuple[int, int]], mark_starts: Sequence[int | None], locate: Locate
) -> tuple[Talk, ...]:
    denied = {each.piece.start for each in reading.mentions if each.stance is not Stance.OFFERED}
    spent = [piece for piece in reading.spent if piece not in reading.things and piece.start not in denied]
    words = reading.outside([*counted, *((piece.start, piece.end) for piece in spent)])
    talk = []
    for stretch in reading.stretches(words, by_clause=False):
        inside = [word for word in words if stretch.start <= word.start < stretch.end]
        while inside and inside[-1].has(_NOT_WORTH_SHOWING):
            inside.pop()
        while inside and inside[0].has(Role.OPENING):
            del inside[0]
        if inside:
            start, end = inside[0].start, inside[-1].end
            before = max(
                (at + 1 for at, each in enumerate(mark_starts) if each is not None and each < start),
                default=0,
            )
            text = reading.text[start:end]
            talk.append(Talk(text if reading.typed else well_spelled(text), before, locate(start, end)))
    return tuple(talk)
