"""The one-page A4 report. Whatever does not fit is named, and left to the spreadsheet."""

import io
from collections.abc import Iterator, Sequence
from datetime import date
from itertools import islice
from pathlib import Path

from fpdf import FPDF

from trainer.drills.catalogue import PROCEDURES
from trainer.reports import wording
from trainer.reports.charts import Chart, charts_of
from trainer.reports.progress import Series, series_of, tally
from trainer.reports.records import Record
from trainer.reports.svg import BLUE, FONT, GRID, HEIGHT, INK, MUTED, WIDTH

FONTS = Path(__file__).parent / "fonts"
# In millimetres.
_MARGIN, _WIDTH, _FOOT = 16, 178, 271
_COLUMNS = ((0, 49), (52, 19), (74, 104))
_CHART_GAP, _CHART_TITLES, _MOST_TRENDS = 5, 11, 3
_TALLY_HEIGHT, _HEADING_HEIGHT, _NOTE_LINES_KEPT = 16, 8, 5
_SMALL, _DETAIL, _BODY = 7.5, 8.0, 9.0


def _leading(size: float) -> float:
    return size * 0.48


class _Page(FPDF):
    def __init__(self) -> None:
        super().__init__(format="A4")
        self.add_font(FONT, "", FONTS / "NotoSans-Regular.ttf")
        self.add_font(FONT, "B", FONTS / "NotoSans-Bold.ttf")
        self.set_auto_page_break(False)
        self.set_margins(_MARGIN, _MARGIN)
        self.c_margin = 0
        self.set_lang("el")
        self.add_page()

    def wrapped(self, text: str, width: float = _WIDTH, size: float = _BODY, bold: bool = False) -> list[str]:
        self.set_font(FONT, "B" if bold else "", size)
        known = self.current_font.cmap  # type: ignore[union-attr]
        # The font has no minus sign, and its en dash looks the same.
        text = text.replace("\u2212", "\u2013")
        text = "".join(letter if ord(letter) in known or letter == "\n" else "\ufffd" for letter in text)
        lines: list[str] = self.multi_cell(width, text=text, align="L", dry_run=True, output="LINES")  # type: ignore[assignment]
        return lines if text else []

    def packed(self, sentences: Sequence[str], width: float, size: float) -> str:
        """Lines that break between sentences, so that a score stays beside its name."""
        lines: list[str] = []
        for sentence in sentences:
            if lines and len(self.wrapped(f"{lines[-1]} {sentence}", width, size)) == 1:
                lines[-1] += f" {sentence}"
            else:
                lines.append(sentence)
        return "\n".join(lines)

    def put(
        self,
        text: str,
        x: float = 0,
        width: float = _WIDTH,
        size: float = _BODY,
        colour: str = INK,
        bold: bool = False,
    ) -> None:
        self.set_text_color(colour)
        for line in self.wrapped(text, width, size, bold):
            self.set_x(_MARGIN + x)
            self.cell(width, _leading(size), line, new_x="LMARGIN", new_y="NEXT")

    def rule(self, colour: str = GRID) -> None:
        self.set_draw_color(colour)
        self.line(_MARGIN, self.y + 1.2, _MARGIN + _WIDTH, self.y + 1.2)
        self.ln(2.6)

    def heading(self, text: str) -> None:
        self.ln(2)
        self.put(text, size=10, colour=BLUE, bold=True)


def write_pdf(record: Record, today: date) -> bytes:
    text, page = wording.words("report"), _Page()
    page.set_title(f"{text['title']}: {record.code}")
    page.put(text["title"], size=17, colour=BLUE, bold=True)
    page.put(text["code"].format(code=record.code), size=11, bold=True)
    page.put(wording.period_text(record.visits) if record.visits else text["empty"], colour=MUTED)
    page.rule(BLUE)
    series = series_of(record)
    floor = _FOOT - _TALLY_HEIGHT - _room_for_notes(page, record)
    if series:
        shown = _table(page, series, floor - _chart_size(3)[1] - 6)
        _charts(page, shown, floor)
    if record.visits:
        page.heading(text["scoring"])
        page.put(tally(record.runs))
    _notes(page, record)
    page.set_y(_FOOT)
    page.rule()
    page.put(text["disclaimer"], size=8, bold=True)
    page.put(text["footnote"], size=_SMALL, colour=MUTED)
    page.put(text["written"].format(day=wording.day(today)), size=_SMALL, colour=MUTED)
    return bytes(page.output())


def _table(page: _Page, series: Sequence[Series], floor: float) -> Sequence[Series]:
    """Returns those that fitted."""
    text, top = wording.words("report"), page.y
    for title, (x, width) in zip(text["columns"], _COLUMNS, strict=True):
        page.set_y(top)
        page.put(title, x, width + 3, _SMALL, MUTED, bold=True)
    page.rule()
    for count, one in enumerate(series):
        about = wording.sentence(", ".join(filter(None, (one.kind, one.protocol))))
        headline, *others = wording.score_sentences(one.latest)
        cells = (
            ((one.title, _BODY, INK, True), (about, _SMALL, MUTED, False)),
            ((wording.day(one.latest.day), _BODY, INK, False),),
            (
                (headline, _BODY, INK, True),
                (page.packed(others, _COLUMNS[-1][1], _DETAIL), _DETAIL, INK, False),
                (one.change, _SMALL, MUTED, False),
            ),
        )
        top = page.y
        height = max(
            sum(len(page.wrapped(words, width, size, bold)) * _leading(size) for words, size, _, bold in cell)
            for cell, (_, width) in zip(cells, _COLUMNS, strict=True)
        )
        if top + height > floor:
            page.put(wording.counted(text["more_rows"], len(series) - count), size=_SMALL, colour=MUTED)
            return series[:count]
        for cell, (x, width) in zip(cells, _COLUMNS, strict=True):
            page.set_y(top)
            for words, size, colour, bold in cell:
                page.put(words, x, width, size, colour, bold)
        page.set_y(top + height)
        page.rule()
    return series


def _chosen_charts(series: Sequence[Series]) -> list[tuple[Series, Chart]]:
    """Progress first, then one of each other kind, then whatever else fits."""
    measures_first = sorted(series, key=lambda one: not PROCEDURES[one.drill].measures)
    drawn = [(one, chart) for one in measures_first for chart in charts_of(one)]
    trends = [(one, chart) for one, chart in drawn if chart.kind == "progress" and len(one.points) > 1]
    kinds = {chart.kind: (one, chart) for one, chart in reversed(drawn) if chart.kind != "progress"}
    preferred = [*trends[:_MOST_TRENDS], *kinds.values(), *trends, *drawn]
    return list({id(chart): (one, chart) for one, chart in preferred}.values())


def _chart_size(columns: int) -> tuple[float, float]:
    width = (_WIDTH - _CHART_GAP * (columns - 1)) / columns
    return width, _CHART_TITLES + width * HEIGHT / WIDTH


def _charts(page: _Page, series: Sequence[Series], floor: float) -> None:
    """Two to a row if they all fit so, or else three."""
    top, charts = page.y + 1, _chosen_charts(series)
    columns = 2 if len(charts) <= 2 * int((floor - top) / _chart_size(2)[1]) else 3
    width, height = _chart_size(columns)
    fitting = charts[: columns * min(3, int((floor - top) / height))]
    fitting.sort(key=lambda entry: (series.index(entry[0]), entry[1].kind != "progress"))
    for index, (one, chart) in enumerate(fitting):
        row, column = divmod(index, columns)
        x, y = column * (width + _CHART_GAP), top + row * height
        page.set_y(y)
        # Two protocols of one drill are told apart by their rows in the table.
        twin = sum(other.drill == one.drill for other in series) > 1
        row_name = wording.words("report")["row"].format(number=series.index(one) + 1)
        page.put(f"{one.title} ({row_name})" if twin else one.title, x, width + 4, 8, bold=True)
        page.put(chart.title, x, width + 4, _SMALL, MUTED)
        page.image(io.BytesIO(chart.svg.encode()), _MARGIN + x, y + 7.5, width, alt_text=chart.description)
        page.set_y(y + height)


def _note_lines(page: _Page, record: Record) -> Iterator[str]:
    for note in reversed(record.notes):
        yield from page.wrapped(f"{wording.day(note.written_at)}: {note.text}")


def _room_for_notes(page: _Page, record: Record) -> float:
    lines = len(list(islice(_note_lines(page, record), _NOTE_LINES_KEPT)))
    return _HEADING_HEIGHT + lines * _leading(_BODY) if lines else 0


def _notes(page: _Page, record: Record) -> None:
    """The newest first, as far as the page goes."""
    if not record.notes:
        return
    text = wording.words("report")
    page.heading(text["notes"])
    room = int((_FOOT - page.y) / _leading(_BODY))
    lines = list(islice(_note_lines(page, record), max(0, room) + 1))
    if len(lines) > room:
        page.put("\n".join(lines[: max(0, room - 1)]))
        page.put(text["more_notes"], size=_SMALL, colour=MUTED)
    else:
        page.put("\n".join(lines))
