"""A4 pages that text flows down. Lengths are in millimetres, and type sizes in points."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from fpdf import FPDF

from trainer.reports import wording
from trainer.reports.svg import BLUE, FONT, GRID, INK, MUTED

FONTS = Path(__file__).parent / "fonts"
MARGIN, WIDTH, FOOT = 16, 178, 274
SMALL, DETAIL, BODY = 7.5, 8.0, 9.0
_PAGE_COUNT = "\0\0"
"""The library puts the number of pages wherever this stands, so it must be nothing that a user can type."""
# Signs that the font lacks, but that can be written with others.
_LOOK_ALIKES = str.maketrans({"\u2212": "\u2013", "≥": ">=", "≤": "<=", "→": "->", "←": "<-"})


class Text(NamedTuple):
    words: str
    size: float = BODY
    colour: str = INK
    bold: bool = False


class Column(NamedTuple):
    x: float
    width: float
    texts: Sequence[Text]


def _leading(size: float) -> float:
    return size * 0.48


class Paper(FPDF):
    def __init__(self, footing: str) -> None:
        super().__init__(format="A4")
        self.add_font(FONT, "", FONTS / "NotoSans-Regular.ttf")
        self.add_font(FONT, "B", FONTS / "NotoSans-Bold.ttf")
        self.alias_nb_pages(_PAGE_COUNT)
        self.set_auto_page_break(False)
        self.set_margins(MARGIN, MARGIN)
        self.c_margin = 0
        self.set_lang("el")
        self.unprintable: dict[str, None] = {}
        """The characters met so far that the font lacks, in order."""
        self._footing = footing
        self.add_page()
        self.wrapped(Text(footing))

    def footer(self) -> None:
        text = wording.words("report")
        self.set_y(FOOT + 1)
        self.rule()
        for line in (Text(text["disclaimer"], 8, bold=True), Text(self._footing, SMALL, MUTED)):
            self._write(self.wrapped(line), line)
        self.set_xy(MARGIN + WIDTH - 24, self.y - _leading(SMALL))
        self.cell(24, _leading(SMALL), text["page"].format(number=self.page_no(), of=_PAGE_COUNT))

    def wrapped(self, text: Text, width: float = WIDTH) -> list[str]:
        self.set_font(FONT, "B" if text.bold else "", text.size)
        known = self.current_font.cmap  # type: ignore[union-attr]
        words = text.words.translate(_LOOK_ALIKES)
        lacking = [
            letter for letter in words if letter != "\n" and (ord(letter) not in known or letter == "\0")
        ]
        self.unprintable |= dict.fromkeys(lacking)
        words = words.translate(dict.fromkeys(map(ord, lacking), "\ufffd"))
        return [line for paragraph in words.splitlines() for line in self._lines(paragraph, width)]

    def _lines(self, paragraph: str, width: float) -> list[str]:
        if self.get_string_width(paragraph) <= width:  # Much quicker than breaking it.
            return [paragraph]
        lines: list[str] = self.multi_cell(width, text=paragraph, align="L", dry_run=True, output="LINES")  # type: ignore[assignment]
        return lines

    def packed(self, sentences: Sequence[str], width: float, size: float) -> str:
        """Lines that break between sentences, so that a score stays beside its name."""
        lines: list[str] = []
        self.set_font(FONT, "", size)
        for sentence in sentences:
            if lines and self.get_string_width(f"{lines[-1]} {sentence}") <= width:
                lines[-1] += f" {sentence}"
            else:
                lines.append(sentence)
        return "\n".join(lines)

    def make_room(self, height: float) -> bool:
        """Whether that took a fresh page."""
        if self.y + height <= FOOT:
            return False
        self.add_page()
        return True

    def _write(self, lines: Sequence[str], style: Text, x: float = 0, width: float = WIDTH) -> None:
        self.set_font(FONT, "B" if style.bold else "", style.size)
        self.set_text_color(style.colour)
        for line in lines:
            self.set_x(MARGIN + x)
            self.cell(width, _leading(style.size), line, new_x="LMARGIN", new_y="NEXT")

    def put(self, text: Text) -> None:
        for line in self.wrapped(text):
            self.make_room(_leading(text.size))
            self._write([line], text)

    def height_of(self, columns: Sequence[Column]) -> float:
        return max(
            sum(len(self.wrapped(text, column.width)) * _leading(text.size) for text in column.texts)
            for column in columns
        )

    def row(self, columns: Sequence[Column]) -> None:
        """Side by side, and never split between pages."""
        height = self.height_of(columns)
        self.make_room(height)
        top = self.y
        for column in columns:
            self.set_y(top)
            for text in column.texts:
                self._write(self.wrapped(text, column.width), text, column.x, column.width)
        self.set_y(top + height)

    def rule(self, colour: str = GRID) -> None:
        self.set_draw_color(colour)
        self.line(MARGIN, self.y + 1, MARGIN + WIDTH, self.y + 1)
        self.ln(2)

    def heading(self, words: str, kept_with: float = 12) -> None:
        """`kept_with` is the height that must follow it on its page."""
        if not self.make_room(9 + kept_with):
            self.ln(3.5)
        self.put(Text(words, 11, BLUE, bold=True))
