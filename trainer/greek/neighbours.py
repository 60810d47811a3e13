"""Wrong wordings that lie near a card's, from general morphology.

Rules stand in for a dictionary, so some results are not words. That is harmless: nobody says them.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import islice

from trainer.core.lexicon import load
from trainer.greek.letters import bare, count_vowels, stress_at, stress_place, with_ending
from trainer.greek.numbers import cardinal, number_value, spell_digits
from trainer.greek.phrases import ARTICLES, Phrase, in_accusative, parse, split_words
from trainer.greek.word_sets import word_set
from trainer.greek.words import (
    Form,
    accusative_of,
    adjective_lemma,
    agree,
    is_indeclinable,
    is_small_word,
    is_verb,
    neuter_singular,
    noun_form,
)

_COMMON_NUMBERS = range(2, 11)
_COMMON_COLOURS = 12
_LOAN_ENDINGS = "βγδζθκλμνξπρτφχψ"
_DIMINUTIVES = ("ακι", "ιτσα", "ουλα", "ουλης")
_DEFINITE = {
    "το": Form("n"),
    "τα": Form("n", True),
    "τη": Form("f"),
    "τις": Form("f", True),
    "τον": Form("m"),
    "τους": Form("m", True),
}

Noun = tuple[str, Form]


@lru_cache(maxsize=8192)
def neighbours(text: str) -> tuple[str, ...]:
    """For a printed wording: the other number, diminutives, the other gender, another count, colour
    or opposite, and a word lost. Each comes in both cases, in lower case, with no leading article."""
    words = split_words(spell_digits(text).lower())
    if not words:
        return ()
    phrase = parse(words)
    near = [*_other_nouns(phrase), *_other_modifiers(phrase), *_other_rests(phrase), *_shorter(phrase)]
    right = {bare(" ".join(form)) for form in _cases(phrase, with_doubts=True)}
    wordings = (" ".join(form) for other in near for form in _cases(other))
    return tuple(dict.fromkeys(wording for wording in wordings if bare(wording) not in right))


def _cases(phrase: Phrase, *, with_doubts: bool = False) -> Iterator[tuple[str, ...]]:
    yield phrase.words
    yield in_accusative(phrase)
    if with_doubts:
        yield in_accusative(phrase, flip_doubts=True)


def _other_nouns(phrase: Phrase) -> Iterator[Phrase]:
    for noun, form in _relatives(phrase.noun, phrase.form):
        modifiers = (_agreeing(word, phrase.form, form) for word in phrase.modifiers)
        yield replace(phrase, modifiers=tuple(word for word in modifiers if word), noun=noun, form=form)


def _agreeing(word: str, old: Form, new: Form) -> str:
    """A modifier beside a changed noun. A count is dropped with the plural."""
    if (value := number_value(word)) is not None:
        return cardinal(value, new.gender) if new.plural == old.plural else ""
    lemma = adjective_lemma(word) or (word if bare(word).endswith("ος") else None)
    return agree(lemma, new) if lemma else word


def _relatives(noun: str, form: Form) -> Iterator[Noun]:
    if number_value(noun) is not None:
        return
    if is_indeclinable(noun) or count_vowels(noun) < 2:
        if noun[-1] in _LOAN_ENDINGS:
            yield with_ending(noun, 0, "άκι"), Form("n")
        return
    if not form.plural:
        yield from _plurals(noun, form)
        yield from _derived(noun, form)
        return
    singulars = list(_singulars(noun, form))
    yield from singulars
    for singular in singulars[:1]:
        for derived in _derived(*singular):
            yield from _plurals(*derived)


def _plurals(noun: str, form: Form) -> Iterator[Noun]:
    plain, many = bare(noun), Form(form.gender, plural=True)
    final_stress = stress_place(noun) == 1
    if form.gender == "n":
        if plain.endswith(("μα", "ας")) or plain == "γαλα":
            longer = noun.removesuffix("ς") + "τα"
            yield (stress_at(longer, 3) if stress_place(longer) > 3 else longer), many
        elif plain.endswith("ος"):
            yield stress_at(with_ending(noun, 2, "η"), 2), many
        elif noun.endswith(("όι", "άι")):
            yield noun[:-1] + "για", many
        elif plain.endswith(("ι", "υ")):
            yield with_ending(noun, 1, plain[-1] + "α"), many
        elif plain.endswith("ο"):
            yield with_ending(noun, 1, "α"), many
    elif plain.endswith("ος"):
        yield with_ending(noun, 2, "οι"), many
    elif plain.endswith("εας"):
        yield with_ending(noun, 3, "είς"), many
    elif plain.endswith(("ες", "ους", "ου")) or (plain.endswith("ας") and final_stress):
        yield noun.removesuffix("ς") + "δες", many
    elif plain.endswith(("ση", "ξη", "ψη")) and stress_place(noun) == 3:
        yield stress_at(with_ending(noun, 1, "εις"), 2), many
    elif plain.endswith(("α", "η", "ας", "ης")):
        yield with_ending(noun, 1 + plain.endswith("ς"), "ες"), many


def _singulars(noun: str, form: Form) -> Iterator[Noun]:
    plain, one = bare(noun), Form(form.gender)
    if plain.endswith("οι"):
        yield with_ending(noun, 2, "ος"), one
    elif plain.endswith("εις"):
        yield with_ending(noun, 3, "η"), one
    elif plain.endswith("ες"):
        if plain.endswith(("ουδες", "εδες")) or (plain.endswith("αδες") and form.gender == "m"):
            yield noun[:-3] + "ς" * (form.gender == "m"), one
            return
        for ending in ("α", "η"):
            yield with_ending(noun, 2, ending + "ς" * (form.gender == "m")), one
    elif plain.endswith("η"):
        yield with_ending(noun, 1, "ος"), one
    elif listed := neuter_singular(noun):
        yield listed, one
    elif plain.endswith("ματα"):
        yield noun[:-2], one
    elif plain.endswith("ια"):
        yield with_ending(noun, 2, "ι"), one
    elif plain.endswith("α"):
        yield with_ending(noun, 1, "ο"), one


def _derived(noun: str, form: Form) -> Iterator[Noun]:
    """Diminutives, or the plain noun of one, and the other gender."""
    plain = bare(noun)
    for suffix in _DIMINUTIVES:
        if plain.endswith(suffix) and count_vowels(noun[: -len(suffix)]) > 0:
            for ending in ("ι", "α", "ο", "ος") if suffix == "ακι" else ("α",):
                base = stress_at(noun[: -len(suffix)] + ending, 2)
                yield base, noun_form(base)
            if suffix == "ακι":
                return
    cut = 2 if plain.endswith(("ς", "ου")) else 1
    if form.gender == "n" and plain.endswith("μα"):
        yield with_ending(noun, 0, "τάκι"), form
        return
    endings = {
        "m": ("άκι", "άκος", "ίνα", "α" if plain.endswith("ος") else "ισσα"),
        "f": ("ούλα", "άκι", "ίτσα", "ος", "ι"),
        "n": ("άκι", "ίνα", "α"),
    }[form.gender]
    if plain.endswith(("ια", "ιο")):
        cut += not noun.endswith(("ία", "ίο"))
    for ending in endings:
        other = with_ending(noun, cut, ending)
        if ending == "ισσα":
            other = stress_at(other, 3)
        # «Αράχνι» would sound as «αράχνη» does.
        if not (ending == "ι" and plain.endswith("η")):
            yield other, Form("n" if ending.endswith("ι") else "m" if ending.endswith("ς") else "f")


def _other_modifiers(phrase: Phrase) -> Iterator[Phrase]:
    for at, word in enumerate(phrase.modifiers):
        for other in _alternatives(word, phrase.form):
            yield replace(phrase, modifiers=(*phrase.modifiers[:at], other, *phrase.modifiers[at + 1 :]))


def _alternatives(word: str, form: Form) -> Iterator[str]:
    """Other counts, other colours, or the opposite."""
    if (value := number_value(word)) is not None:
        counts = sorted({*_COMMON_NUMBERS, value - 1, value + 1}, key=lambda count: abs(count - value))
        yield from (cardinal(count, form.gender) for count in counts if count > 1 and count != value)
    elif lemma := adjective_lemma(word):
        colours = word_set("words.adjectives.colours")
        groups = [pair.split() for pair in load("greek/words")["adjectives"]["opposites"]]
        others = [other for group in groups if bare(lemma) in map(bare, group) for other in group]
        if lemma in colours:
            others += colours.words[:_COMMON_COLOURS]
        # «Μοβ» and «μωβ» are one word.
        own = bare(lemma).replace("ω", "ο")
        yield from (agree(other, form) for other in others if bare(other).replace("ω", "ο") != own)


def _other_rests(phrase: Phrase) -> Iterator[Phrase]:
    """Changes to each later noun phrase: «με κόκκινο σκούφο», «στο δέντρο»."""
    rest = phrase.rest
    for at, word in enumerate(rest):
        before = bare(rest[at - 1]) if at else ""
        if is_small_word(word) or bare(word) in ARTICLES or is_verb(word):
            continue
        if before in ("του", "της", "των") or not before:
            continue
        if at + 1 < len(rest) and (adjective_lemma(word) or number_value(word) is not None):
            changes = [(rest[at - 1], other) for other in _alternatives(word, parse(rest[at:]).form)]
        else:
            changes = list(_other_objects(rest[at - 1], word))
        for change in changes:
            yield replace(phrase, rest=(*rest[: at - 1], *change, *rest[at + 1 :]))


def _other_objects(before: str, noun: str) -> Iterator[tuple[str, str]]:
    """The other number and a diminutive of a noun in the accusative, each with the word before it."""
    article = before.removeprefix("σ")
    given = _DEFINITE.get("τη" if article == "την" else article)
    if given and given.gender == "m":
        noun = with_ending(noun, 3, "οι") if bare(noun).endswith("ους") else noun.removesuffix("ς") + "ς"
    for other, form in islice(_relatives(noun, given or noun_form(noun)), 2):
        fitting = next(word for word, its_form in _DEFINITE.items() if its_form == form)
        lead = before.removesuffix(article) + fitting if given and form != given else before
        yield lead, accusative_of(other) if form.gender == "m" else other


def _shorter(phrase: Phrase) -> Iterator[Phrase]:
    for at, word in enumerate(phrase.modifiers):
        if not is_small_word(word):
            yield replace(phrase, modifiers=phrase.modifiers[:at] + phrase.modifiers[at + 1 :])
    if phrase.modifiers and not phrase.counted:
        yield replace(phrase, modifiers=phrase.modifiers[:-1], noun=phrase.modifiers[-1])
    rest = phrase.rest
    for at, word in enumerate(rest):
        if at == 0 or not _is_slight(rest[at - 1]):
            yield replace(phrase, rest=rest[:at])
        if not _is_slight(word) and at + 1 < len(rest):
            yield replace(phrase, rest=rest[:at] + rest[at + 1 :])


def _is_slight(word: str) -> bool:
    return is_small_word(word) or bare(word) in ARTICLES
