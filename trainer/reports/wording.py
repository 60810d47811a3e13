"""Scores, protocols and dates in Greek."""

import re
from collections.abc import Sequence
from datetime import date
from functools import cache
from typing import Any

from trainer.core.lexicon import load
from trainer.core.machine import Facts
from trainer.drills.catalogue import PROCEDURES
from trainer.drills.steps import JUDGED_SINCE
from trainer.drills.task import Figures
from trainer.drills.trial import Attempt, Marking, Result, Trial
from trainer.reports.records import Run, Visit

_SHARES = {"retention", "retention_untimely"}
PERCENTAGES = {"named_treated", "named_untreated", "named_all", "unaided"}
_SECONDS = {"interval_s", "onset_s", "gap_s"}
_YES_OR_NO = {"kept"}
FINE_PRINT = {"partial_credit", "any_order", "edit_score"}
"""Scores that only the spreadsheet has room for."""


def words(section: str) -> dict[str, Any]:
    found: dict[str, Any] = load("reports")[section]
    return found


def counted(forms: Sequence[str], count: int) -> str:
    return forms[count != 1].format(count=count)


def day(when: date) -> str:
    return f"{when:%d/%m/%Y}"


def number(value: float) -> str:
    return f"{value:.2f}".rstrip("0").rstrip(".").replace(".", ",").replace("-", "−")


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


@cache
def blanks(figure: str) -> tuple[str, ...]:
    """The figures that a score's value is made of: its own, then any that it is out of."""
    return tuple(re.findall(r"{(\w+)}", words("figures")[figure][1]))


def value_of(name: str, value: float | tuple[int | None, ...] | None) -> str:
    if value is None:
        return str(words("words")["not_measurable"])
    if isinstance(value, tuple):
        return ", ".join("–" if count is None else str(count) for count in value)
    if name in _YES_OR_NO:
        return str(words("words")["yes" if value else "no"])
    if name in PERCENTAGES:
        return f"{value:.0f}%"
    return f"{value:.0%}" if name in _SHARES else number(round(value) if name == "delay_minutes" else value)


def figure_name(figure: str) -> str:
    return str(words("words")["unaided"] if figure == "unaided" else words("figures")[figure][0])


def unit(figure: str) -> str:
    return "%" if figure in PERCENTAGES else f" {words('words')['seconds']}" if figure in _SECONDS else ""


def amount(figure: str, value: float) -> str:
    return number(round(value, 1) if figure in PERCENTAGES else value) + unit(figure)


def in_a_row(items: Sequence[str]) -> str:
    *others, last = items
    return f"{', '.join(others)} {words('words')['and']} {last}" if others else last


def labelled(figures: Figures) -> dict[str, tuple[str, str]]:
    """Each score's name and value, the main ones first."""
    values = {name: value_of(name, value) for name, value in figures.items()}
    return {
        name: (label, template.format(**values))
        for name, (label, template) in words("figures").items()
        if name in values and all(blank in values for blank in blanks(name))
    }


def main_scores(run: Run) -> list[tuple[str, str]]:
    """Names and values, the charted score first."""
    scores = labelled(run.figures)
    order = sorted(scores, key=lambda name: name != PROCEDURES[run.drill].headline)
    return [(sentence(scores[name][0]), scores[name][1]) for name in order if name not in FINE_PRINT]


def form_remarks(run: Run) -> list[str]:
    """Which form of the list was given, and whether the client had met its words before."""
    text, protocol, parts = words("form"), run.protocol, []
    if form := protocol.get("form"):
        parts.append(text["reused" if protocol.get("reused") else "name"].format(form=form))
    return parts + [
        counted(text[key], protocol[key]) for key in ("repeated", "replaced") if protocol.get(key)
    ]


def remarks(run: Run) -> list[str]:
    """What the scores leave out."""
    parts = form_remarks(run) + ([] if run.figures else [words("words")["no_scores"]])
    for result in (Result.UNSURE, Result.VOID):
        if count := run.results[result]:
            parts.append(words("tally")[result].format(count=count))
    if not run.complete:
        parts.append(words("words")["unfinished"])
    return [sentence(part.removesuffix(".")) for part in parts]


def score_sentences(run: Run) -> list[str]:
    return [part.removesuffix(".") + "." for part in (*map(": ".join, main_scores(run)), *remarks(run))]


def scores_text(run: Run) -> str:
    return " ".join(score_sentences(run))


def listed(trial: Trial, items: Sequence[str]) -> str:
    return (" " if trial.marking is Marking.WORDS else ", ").join(items)


def said(trial: Trial, attempt: Attempt | None) -> str:
    heard = attempt.heard if attempt else ()
    if trial.marking is Marking.YES_NO:
        return "".join(words("words")["yes" if word == "yes" else "no"] for word in heard)
    return listed(trial, heard)


def self_correction(trial: Trial) -> str:
    correction = trial.self_correction
    if correction is None:
        return ""
    template: str = words("self_correction")["counted" if correction.counted else "late"]
    return template.format(
        before=said(trial, correction.before) or "–",
        before_outcome=words("outcomes")[correction.before.outcome],
        after=said(trial, correction.after) or "–",
        after_outcome=words("outcomes")[correction.after.outcome],
    )


def talk(trial: Trial) -> str:
    return " | ".join(trial.talk)


def protocol_text(protocol: Facts) -> str:
    facts = {**protocol, "unattended": protocol.get("attended") is False}
    facts["rules"] = facts.get("rules") != JUDGED_SINCE and facts.get("rules")
    facts["pool"] = str(facts.get("pool") or "").removeprefix("pool-")
    return ", ".join(
        template.format(value=value if isinstance(value, str) else number(value))
        for name, template in words("protocol").items()
        if (value := facts.get(name))
    )


def period_text(visits: Sequence[Visit]) -> str:
    """The dates, the number of visits and the minutes."""
    text = words("words")
    days = dict.fromkeys(day(visit.started_at) for visit in (visits[0], visits[-1]))
    minutes = round(sum(visit.seconds for visit in visits) / 60)
    count = counted(text["visits"], len(visits))
    if alone := sum(not visit.attended for visit in visits):
        count += f" ({text['alone'].format(count=alone)})"
    # Drills started one by one are each a visit, though they were one appointment.
    if (day_count := len({visit.started_at.date() for visit in visits})) < len(visits):
        count += f" {counted(text['days'], day_count)}"
    return ", ".join(
        [" – ".join(days), count, counted(text["minutes"], minutes) if minutes else text["under_a_minute"]]
    )
