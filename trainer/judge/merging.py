"""One text from two hearings: the cards of which the sounds are sure, and the decoder's words elsewhere."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from rapidfuzz.distance import Levenshtein

from trainer.core.cards import Card
from trainer.greek.sounds import edit_cost, phonemes, placed_sounds, spelled, word_spans
from trainer.judge.pieces import forms
from trainer.judge.sighting import Sighting
from trainer.judge.soundtrack import Soundtrack
from trainer.judge.vocabulary import is_greek

_MARKS = re.compile(r"[,.;!]*")
_SCRAP_SOUNDS = 1
_NEAR_SOUNDS = 2.0
_SKIPPED_CARD_SOUNDS = 4

_Word = tuple[int, int, list[tuple[int, int]]]
"""Where it lies in the text, and its part of `heard_at`."""


def heard_at(track: Soundtrack, found: Sequence[Sighting], text: str) -> list[tuple[int, int]]:
    """For each sound of `text`: its first letter, and the sound of the track that it stands for."""
    guide, sources = "", []
    for each in found:
        sounds = phonemes(each.text) if each.sure else track.heard[each.first : each.last].lower()
        guide += sounds
        sources += [each.first + at * (each.last - each.first) // len(sounds) for at in range(len(sounds))]
    placed = placed_sounds(text)
    if not guide:
        return []
    return [
        (placed[at][1], sources[min(edit.dest_start + at - edit.src_start, max(edit.dest_end - 1, 0))])
        for edit in Levenshtein.opcodes(phonemes(text), guide)
        for at in range(edit.src_start, edit.src_end)
    ]


def with_sigmas(track: Soundtrack, text: str) -> str:
    """With a final sigma on each word that may have one, where the sounds do."""
    heard = track.heard.lower().replace("z", "s")

    def distance(each: str) -> int:
        return Levenshtein.distance(phonemes(each).replace("z", "s"), heard)

    for start, end in reversed(word_spans(text)):
        longer = f"{text[:end]}ς{text[end:]}"
        if is_greek(longer[start : end + 1]) and distance(longer) < distance(text):
            text = longer
    return text


def reopened(track: Soundtrack, found: Sequence[Sighting], text: str) -> list[Sighting]:
    """A card is no longer sure if the decoder wrote a real word near it, and not by losing sounds."""
    words = _words(track, found, text)

    def is_contested(sighting: Sighting) -> bool:
        own = _words_for(sighting, words)
        if not (sighting.sure and sighting.card and own):
            return False
        written = " ".join(text[start:end] for start, end, _ in own).lower()
        sounds = phonemes(written)
        wordings = sighting.text, *forms(sighting.card)
        cost, right = min((edit_cost(sounds, each), each) for each in map(phonemes, wordings))
        return 0 < cost <= _NEAR_SOUNDS and len(sounds) >= len(right) and is_greek(written)

    return [replace(each, sure=False) if is_contested(each) else each for each in found]


def _words(track: Soundtrack, found: Sequence[Sighting], text: str) -> list[_Word]:
    places = heard_at(track, found, text)
    return [
        (start, end, [(letter, sound) for letter, sound in places if start <= letter < end])
        for start, end in word_spans(text)
    ]


def _words_for(sighting: Sighting, words: Sequence[_Word]) -> list[_Word]:
    """Those whose middle sound is in it."""
    return [
        (start, end, own)
        for start, end, own in words
        if own and sighting.first <= own[len(own) // 2][1] < sighting.last
    ]


def merged(track: Soundtrack, found: Sequence[Sighting], text: str, expected: Sequence[Card]) -> str:
    """`text` is the decoder's."""
    words = _words(track, found, text)
    owners = [[sound for _, sound in own] for _, _, own in words]
    found = [
        replace(each, sure=_stands_alone(track, found, at, owners, expected)) for at, each in enumerate(found)
    ]
    if not any(each.card for each in found):
        return text
    parts = []
    for sure, group in groupby(found, key=lambda each: each.sure):
        run = list(group)
        if sure:
            parts += [each.text + _marks_after(track, each, text, words) for each in run]
        else:
            parts.append(_decoded(run[0].first, run[-1].last, text, words) or _skipped(track, run))
    return " ".join(filter(None, parts)).rstrip(",")


def _stands_alone(
    track: Soundtrack,
    found: Sequence[Sighting],
    at: int,
    words: Sequence[Sequence[int]],
    expected: Sequence[Card],
) -> bool:
    """A sure card may yet be only part of a longer word, which the decoder then writes whole."""
    own = found[at]
    for edge, others in ((own.first, found[:at][-1:]), (own.last, found[at + 1 :][:1])):
        if edge not in track.pauses and any(not (other.sure or other.card in expected) for other in others):
            for word in words:
                inside = sum(own.first <= sound < own.last for sound in word)
                beyond = sum(other.first <= sound < other.last for sound in word for other in others)
                if min(inside, beyond) > _SCRAP_SOUNDS:
                    return False
    return own.sure


def _decoded(first: int, last: int, text: str, words: Sequence[_Word]) -> str:
    """The decoder's words for those sounds. One that runs on into a sure card is cut there."""
    spans = []
    for start, end, own in words:
        before = sum(sound < first for _, sound in own)
        after = sum(sound >= last for _, sound in own)
        inside = len(own) - before - after
        if inside > _SCRAP_SOUNDS or (inside and inside == len(own)):
            spans.append(
                (
                    own[before][0] if before > _SCRAP_SOUNDS else start,
                    own[-after][0] if after > _SCRAP_SOUNDS else end,
                )
            )
    return text[spans[0][0] : spans[-1][1]] + _marks_at(text, spans[-1][1]) if spans else ""


def _skipped(track: Soundtrack, run: Sequence[Sighting]) -> str:
    """The decoder sometimes writes nothing for a card. What the sounds have of it is then all there is."""
    cards = [each for each in run if each.card and each.last - each.first >= _SKIPPED_CARD_SOUNDS]
    return " ".join(f"{spelled(track.heard[each.first : each.last])}," for each in cards)


def _marks_after(track: Soundtrack, sighting: Sighting, text: str, words: Sequence[_Word]) -> str:
    ends = [end for _, end, _ in _words_for(sighting, words)]
    return (_marks_at(text, ends[-1]) if ends else "") or "," * (sighting.last in track.pauses)


def _marks_at(text: str, at: int) -> str:
    marks = _MARKS.match(text, at)
    return marks[0] if marks else ""
