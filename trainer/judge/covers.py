"""How much of what was said one meaning explains. Table talk is known by the words that are left over."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from trainer.judge.clauses import Clause
from trainer.judge.meanings import Meaning, Pattern, Tier, listing, terms_of
from trainer.judge.wording import CommandRole, CommandWord

_ARGUMENTS = ("PLACE", "CARD", "NAME")
_MOST_STRAYS = 3
_KNOWN_WEIGHT = 1.0
_WEIGHTS = {CommandRole.MANNER: 0.5, CommandRole.ACT: 1.0, CommandRole.STATE: 1.5, CommandRole.NOTION: 1.5}
_BEARS = {Tier.CLEAR: 2.0, Tier.PLAIN: 1.0, Tier.BARE: 1.0, Tier.LOOSE: 0.0}


@dataclass(frozen=True, slots=True)
class Cover:
    own: Sequence[Clause]
    """The clauses that the meaning explains."""
    aside: Sequence[CommandWord]
    """The words of the others."""
    strays: Sequence[CommandWord] = ()
    """Words in its own clause that had to be let by."""

    @property
    def stretched(self) -> bool:
        return bool(self.strays)

    @property
    def has_stray_verb(self) -> bool:
        return any(word.is_verb for word in self.strays)

    @property
    def whole(self) -> bool:
        return not self.aside and not self.stretched

    @property
    def _on_topic(self) -> bool:
        return not any(map(_is_elsewhere, self.aside))

    def fitted(self, tier: Tier, pattern: Pattern) -> list[CommandWord]:
        """The words that make up the pattern, in order; none if it is not there or not enough here."""
        # Amid talk a pattern has to stand in one clause.
        for clauses in [self.own] if self.whole else [[clause] for clause in self.own]:
            found = sorted(_fitting(pattern, clauses), key=lambda word: word.start)
            if found and self._is_enough(tier, pattern, found):
                return found
        return []

    def _is_enough(self, tier: Tier, pattern: Pattern, found: Sequence[CommandWord]) -> bool:
        if self.whole:
            return True
        if sum(_weight(word, found) for word in self.strays) > _BEARS[tier]:
            return False
        if tier is Tier.CLEAR or (tier is Tier.PLAIN and not self.strays):
            return True
        telling = any(not word.is_small and not terms_of(word) & listing("weak") for word in found)
        return tier is not Tier.LOOSE and self._on_topic and telling

    def leaves_doubt(self, tier: Tier, costly: bool) -> bool:
        if self.whole:
            return tier is Tier.LOOSE
        if any(word.concepts or word.role is not CommandRole.MANNER for word in self.strays):
            return costly
        return not self._on_topic if tier is Tier.PLAIN else costly and tier is Tier.BARE and bool(self.aside)

    def has_loose_ends(self, meaning: Meaning, fitted: Sequence[CommandWord]) -> bool:
        """Whether a «σωστό» or a «λάθος» has no part in any pattern."""
        patterns = [*meaning.excused, *(pattern for _, pattern in meaning.patterns)]
        return any(
            terms_of(word) & listing("charged") - meaning.tolerates
            and word not in fitted
            and not any(word in _fitting(pattern, [clause]) for pattern in patterns)
            for clause in self.own
            for word in clause.words
        )

    def leans_to(self, opposite: Meaning, meaning: Meaning) -> bool:
        """Whether a word that is left over belongs to the other side."""
        theirs = (
            opposite.explains - opposite.tolerates - meaning.explains - listing("weak") - listing("harmless")
        )
        left = [*self.aside, *self.strays]
        return any(terms_of(word) & theirs and not word.is_small for word in left)

    def takes_back(self, meaning: Meaning, fitted: Sequence[CommandWord]) -> bool:
        """As «δεν θυμάμαι… α, ναι» and «παύση; όχι» do."""
        end = fitted[-1].end
        own_later = [word for clause in self.own for word in clause.words if word.start >= end]
        later = [word for word in self.aside if word.start >= end and not word.is_small]
        if any(terms_of(word) & (meaning.lapses_on - {"YES"}) for word in self.aside):
            return True
        if later and all(word.has("NOT") or terms_of(word) & listing("retracts") for word in later):
            return not any(word.negated for word in fitted)
        answers = {concept for word in (*own_later, *later) if not word.is_small for concept in word.concepts}
        # A later «όχι» corrects an argument, and agrees with a command that is itself a denial.
        denied = "NO" in answers and not meaning.takes and "NO" not in meaning.explains
        return ("YES" in answers & meaning.lapses_on) or (denied and not any(word.negated for word in fitted))


def covers(meaning: Meaning, clauses: Sequence[Clause]) -> Iterator[Cover]:
    def cover(own: Sequence[Clause], let_by: Sequence[CommandWord] = ()) -> Cover:
        return Cover(own, [word for clause in clauses if clause not in own for word in clause.words], let_by)

    strays = {clause: _strays(meaning, clause) for clause in clauses}
    own = [clause for clause in clauses if not strays[clause]]
    if own:
        yield cover(own)
    for clause, words in strays.items():
        if 0 < len(words) <= _MOST_STRAYS:
            yield cover([other for other in clauses if other in own or other == clause], words)


def _fitting(pattern: Pattern, clauses: Sequence[Clause]) -> list[CommandWord]:
    """The words that make up the pattern; none if a part of it is missing."""
    words = [word for clause in clauses for word in clause.words]
    found: list[CommandWord] = []
    for terms in pattern:
        if "only" in terms:
            return found if all(word in found or word.is_small for word in words) else []
        those = [word for word in words if terms & terms_of(word)]
        if not those and not ("?" in terms and clauses[-1].asked):
            return []
        found += those
    return found


def _strays(meaning: Meaning, clause: Clause) -> list[CommandWord]:
    """The words of the clause that have no part in that meaning, and could not be in just any."""
    if meaning.takes and all(word.has(*_ARGUMENTS, "NO") or word.is_small for word in clause.words):
        return []
    own = [word for word in clause.words if terms_of(word) & meaning.explains]
    # «Δεν μπορώ να θυμηθώ» is one negation, while «δεν θέλω» alone is another meaning.
    denies = any(word.negated and (not word.is_small or word.has("NEVER")) for word in own)
    return [
        word
        for word in clause.words
        if word not in own
        and not word.is_small
        and not (word.has("NOT") and denies)
        and not (word.has(*listing("harmless")) and (denies or not word.negated))
    ]


def _is_elsewhere(word: CommandWord) -> bool:
    """Whether the word shows that the talk is not of the game."""
    if word.concepts:
        return word.has(*listing("elsewhere")) and not word.is_small
    return word.role in (CommandRole.SUBJECT_MATTER, CommandRole.NOTION, CommandRole.REPORT)


def _weight(stray: CommandWord, found: Sequence[CommandWord]) -> float:
    """How much it tells against the command. «Ξαφρίζω το πρώτο» is one, and «έπεσε το ζάρι» is talk."""
    if stray.has("NOT"):
        return 0.0 if any(word.negated for word in found) else math.inf
    if stray.concepts:
        return math.inf if stray.has(*listing("never_slight")) else _KNOWN_WEIGHT
    # In «ο δεύτερος όροφος» and «το σκορ του αγώνα» the command's word belongs to the noun after it.
    if (
        stray.role is CommandRole.NOTION
        and stray.start > next((word for word in found if not word.is_small), found[0]).start
    ):
        return math.inf
    return _WEIGHTS.get(stray.role, math.inf)
