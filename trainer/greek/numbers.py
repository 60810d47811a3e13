"""Numbers in words, with gender and case."""

import re
import unicodedata
from functools import cache
from typing import Any

from trainer.core.lexicon import load
from trainer.greek.letters import bare, stress_at, with_ending
from trainer.greek.words import Case, Form, Gender, adjective_lemma, is_small_word, noun_form

_LARGEST_CARDINAL = 999_999_999
_LARGEST_ORDINAL = 1999
_GENDERS: tuple[Gender, ...] = ("m", "f", "n")
_ORDINAL_SUFFIXES: dict[str, tuple[Gender, Case]] = {
    "ος": ("m", "nom"),
    "η": ("f", "nom"),
    "ο": ("n", "nom"),
    "ης": ("f", "gen"),
    "ου": ("n", "gen"),
}
_DIGITS = re.compile(
    r"(?P<whole>[0-9]{1,3}(?:\.[0-9]{3})+(?![0-9])|[0-9]+)"
    r"(?:,(?<![0-9],[0-9],)(?P<fraction>[0-9]+)(?!,?[0-9])|(?P<suffix>ος|ης|ου|η|ο)\b)?"
)
_NEXT_WORDS = re.compile(r"(?:\s+[^\W\d_]+){1,3}")


def _words() -> dict[str, Any]:
    return load("greek/numbers")


def cardinal(n: int, gender: Gender = "n", case: Case = "nom") -> str:
    """«τρεις», «είκοσι έναν». A number too long to say is read digit by digit."""
    words = _words()
    if n < 0:
        return f"{words['minus']} {cardinal(-n, gender, case)}"
    if n > _LARGEST_CARDINAL:
        return _digit_by_digit(str(n))
    if str(n) in words["cardinals"]:
        word = words["cardinals"][str(n)]
        return str(word if isinstance(word, str) else word[case][_GENDERS.index(gender)])
    if n >= 1_000_000:
        count, rest = divmod(n, 1_000_000)
        head = f"{cardinal(count, 'n', case)} {words['million'][case][count > 1]}"
    elif n >= 2000:
        count, rest = divmod(n, 1000)
        head = f"{cardinal(count, 'f', case)} {words['thousands_genitive' if case == 'gen' else 'thousands']}"
    elif n >= 200:
        rest = n % (1000 if n >= 1000 else 100)
        head = words["hundreds"][str(n - rest)] + words["plural_endings"][case][_GENDERS.index(gender)]
        head = stress_at(head, 2) if case == "gen" else head
    elif n > 100:
        head, rest = words["hundred_and"], n - 100
    else:
        head, rest = words["cardinals"][str(n - n % 10)], n % 10
    return f"{head} {cardinal(rest, gender, case)}" if rest else head


def ordinal(n: int, gender: Gender = "n", case: Case = "nom") -> str:
    """«τρίτο», «εικοστή πρώτη». Where Greek has no everyday ordinal, the cardinal."""
    if not 1 <= n <= _LARGEST_ORDINAL:
        return cardinal(n, gender, case)
    words = _words()
    part = max(value for value in map(int, words["ordinals"]) if value <= n)
    part = 10 if 12 < n < 20 else part
    head = with_ending(
        words["ordinals"][str(part)], 2, words["singular_endings"][case][_GENDERS.index(gender)]
    )
    return f"{head} {ordinal(n - part, gender, case)}" if n > part else head


def number_value(word: str) -> int | None:
    """The value of a one-word number, in letters or digits."""
    if word.isascii() and word.isdigit() and len(word) < 10:
        return int(word)
    return _values().get(bare(word))


@cache
def _values() -> dict[str, int]:
    words = _words()
    cases: tuple[Case, ...] = ("nom", "acc")
    values = {
        bare(cardinal(n, gender, case)): n
        for n in map(int, [*words["cardinals"], *words["hundreds"]])
        for gender in _GENDERS
        for case in cases
    }
    return values | {bare(word): n for word, n in words["variants"].items()}


def spell_digits(text: str) -> str:
    """«3 μπάλες» becomes «τρεις μπάλες», and «2η» «δεύτερη»."""
    return _DIGITS.sub(_spell, unicodedata.normalize("NFC", text))


def _spell(match: re.Match[str]) -> str:
    digits = match["whole"].replace(".", "")
    if len(digits) > len(str(_LARGEST_CARDINAL)) or (len(digits) > 1 and digits.startswith("0")):
        spelt = _digit_by_digit(digits) + (match["suffix"] or "")
    elif match["suffix"]:
        spelt = ordinal(int(digits), *_ORDINAL_SUFFIXES[match["suffix"]])
    else:
        spelt = cardinal(int(digits), _gender_after(match))
    if match["fraction"]:
        spelt += f" {_words()['comma']} {spell_digits(match['fraction'])}"
    before, after = match.string[: match.start()][-1:], match.string[match.end() :][:1]
    return " " * before.isalpha() + spelt + " " * after.isalpha()


def _gender_after(match: re.Match[str]) -> Gender:
    following = _NEXT_WORDS.match(match.string, match.end())
    if match["fraction"] or not following:
        return "n"
    words = following[0].split()
    noun = next((word for word in words if not adjective_lemma(word)), words[-1])
    if is_small_word(noun):
        return "n"
    form = Form("m", plural=True) if bare(noun).endswith("ους") else noun_form(noun)
    # After «2» a word that looks like a feminine singular is a neuter plural.
    return form.gender if form.plural or match["whole"] == "1" else "n"


def _digit_by_digit(digits: str) -> str:
    return " ".join(cardinal(int(digit)) for digit in digits)
