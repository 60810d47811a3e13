"""The words of list learning: a form that the client has not had, with foils that they have never learnt."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from statistics import multimode

from trainer.core.cards import Card
from trainer.core.errors import BaouloError
from trainer.core.materials import Stock
from trainer.decks.likeness import sounds_alike
from trainer.decks.pool import ListForm, PoolWord, free_words, list_forms, pool_name, pool_words
from trainer.drills.pools import by_chance, syllable_counts, word_sounds
from trainer.drills.steps import CHECK, LIST
from trainer.drills.trial import Part
from trainer.greek.sounds import phonemes
from trainer.reports.records import Run

_SPARES = 15


@dataclass(frozen=True, slots=True)
class Met:
    """What a client has met in earlier visits. Words are given by their sounds."""

    forms: tuple[str, ...]
    """Those answered, the oldest first."""
    planned: frozenset[str]
    """Forms of visits that were left before any answer. They may have been heard once."""
    listed: frozenset[str]
    targets: frozenset[str]
    """Of any drill."""


def met_in(runs: Sequence[Run], planned: Collection[str]) -> Met:
    lists = [run for run in runs if run.drill == LIST]

    def sounds(some: Sequence[Run]) -> frozenset[str]:
        asked = (trial for run in some for trial in run.trials if trial.part is not Part.RECOGNITION)
        return frozenset(map(phonemes, {text for trial in asked for text in trial.target}))

    return Met(
        tuple(run.protocol["form"] for run in lists if run.protocol.get("pool") == pool_name()),
        frozenset(planned),
        sounds(lists),
        sounds([run for run in runs if run.drill != CHECK]),
    )


def next_form(met: Met) -> ListForm:
    """Once all have been had, the one had longest ago."""
    last_had = {name: place for place, name in enumerate(met.forms)}
    return min(list_forms(), key=lambda form: (last_had.get(form.name, -1), form.name in met.planned))


def form_stock(words: int, met: Met, busy: Collection[str], seed: int) -> Stock:
    """`busy` are the sounds of the words that the sitting's other drills may use."""
    form = next_form(met)
    cards, taken = form.targets[:words], {*busy, *met.targets}
    foils = list(form.foils[:words])
    for place, foil in enumerate(foils):
        if phonemes(foil.text) in taken:
            foils[place] = _matched([cards[place]], (*cards, *foils), taken, seed)[0]
    spares = _matched(form.targets[:_SPARES], (*cards, *foils), taken, seed)
    facts: dict[str, str | bool | int] = {
        "pool": pool_name(),
        "form": form.name,
        "reused": form.name in met.forms,
    }
    return Stock(
        cards, True, tuple(spares), tuple(foils), facts=facts | _repeats(cards, met, form.name in met.forms)
    )


def own_stock(
    words: int, name: str, own: Sequence[Card], met: Met, busy: Collection[str], seed: int, *, shared: bool
) -> Stock:
    """From a list, words not learnt before first. If no other drill draws on it, it gives the foils too."""
    single = [card for card in by_chance(own, seed) if " " not in card.text]
    if len(single) < words:
        raise BaouloError("drills.few_single_words", needed=words, found=len(single))
    lengths = syllable_counts(card.text for card in single)
    usual = min(multimode(lengths.values()))
    single.sort(key=lambda card: (phonemes(card.text) in met.listed, abs(lengths[card.text] - usual)))
    cards, rest = single[:words], single[words:]
    taken = {*busy, *met.targets}
    foils = [] if shared else [card for card in rest if phonemes(card.text) not in taken][:words]
    taken |= {sound for card in own for sound in word_sounds(card.text)}
    foils += _matched(cards[len(foils) :], (*cards, *foils), taken, seed)
    spares = [card for card in rest if card not in foils][:_SPARES]
    return Stock(
        tuple(cards),
        True,
        tuple(spares),
        tuple(foils),
        facts={"word_list": name, **_repeats(cards, met, False)},
    )


def _repeats(cards: Sequence[Card], met: Met, reused: bool) -> dict[str, str | bool | int]:
    count = sum(phonemes(card.text) in met.listed for card in cards)
    return {"repeated": count} if count and not reused else {}


def _matched(models: Sequence[Card], beside: Sequence[Card], taken: Collection[str], seed: int) -> list[Card]:
    """For each model, the free word of the pool that is nearest to it and sounds like none of the others."""
    known = {word.card.text: word for word in pool_words()}
    free = [known[card.text] for card in by_chance([word.card for word in free_words()], seed)]
    lengths = syllable_counts(card.text for card in models)
    sounds = [phonemes(card.text) for card in beside]
    found = []
    for model in models:

        def unlikeness(word: PoolWord, model: Card = model) -> tuple[bool, int, bool, float]:
            rarity = abs(word.zipf - known[model.text].zipf) if model.text in known else 0.0
            length = abs(word.syllables - lengths[model.text])
            return phonemes(word.card.text) in taken, length, word.card.category != model.category, rarity

        for word in sorted(free, key=unlikeness):
            if not any(sounds_alike(phonemes(word.card.text), other) for other in sounds):
                found.append(word.card)
                sounds.append(phonemes(word.card.text))
                break
    return found
