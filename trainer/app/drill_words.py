"""Where each step of a new sitting takes its words from: the pool, or one of the client's lists."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache

from trainer.app.clinic_lists import WordList, word_list
from trainer.app.drill_forms import Met, form_stock, own_stock
from trainer.core.cards import Card
from trainer.core.materials import Stock
from trainer.decks.builtin import builtin_deck, themed_lists
from trainer.decks.pool import SPAN_SYLLABLES, free_words, naming_cards, pool_name, pool_words, span_cards
from trainer.drills.naming import MOST_PICTURES
from trainer.drills.pointing import PICTURES
from trainer.drills.pools import by_chance, pictured, word_sounds
from trainer.drills.spans import WORDS_DRAWN_ON
from trainer.drills.steps import LIST, NAMING, POINTING, POOL, SPACED, SPANS, Step
from trainer.store.clients import Client, Settings
from trainer.store.database import Database

_USUAL_PICTURES = 20


@dataclass(frozen=True, slots=True)
class Sources:
    database: Database
    client: Client
    deck: WordList
    """The sitting's list."""
    given: bool = False
    """Whether it was given for this sitting, so that it serves every drill."""

    def list_for(self, step: Step) -> WordList | None:
        """None for the pool. List learning leaves it only when asked to, or its words would recur."""
        if step.word_list:
            return (
                None if step.word_list == POOL else word_list(self.database, step.word_list, self.client.code)
            )
        if self.given or step.drill not in (LIST, NAMING, POINTING, *SPANS):
            return self.deck
        fits = step.drill in SPANS or (step.drill != LIST and any(card.picture for card in self.deck.cards))
        return self.deck if self.deck.name and fits else None


def stocks_for(
    sources: Sources, steps: Sequence[Step], met: Met, set_aside: Sequence[str], seed: int, *, checked: bool
) -> list[Stock | None]:
    """None for a step that draws on the sitting's deck."""
    lists = [sources.list_for(step) for step in steps]
    stocks = [_stock(step, words, sources) for step, words in zip(steps, lists, strict=True)]
    others = [index for index, step in enumerate(steps) if step.drill not in (LIST, SPACED)]
    for index, (step, words) in enumerate(zip(steps, lists, strict=True)):
        if step.drill != LIST:
            continue
        used = [*_kept_from_lists(sources.client.settings)]
        for stock in (stocks[other] for other in others):
            used += (*stock.cards, *stock.spares) if stock else sources.deck.cards
        texts = [*(card.text for card in used), *(answer for _, answer in sources.client.settings.questions)]
        busy = {sound for text in texts for sound in word_sounds(text)}
        if words is None:
            stock = form_stock(step.words, met, busy, seed)
        else:
            own = [card for card in words.cards if card.text not in set_aside]
            shared = any(lists[other] == words for other in others)
            stock = own_stock(step.words, words.name, own, met, busy, seed, shared=shared)
        # To repeat a word in the check is to hear it once more.
        stocks[index] = replace(stock, facts={**stock.facts, "prechecked": True}) if checked else stock
    return stocks


def _stock(step: Step, words: WordList | None, sources: Sources) -> Stock | None:
    if step.drill in (LIST, SPACED):
        return None
    facts: dict[str, str | bool | int] = {"pool": pool_name()} if words is None else {"word_list": words.name}
    if step.drill == NAMING:
        cards, untreated = naming_set(sources.client.settings, words)
        return Stock(cards, untreated=untreated, facts=facts)
    if words is not None:
        return None if words == sources.deck else Stock(words.cards, fixed=False, facts=facts)
    if step.drill == POINTING:
        return Stock(_pointing_words(step.syllables), facts=facts)
    if step.drill in SPANS:
        cards = _span_words(step.syllables)
        return Stock(cards[:WORDS_DRAWN_ON], spares=cards[WORDS_DRAWN_ON:], facts=facts)
    kept = {card.text for card in _kept_from_lists(sources.client.settings)}
    return Stock(tuple(word.card for word in free_words() if word.card.text not in kept), False, facts=facts)


def naming_set(settings: Settings, words: WordList | None) -> tuple[tuple[Card, ...], tuple[str, ...]]:
    """The pictures to name, and which of them are untreated. They stay the same from visit to visit."""
    if words is not None:
        cards = tuple(pictured(words.cards, least=1)[:MOST_PICTURES])
    elif not (cards := tuple(card for card in naming_cards() if card.text in settings.naming_words)):
        return _usual_pictures()
    return cards, tuple(card.text for card in cards if card.text in settings.untreated)


def _kept_from_lists(settings: Settings) -> list[Card]:
    """Words that a later span or naming needs unpractised."""
    return [*_measuring_words(), *naming_set(settings, None)[0]]


def _span_words(syllables: int) -> tuple[Card, ...]:
    """Always the same ones, as a digit span has always the same digits. Those that can be named come last."""
    return tuple(sorted(by_chance(span_cards(syllables), 0), key=lambda card: bool(card.picture)))


def _pointing_words(syllables: int) -> tuple[Card, ...]:
    """From as many categories as can be, so that no two pictures are easily confused."""
    cards = by_chance(span_cards(syllables, pictured=True), 0)
    rank = {
        card: sum(other.category == card.category for other in cards[:place])
        for place, card in enumerate(cards)
    }
    return tuple(sorted(cards, key=rank.__getitem__)[:PICTURES])


@cache
def _measuring_words() -> tuple[Card, ...]:
    return tuple(
        card
        for length in SPAN_SYLLABLES
        for card in (*_span_words(length)[:WORDS_DRAWN_ON], *_pointing_words(length))
    )


@cache
def _usual_pictures() -> tuple[tuple[Card, ...], tuple[str, ...]]:
    """In pairs that are near in length and frequency, one of each untreated. Those with one name only, and
    in no other drill, come first."""
    shipped = (*builtin_deck(), *(card for theme in themed_lists().values() for card in theme.cards))
    taken = {sound for card in (*shipped, *_measuring_words()) for sound in word_sounds(card.text)}
    known = {word.card.text: word for word in pool_words()}
    chosen = sorted(
        by_chance(naming_cards(), 0),
        key=lambda card: (bool(word_sounds(card.text) & taken), len(card.accepted)),
    )
    cards = sorted(
        chosen[:_USUAL_PICTURES], key=lambda card: (known[card.text].syllables, known[card.text].zipf)
    )
    return tuple(cards), tuple(card.text for place, card in enumerate(cards) if place % 4 in (1, 2))
