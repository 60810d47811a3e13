"""A wording as a noun phrase: its article, the words that agree, and what stays put."""

import unicodedata
from dataclasses import dataclass
from functools import cache
from itertools import takewhile
from typing import cast

from trainer.core.lexicon import load
from trainer.greek.letters import bare
from trainer.greek.numbers import number_value
from trainer.greek.word_sets import word_set
from trainer.greek.words import (
    Form,
    Gender,
    accusative_of,
    adjective_lemma,
    agree,
    is_conjunction,
    is_indeclinable,
    is_noun_in,
    is_small_word,
    is_verb,
    keeps_final_n,
    noun_form,
)

_ARTICLES: dict[str, list[str]] = {
    bare(word): facts for word, facts in load("greek/words")["articles"].items()
}
ARTICLES = frozenset(_ARTICLES)
"""In the nominative and accusative, as `letters.bare` gives them."""

_LIKELIEST_GENDERS: tuple[Gender, ...] = ("n", "f", "m")
_PUNCTUATION = ".,;:!?…«»\"'()"


@dataclass(frozen=True, slots=True)
class Phrase:
    article: str
    modifiers: tuple[str, ...]
    """Numbers and adjectives before the noun."""
    noun: str
    rest: tuple[str, ...]
    form: Form
    sentence: bool = False
    """Whether the wording has a verb of its own, and so cannot follow «έχει»."""

    @property
    def counted(self) -> bool:
        return any(number_value(word) is not None for word in (*self.modifiers, self.noun))

    @property
    def words(self) -> tuple[str, ...]:
        """All but the article."""
        return (*self.modifiers, self.noun, *self.rest)


def split_words(text: str) -> tuple[str, ...]:
    words = (word.strip(_PUNCTUATION) for word in unicodedata.normalize("NFC", text).split())
    return tuple(word for word in words if word)


def parse(words: tuple[str, ...], known_article: str = "") -> Phrase:
    """`words` must not be empty. An article given apart from the wording settles the gender."""
    has_article = len(words) > 1 and bare(words[0]) in ARTICLES
    article, words = (words[0], words[1:]) if has_article else ("", words)
    at = 0
    while at + 1 < len(words):
        if _joins_adjectives(words[at : at + 4]):
            at += 2
        elif _modifies(words[at], words[at + 1]):
            at += 1
        else:
            break
    modifiers, noun, rest = words[:at], words[at], words[at + 1 :]
    form = _form(modifiers, noun, article or known_article)
    return Phrase(article, modifiers, noun, rest, form, _has_verb(words))


def _joins_adjectives(words: tuple[str, ...]) -> bool:
    """«μπλε και κίτρινη σημαία»"""
    return len(words) == 4 and is_conjunction(words[1]) and all(map(adjective_lemma, words[::2]))


def _modifies(word: str, following: str) -> bool:
    if number_value(word) is not None or word in word_set("words.small_words.adverbs"):
        return not is_small_word(following)
    if is_small_word(following) or bare(following) in ARTICLES or _is_plain_genitive(following):
        return False
    if adjective_lemma(word):
        # «Γλυκό κουταλιού» and «κλασική κιθάρα» differ only in whether the two agree.
        return is_indeclinable(word) or bare(word)[-1] in "ςι" or not _looks_feminine_genitive(following)
    # No list holds every adjective, so a word that agrees as one would is taken for one.
    form = noun_form(following)
    if is_indeclinable(word) or is_indeclinable(following) or adjective_lemma(following):
        return False
    if _looks_feminine_genitive(following) and not is_noun_in(following, "masculine_in_as_is"):
        return False
    ending = (
        "ια" if form == Form("f") and word.endswith("ια") and noun_form(word).plural else agree("ος", form)
    )
    return bare(word).endswith(ending) and not is_noun_in(word, "neuter_in_s")


def _is_plain_genitive(word: str) -> bool:
    plain = bare(word)
    return plain.endswith(("ων", "εως", "ματος", "εατος", "φωτος", "ιου")) and not adjective_lemma(word)


def _looks_feminine_genitive(word: str) -> bool:
    return bare(word).endswith(("ας", "ης")) and not is_noun_in(word, "neuter_in_s")


def _form(modifiers: tuple[str, ...], noun: str, article: str) -> Form:
    guess = noun_form(noun)
    forms = [
        guess,
        *(
            Form(gender, plural)
            for plural in (guess.plural, not guess.plural)
            for gender in _LIKELIEST_GENDERS
        ),
    ]
    if bare(article) in ARTICLES:
        gender, number, _ = _ARTICLES[bare(article)]
        forms = [form for form in forms if gender in ("", form.gender) and form.plural == (number == "many")]
    for word in modifiers:
        value, lemma = number_value(word), adjective_lemma(word)
        if value is not None:
            fitting = [form for form in forms if form.plural == (value != 1)]
        elif lemma and not is_indeclinable(word):
            fitting = [form for form in forms if bare(agree(lemma, form)) == bare(word)]
        else:
            continue
        forms = fitting or forms
    return forms[0]


def _has_verb(words: tuple[str, ...]) -> bool:
    main_clause = takewhile(lambda word: word not in word_set("words.small_words.subordinators"), words)
    return len(words) > 1 and any(map(is_verb, main_clause))


def in_accusative(phrase: Phrase, *, flip_doubts: bool = False) -> tuple[str, ...]:
    """The words after «έχει», without the article. `flip_doubts` takes the less likely reading."""
    if phrase.sentence:
        return phrase.words
    declines = phrase.form.gender == "m" or (
        phrase.form.gender == "f" and bare(phrase.noun)[-2:] in ("ος", "οι")
    )
    head = [*phrase.modifiers, phrase.noun]
    if declines:
        head = [word if number_value(word) in range(2, 200) else accusative_of(word) for word in head]
    return (*head, *_rest_in_accusative(phrase, flip_doubts))


def _rest_in_accusative(phrase: Phrase, flip_doubts: bool) -> tuple[str, ...]:
    rest = phrase.rest
    if not rest:
        return ()
    if is_conjunction(rest[0]) and len(rest) > 1:
        second = parse(rest[1:])
        words = in_accusative(second, flip_doubts=flip_doubts)
        return (rest[0], *([article_in_accusative(second)] if second.article else []), *words)
    word = rest[0]
    if is_small_word(word) or bare(word) in ARTICLES or _is_plain_genitive(word):
        return rest
    if _looks_feminine_genitive(word):
        in_apposition = is_noun_in(word, "masculine_in_as_is") != (flip_doubts and phrase.form.gender == "m")
    else:
        in_apposition = noun_form(word).gender == "m" and not flip_doubts
    return (accusative_of(word), *rest[1:]) if in_apposition else rest


def article_in_accusative(phrase: Phrase) -> str:
    """The wording's own article, or else the indefinite one where the phrase takes any."""
    if phrase.sentence:
        return phrase.article
    if phrase.article:
        article = _ARTICLES[bare(phrase.article)][2] or _article_for(phrase.form)
        return article if article != "την" or keeps_final_n(phrase.words[0]) else "τη"
    uncounted = is_noun_in(phrase.noun, "uncounted") and not phrase.modifiers
    not_a_noun = is_small_word(phrase.noun) or (not phrase.rest and is_verb(phrase.noun))
    if phrase.form.plural or phrase.counted or uncounted or not_a_noun:
        return ""
    return _article_for(phrase.form)


def article_after_has(article: str) -> str | None:
    """«έναν» for a list's «ο» or «ένας»; a plural article stays definite. None if it is no article."""
    if bare(article) not in ARTICLES:
        return None
    gender, number, accusative = _ARTICLES[bare(article)]
    return accusative if number == "many" else _article_for(Form(cast(Gender, gender)))


@cache
def _article_for(form: Form) -> str:
    wanted = [form.gender, "many" if form.plural else "one"]
    return next(facts[2] for facts in _ARTICLES.values() if facts[:2] == wanted)


def without_article(text: str) -> str:
    first, _, rest = text.partition(" ")
    return rest if rest and bare(first) in ARTICLES else text
