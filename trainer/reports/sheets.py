"""Trial-level spreadsheets, as Greek Excel expects them."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from datetime import date
from statistics import median

import xlsxwriter

from trainer.drills.trial import Trial
from trainer.reports import wording
from trainer.reports.goals import standings
from trainer.reports.records import Record

Cell = str | float | date | None
Row = Sequence[Cell]

_FORMULA_STARTS = ("=", "+", "-", "@")
_UNWRITABLE = re.compile("[\x00-\x08\x0b-\x1f\ufffe\uffff]")
_WIDEST_COLUMN = 44


def _trial_cells(trial: Trial) -> Row:
    outcomes, results = wording.words("outcomes"), wording.words("results")
    return (
        trial.number,
        wording.words("parts")[trial.part],
        trial.level,
        wording.listed(trial, trial.target),
        wording.said(trial, trial.first),
        wording.said(trial, trial.answer),
        outcomes[trial.first.outcome] if trial.first else None,
        outcomes[trial.answer.outcome] if trial.answer else None,
        results[trial.person] if trial.person else None,
        results[trial.result],
        wording.words("cues")["names"][trial.cue],
        ", ".join(trial.cued_heard),
        len(trial.target),
        None if trial.recalled is None else len(trial.recalled),
        ", ".join(wording.words("errors")[error] for error in trial.errors),
        round(trial.waited_s) or None,
    )


def _aside_cells(trial: Trial) -> Row:
    talk, correction = wording.talk(trial), trial.self_correction
    if correction is None:
        return (None, None, None, None, None, talk)
    return (
        wording.said(trial, correction.before),
        wording.said(trial, correction.after),
        wording.words("outcomes")[correction.after.outcome],
        len(correction.after.recalled),
        wording.words("words")["yes" if correction.counted else "no"],
        talk,
    )


def _manner_cells(trial: Trial) -> Row:
    return (
        wording.words("means").get(trial.means),
        trial.onset_s,
        round(median(trial.gaps_s), 3) if trial.gaps_s else None,
        " | ".join(map(wording.number, trial.gaps_s)),
        trial.judged_by,
    )


def _trial_rows(record: Record) -> Iterator[Row]:
    yield wording.words("sheets")["trial_columns"]
    for visit in record.visits:
        rows = []
        for run in visit.runs:
            title, protocol = wording.words("drills")[run.drill], wording.protocol_text(run.conditions)
            opening = (record.code, visit.number, run.day, title)
            form = ", ".join(wording.form_remarks(run))
            rows += [
                (
                    trial.number,
                    (
                        *opening,
                        *_trial_cells(trial),
                        protocol,
                        *_aside_cells(trial),
                        *_manner_cells(trial),
                        form,
                    ),
                )
                for trial in run.trials
            ]
        yield from (row for _, row in sorted(rows, key=lambda entry: entry[0]))


def _score_rows(record: Record) -> Iterator[Row]:
    yield wording.words("sheets")["score_columns"]
    for visit in record.visits:
        for run in visit.runs:
            complete = wording.words("words")["yes" if run.complete else "no"]
            opening = (visit.number, run.day, wording.words("drills")[run.drill], complete)
            protocol, form = wording.protocol_text(run.conditions), ", ".join(wording.form_remarks(run))
            for name, (label, text) in wording.labelled(run.figures).items():
                value = run.figures[name]
                is_share = "/" in wording.words("figures")[name][1] and name not in wording.PERCENTAGES
                out_of = run.figures[wording.blanks(name)[-1]] if is_share else None
                assert not isinstance(out_of, tuple)
                cell = round(value, 4) if isinstance(value, int | float) else text
                yield (*opening, label, cell, out_of, protocol, form)


def _goal_rows(record: Record) -> Iterator[Row]:
    yield wording.words("sheets")["goal_columns"]
    for given, goal in zip(record.goals, standings(record), strict=True):
        yield (given.set_at.date(), goal.text, goal.verdict, goal.detail)


def _note_rows(record: Record) -> Iterator[Row]:
    yield wording.words("sheets")["note_columns"]
    yield from ((note.written_at.date(), note.text) for note in record.notes)
    yield (None, wording.words("report")["disclaimer"])


_SHEETS = {"trials": _trial_rows, "scores": _score_rows, "notes": _note_rows, "goals": _goal_rows}


def _csv_cell(cell: Cell) -> str:
    if isinstance(cell, str):
        # CSV has no types: the apostrophe is how a spreadsheet is told that this is text.
        return f"'{cell}" if cell.lstrip().startswith(_FORMULA_STARTS) else cell
    if isinstance(cell, date):
        return wording.day(cell)
    return "" if cell is None else str(cell).replace(".", ",")


def write_csv(record: Record) -> bytes:
    """Semicolons, because the comma is the Greek decimal sign, and the mark by which Excel knows UTF-8."""
    text = io.StringIO()
    csv.writer(text, delimiter=";").writerows(
        [_csv_cell(cell) for cell in row] for row in _trial_rows(record)
    )
    return text.getvalue().encode("utf-8-sig")


def write_xlsx(record: Record) -> bytes:
    output = io.BytesIO()
    options = {"in_memory": True, "default_date_format": "dd/mm/yyyy"}
    with xlsxwriter.Workbook(output, options) as book:
        bold = book.add_format({"bold": True, "bottom": 1})
        for name, source in _SHEETS.items():
            sheet, rows = book.add_worksheet(wording.words("sheets")[name]), list(source(record))
            for y, row in enumerate(rows):
                for x, cell in enumerate(row):
                    if isinstance(cell, str):
                        if cell:
                            sheet.write_string(y, x, _UNWRITABLE.sub("", cell), None if y else bold)
                    elif cell is not None:
                        sheet.write(y, x, cell)
            for x, column in enumerate(zip(*rows[:200], strict=True)):
                sheet.set_column(x, x, min(_WIDEST_COLUMN, max(len(str(cell or "")) for cell in column) + 4))
            sheet.freeze_panes(1, 0)
            sheet.autofilter(0, 0, len(rows) - 1, len(rows[0]) - 1)
    return output.getvalue()
