"""Verdicts with talk and self-corrections, built so that no test of them rests on the judge."""

from dataclasses import replace

from trainer.core.verdict import Rules, Talk
from trainer.judge.marking import mark_cards

SLIP = "Τζιτζιφιόγκος"


def spoken(key, said=None, talk=()):
    """`talk` pairs each text with how many marks come before it. `said` is the right answer by default."""
    verdict = mark_cards([card.text for card in key.cards] if said is None else said, key)
    marks = tuple(replace(mark, span=(at + 0.25, at + 0.75)) for at, mark in enumerate(verdict.marks))
    return replace(verdict, marks=marks, talk=tuple(Talk(text, before, (0.0, 0.25)) for text, before in talk))


def self_corrected(key, talk=()):
    """The last card was first said as `SLIP`, and the key's rules decide which attempt counts."""
    slipped = [*(card.text for card in key.cards[:-1]), SLIP]
    if key.rules is Rules.GENTLE:
        return replace(spoken(key, talk=talk), first_attempt=spoken(key, slipped))
    return replace(spoken(key, slipped, talk), corrected=spoken(key))
