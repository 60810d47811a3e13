"""The A4 report: goals, then every result of the period with its charts, on as many pages as it takes."""

import io
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from trainer.drills.catalogue import PROCEDURES
from trainer.reports import svg, wording
from trainer.reports.charts import Chart, charts_of
from trainer.reports.goals import standings
from trainer.reports.paper import BODY, DETAIL, MARGIN, SMALL, WIDTH, Column, Paper, Text
from trainer.reports.progress import Series, series_of, tally
from trainer.reports.records import Record, Run
from trainer.reports.svg import BLUE, GREEN, INK, MUTED, RUST

_CHARTS_IN_A_ROW, _CHART_GAP = 3, 5
_CHART_WIDTH = (WIDTH - _CHART_GAP * (_CHARTS_IN_A_ROW - 1)) / _CHARTS_IN_A_ROW
_CHART_HEIGHT = _CHART_WIDTH * svg.HEIGHT / svg.WIDTH
_RESULT_COLUMNS = ((0, 15), (17, 20), (40, 138))
_MOST_NAMED = 12


@dataclass(frozen=True, slots=True)
class Pdf:
    data: bytes
    unprintable: tuple[str, ...]
    """The characters that the font lacks. The last page says so too."""


def write_pdf(record: Record, today: date) -> Pdf:
    text = wording.words("report")
    code = text["code"].format(code=record.code)
    paper = Paper(f"{text['written'].format(day=wording.day(today))} · {code}")
    paper.set_title(f"{text['title']}: {record.code}")
    paper.put(Text(text["title"], 17, BLUE, bold=True))
    paper.put(Text(code, 11, bold=True))
    paper.put(Text(wording.period_text(record.visits) if record.visits else text["empty"], colour=MUTED))
    paper.rule(BLUE)
    _goals(paper, record)
    order = list(PROCEDURES)
    for series in sorted(
        series_of(record), key=lambda one: (not PROCEDURES[one.drill].measures, order.index(one.drill))
    ):
        _series(paper, series, charts_of(series, record))
    if record.visits:
        paper.heading(text["scoring"])
        paper.put(Text(tally(record.runs)))
        paper.put(Text(text["footnote"], DETAIL, MUTED))
    if record.notes:
        paper.heading(text["notes"])
    for note in reversed(record.notes):
        paper.put(Text(f"{wording.day(note.written_at)}: {note.text}"))
        paper.ln(1)
    if unprintable := tuple(paper.unprintable):
        paper.ln(2)
        paper.put(Text(unprintable_text([f"U+{ord(each):04X}" for each in unprintable]), DETAIL, RUST, True))
    return Pdf(bytes(paper.output()), unprintable)


def unprintable_text(characters: Sequence[str]) -> str:
    named = ", ".join(characters[:_MOST_NAMED]) + ("…" if len(characters) > _MOST_NAMED else "")
    return str(wording.words("report")["unprintable"]).format(characters=named)


def _goals(paper: Paper, record: Record) -> None:
    if record.goals:
        paper.heading(wording.words("goals")["title"])
    for goal in standings(record):
        about = (Text(goal.text), Text(goal.detail, DETAIL, MUTED))
        verdict = Text(goal.verdict, BODY, GREEN if goal.met else RUST, bold=True)
        paper.row([Column(0, 136, about), Column(141, 37, [verdict])])
        paper.rule()


def _series(paper: Paper, series: Series, charts: Sequence[Chart]) -> None:
    paper.heading(series.title, _CHART_HEIGHT + 24)
    paper.put(Text(wording.sentence(", ".join(filter(None, (series.kind, series.protocol)))), DETAIL, MUTED))
    paper.put(Text(series.change, DETAIL, MUTED))
    for start in range(0, len(charts), _CHARTS_IN_A_ROW):
        paper.ln(1.5)
        _chart_row(paper, series, charts[start : start + _CHARTS_IN_A_ROW])
    titles = wording.words("report")["columns"]
    header = [
        Column(*place, [Text(title, SMALL, MUTED, bold=True)])
        for place, title in zip(_RESULT_COLUMNS, titles, strict=True)
    ]
    paper.ln(1)
    for index, run in enumerate(series.runs):
        row = _result_row(paper, run)
        if _make_room(paper, series, paper.height_of(row) + (0 if index else 6)) or not index:
            paper.row(header)
            paper.rule()
        paper.row(row)
        paper.rule()


def _make_room(paper: Paper, series: Series, height: float) -> bool:
    """A fresh page says which drill it goes on with."""
    if turned := paper.make_room(height):
        paper.put(Text(wording.words("report")["continued"].format(title=series.title), BODY, BLUE, True))
    return turned


def _chart_row(paper: Paper, series: Series, charts: Sequence[Chart]) -> None:
    places = [index * (_CHART_WIDTH + _CHART_GAP) for index in range(len(charts))]
    titles = [
        Column(x, _CHART_WIDTH, [Text(chart.title, SMALL, bold=True)])
        for x, chart in zip(places, charts, strict=True)
    ]
    height = _CHART_WIDTH * max(chart.height for chart in charts) / svg.WIDTH
    _make_room(paper, series, paper.height_of(titles) + height)
    paper.row(titles)
    top = paper.y
    for x, chart in zip(places, charts, strict=True):
        paper.image(io.BytesIO(chart.svg.encode()), MARGIN + x, top, _CHART_WIDTH, alt_text=chart.description)
    paper.set_y(top + height)


def _result_row(paper: Paper, run: Run) -> list[Column]:
    reuse = [f"{wording.sentence(part)}." for part in wording.form_remarks(run) if run.repeats_words]
    scores = [sentence for sentence in wording.score_sentences(run) if sentence not in reuse]
    cells = (
        [Text(str(run.visit), DETAIL, bold=True)],
        [Text(wording.day(run.day), DETAIL)],
        [
            Text(paper.packed(scores, _RESULT_COLUMNS[-1][1], DETAIL), DETAIL, INK),
            Text(" ".join(reuse), DETAIL, RUST, bold=True),
        ],
    )
    return [Column(*place, cell) for place, cell in zip(_RESULT_COLUMNS, cells, strict=True)]
