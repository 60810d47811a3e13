"""Whether a card is only the start of a longer word, whose end was taken for the start of what follows.

«Αρκουδάκι ένα ψαλίδι» has the sounds of «αρκούδα κι ένα ψαλίδι», and only the stress tells them apart.
"""

from functools import lru_cache
from itertools import product
from typing import Protocol

from trainer.core.cards import Card
from trainer.greek.grammar import neighbours
from trainer.judge.pieces import forms
from trainer.judge.soundtrack import Soundtrack, sounds_of
from trainer.judge.vocabulary import longer_words

_MOST_SOUNDS_MORE = 4
# In logs: what it costs to suppose stray sounds, and how much worse the longer word may fit.
_A_STRAY = 2.0
_NEARLY_AS_WELL = 0.5


class Stretch(Protocol):
    """A part of a track's `heard`, and the words that it was taken for."""

    @property
    def first(self) -> int: ...
    @property
    def last(self) -> int: ...
    @property
    def lead_in(self) -> str: ...
    @property
    def wording(self) -> str: ...


def may_run_on(track: Soundtrack, card: Card, own: Stretch, following: Stretch) -> bool:
    heard, wording = track.heard[following.first : following.last], sounds_of(following.wording)
    if following.first in track.pauses or len(heard) <= len(wording) or not longer_wordings(card):
        return False
    if wording:
        leads = following.lead_in.split()
        as_found, *rests = (sounds_of(" ".join(leads[at:])) + wording for at in range(len(leads) + 1))
    else:
        as_found, *rests = (heard[at:] for at in range(_MOST_SOUNDS_MORE + 1))
    lead, form = sounds_of(own.lead_in), sounds_of(own.wording)
    longer = [
        lead + sounds_of(each) + rest for each, rest in product(longer_wordings(card), rests or [wording])
    ]
    found, stray, *fits = track.scores(
        own.first, following.last, [lead + form + as_found, lead + form + heard, *longer]
    )
    return bool(max(fits) > max(found, stray - _A_STRAY) - _NEARLY_AS_WELL)


@lru_cache(maxsize=1024)
def longer_wordings(card: Card) -> tuple[str, ...]:
    """Its diminutives and the like, and the real words that its last one begins."""
    start, space, last = card.text.lower().rpartition(" ")
    real = (start + space + word for word in longer_words(last, _MOST_SOUNDS_MORE))
    right = [sounds_of(form).lower() for form in forms(card)]
    stem, longest = min(right, key=len)[:-1], max(map(len, right))
    return tuple(
        wording
        for wording in dict.fromkeys((*neighbours(card.text), *real))
        if len(sounds := sounds_of(wording).lower()) > longest and sounds.startswith(stem)
    )
