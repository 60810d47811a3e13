"""A passage's text from its sounds alone: the sure cards, and the likeliest real words for the rest."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from trainer.core.verdict import AnswerKey
from trainer.greek.sounds import spelled
from trainer.judge.pieces import forms, likely_deck_cards
from trainer.judge.sighting import Sighting
from trainer.judge.soundtrack import Soundtrack, sounds_of
from trainer.judge.word_search import WordSearch

# In logs, for each sound. Some string of small words comes this near to anything.
_CHANCE_MISFIT = 0.8


class Guess(str):
    """A text that was made of real words to fit the sounds, so that its good spelling proves nothing."""

    __slots__ = ()


def text_of_the_sounds(track: Soundtrack, found: Sequence[Sighting], key: AnswerKey) -> str:
    """A `Guess`, unless all of it is sure."""
    text = " ".join(_parts(track, found, key)).rstrip(",") + "."
    return text if all(each.sure for each in found) else Guess(text)


def _parts(track: Soundtrack, found: Sequence[Sighting], key: AnswerKey) -> Iterator[str]:
    # Commas are what the decoder writes for a list, and the reading is used to them.
    paused, search = track.pauses, None
    for sure, group in groupby(found, key=lambda each: each.sure):
        run = list(group)
        if sure:
            for each in run:
                listed = each.card and (each.last in paused or not key.one_sentence)
                yield each.text + "," * bool(listed)
            continue
        search = search or _search_for(track, found, key)
        cuts = (each.first for each in run[1:] if each.first in paused)
        for first, last in pairwise((run[0].first, *cuts, run[-1].last)):
            yield _words(track, first, last, search) + "," * (last in paused)


def _search_for(track: Soundtrack, found: Sequence[Sighting], key: AnswerKey) -> WordSearch:
    in_doubt = "".join(track.heard[each.first : each.last] for each in found if not each.sure)
    cards = (*key.cards, *likely_deck_cards(spelled(in_doubt), key))
    return WordSearch(form for card in cards for form in forms(card))


def _words(track: Soundtrack, first: int, last: int, search: WordSearch) -> str:
    """Sounds that no words fit are only spelled out."""
    heard, words = track.heard[first:last], search.likeliest(track.plain_chances(first, last))
    free, fit = track.scores(first, last, [heard, sounds_of(" ".join(words))])
    made_out = free - fit <= _CHANCE_MISFIT * len(heard) or not search.wordings.isdisjoint(words)
    return " ".join(words) if words and made_out else spelled(heard)
