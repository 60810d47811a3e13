"""Which of a list's rows make cards, and what their author should be told."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from trainer.core.cards import PHOTOGRAPH, Card
from trainer.core.errors import BaouloError
from trainer.core.lexicon import load
from trainer.decks.cells import GREEK_LETTER, in_greek_letters, is_picture, picture_in, tidy, wording
from trainer.decks.decoding import is_misdecoded
from trainer.decks.limits import MAX_CARD_WORDS, MAX_CARDS, MAX_CELL_CHARACTERS, too_many_cards
from trainer.decks.reading import ListReading, Problem, problem, shortened
from trainer.greek.grammar import accepted_forms
from trainer.greek.letters import bare, is_stressed
from trainer.greek.numbers import spell_digits
from trainer.greek.phrases import article_after_has, without_article
from trainer.greek.syllables import needs_stress_mark

_MOST_ACCEPTED_FORMS = 12
_FOREIGN = re.compile(r"[^ΆΈ-ώ0-9 .,;:!·…«»'’\"()\-–]")
_WORD = re.compile(r"\w+")


def review(rows: Iterable[tuple[int, Card]]) -> ListReading:
    """The good cards and every problem, for cards that are numbered by their rows."""
    reading = keep_good(rows)
    problems = [*reading.problems, *_wording_problems(reading), *_likeness_problems(reading)]
    return replace(reading, problems=tuple(sorted(problems, key=lambda found: found.row)))


def keep_good(rows: Iterable[tuple[int, Card]]) -> ListReading:
    """Cleans each card, and leaves out those that cannot be played."""
    numbered = list(rows)
    if len(numbered) > MAX_CARDS:
        raise too_many_cards()
    kept: list[tuple[int, Card]] = []
    problems: list[Problem] = []
    seen: dict[str, list[tuple[int, str]]] = {}
    for row, written in numbered:
        text, picture = wording(written.text), picture_in(written.text)
        _refuse_if_long(row, text)
        namesakes = seen.setdefault(" ".join(_WORD.findall(bare(text))), [])
        if fault := _fault(row, text, namesakes):
            problems.append(fault)
            continue
        namesakes.append((row, text))
        kept.append(
            (row, _cleaned(row, replace(written, text=text, picture=written.picture or picture), problems))
        )
    return ListReading(tuple(card for _, card in kept), tuple(problems), tuple(row for row, _ in kept))


def _refuse_if_long(row: int, text: str) -> None:
    if len(text.split()) > MAX_CARD_WORDS:
        raise BaouloError("decks.too_many_words", row=row, text=shortened(text), limit=MAX_CARD_WORDS)
    if len(text) > MAX_CELL_CHARACTERS:
        raise BaouloError("decks.too_long", row=row, text=shortened(text), limit=MAX_CELL_CHARACTERS)


def _fault(row: int, text: str, namesakes: list[tuple[int, str]]) -> Problem | None:
    if not text:
        return problem(row, "no_text", text, kept=False)
    if "\ufffd" in text or is_misdecoded(text):
        return problem(row, "garbled", text, kept=False)
    if not GREEK_LETTER.search(text):
        return problem(row, "not_greek", text, kept=False)
    for other_row, other in namesakes:
        # «Γέρος» and «γερός» are two words, but «ΓΕΡΟΣ» repeats either.
        if _WORD.findall(text.lower()) == _WORD.findall(other.lower()) or not (
            is_stressed(text) and is_stressed(other)
        ):
            return problem(row, "duplicate", text, kept=False, other_row=other_row)
    return None


def _cleaned(row: int, card: Card, problems: list[Problem]) -> Card:
    """The optional fields. One that makes no sense is reported and dropped."""

    def checked(kind: str, value: str, result: str | None) -> str:
        if value and result is None:
            problems.append(problem(row, kind, card.text, other=value))
        return result or ""

    def note(value: str) -> str:
        return checked("long_note", value, value if len(value) <= MAX_CELL_CHARACTERS else None)

    def given(cell: str) -> str:
        value = tidy(cell)
        return value if value.strip("-–— ") else ""

    article, picture = in_greek_letters(given(card.article)), given(card.picture)
    genders = {bare(name): meant for name, meant in load("decks/headings")["genders"].items()}
    shown = is_picture(picture) or PHOTOGRAPH.fullmatch(picture)
    forms = [*dict.fromkeys(form for form in map(wording, filter(None, card.accepted)) if _WORD.search(form))]
    if extra := forms[_MOST_ACCEPTED_FORMS:]:
        problems.append(problem(row, "many_forms", card.text, other=", ".join(extra)))
    return Card(
        text=card.text,
        article=checked("article", article, article_after_has(genders.get(bare(article), article))),
        accusative=note(without_article(wording(card.accusative))) if card.accusative else "",
        category=note(in_greek_letters(given(card.category))),
        picture=checked("picture", picture, picture if shown else None),
        cue=note(in_greek_letters(given(card.cue))),
        accepted=tuple(filter(None, map(note, forms[:_MOST_ACCEPTED_FORMS]))),
    )


def _wording_problems(reading: ListReading) -> Iterator[Problem]:
    for row, card in zip(reading.rows, reading.cards, strict=True):
        text = card.text
        unmarked = [word for word in _WORD.findall(text) if needs_stress_mark(word)]
        if unmarked:
            yield problem(row, "capitals" if unmarked[0].isupper() else "no_stress", text)
        if re.search("[0-9]", text):
            yield problem(row, "digits", text, other=spell_digits(text))
        if _FOREIGN.search(text):
            yield problem(row, "foreign", text)


def _likeness_problems(reading: ListReading) -> Iterator[Problem]:
    # Loading a deck to play needs none of this.
    from trainer.decks.likeness import first_twins, spoken_commands

    commands = spoken_commands()
    wordings = [*((command,) for command in commands), *map(accepted_forms, reading.cards)]
    for later, earlier in first_twins(wordings, start=len(commands)).items():
        at, other = later - len(commands), earlier - len(commands)
        row, text = reading.rows[at], reading.cards[at].text
        if other < 0:
            yield problem(row, "sounds_like_command", text, other=commands[earlier])
        else:
            yield problem(
                row, "sounds_alike", text, other=reading.cards[other].text, other_row=reading.rows[other]
            )
