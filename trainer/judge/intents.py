"""What was meant, among what is legal now."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from trainer.core.hearing import Expectation, Sense
from trainer.greek.sounds import word_spans
from trainer.judge.arguments import pick
from trainer.judge.clauses import Clause, clauses_of
from trainer.judge.concepts import glossary_of
from trainer.judge.covers import covers
from trainer.judge.meanings import Meaning, Tier, listing, meaning_of, terms_of
from trainer.judge.wording import CommandWord, Leeway, words_of

MOST_WORDS = 24
# Opposite meanings that tie on this much of their rank are asked about.
_DECISIVE = 6
_MOST_DOUBT_FOR_COSTLY = 1.0
OPPOSITES = (
    {"said_right", "said_wrong"},
    {"was_right", "was_wrong"},
    {"enter", "walk_on"},
    {"use_shield", "keep_shield"},
    {"confirm", "deny"},
    {"yes", "no"},
    {"resume", "stop"},
)


@dataclass(frozen=True, slots=True)
class Intent:
    action: str
    phrases: tuple[str, ...]
    """More than one when several picks were named."""
    start: int
    end: int
    unsure: bool
    doubt: float
    """How far its words were from what was written."""
    whole: bool
    """Whether it explains all that was said."""
    rank: tuple[int, ...]
    mended: str = ""
    """Its words as they were taken to be."""


def words_in(text: str, expectation: Expectation, leeway: Leeway) -> tuple[CommandWord, ...]:
    cards = tuple(sense.card for sense in expectation.senses.values() if sense.card)
    return words_of(text, glossary_of(expectation.players, cards), leeway)


def intent_of(
    text: str, expectation: Expectation, leeway: Leeway, after_cards: bool = False
) -> Intent | None:
    """With `after_cards`, `text` follows the cards of a recital, where most talk is thinking aloud."""
    if not expectation.senses or len(word_spans(text)) > MOST_WORDS:
        return None
    clauses = clauses_of(text, words_in(text, expectation, leeway))
    found: list[Intent] = []
    for action, senses in _by_action(expectation.senses).items():
        meaning = meaning_of(action)
        # Until a card is said there is nothing to challenge, and «το ξέρω» is only thinking aloud.
        too_early = not after_cards and not expectation.cutting.isdisjoint(senses)
        if meaning and clauses and not too_early:
            readings = _readings(action, meaning, senses, clauses, after_cards)
            found += sorted(readings, key=lambda intent: intent.rank)[-1:]
    if not found:
        return None
    best = max(found, key=lambda intent: intent.rank)
    own = [word for clause in clauses for word in clause.words if best.start <= word.start < best.end]
    mended = " ".join(word.mended or text[word.start : word.end] for word in own)
    return replace(best, unsure=best.unsure or any(_is_close(best, other) for other in found), mended=mended)


def _is_close(best: Intent, other: Intent) -> bool:
    opposed = {best.action, other.action} in OPPOSITES
    return opposed and other.rank[:_DECISIVE] == best.rank[:_DECISIVE]


def _opposites(action: str) -> list[Meaning]:
    others = (meaning_of(other) for pair in OPPOSITES if action in pair for other in pair - {action})
    return [other for other in others if other]


def _by_action(senses: Mapping[str, Sense]) -> dict[str, dict[str, Sense]]:
    groups: dict[str, dict[str, Sense]] = {}
    for phrase, sense in senses.items():
        groups.setdefault(sense.action, {})[phrase] = sense
    return groups


def _readings(
    action: str, meaning: Meaning, senses: Mapping[str, Sense], clauses: Sequence[Clause], after_cards: bool
) -> Iterator[Intent]:
    patterns = [(Tier.CLEAR, pattern) for pattern in meaning.after_cards] if after_cards else meaning.patterns
    for cover in covers(meaning, clauses):
        words = [word for clause in cover.own for word in clause.words]
        if any(terms_of(word) & meaning.unless for word in words):
            continue
        if after_cards and (cover.stretched or cover.own[-1] != clauses[-1]):
            continue
        for tier, pattern in patterns:
            fitted = cover.fitted(tier, pattern)
            if not fitted or cover.takes_back(meaning, fitted) or cover.has_loose_ends(meaning, fitted):
                continue
            if (picked := pick(meaning.takes, words, senses)) is None:
                continue
            doubt = sum(word.doubt for word in set(fitted))
            clause = next(clause for clause in cover.own if fitted[-1] in clause.words)
            unsure = (
                picked.unsure
                or cover.leaves_doubt(tier, meaning.costly)
                or (meaning.stated and clause.asked and not fitted[-1].has("YES"))
                or (meaning.costly and doubt > _MOST_DOUBT_FOR_COSTLY)
                # A verb that was let by may be the one that means the other side.
                or any(cover.has_stray_verb or cover.leans_to(other, meaning) for other in _opposites(action))
            )
            telling = sum(not word.is_small and not word.has(*listing("harmless")) for word in set(fitted))
            own_choice = not senses[picked.phrases[0]].control
            together = fitted[0] in clause.words
            firm = tier is not Tier.LOOSE if cover.whole else tier is Tier.CLEAR
            rank = (
                cover.whole,
                not cover.stretched,
                firm,
                own_choice,
                together,
                telling > 0,
                telling,
                not unsure,
            )
            start = next(clause for clause in cover.own if fitted[0] in clause.words).words[0].start
            yield Intent(action, picked.phrases, start, words[-1].end, unsure, doubt, cover.whole, rank)
