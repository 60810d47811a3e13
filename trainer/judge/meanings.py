"""The ways in which each action may be worded, from `lexicon/intents/meanings.toml`."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cache

from trainer.core.lexicon import load
from trainer.judge.concepts import group
from trainer.judge.wording import CommandWord

Terms = frozenset[str]
"""Concepts, each with a leading `!` if it is negated."""
Pattern = tuple[Terms, ...]


class Tier(StrEnum):
    CLEAR = "clear"
    PLAIN = "plain"
    BARE = "bare"
    LOOSE = "loose"


@dataclass(frozen=True, slots=True)
class Meaning:
    patterns: tuple[tuple[Tier, Pattern], ...]
    after_cards: tuple[Pattern, ...]
    excused: tuple[Pattern, ...]
    tolerates: Terms
    explains: Terms
    """What it tolerates, and all that its patterns name."""
    unless: Terms
    lapses_on: Terms
    takes: str
    costly: bool
    stated: bool
    while_thinking: bool


@cache
def listing(name: str) -> Terms:
    return frozenset(load("intents/meanings")[name].split())


@cache
def meaning_of(action: str) -> Meaning | None:
    meanings = load("intents/meanings")["meanings"]
    if action not in meanings:
        return None
    own = meanings[action]
    entries = [own, *(meanings[name] for name in own.get("like", "").split())]
    patterns = tuple(
        (tier, _pattern(text)) for tier in Tier for entry in entries for text in entry.get(tier, ())
    )

    def gathered(name: str) -> Terms:
        return frozenset(term for entry in entries for term in entry.get(name, "").split())

    return Meaning(
        patterns,
        tuple(map(_pattern, own.get("after_cards", ()))),
        tuple(_pattern(text) for entry in entries for text in entry.get("excused", ())),
        gathered("with"),
        gathered("with").union(*(terms for _, pattern in patterns for terms in pattern)),
        gathered("unless"),
        gathered("lapses_on"),
        own.get("takes", ""),
        *(own.get(flag, False) for flag in ("costly", "stated", "while_thinking")),
    )


def _pattern(text: str) -> Pattern:
    return tuple(frozenset(terms.split("|")) for terms in text.split())


def terms_of(word: CommandWord) -> Terms:
    if not word.negated:
        return word.concepts
    return (word.concepts & group("small")) | {f"!{concept}" for concept in word.concepts}
