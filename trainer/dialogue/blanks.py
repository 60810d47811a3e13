"""Filling the `{fact:form}` blanks of a narration line. docs/architecture.md lists the forms."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from trainer.core import lexicon
from trainer.core.cards import Blank, Card, Special
from trainer.core.machine import Facts, Player
from trainer.core.verdict import Verdict
from trainer.greek import grammar, names, numbers
from trainer.greek.words import Gender

_BLANK = re.compile(r"\{(\w+)([:?#][^{}]*)?\}")
_SENTENCE_START = re.compile(r"(^|[.!;] )(\w)")
_GENDERS = "mfn"
_SEAT_FORMS = {"name", "voc", "the", "The", "acc", "gen", "to"}
_ORDINALS: dict[str, Gender] = {"ord": "n", "ord-f": "f", "ord-m": "m"}
_CARDINALS: dict[str, Gender] = {"": "n", "n": "n", "f": "f", "m": "m"}


def _words() -> dict[str, Any]:
    words: dict[str, Any] = lexicon.load("narration/table")["words"]
    return words


def fill(template: str, facts: Facts, players: Sequence[Player]) -> str:
    def filled(blank: re.Match[str]) -> str:
        return _form(facts[blank[1]], (blank[2] or "").removeprefix(":"), players)

    return _BLANK.sub(filled, template)


def sentence(template: str, facts: Facts, players: Sequence[Player]) -> str:
    """As `fill`, tidied where a blank began or ended a sentence."""
    text = re.sub(r"(?<=[.!;])\.(?!\.)", "", " ".join(fill(template, facts, players).split()))
    return _SENTENCE_START.sub(lambda start: start[1] + start[2].upper(), text)


def joined(parts: Sequence[str], last: str = "and") -> str:
    """«α, β και γ»."""
    if len(parts) < 2:
        return "".join(parts)
    return f"{', '.join(parts[:-1])} {_words()[last]} {parts[-1]}"


def _form(value: Any, form: str, players: Sequence[Player]) -> str:
    match value:
        case tuple() | list():
            return joined([_form(item, form, players) for item in value])
        case Mapping():
            return fill(_words()["forms"][form], value, players)
        case int() if form in _words()["forms"]:
            wording = _words()["forms"][form]
            return fill(wording if isinstance(wording, str) else wording[value - 1], {"n": value}, players)
        case Card():
            return _card(value, form)
        case Special() if form:
            return str(_words()[f"characters_{form}"][value.character])
        case Special():
            name: str = _words()["characters"][value.character]
            return f"{name} {_words()['amounts'][value.character]}{value.amount}" if value.amount else name
        case Blank():
            return str(_words()["blanks"][value.words - 1])
        case Verdict():
            return _why(value, players)
        case int() if form in _SEAT_FORMS or form.startswith("?"):
            return _seat(players[value].name, form)
        case int():
            return _number(value, form)
    return str(value)


def _card(card: Card, form: str) -> str:
    if form == "acc":
        return grammar.narrated(card)
    if form == "bare":
        return grammar.accusative(card)
    return card.text


def _seat(name: str, form: str) -> str:
    if form.startswith("?"):
        return form[1:].split("|")[_GENDERS.index(names.gender(name))]
    if form == "name":
        return name
    if form == "voc":
        return names.vocative(name)
    if form == "gen":
        return names.with_article(name, "gen")
    if form in ("acc", "to"):
        return names.with_article(name, "acc" if form == "acc" else "to")
    subject = names.with_article(name, "nom")
    return subject[0].upper() + subject[1:] if form == "The" else subject


def _number(number: int, form: str) -> str:
    if form == "digits":
        return str(number)
    if form.startswith("#"):
        return form[1:].split("|")[number != 1]
    if form in _ORDINALS:
        return numbers.ordinal(number, _ORDINALS[form])
    return numbers.cardinal(number, _CARDINALS[form])


def _why(verdict: Verdict, players: Sequence[Player]) -> str:
    mark = next((mark for mark in verdict.marks if mark.mistake), None)
    if mark is None:
        return ""
    facts = {"place": (mark.position or 0) + 1, "expected": mark.expected, "heard": mark.heard}
    return fill(_words()["mistakes"][mark.mistake], facts, players)
