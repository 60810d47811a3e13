"""Which things a recital names, and whether it offers each as being in the trunk.

«Νομίζω είχε και ένα καπέλο» offers one, «κλείσε λίγο την πόρτα» names one in passing, and «καπέλο δεν είχε»
denies one.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import takewhile

from trainer.core.verdict import AnswerKey
from trainer.greek.word_classes import WordClass
from trainer.judge.noun_phrases import noun_phrases
from trainer.judge.pieces import Kind, Piece
from trainer.judge.talk_model import chances, mention_features
from trainer.judge.words import ARTICLE, Role, Word

# Between these chances of being offered, a thing leaves the recital unsure.
_MAY_BE_OFFERED, _OFFERED = 0.3, 0.75
_UNLIKELY_MAY_BE_OFFERED = 0.55
_MAY_BE_DENIED, _DENIED = 0.4, 0.55
# With no word that denies, the model needs to be surer.
_MAY_BE_DENIED_UNMARKED = 0.7
# In words, either way. Text with no punctuation would otherwise be one clause.
_CLAUSE_REACH = 12
_ENDS_A_CLAUSE = Role.JOINING | Role.MENDING
_MAY_TURN_IT = (
    Role.NEGATING | Role.CANCELLING | Role.PREPOSITION | Role.WITH | Role.OWNER | Role.RELATIVE | Role.ASKING
)
_SAYS_NOTHING = ARTICLE | Role.NOISE | Role.ADDING | Role.MENDING


class Stance(Enum):
    OFFERED = auto()
    PASSING = auto()
    DENIED = auto()
    MAYBE_DENIED = auto()
    AFTER_NO = auto()
    """«Όχι καραμέλα», which denies it, unless it is «όχι, καραμέλα» without its comma."""


@dataclass(frozen=True, slots=True)
class Mention:
    piece: Piece
    stance: Stance
    first: int
    last: int
    """Its first and last word."""
    clause: range
    """The words of its clause."""


def mentions(words: Sequence[Word], key: AnswerKey) -> list[Mention]:
    phrases = list(noun_phrases(words, key))
    found = []
    for at, (first, head, last) in enumerate(phrases):
        # A card ends a clause as surely as a comma does.
        left = max((end + 1 for _, other, end in phrases[:at][-4:] if words[other].piece), default=0)
        right = min(
            (start for start, other, _ in phrases[at + 1 :][:4] if words[other].piece), default=len(words)
        )
        before, after, asked = clause_round(words, first, last, left, right)
        noun = words[head]
        piece = noun.piece or Piece(0, 0, Kind.UNKNOWN, doubtful=noun.usual is not WordClass.THING)
        piece = replace(piece, start=words[first].start, end=words[last].end)
        lead = [
            word for word in before if not word.has(ARTICLE | Role.PREPOSITION | Role.SETTING | Role.ADDING)
        ]
        if lead and lead[0].has(Role.NO):
            stance = Stance.AFTER_NO
        elif key.in_a_sentence:
            stance = Stance.DENIED if _is_negated(before, after) and not asked else Stance.OFFERED
        elif _is_plainly_denied(before, after) and not asked:
            stance = Stance.DENIED
        elif all(word.has(_SAYS_NOTHING) for word in (*before, *after)):
            stance = Stance.OFFERED
        else:
            stance, piece = _in_a_clause(piece, noun, before, after, asked, key)
        found.append(Mention(piece, stance, first, last, range(first - len(before), last + len(after) + 1)))
    return found


def clause_round(
    words: Sequence[Word], first: int, last: int, left: int, right: int
) -> tuple[list[Word], list[Word], bool]:
    """The clause before a phrase, nearest word first; the rest of it; and whether it is a question."""
    before: list[Word] = []
    for at in range(first, max(left, first - _CLAUSE_REACH), -1):
        if words[at].opens or (before and words[at].has(_ENDS_A_CLAUSE)):
            break
        before.append(words[at - 1])
    following = words[last + 1 : min(right, last + 1 + _CLAUSE_REACH)]
    after = list(
        takewhile(
            lambda word: not word.opens and (word.has(Role.MEANING) or not word.has(_ENDS_A_CLAUSE)),
            following,
        )
    )
    return before, after, words[last + len(after)].asks


def _in_a_clause(
    piece: Piece, noun: Word, before: Sequence[Word], after: Sequence[Word], asked: bool, key: AnswerKey
) -> tuple[Stance, Piece]:
    clause = [*before, *after]
    added = any(word.has(Role.ADDING) for word in before)
    offered, _, denied = chances("mentions", mention_features(before, after, asked=asked))
    if not any(word.is_content or word.has(_MAY_TURN_IT) for word in clause):
        # The clause only leads up to it. Even so «το κουδούνι είναι» may be about the door.
        definite = bool(before) and before[0].has(Role.DEFINITE) and not piece.card
        offered, denied = offered if definite else 1.0, 0.0
    # «…δεν έχει άλλο» is said of the rest.
    denied *= not any(word.has(Role.ADDING) for word in after)
    marked = any(word.has(Role.NEGATING | Role.CANCELLING) for word in clause)
    if marked and denied > _DENIED:
        return Stance.DENIED, piece
    if piece.card in key.cards:
        if denied > (_MAY_BE_DENIED if marked else _MAY_BE_DENIED_UNMARKED):
            return Stance.MAYBE_DENIED, piece
        # «Μετά τη σοκολάτα…» may only recall the last card.
        recalled = (
            len(before) > 1 and before[0].has(Role.DEFINITE) and before[1].has(Role.AFTER | Role.BEFORE)
        )
        recalled &= not added
        return Stance.OFFERED if offered > _OFFERED and not recalled else Stance.PASSING, piece
    if (noun.has(Role.NARROW_KINDS) and not added) or _describes_a_kind(before):
        return Stance.PASSING, piece
    governed = any(word.has(Role.PREPOSITION | Role.WITH | Role.OWNER) for word in before[:2])
    unlikely = piece.doubtful or governed or (after and after[0].has(Role.RECEIVER))
    if offered < (_UNLIKELY_MAY_BE_OFFERED if unlikely else _MAY_BE_OFFERED):
        return Stance.PASSING, piece
    return Stance.OFFERED, replace(piece, doubtful=piece.doubtful or offered < _OFFERED)


def _describes_a_kind(before: Sequence[Word]) -> bool:
    """«Ένα ζωάκι όλο αγκάθια» offers no thorns."""
    link = list(takewhile(lambda word: not word.has(Role.KINDS | Role.NARROW_KINDS), before))
    return (
        len(link) < len(before)
        and not any(word.has(Role.ADDING | Role.HOLDING | Role.LISTING | Role.EITHER) for word in link)
        and not all(word.has(_SAYS_NOTHING | Role.SETTING | Role.JOINING) for word in link)
    )


def _is_plainly_denied(before: Sequence[Word], after: Sequence[Word]) -> bool:
    """«Δεν ήταν καπέλο», «δε θα πω καπέλο», «ούτε καπέλο», «καπέλο δεν είχε»."""
    left, right = (
        [
            word
            for word in side
            if word.is_verb or not word.has(ARTICLE | Role.SETTING | Role.AFTER | Role.RESTARTING)
        ]
        for side in (before, after)
    )
    verbs = list(
        takewhile(lambda word: word.has(Role.HOLDING | Role.LISTING) and not word.has(Role.KNOWING), left)
    )
    if left[len(verbs) :] and left[len(verbs)].has(Role.NEGATING if verbs else Role.WITHOUT):
        return True
    return len(right) == 2 and right[0].has(Role.NEGATING) and right[1].has(Role.HOLDING)


def _is_negated(before: Sequence[Word], after: Sequence[Word]) -> bool:
    """«Δεν τη λένε Ελένη» and «Ελένη δεν είναι», but not «δεν ξέρω, Ελένη» without its comma."""
    left, right = (
        [word for word in side if word.is_verb or word.has(Role.NEGATING)] for side in (before, after)
    )
    verbs = list(takewhile(lambda word: word.is_verb, left))
    if len(left) > len(verbs) and not any(verb.has(Role.KNOWING) for verb in verbs):
        return True
    return len(right) > 1 and right[0].has(Role.NEGATING) and not right[1].has(Role.KNOWING)
