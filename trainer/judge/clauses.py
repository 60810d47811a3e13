"""Grouping words into clauses, and marking what a negation reaches."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from trainer.core.lexicon import load
from trainer.judge.wording import CommandWord, is_break

_QUESTION_MARKS = frozenset(";;?")
_TIES = ("TO", "THAT", "IF", "WHAT", "HOW", "WHO", "WHERE", "HOW_MANY", "ANYTHING")
_BEFORE_A_VERB = ("IT", "MY", "YOUR", "WILL", "NOT")


@dataclass(frozen=True, slots=True)
class Clause:
    words: tuple[CommandWord, ...]
    asked: bool = False


def clauses_of(text: str, words: Sequence[CommandWord]) -> list[Clause]:
    clauses: list[Clause] = []
    run: list[CommandWord] = []
    for at, word in enumerate(words):
        run.append(word)
        after = text[word.end : words[at + 1].start if at + 1 < len(words) else len(text)]
        if is_break(after) or at + 1 == len(words):
            asked = not _QUESTION_MARKS.isdisjoint(after)
            clauses += [Clause(tuple(_negated(part)), asked) for part in _parts(run) if part]
            run = []
    return clauses


def _parts(run: Sequence[CommandWord]) -> Iterator[Sequence[CommandWord]]:
    """Commas are often left out, so «δεν άκουσα πες το ξανά» is parted by its verbs."""
    start = 0
    for at, word in enumerate(run):
        before = run[start:at]
        if (word.has("BUT", "BECAUSE") and not word.has("MORE")) or _starts_an_aside(before, run[at:]):
            yield before
            start = at
        elif word.is_verb and any(other.is_verb for other in before):
            lead = at
            while run[lead - 1].has(*_BEFORE_A_VERB):
                lead -= 1
            if _is_a_new_verb(run[start:lead], run[lead : at + 1]):
                yield run[start:lead]
                start = lead
    yield run[start:]


def _is_a_new_verb(before: Sequence[CommandWord], verb: Sequence[CommandWord]) -> bool:
    if any(word.has("NOT") for word in verb) and not before[-1].has(*_TIES):
        return True
    since_verb = before[max(at for at, word in enumerate(before) if word.is_verb) :]
    light = since_verb[0].has("DO", "HAVE", "HAS", "BE", "WANT", "MUST") and all(
        word.is_small for word in since_verb[1:]
    )
    return not light and not any(word.has(*_TIES) for word in since_verb)


def _starts_an_aside(before: Sequence[CommandWord], rest: Sequence[CommandWord]) -> bool:
    """A reason tacked on to a noun: «μια παύση να πιω νερό», but not «σταμάτα να με σπρώχνεις»."""
    if not rest[0].has("TO", "FOR", "THAT", "AND"):
        return False
    last = next((word for word in reversed(before) if not word.is_small), None)
    following = next((word for word in rest if not word.is_small), None)
    if last is None or following is None:
        return False
    if all(word.concepts for word in rest) and not last.has("I_ACT"):
        return False
    if following.has("PLACE", "CARD", "NAME"):
        return False
    return bool(last.concepts) and (not last.is_verb or rest[0].has("AND") or last.has("I_ACT"))


def _negated(words: Sequence[CommandWord]) -> Iterator[CommandWord]:
    negated = tied = False
    denying = any(word.has("NO", "NOT") for word in words)
    for at, word in enumerate(words):
        tied |= negated and word.has("TO", "THAT")
        if denying and word.is_small:  # «Όχι βέβαια» has no yes in it.
            word = replace(word, concepts=word.concepts - {"YES"})
        if word.has("NOT"):
            # «Ούτε ένα δεν θυμάμαι» is one negation, and «δεν λέω ότι δεν ήταν» two.
            negated, tied = not (negated and tied), False
            yield word
        elif word.has("NO") and _denies(words[at + 1 :]):
            negated = True
            yield word
        else:
            yield replace(word, negated=negated or _is_fronted(word, words[at + 1 :]))


def _denies(rest: Sequence[CommandWord]) -> bool:
    """«Όχι το δεύτερο» denies the place, while «όχι το είπα σωστά» only begins with a no."""
    denied = load("intents/meanings")["denied"].split()
    named = next((word for word in rest if word.has(*denied) or not word.is_small), None)
    return bool(named and named.has(*denied)) and not any(
        word.is_verb and not word.has(*denied) for word in rest
    )


def _is_fronted(word: CommandWord, rest: Sequence[CommandWord]) -> bool:
    """«Σωστό δεν ήταν» and «την ασπίδα δεν τη βάζω» deny what comes before the «δεν»."""
    following = next((other for other in rest if not other.is_small), None)
    fronts = not word.is_verb and not word.is_small and not word.has("YES", "NO")
    return fronts and following is not None and following.has("NOT")
