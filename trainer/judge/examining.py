"""The figures that speak against a stretch of sounds being a card: its neighbours, or anything else."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import product

from trainer.core.cards import Card
from trainer.core.lexicon import load
from trainer.greek.grammar import neighbours
from trainer.greek.sounds import VOWELS, edit_cost, phonemes, spelled, word_spans
from trainer.judge.evidence import Figures, tempered
from trainer.judge.pieces import forms
from trainer.judge.rivals import contrast, near_cards, one_word_changed
from trainer.judge.run_on import longer_wordings
from trainer.judge.soundtrack import Soundtrack, sounds_of
from trainer.judge.transcript import Detail
from trainer.judge.vocabulary import commonness, is_greek, words_near

# No rival can fit much better than a wording that is this near to the likeliest sounds.
_AS_HEARD = 0.5
_NEARLY_AS_HEARD = 4.0
_NEIGHBOURS = 12
_NEAR_THE_SOUNDS = 8
_SHORTEST_WORD = 3
_RIVALS = 3
_BLUR_SCALE = 10
# In logs: what it costs to suppose one.
_A_STUMBLE = 2.0


@dataclass(frozen=True, slots=True)
class Examination:
    form: str
    """The right wording that fits best."""
    rival: str | None
    """The wrong wording that fits best."""
    explanations: list[Figures]
    slip: bool
    """Whether what was heard is no real word, and one sound from the card."""
    detail: Detail


def examine(
    track: Soundtrack, span: tuple[int, int], card: Card, cards: Sequence[Card], lead_in: str = ""
) -> Examination:
    """`span` is a part of `track.heard`. It may open with `lead_in`, unless a rival takes that too."""
    heard = track.heard[slice(*span)]
    leads = dict.fromkeys((sounds_of(lead_in), ""))

    def fits(wordings: Sequence[str]) -> dict[str, float]:
        scores = track.scores(*span, [lead + sounds_of(each) for each, lead in product(wordings, leads)])
        return dict(zip(wordings, scores.reshape(len(wordings), -1).max(axis=1).tolist(), strict=True))

    right = fits(forms(card))
    if stumbled := [*_stumbles(heard, forms(card))]:
        scores = track.scores(*span, [stumble + sounds_of(form) for stumble, form in stumbled]) - _A_STUMBLE
        for (_, form), score in zip(stumbled, scores.tolist(), strict=True):
            right[form] = max(right[form], score)
    form = max(right, key=right.__getitem__)
    free = max(float(track.scores(*span, [heard])[0]), right[form])
    kinds = {}
    if free - right[form] > _AS_HEARD:
        kinds = _rivals([heard[len(lead) :] for lead in leads], form, card, cards)
    wrong = fits([*kinds]) if kinds else {}
    best = sorted(wrong, key=wrong.__getitem__, reverse=True)[:_RIVALS]
    own, misfit = sounds_of(lead_in + " " + form), max([free, *wrong.values()]) - right[form]
    clear, all_clear = -_BLUR_SCALE * track.blur(*span), -_BLUR_SCALE * track.blur()
    explanations: list[Figures] = [
        {
            kinds[rival]: 1,
            f"+{kinds[rival]}_fit": tempered(wrong[rival] - right[form]),
            "+as_heard": tempered(min(wrong[rival] - free, 0)),
            "+common": (min(map(commonness, rival.split())) - 4) * (kinds[rival] == "word"),
            "+real": is_greek(rival) and kinds[rival] == "near",
            "+one_word": " " not in rival and kinds[rival] == "word",
            "+syllables": _vowels(sounds_of(rival)) != _vowels(sounds_of(form)),
            "+all_clear": all_clear,
            **contrast(rival, form),
        }
        for rival in best
    ]
    other = {
        "other": 1,
        "+other_misfit": tempered(misfit),
        "+other_sound_misfit": 3 * misfit / max(len(own), 1),
        "+other_longer": min(max(_vowels(heard) - _vowels(own), 0), 3),
        "+other_shorter": min(max(_vowels(own) - _vowels(heard), 0), 3),
        "+other_clear": clear,
        "+other_all_clear": all_clear,
    }
    rival = best[0] if best else None
    slip = (
        rival is not None
        and free - wrong[rival] < _NEARLY_AS_HEARD
        and edit_cost(phonemes(rival), phonemes(form)) <= 1
        and not is_greek(rival)
    )
    detail = Detail(
        {each: kinds[each] for each in best},
        lambda wordings: [fit - right[form] for fit in map(fits(wordings).__getitem__, wordings)],
        all_clear,
    )
    return Examination(form, rival, [*explanations, other], slip, detail)


def _stumbles(heard: str, wordings: Sequence[str]) -> Iterator[tuple[str, str]]:
    """What may come just before each wording: «εμ ψαλίδι», «ψα ψαλίδι». The decoder seldom writes it."""
    for wording in wordings:
        own = sounds_of(wording)
        starts = (own[:length].lower() for length in range(2, min(len(heard) - len(own) + 2, len(own) - 1)))
        if len(heard) > len(own):
            yield from ((each, wording) for each in (*map(sounds_of, load("recital")["hums"]), *starts))


def prepare(cards: Sequence[Card]) -> None:
    """Works out their neighbours, and with them the indexes of the lexicon, before anyone speaks."""
    for card in cards:
        longer_wordings(card)
        words_near(card.text, _NEAR_THE_SOUNDS, only_things=True)
        for form in forms(card):
            _real_neighbours(form)


def _rivals(heard: Sequence[str], form: str, card: Card, cards: Sequence[Card]) -> dict[str, str]:
    """Each wrong wording, and whether it is `near` by rule or as another card, or is any real `word`."""
    said = [spelled(sounds) for sounds in heard if sounds]
    words = [*_real_neighbours(form)]
    for each, only_things in product(said, (False, True)):
        words += words_near(each, _NEAR_THE_SOUNDS, only_things=only_things)
    words += (wording for each in said[:1] for wording in one_word_changed(each, form))
    near = (*neighbours(card.text), *near_cards(form, card, cards))
    right = {sounds_that_count(each) for each in forms(card)}
    kinds = {**dict.fromkeys(words, "word"), **dict.fromkeys(near, "near")}
    return {wording: kind for wording, kind in kinds.items() if sounds_that_count(wording) not in right}


def sounds_that_count(wording: str) -> str:
    """«Χτες» and «χθες» are one word, as are «φτηνός» and «φθηνός»."""
    return re.sub("(?<=[fxs])θ", "t", phonemes(wording)).removesuffix("n")


@lru_cache(maxsize=4096)
def _real_neighbours(form: str) -> tuple[str, ...]:
    def changed() -> Iterator[str]:
        for start, end in word_spans(form):
            if len(phonemes(form[start:end])) >= _SHORTEST_WORD:
                yield from (
                    form[:start] + each + form[end:] for each in words_near(form[start:end], _NEIGHBOURS)
                )

    return tuple(changed())


def _vowels(sounds: str) -> int:
    return sum(sound.lower() in VOWELS for sound in sounds)
