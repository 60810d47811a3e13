"""What a single noun or adjective is, told from its ending and the lexicon's exceptions."""

from typing import Literal, NamedTuple

from trainer.core.lexicon import load
from trainer.greek.letters import VOWEL, bare, is_stressed, stress_place, with_ending
from trainer.greek.word_sets import word_set

Gender = Literal["m", "f", "n"]
Case = Literal["nom", "acc", "gen"]

_KEEP_FINAL_N = (*"αεηιουωκπτξψ", "μπ", "ντ", "γκ", *"aeioukptxbdgcjq")


class Form(NamedTuple):
    gender: Gender
    plural: bool = False


def is_noun_in(word: str, listing: str) -> bool:
    return word in word_set(f"words.nouns.{listing}")


def is_indeclinable(word: str) -> bool:
    """Loans, digits and anything else without a Greek ending."""
    plain = bare(word)
    return (
        not plain.endswith(("α", "η", "ι", "ο", "υ", "ας", "ες", "ης", "ος", "υς", "εις"))
        or is_noun_in(word, "indeclinable")
        or word in word_set("words.adjectives.indeclinable")
    )


def noun_form(word: str) -> Form:
    """The likeliest gender and number of a noun in the nominative."""
    plain = bare(word)
    if plain.endswith("ω"):
        return Form("f")
    if is_indeclinable(word) or is_noun_in(word, "neuter_in_s"):
        return Form("n")
    if plain.endswith(("ες", "εις")):
        if is_noun_in(word, "masculine_in_es"):
            return Form("m")
        return Form("m" if _is_masculine_plural(word) else "f", plural=True)
    if plain.endswith("ς"):
        return Form("f" if is_noun_in(word, "feminine_in_os") else "m")
    if plain.endswith("οι") and not word.lower().endswith(("όι", "οϊ", "όϊ")) and plain != "ρολοι":
        return Form("f" if is_noun_in(with_ending(word, 2, "ος"), "feminine_in_os") else "m", plural=True)
    if plain.endswith("η"):
        return Form("n", plural=True) if is_noun_in(word, "plural_in_i") else Form("f")
    if plain.endswith("α"):
        return _form_in_a(word)
    return Form("f" if plain.endswith("ου") else "n")


def _is_masculine_plural(word: str) -> bool:
    if bare(word).endswith(("αδες", "εδες")):
        singular = with_ending(word, 3, "ς")
        return is_noun_in(singular, "masculine_in_as_is") or is_noun_in(singular, "masculine_in_es")
    return any(is_noun_in(with_ending(word, 2, ending), "masculine_in_as_is") for ending in ("ας", "ης"))


def neuter_singular(word: str) -> str | None:
    """The listed neuter noun whose plural this word in -α is."""
    singulars = (with_ending(word, 1, "ο"), with_ending(word, 2, "ι"), word[:-1])
    endings = ("α", "ια", "υα")
    for singular, ending in zip(singulars, endings, strict=True):
        if bare(word).endswith(ending) and is_noun_in(singular, "neuter"):
            return singular
    return None


def _form_in_a(word: str) -> Form:
    plain, place = bare(word), stress_place(word)
    if is_noun_in(word, "neuter_in_a"):
        return Form("n")
    if neuter_singular(word) and not word_set("words.nouns.feminine_in_a").lists(word):
        return Form("n", plural=True)
    if is_noun_in(word, "feminine_in_a") or is_noun_in(word, "feminine_in_ma"):
        return Form("f")
    if plain.endswith("μα"):
        return Form("n")
    if plain.endswith("ματα"):
        plural = place != 2
    elif plain.endswith("ια"):
        plural = place > 2 or (place == 0 and plain.endswith(("ακια", "ιδια", "ονια", "ουδια", "ουτσια")))
    else:
        plural = place == 1 or (place == 0 and plain.endswith("ικα"))
    return Form("n", plural=True) if plural else Form("f")


def adjective_lemma(word: str) -> str | None:
    """The masculine singular of a word that looks like an adjective."""
    if word in word_set("words.adjectives.indeclinable"):
        return word
    plain = bare(word)
    if plain.endswith(("ειδης", "ωδης")):
        return word
    declined = word_set("words.adjectives.declined")
    for ending in ("ος", "οι", "ους", "ες", "ο", "η", "α", "ια", "ιες", "υς", "υ", "ιοι"):
        if not plain.endswith(ending):
            continue
        for lemma in (with_ending(word, len(ending), "ος"), with_ending(word, len(ending), "υς")):
            if declined.lists(lemma):
                return lemma
            if len(ending) < 3 and lemma in declined and lemma not in word_set("words.adjectives.nouns"):
                return lemma
    return None


def agree(lemma: str, form: Form) -> str:
    """An adjective's nominative in that gender and number."""
    plain = bare(lemma)
    column = "mfn".index(form.gender) + 3 * form.plural
    if plain.endswith("υς"):
        return with_ending(lemma, 2, ("υς", "ια", "υ", "ιοι", "ιες", "ια")[column])
    if not plain.endswith("ος"):
        return lemma
    if form == Form("f"):
        irregular: dict[str, str] = load("greek/words")["adjectives"]["feminine"]
        if lemma.lower() in irregular:
            return irregular[lemma.lower()]
        if VOWEL.fullmatch(plain[-3:-2]) and not plain.endswith("οος"):
            return with_ending(lemma, 2, "α")
    return with_ending(lemma, 2, ("ος", "η", "ο", "οι", "ες", "α")[column])


def accusative_of(word: str) -> str:
    """Of a masculine word, or a feminine one in -ος. All others are the same in both cases."""
    plain = bare(word)
    if is_indeclinable(word) or plain.endswith("εις"):
        return word
    if plain.endswith("οι") and noun_form(word).plural:
        return with_ending(word, 2, "ους")
    if plain.endswith("ες") and not is_noun_in(word, "masculine_in_es"):
        return word
    if plain.endswith("ους") and is_stressed(word[:-3]):
        return word
    return word[:-1] if plain.endswith("ς") else word


def is_small_word(word: str) -> bool:
    """A preposition, conjunction or pronoun: where a noun phrase ends."""
    return word in word_set("words.small_words.complements") or is_conjunction(word)


def is_verb(word: str) -> bool:
    is_loan = word.lower().endswith(("εϊ", "έι")) or is_noun_in(word, "indeclinable")
    return word in word_set("words.small_words.verbs") and not is_loan


def looks_like_a_verb(word: str) -> bool:
    """In any person, for a word that is in no dictionary."""
    return is_verb(word) or word in word_set("words.small_words.spoken_verbs")


def is_conjunction(word: str) -> bool:
    # Without its stress «ή» is the article.
    return word.lower() in word_set("words.small_words.conjunctions").words


def keeps_final_n(following: str) -> bool:
    """Whether «την» keeps its ν before this word: before a vowel or a stop."""
    return bare(following).startswith(_KEEP_FINAL_N)
