"""Each step's words: from its own stock or from the sitting's deck, less what this client cannot say."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from trainer.core.cards import Card
from trainer.core.errors import BaouloError
from trainer.core.lexicon import load
from trainer.core.machine import Setup
from trainer.core.materials import Stock
from trainer.drills.catalogue import PROCEDURES
from trainer.drills.pools import by_chance, word_sounds
from trainer.drills.steps import CHECK, LIST, NAMING, Brief, Step
from trainer.drills.task import Words
from trainer.drills.word_check import Finding

_ROOM_TO_SPARE = 12

Usable = Callable[[Sequence[Card]], list[Card]]


def allot(
    setup: Setup, brief: Brief, found: Mapping[str, Finding], *, strict: bool
) -> tuple[Words | None, ...]:
    """None for a step that is left too few. With `strict`, that raises BaouloError instead."""
    steps = brief.steps
    # A word check that was put before the steps has no stock.
    stocks = (*[None] * (len(steps) - len(setup.materials.stocks)), *setup.materials.stocks)
    alike = {frozenset(pair) for pair in brief.alike}
    alike |= {frozenset((word, other)) for word, finding in found.items() for other in finding.alike}

    def apart(cards: Sequence[Card]) -> list[Card]:
        """Of two that the client says alike, the earlier one."""
        kept: list[Card] = []
        for card in usable(cards):
            if not (alike and any(frozenset((card.text, other.text)) in alike for other in kept)):
                kept.append(card)
        return kept

    def usable(cards: Sequence[Card]) -> list[Card]:
        return [
            replace(card, accepted=(*card.accepted, finding.form)) if finding.form else card
            for card in cards
            if (finding := found.get(card.text, Finding(card.text not in brief.set_aside))).usable
        ]

    words: dict[int, Words | None] = {}
    for index in sorted(range(len(steps)), key=lambda index: _choosing_order(steps[index], stocks[index])):
        step, stock = steps[index], stocks[index]
        procedure = PROCEDURES[step.drill]
        # A picture that is touched, or named, needs no word that the client can repeat.
        keep: Usable = (
            (usable if step.drill == CHECK else apart) if procedure.spoken and step.drill != NAMING else list
        )
        try:
            if stock and stock.fixed:
                words[index] = _with_stand_ins(stock, keep, setup)
            else:
                cards = _apart(keep(stock.cards if stock else setup.deck), step, steps, stocks, words)
                chosen = procedure.choose_words(cards, step, setup)
                words[index] = replace(chosen, facts=stock.facts) if stock else chosen
        except BaouloError as error:
            if strict and sum(other.drill != CHECK for other in steps) > 1:
                title = load("reports")["drills"][step.drill]
                raise BaouloError("drills.in_drill", title=title, problem=str(error)) from error
            if strict:
                raise
            words[index] = None
    for index, step in enumerate(steps):
        if step.drill == CHECK and len(steps) > 1:
            words[index] = _to_check(setup, brief, words)
    return tuple(words[index] for index in range(len(steps)))


def _choosing_order(step: Step, stock: Stock | None) -> tuple[bool, bool, bool]:
    """Fixed words come first. A list that is drawn from the deck chooses after the other measures."""
    return not (stock and stock.fixed), not PROCEDURES[step.drill].measures, step.drill == LIST


def _with_stand_ins(stock: Stock, usable: Usable, setup: Setup) -> Words:
    """A word that is set aside gives its place to the first spare that is nearest in length."""
    lengths, both = setup.materials.syllables, usable((*stock.cards, *stock.spares))
    left = {card.text: card for card in both}
    spares = [left[card.text] for card in stock.spares if card.text in left]
    cards, replaced = [], 0
    for card in stock.cards:
        if card.text in left:
            cards.append(left[card.text])
            continue
        if not spares:
            raise BaouloError("drills.few_single_words", needed=len(stock.cards), found=len(both))
        distances = [abs(lengths[spare.text] - lengths[card.text]) for spare in spares]
        cards.append(spares.pop(distances.index(min(distances))))
        replaced += 1
    facts = {**stock.facts, "replaced": replaced} if replaced and stock.foils else stock.facts
    return Words(tuple(cards), stock.foils, stock.untreated, facts)


def _apart(
    cards: list[Card],
    step: Step,
    steps: Sequence[Step],
    stocks: Sequence[Stock | None],
    words: Mapping[int, Words | None],
) -> list[Card]:
    """Where the cards suffice, a list shares none with the drills around it, nor does an untreated word."""
    chosen = [(steps[index].drill, stocks[index], one) for index, one in words.items() if one]
    if step.drill == LIST:
        measured = [card for drill, _, one in chosen if drill != CHECK for card in one.cards]
        return _without(cards, lambda card: card in measured, step.words)
    for drill, stock, one in chosen:
        if stock:
            listed = [card.text for card in (*one.cards, *one.foils)] if drill == LIST else one.untreated
            cards = _without(cards, _naming_any(listed), 5)
        elif drill == LIST:
            cards = _without(
                _without(cards, one.cards.__contains__, 5), one.foils.__contains__, _ROOM_TO_SPARE
            )
    return cards


def _naming_any(texts: Sequence[str]) -> Callable[[Card], bool]:
    sounds = {sound for text in texts for sound in word_sounds(text)}
    return lambda card: not sounds.isdisjoint(word_sounds(card.text))


def _without(cards: list[Card], reserved: Callable[[Card], bool], least: int) -> list[Card]:
    rest = [card for card in cards if not reserved(card)]
    return rest if sum(" " not in card.text for card in rest) >= least else cards


def _to_check(setup: Setup, brief: Brief, words: Mapping[int, Words | None]) -> Words:
    known = set(brief.checked or ())
    wanted = {
        card.text: card
        for index, step in enumerate(brief.steps)
        if step.drill != CHECK and PROCEDURES[step.drill].measures and PROCEDURES[step.drill].spoken
        for card in (words[index] or Words()).cards
        if " " not in card.text and card.text not in known
    }
    # Another seed, so that the check is no rehearsal of a list's order.
    return Words(tuple(by_chance(list(wanted.values()), setup.seed + 1)))
