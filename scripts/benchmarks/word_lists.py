"""How long the largest word lists take to read, and oversized ones to refuse.

python scripts/benchmarks/word_lists.py
"""

import io
import random
import time
from collections.abc import Iterator

import docx
import odfdo
import openpyxl

from trainer.core.errors import BaouloError
from trainer.decks.limits import MAX_BYTES, MAX_CARD_WORDS, MAX_CARDS
from trainer.decks.reader import read_list


def _invented(count: int, words: int, rng: random.Random) -> list[str]:
    def word() -> str:
        first, second, third = (rng.choice("βγδκλμνπρστφχ") for _ in range(3))
        return f"{first}{rng.choice('αειο')}{second}{rng.choice('άέίό')}{third}{rng.choice(('α', 'ι', 'ος'))}"

    return [" ".join(word() for _ in range(words)) for _ in range(count)]


def _workbook(cards: list[str], far_corner: bool = False) -> bytes:
    workbook = openpyxl.Workbook()
    sheet = workbook.worksheets[0]
    for card in cards:
        sheet.append([card])
    if far_corner:
        sheet["XFD1048576"] = "x"
    file = io.BytesIO()
    workbook.save(file)
    return file.getvalue()


def _docx(cards: list[str]) -> bytes:
    document, file = docx.Document(), io.BytesIO()
    last = document.add_paragraph()
    for card in cards:
        last.insert_paragraph_before(card)
    document.save(file)
    return file.getvalue()


def _odt(cards: list[str]) -> bytes:
    document, file = odfdo.Document("text"), io.BytesIO()
    document.body.extend([odfdo.Paragraph(card) for card in cards])
    document.save(file)
    return file.getvalue()


def _lists() -> Iterator[tuple[str, bytes]]:
    rng = random.Random(1)
    words = _invented(MAX_CARDS, 1, rng)
    yield "5,000 words, text", "\n".join(words).encode()
    yield "5,000 words, workbook", _workbook(words)
    yield "5,000 words, .docx", _docx(words)
    yield "5,000 words, .odt", _odt(words)
    yield "5,000 longest cards", "\n".join(_invented(MAX_CARDS, MAX_CARD_WORDS, rng)).encode()
    yield "5,001 words", "\n".join(_invented(MAX_CARDS + 1, 1, rng)).encode()
    yield "10 MB of rows", "μήλο\n".encode() * (MAX_BYTES // 9)
    yield "10 MB of empty rows", b";;\n" * (MAX_BYTES // 3)
    yield "10 MB on one line", "μήλο,".encode() * (MAX_BYTES // 9)
    yield "500,000 on category lines", ("Ζώα: " + "γάτα, " * 100 + "\n").encode() * 5000
    yield "25,000 paragraphs, .docx", _docx(words * 5)
    yield "25,000 paragraphs, .odt", _odt(words * 5)
    yield "a cell in the far corner", _workbook(words[:3], far_corner=True)


def main() -> None:
    for name, data in _lists():
        started = time.process_time()
        try:
            outcome = f"{len(read_list(data).cards)} cards"
        except BaouloError as error:
            outcome = f"refused ({error.key})"
        print(f"{name:26}{time.process_time() - started:6.2f} s of CPU  {outcome}")


if __name__ == "__main__":
    main()
