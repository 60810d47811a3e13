"""Finding the words that name a thing, with the numbers, adjectives and complements that word it."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from trainer.core.verdict import AnswerKey
from trainer.greek.letters import bare, count_vowels
from trainer.greek.numbers import number_value
from trainer.greek.phrases import parse, split_words
from trainer.greek.sounds import phonemes
from trainer.greek.word_classes import WordClass, usual_class
from trainer.greek.words import adjective_lemma, is_indeclinable, is_noun_in, looks_like_a_verb
from trainer.judge.pieces import Kind
from trainer.judge.vocabulary import commonness
from trainer.judge.words import ARTICLE, LEADS_UP, Role, Word

_NEVER_A_THING = LEADS_UP & ~Role.COMPANY | Role.KINDS | Role.EXCLAIMED | Role.LIKENING | Role.ASKING
_PLAYFUL = re.compile(r"(..)\1|([aeou])\2")
_LISTED_IF_COMMONER = 4.0
_LAST_VOWELS = ({"m": "oi", "f": "ia", "n": "oi"}, {"m": "iu", "f": "e", "n": "a"})
_SHORTEST_TAIL, _LONGEST_TAIL = 5, 20
_NOUNS = WordClass.THING | WordClass.NOUN


def noun_phrases(words: Sequence[Word], key: AnswerKey) -> Iterator[tuple[int, int, int]]:
    """The first word, the noun and the last word of each."""
    free = count = 0
    for at, word in enumerate(words):
        if at < free or not _is_head(words, at, key):
            continue
        first = last = at
        count += 1
        while first > free and not words[first].opens and _modifies(words[first - 1], word, count):
            first -= 1
        # «Τέσσερα ή πέντε μπισκότα»
        if first - 2 >= free and words[first - 1].has(Role.EITHER) and _modifies(words[first - 2], word, 0):
            first -= 2
        while taken := _complement(words[last + 1 : last + 7], word, key):
            last += taken
        free = last + 1
        yield first, at, last


def _is_head(words: Sequence[Word], at: int, key: AnswerKey) -> bool:
    word = words[at]
    if word.piece:
        return word.piece.kind is Kind.CARD
    before = None if word.opens else words[at - 1]
    if word.has(_NEVER_A_THING) or (before is None and _is_vocative(word) and not key.in_a_sentence):
        return False
    after = next((each for each in words[at + 1 : at + 2] if not each.opens), None)
    if key.in_a_sentence:
        return word.is_unknown or word.is_number or bool(word.usual & (_NOUNS | WordClass.NAME))
    if word.has(Role.COMPANY):
        return before is not None and before.has(Role.INDEFINITE)
    if after and _names_a_thing(after) and _modifies(word, after, 0):
        return False
    if word.usual is WordClass.THING:
        return WordClass.GENITIVE not in word.classes
    counted = before is not None and before.has(Role.INDEFINITE) and not before.has(Role.VAGUE)
    alone = after is None and (before is None or before.has(Role.ADDING)) and not word.exclaims
    if word.is_unknown:
        introduced = before is not None and before.has(Role.HOLDING)
        return _ends_in_a_thing(word.spelling) or (
            (counted or alone or introduced) and _has_a_noun_s_shape(word.spelling)
        )
    if WordClass.THING in word.classes:
        return counted or alone
    return word.usual is WordClass.NOUN and (counted or (alone and _may_be_concrete(word)))


def _is_vocative(word: Word) -> bool:
    """«Γιατρέ», but not «καναπέ»."""
    plain = bare(word.spelling)
    return plain.endswith("ε") and bool(usual_class(f"{plain[:-1]}ος") & _NOUNS)


def _ends_in_a_thing(word: str) -> bool:
    """No list holds every compound: «σκουπιδοσακούλα»."""
    tails = (bare(word[-length:]) for length in range(_SHORTEST_TAIL, min(len(word) - 2, _LONGEST_TAIL)))
    return not looks_like_a_verb(word) and any(usual_class(tail) is WordClass.THING for tail in tails)


def _may_be_concrete(word: Word) -> bool:
    """No list has every thing, but it has the common ones, and some endings are only ever abstract."""
    rare = commonness(word.spelling) < _LISTED_IF_COMMONER
    return rare and WordClass.GENITIVE not in word.classes and not is_noun_in(word.spelling, "abstract")


def _has_a_noun_s_shape(word: str) -> bool:
    """Unlike «μπλιαχ», «ταντάαα» or «σκάλωσα»."""
    return count_vowels(word) > 1 and not (
        is_indeclinable(word) or looks_like_a_verb(word) or _PLAYFUL.search(phonemes(word))
    )


def _names_a_thing(word: Word) -> bool:
    return bool(word.piece and word.piece.card) or word.usual is WordClass.THING


def _modifies(word: Word, noun: Word, count: int) -> bool:
    if word.piece or word.has(_NEVER_A_THING & ~Role.KINDS | Role.COMPANY):
        return False
    if word.is_number:
        # «Δύο, σοκολάτα» is counting.
        return number_value(word.spelling) != count or not noun.piece
    if not _agrees(word.spelling, noun):
        return False
    if word.usual is WordClass.ADJECTIVE:
        return True
    could_be = WordClass.ADJECTIVE in word.classes or not word.classes
    return could_be and word.usual is not WordClass.ADVERB and adjective_lemma(word.spelling) is not None


def _agrees(adjective: str, noun: Word) -> bool:
    """By its last vowel alone, which is all that a recogniser can be trusted with."""
    if not (noun.piece and noun.piece.card) or is_indeclinable(adjective):
        return True
    form = parse(split_words(noun.piece.card.text) or (noun.piece.card.text,), noun.piece.card.article).form
    return phonemes(adjective).rstrip("sn")[-1:] in _LAST_VOWELS[form.plural][form.gender]


def _complement(following: Sequence[Word], noun: Word, key: AnswerKey) -> int:
    """How many of the words belong to the noun's wording: «γάλακτος», «του μπάσκετ», «με φτερό»."""
    if key.in_a_sentence:
        return 0
    clause = list(takewhile(lambda word: not (word.opens or word.piece), following))
    stranger = noun.usual is WordClass.THING or (noun.piece and noun.piece.card not in key.cards)
    if stranger and any(word.is_content for word in clause[1:]) and clause[0].has(Role.RELATIVE):
        return len(clause)
    for taken, word in enumerate(following[:3], 1):
        if word.opens or word.piece:
            break
        lead = following[0]
        if not word.has(_NEVER_A_THING | Role.COMPANY):
            if taken > 1:
                return taken * bool(word.usual & _NOUNS or word.is_unknown)
            run_on = word.is_unknown and noun.is_unknown
            closes = len(following) == 1 or following[1].opens or following[1].has(Role.ADDING)
            describes = word.usual is WordClass.ADJECTIVE and closes
            return int(
                run_on or describes or (WordClass.GENITIVE in word.classes and bool(word.usual & _NOUNS))
            )
        links = lead.has(Role.WITH) or (lead.has(Role.OWNER) and not lead.has(Role.RECEIVER))
        if not links or (taken > 1 and not word.has(ARTICLE)):
            break
    return 0
