"""Things from a person's own life, and reading them as they were typed or saved."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from trainer.core.errors import BaouloError
from trainer.core.lexicon import load
from trainer.decks.cells import has_list_mark, in_greek_letters, tidy, wording
from trainer.decks.reading import Row, shortened
from trainer.greek.letters import bare
from trainer.greek.numbers import spell_digits
from trainer.greek.sounds import phonemes

MOST_THINGS = 300
_LONGEST_QUESTION, _LONGEST_ANSWER = 120, 60
_LONGEST_LIST = 8
# The colon of «8:30» parts nothing.
_PARTING = re.compile(r"[;?]+[\s;,|]*|\t|\||(?<!\d):|:(?!\d)|=| [-–—→] ")
_BETWEEN_ITEMS = re.compile(r"(?<!\d),|,(?!\d)|[;\t|]")


@dataclass(frozen=True, slots=True)
class Thing:
    question: str
    """Or a list's title."""
    answers: tuple[str, ...]
    """One answer, or the items of a list."""
    id: int = 0


@dataclass
class _Written:
    """A question or title as it stands in a file, with what was found for it."""

    line: int
    question: str
    answers: list[str] = field(default_factory=list)
    open: bool = False
    """Whether its answers are on the lines below."""


def things_from(question: str, answer: str) -> list[Thing]:
    """From a form's two fields. A long list comes back in parts."""
    question = tidy(question)
    if not question:
        raise BaouloError("training.no_question")
    lines = [line for line in answer.splitlines() if line.strip()]
    return _checked(question, [item for line in lines for item in _items(question, line)])


def things_in(rows: Sequence[Row], filename: str = "") -> list[Thing]:
    """Each row is a question with its answer, a title, or an item under one. A bad row refuses them all."""
    if len(rows) > MOST_THINGS * _LONGEST_LIST:
        raise BaouloError("training.too_many", most=MOST_THINGS)
    things = []
    for written in _grouped(rows, filename):
        try:
            things += _checked(written.question, written.answers)
        except BaouloError as error:
            raise BaouloError("training.bad_line", line=written.line, fault=error) from error
    if not things:
        raise BaouloError("training.nothing_in_list")
    return things


def _grouped(rows: Sequence[Row], filename: str) -> list[_Written]:
    lines = [(row.number, line) for row in rows if (line := _line(row.cells))]
    commas_part = filename.lower().endswith(".csv") or any(_is_header(line) for _, line in lines)
    header = next((at for at, (_, line) in enumerate(lines) if _is_header(line)), -1)
    lines = lines[header + 1 :]
    parted = [(number, *_parted(line, commas_part)) for number, line in lines]
    found: list[_Written] = []
    for at, (number, question, rest) in enumerate(parted):
        if question:
            found.append(_Written(number, question, _items(question, rest), open=not rest))
        elif found and found[-1].open:
            found[-1].answers += _items("", rest)
        elif found:
            found.append(_Written(number, rest))
        elif at + 1 < len(parted) and parted[at + 1][1] and not _BETWEEN_ITEMS.search(rest):
            continue  # The title of the whole page.
        elif _is_title(lines):
            found.append(_Written(number, rest, open=True))
        else:
            title = tidy(filename.rpartition(".")[0].replace("_", " "))
            title = title if re.search("[ά-ώΑ-Ω]", title) else load("training")["untitled"]
            found.append(_Written(number, title, _items("", rest), open=True))
    return found


def _line(cells: Iterable[str]) -> str:
    pieces = (tidy(piece.replace('"', "")) for cell in cells for piece in cell.split("\t"))
    line = "\t".join(filter(None, pieces))
    return line.lstrip(";,| ") if any(map(str.isalnum, line)) and not line.startswith("sep=") else ""


def _is_header(line: str) -> bool:
    names = re.findall(r"\w+", bare(line))
    return len(names) > 1 and set(names) <= set(load("training")["headings"])


def _is_title(lines: Sequence[tuple[int, str]]) -> bool:
    """Whether the first line of a plain list stands apart from the rest, or says that it is a list."""
    if len(lines) < 2:
        return False
    (first_at, first), (second_at, second), *others = lines
    set_apart = second_at > first_at + 1 and (not others or others[0][0] == second_at + 1)
    named = any(word in load("training")["title_words"] for word in re.findall(r"\w+", bare(first)))
    return set_apart or named or (has_list_mark(second) and not has_list_mark(first))


def _parted(line: str, commas_part: bool) -> tuple[str, str]:
    """The question or title, if the line has one, and the rest."""
    line = re.sub(r"^(?:\d{1,3}(?:[.)] |[\t;,](?!\d))|[-–•*] )", "", line)
    parting = (
        re.search("\t", line) or _PARTING.search(line) or (re.search(",", line) if commas_part else None)
    )
    if parting is None:
        return "", line
    question, rest = line[: parting.start()].strip(" :,"), line[parting.end() :].strip(" \t;,|")
    # A spreadsheet leaves its separator after a lone cell.
    if not rest and commas_part and parting[0][0] in ";," and not _asks(question):
        return "", question
    return question + ";" * (parting[0][0] == "?" or parting[0] == "; "), rest


def _asks(question: str) -> bool:
    first = next(iter(re.findall(r"\w+", bare(question))), "")
    return question.endswith((";", "?")) or first in load("training")["question_words"]


def _items(question: str, answer: str) -> list[str]:
    """«Στο συρτάρι, δίπλα στην πόρτα» answers a question; «Άννα, Νίκος» and «γάλα, φρέσκο ψωμί» are lists."""
    items = [item.strip() for item in _BETWEEN_ITEMS.split(answer) if item.strip()]
    if len(items) == 2 and _asks(question) and any(" " in item for item in items):
        return [", ".join(items)]
    if len(items) > 1:
        items[-1:] = items[-1].split(f" {load('training')['and']} ", 1)
    return items


def _checked(question: str, written: Sequence[str]) -> list[Thing]:
    question = in_greek_letters(question)
    answers: dict[str, str] = {}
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
    if not any(map(str.isalnum, question)):
        raise BaouloError("training.no_question")
    items, mark = tuple(answers.values()), ";" * (len(answers) == 1 or _asks(question))
    title = (question[0].upper() + question[1:]).rstrip(";?:. ")
    if len(items) <= _LONGEST_LIST:
        return [Thing(title + mark, items)]
    parts = -(-len(items) // _LONGEST_LIST)
    ends = [round(part * len(items) / parts) for part in range(parts + 1)]
    return [
        Thing(
            load("training")["part"].format(title=title, number=part + 1), items[ends[part] : ends[part + 1]]
        )
        for part in range(parts)
    ]
