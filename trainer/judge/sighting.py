"""Finding the cards among a passage's sounds. Where all of them are beyond doubt, no decoder is needed."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import accumulate, pairwise

from trainer.core.cards import Card
from trainer.core.lexicon import load
from trainer.core.verdict import AnswerKey
from trainer.greek.sounds import spelled
from trainer.judge.evidence import log_odds
from trainer.judge.examining import Examination, examine
from trainer.judge.pieces import forms, likely_deck_cards
from trainer.judge.run_on import may_run_on
from trainer.judge.soundtrack import Soundtrack, sounds_of
from trainer.judge.splitting import Prices, Wording, split_sounds

_PRICES = Prices(slip=1, mid_word=0.25, across_break=0.8, unknown_start=0.7, unknown_sound=0.5)
_FROM_THE_DECK, _BEFORE_A_CARD = 0.7, 0.8
_SCRAP_SOUNDS = 2
_ASTRAY_SOUNDS = 1
# In logs: how much worse than the likeliest sounds the words before a card may fit, and more for each sound.
_LEAD_IN_MISFIT, _LEAD_IN_SOUND_MISFIT = 2.5, 0.6
# A card out of the deck costs the turn, so every expected one must fit far worse.
_CLEAR_OF_THE_EXPECTED = 10.0


@dataclass(frozen=True, slots=True)
class Sighting:
    """A part of the track's `heard`: a card, a set phrase, or unknown sounds with no wording."""

    first: int
    last: int
    wording: str = ""
    card: Card | None = None
    lead_in: str = ""
    examination: Examination | None = None
    sure: bool = False
    runs_on: bool = False
    """Whether it may be the start of a longer word, which ends in the next sighting."""

    @property
    def text(self) -> str:
        return f"{self.lead_in} {self.wording}".strip()


def sightings(
    track: Soundtrack, key: AnswerKey, weights: Mapping[str, float], sure_below: float
) -> list[Sighting]:
    """They cover all that was heard, in order."""
    found = _with_scraps_joined(track, _with_lead_ins_joined(track, _split(track, key)))
    found = [_examined(track, each, key, weights, sure_below) for each in found]
    in_doubt = {edge for each in found if not each.sure for edge in (each.first, each.last)} & track.run_in
    # A card of the deck that other speech runs into may be only the start or the end of some word.
    unsure = [
        each
        for each in found
        if each.card and each.card not in key.cards and {each.first, each.last} & in_doubt
    ]
    pairs = [pair for pair in pairwise(found) if (card := pair[0].card) and may_run_on(track, card, *pair)]
    unsure += (each for pair in pairs for each in pair)
    return [
        replace(each, sure=False, runs_on=any(each is own for own, _ in pairs)) if each in unsure else each
        for each in found
    ]


@cache
def _lead_ins() -> tuple[str, ...]:
    lexicon = load("recital")
    joined = (f"{link} {article}" for link in lexicon["links"] for article in lexicon["articles"])
    return (*lexicon["articles"], *lexicon["links"], *joined)


def _split(track: Soundtrack, key: AnswerKey) -> list[Sighting]:
    def choices() -> Iterator[tuple[str, Card | None, float, int | None]]:
        for place, card in enumerate(key.cards):
            yield from ((form, card, 0.0, place) for form in forms(card))
        for card in likely_deck_cards(spelled(track.heard), key):
            yield from ((form, card, _FROM_THE_DECK, None) for form in forms(card))
        labels = (name for names in key.labels for name in names)
        for phrase in (*_lead_ins(), *load("recital")["openings"], *labels):
            yield phrase, None, _BEFORE_A_CARD, None

    known = [choice for choice in choices() if sounds_of(choice[0])]
    wordings = [Wording(sounds_of(text).lower(), price, place) for text, _, price, place in known]
    return [
        Sighting(first, last) if at is None else Sighting(first, last, *known[at][:2])
        for first, last, at in split_sounds(track.heard.lower(), track.pauses, wordings, _PRICES)
    ]


def _with_lead_ins_joined(track: Soundtrack, found: Sequence[Sighting]) -> list[Sighting]:
    """An article belongs to the card after it. Anywhere else it may as well be part of some word."""
    joined: list[Sighting] = []
    for each in reversed(found):
        if not each.card and each.wording in _lead_ins():
            if joined and joined[-1].card and not joined[-1].lead_in and each.last not in track.pauses:
                joined[-1] = replace(joined[-1], first=each.first, lead_in=each.wording)
                continue
            each = replace(each, wording="")
        if joined and not each.wording and not joined[-1].wording and each.last not in track.pauses:
            each = replace(each, last=joined.pop().last)
        joined.append(each)
    return joined[::-1]


def _with_scraps_joined(track: Soundtrack, found: Sequence[Sighting]) -> list[Sighting]:
    """A stray sound or two must count against the card that they touch: «μεγάλα» is not «γάλα»."""
    joined = list(found)
    for at in reversed(range(len(joined))):
        scrap = joined[at]
        if scrap.wording or scrap.last - scrap.first > _SCRAP_SOUNDS:
            continue
        before = at > 0 and joined[at - 1].wording and scrap.first not in track.pauses
        after = at + 1 < len(joined) and joined[at + 1].wording and scrap.last not in track.pauses
        if before and not (after and track.gap(scrap.last) < track.gap(scrap.first)):
            joined[at - 1 : at + 1] = [replace(joined[at - 1], last=scrap.last)]
        elif after:
            joined[at : at + 2] = [replace(joined[at + 1], first=scrap.first)]
    return joined


def _examined(
    track: Soundtrack, found: Sighting, key: AnswerKey, weights: Mapping[str, float], sure_below: float
) -> Sighting:
    span = found.first, found.last
    if not found.wording:
        return found
    if found.card is None:
        own = sounds_of(found.wording)
        free, fit = track.scores(*span, [track.heard[slice(*span)], own])
        return replace(found, sure=bool(free - fit < _LEAD_IN_MISFIT + _LEAD_IN_SOUND_MISFIT * len(own)))
    examination = examine(track, span, found.card, key.cards + key.deck, found.lead_in)
    found = replace(found, wording=examination.form, examination=examination)
    sure = log_odds(examination.explanations, weights) < sure_below and not _breaks_a_word(track, found)
    if sure and found.card not in key.cards:
        expected = [f"{found.lead_in} {form}" for card in key.cards for form in forms(card)]
        own_fit, *fits = track.scores(*span, [*map(sounds_of, (found.text, *expected))])
        sure = own_fit - max(fits, default=-float("inf")) > _CLEAR_OF_THE_EXPECTED
    return replace(found, sure=bool(sure))


def _breaks_a_word(track: Soundtrack, found: Sighting) -> bool:
    """What comes before such a pause may be all that was heard of another card."""
    ends = [*accumulate(len(sounds_of(word)) for word in found.text.split()[:-1])]
    return any(
        all(abs(pause - found.first - end) > _ASTRAY_SOUNDS for end in ends)
        for pause in track.pauses
        if found.first < pause < found.last
    )
