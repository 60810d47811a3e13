"""What a stretch of talk does, from the words in it: two small logistic models.

`scripts/train_talk.py` fits them to the examples in `lexicon/examples/`. A word counts by its letters, its
stem, its ending, its class and its roles, so that words which no example has still say something.
"""

import json
import math
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import combinations, pairwise

from trainer.core.lexicon import MODELS
from trainer.greek.letters import bare
from trainer.greek.word_classes import WordClass
from trainer.judge.words import ARTICLE, Role, Word

WEIGHTS_FILE = MODELS / "talk.json"
LABELS = {"mentions": ("offered", "passing", "denied"), "remarks": ("talk", "takes-back", "mends")}

_NEAR = 3
_GOVERNING = Role.PREPOSITION | Role.WITH | Role.OWNER | Role.ADDING
_TELLING = (
    Role.HOLDING | Role.LISTING | Role.WANTING | Role.RECEIVER | Role.ASKING | Role.RELATIVE | Role.LIKENING
    | Role.INSIDE | Role.NEGATING | Role.CANCELLING | Role.KINDS
)  # fmt: skip
_NEGATION_REACH = 3


def chances(task: str, features: Sequence[str]) -> tuple[float, ...]:
    """Of each of the task's labels."""
    weights = _weights()[task]
    rows = [weights[feature] for feature in features if feature in weights]
    odds = [math.exp(min(sum(column), 50)) for column in zip(*rows, strict=True)]
    return tuple(odd / sum(odds) for odd in odds)


def mention_features(before: Sequence[Word], after: Sequence[Word], *, asked: bool) -> list[str]:
    """Of the clause round a thing. `before` has the nearest word first."""
    features = ["bias"]
    article = next((role.name for word in before[:1] for role in word.roles & ARTICLE), "")
    for side, words in (("<", before), (">", after)):
        features += [f"{side}{len(words)}"] * (len(words) < _NEAR)
        features += [f"{side}{at} {name}" for at, word in enumerate(words[:_NEAR]) for name in _names(word)]
        features += [f"{side} {name}" for word in words for name in _names(word)]
    clause = [*reversed(before), *after]
    features += _wording(clause, asked)
    verbs = [word for word in clause if word.is_verb]
    features += [f"{article} {name}" for word in verbs for name in _names(word)]
    frame = [f"{article} {'verb' if verbs else 'no verb'}", *_frame(before, after)]
    features += [*frame, *(f"{first} & {second}" for first, second in combinations(frame, 2))]
    return list(dict.fromkeys(features))


def _frame(before: Sequence[Word], after: Sequence[Word]) -> Iterator[str]:
    """The grammar that bears most on it, which counts in pairs too."""
    clause = [*before, *after]
    yield f"content {min(sum(word.is_content for word in clause), 2)}"
    lead = next((word for word in before if not word.has(ARTICLE)), None)
    yield from (f"after {role.name}" for role in (lead.roles & _GOVERNING if lead else ()))
    yield from sorted({f"with {role.name}" for word in clause for role in word.roles & _TELLING})
    if any(word.usual is WordClass.THING and word.is_content for word in clause):
        yield "another thing"


def remark_features(words: Sequence[Word]) -> list[str]:
    """Of the talk that follows a thing."""
    features = ["bias", *_wording(words, any(word.asks for word in words))]
    for word, following in zip(words, [*words[1:], None], strict=True):
        if word.opens and (following is None or following.opens):
            features += [f"alone {name}" for name in _names(word)]
    features += [f"last {name}" for name in _names(words[-1])]
    return list(dict.fromkeys(features))


def _wording(words: Sequence[Word], asked: bool) -> Iterator[str]:
    negated_until = -1
    for at, word in enumerate(words):
        negated = at <= negated_until and not word.opens
        if word.has(Role.NEGATING) or not negated:
            negated_until = at + _NEGATION_REACH if word.has(Role.NEGATING) else -1
        yield from _names(word)
        yield from (f"{'not' if negated else 'so'} {name}" for name in _names(word))
    for first, second in pairwise(words):
        if not second.opens:
            yield f"{_names(first)[0]} {_names(second)[0]}"
            yield f"{_names(first)[0]} {_names(second)[-1]}"
            yield f"{_names(first)[-1]} {_names(second)[0]}"
    if asked:
        yield "asked not" if any(word.has(Role.NEGATING) for word in words) else "asked"


def _names(word: Word) -> tuple[str, ...]:
    """From the most particular to the most general."""
    if (word.piece or word.usual is WordClass.THING) and not word.roles:
        return ("THING",)
    return _names_of(bare(word.spelling), word.roles, word.usual, word.is_verb or word.is_unknown)


@lru_cache(maxsize=8192)
def _names_of(plain: str, roles: Role, usual: WordClass, conjugated: bool) -> tuple[str, ...]:
    stems = (f"{plain[:length]}-" for length in (4, 5) if len(plain) > length)
    endings = (f"-{plain[-length:]}" for length in (1, 2, 3) if conjugated)
    word_class = [f"{usual.name}"] if conjugated or not roles else []
    return (plain, *stems, *endings, *(f"{role.name}" for role in roles), *word_class)


@cache
def _weights() -> dict[str, dict[str, list[float]]]:
    weights: dict[str, dict[str, list[float]]] = json.loads(WEIGHTS_FILE.read_bytes())
    return weights
