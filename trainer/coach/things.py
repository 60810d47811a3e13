"""Things from a person's own life: a question with its answer, or a list with its title."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from trainer.core.errors import BaouloError
from trainer.core.lexicon import load
from trainer.decks.cells import in_greek_letters, tidy, wording
from trainer.decks.reading import shortened
from trainer.greek.letters import bare
from trainer.greek.numbers import spell_digits
from trainer.greek.sounds import phonemes

MOST_THINGS = 300
_LONGEST_QUESTION, _LONGEST_ANSWER = 120, 60
LONGEST_LIST = 8
BETWEEN_ITEMS = re.compile(r"(?<!\d),|,(?!\d)|[;\t|]")


@dataclass(frozen=True, slots=True)
class Thing:
    question: str
    """Or a list's title."""
    answers: tuple[str, ...]
    """One answer, or the items of a list."""
    id: int = 0


def things_from(question: str, answer: str) -> list[Thing]:
    """From a form's two fields. A long list comes back in parts."""
    question = tidy(question)
    lines = [line for line in answer.splitlines() if line.strip()]
    return checked_things(question, [item for line in lines for item in items_in(question, line)])


def is_question(question: str) -> bool:
    first = next(iter(re.findall(r"\w+", bare(question))), "")
    return question.endswith((";", "?")) or first in load("training")["question_words"]


def items_in(question: str, answer: str) -> list[str]:
    """«Στο συρτάρι, δίπλα στην πόρτα» answers a question; «Άννα, Νίκος» and «γάλα, φρέσκο ψωμί» are lists."""
    items = [item.strip() for item in BETWEEN_ITEMS.split(answer) if item.strip()]
    if len(items) == 2 and is_question(question) and any(" " in item for item in items):
        return [", ".join(items)]
    if len(items) > 1:
        items[-1:] = items[-1].split(f" {load('training')['and']} ", 1)
    return items


def checked_things(question: str, written: Sequence[str]) -> list[Thing]:
    question = in_greek_letters(question)
    answers: dict[str, str] = {}
    if not any(map(str.isalnum, question)):
        raise BaouloError("training.no_question")
    if len(question) > _LONGEST_QUESTION:
        raise BaouloError("training.too_long", text=shortened(question), most=_LONGEST_QUESTION)
    for text in written:
        # A number in front may be the answer itself, as in «8:30».
        answer = (tidy(text) if re.match(r"\s*\d+[.:\-]?\d", text) else wording(text)).rstrip(".")
        if len(answer) > _LONGEST_ANSWER:
            raise BaouloError("training.too_long", text=shortened(answer), most=_LONGEST_ANSWER)
        if not (sounds := phonemes(spell_digits(answer))):
            raise BaouloError("training.unsayable", text=shortened(tidy(text)))
        answers.setdefault(sounds, answer[0].upper() + answer[1:])
    if not answers:
        raise BaouloError("training.no_answer", text=shortened(question))
    items, mark = tuple(answers.values()), ";" * (len(answers) == 1 or is_question(question))
    title = (question[0].upper() + question[1:]).rstrip(";?:. ")
    if len(items) <= LONGEST_LIST:
        return [Thing(title + mark, items)]
    parts = -(-len(items) // LONGEST_LIST)
    ends = [round(part * len(items) / parts) for part in range(parts + 1)]
    return [
        Thing(
            load("training")["part"].format(title=title, number=part + 1), items[ends[part] : ends[part + 1]]
        )
        for part in range(parts)
    ]
