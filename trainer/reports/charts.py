"""A series as charts."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date
from math import ceil

from trainer.drills.catalogue import PROCEDURES
from trainer.drills.steps import NAMING
from trainer.drills.trial import ErrorClass, Result
from trainer.reports import wording
from trainer.reports.goals import concerns, meeting
from trainer.reports.progress import Series
from trainer.reports.records import Goal, Record
from trainer.reports.svg import AMBER, BLUE, GREEN, GREY, HEIGHT, INK, MUTED, RUST, WHITE, WIDTH, Canvas

_LEFT, _RIGHT, _TOP, _BOTTOM = 38, WIDTH - 12, 16, HEIGHT - 46
_UNDER_AXIS, _CAPTION = _BOTTOM + 15, HEIGHT - 6
_MOST_CURVES = 3
_MOST_BARS = 12
_MOST_LABELS = 10
_ALSO_CHARTED = ("named_untreated", "delayed", "hits")
_TIMES = ("onset_s", "gap_s")
_MOST_DESCRIBED = 20
_LINES = ((BLUE, ""), ("#a8560a", "6,3"), (INK, "2,3"))
_SHADES = {Result.RIGHT: BLUE, Result.CUED: AMBER, Result.WRONG: GREY}


@dataclass(frozen=True, slots=True)
class Chart:
    kind: str
    """`progress`, `times`, `serial`, `errors` or `independence`."""
    title: str
    description: str
    """Its figures in words, for whoever cannot see it."""
    svg: str
    height: int = HEIGHT
    """Of the drawing, whose width is `svg.WIDTH`."""


def charts_of(series: Series, record: Record | None = None) -> list[Chart]:
    """Those for which there is something to draw, with the goals of the record that it came from."""
    goals = [each.goal for each in (record.goals if record else ()) if concerns(each.goal, series)]
    whole = _with_earlier_runs(series, record) if record and goals else series
    figures = (PROCEDURES[series.drill].headline, *_ALSO_CHARTED, *(goal.figure for goal in goals), *_TIMES)
    drawn = [
        _progress(series, name, [(goal, _is_met(goal, whole)) for goal in goals if goal.figure == name])
        for name in dict.fromkeys(figures)
    ]
    others = (
        _serial(series),
        _errors(series, treated=True),
        _errors(series, treated=False),
        _independence(series),
    )
    return [chart for chart in (*drawn, *others) if chart]


def _with_earlier_runs(series: Series, record: Record) -> Series:
    like = (series.drill, series.runs[0].conditions)
    return Series(tuple(run for run in record.with_earlier().runs if (run.drill, run.conditions) == like))


def _is_met(goal: Goal, series: Series) -> bool:
    return bool(meeting(goal, series.points_of(goal.figure)))


def _scale(
    canvas: Canvas, highest: float, suffix: str = "", *, whole: bool = True
) -> Callable[[float], float]:
    """Draws the grid, always from zero so that a small change looks small."""
    steps = (size * 10.0**power for power in range(0 if whole else -1, 12) for size in (1, 2, 5))
    step = 25 if suffix else next(step for step in steps if step * 5 >= highest)
    lines = max(1, ceil(highest / step))

    def height_of(value: float) -> float:
        return _BOTTOM - (_BOTTOM - _TOP) * value / (lines * step)

    for value in (line * step for line in range(lines + 1)):
        canvas.line([(_LEFT, height_of(value)), (_RIGHT, height_of(value))])
        canvas.text((_LEFT - 5, height_of(value) + 4), f"{wording.number(value)}{suffix}", "end")
    return height_of


def _spread(shares: Sequence[float]) -> list[float]:
    return [_LEFT + 16 + (_RIGHT - _LEFT - 32) * share for share in shares]


def _short(day: date) -> str:
    return f"{day.day}/{day.month}/{day:%y}"


def _progress(series: Series, figure: str, goals: Sequence[tuple[Goal, bool]]) -> Chart | None:
    """One point a run, evenly spaced, over the number of its visit."""
    points, text, canvas = series.points_of(figure), wording.words("charts"), Canvas()
    if not points:
        return None
    if figure in wording.PERCENTAGES:
        height_of = _scale(canvas, 100, "%")
    else:
        highest = max((*(point.value for point in points), *(goal.at_least for goal, _ in goals)))
        height_of = _scale(canvas, highest * 1.1, whole=figure not in _TIMES)
    for goal, met in goals:
        y = height_of(goal.at_least)
        canvas.line([(_LEFT, y), (_RIGHT, y)], GREEN if met else RUST, 1.4, "5,3")
    last = len(points) - 1
    across = _spread([index / last if last else 0.5 for index in range(len(points))])
    places = [(x, height_of(point.value)) for x, point in zip(across, points, strict=True)]
    if last:
        canvas.line(places, BLUE, 1.5)
    every = ceil(len(points) / _MOST_LABELS)
    for index, (point, (x, y)) in enumerate(zip(points, places, strict=True)):
        if point.repeats_words:
            canvas.ring((x, y), RUST, 3.2)
        else:
            canvas.dot((x, y), BLUE, 3 if len(points) <= 30 else 1.5)
        if index == last or (index % every == 0 and last - index >= every):
            canvas.text((x, _UNDER_AXIS), str(point.visit), "middle", INK)
        if index in (0, last) or every == 1:
            # A line that comes down to the point would cross a figure above it.
            beside = min(place[1] for place in places[max(0, index - 1) : index + 2])
            below = beside < y - 25 and y < _BOTTOM - 18
            shown = wording.number(round(point.value) if figure in wording.PERCENTAGES else point.value)
            canvas.text((x, y + 15 if below else y - 6), shown, "middle", INK, 10)
    _date_line(canvas, points[0].day, points[-1].day)
    legend = [
        (text["goal"][met].format(value=wording.amount(figure, goal.at_least), visits=_times(goal)), met)
        for goal, met in goals
    ]
    _legend(canvas, legend, any(point.repeats_words for point in points))
    told = ", ".join(
        text["point"].format(
            visit=point.visit, day=wording.day(point.day), value=wording.amount(figure, point.value)
        )
        for point in points[-_MOST_DESCRIBED:]
    )
    title = wording.words("units").get(figure) or wording.sentence(wording.figure_name(figure))
    description = ". ".join([told, *(words for words, _ in legend)])
    return Chart("times" if figure in _TIMES else "progress", title, description, canvas.svg(), canvas.height)


def _times(goal: Goal) -> str:
    return f" ×{goal.visits}" if goal.visits > 1 else ""


def _date_line(canvas: Canvas, first: date, last: date) -> None:
    days = " – ".join(dict.fromkeys(map(_short, (first, last))))
    words = wording.words("charts")["visits"].format(days=days)
    canvas.text(((_LEFT + _RIGHT) / 2, _UNDER_AXIS + 13), words, "middle", size=10)


def _legend(canvas: Canvas, goals: Sequence[tuple[str, bool]], repeats_words: bool) -> None:
    """A line each. The drawing grows to hold them."""
    y = _UNDER_AXIS + 14
    for words, met in goals:
        y += 13
        canvas.line([(_LEFT, y - 4), (_LEFT + 20, y - 4)], GREEN if met else RUST, 1.4, "5,3")
        canvas.text((_LEFT + 25, y), words, colour=GREEN if met else RUST)
    if repeats_words:
        y += 13
        canvas.ring((_LEFT + 10, y - 4), RUST, 3.2)
        canvas.text((_LEFT + 25, y), wording.words("charts")["repeats_words"], colour=RUST)
    canvas.height = max(HEIGHT, y + 5)


def _serial(series: Series) -> Chart | None:
    curves = dict(list(series.curves.items())[-_MOST_CURVES:])
    if not curves:
        return None
    text, canvas, longest = wording.words("charts"), Canvas(), max(curves)
    height_of = _scale(canvas, 100, "%")
    across = _spread([place / (longest - 1) for place in range(longest)])
    for place, x in enumerate(across):
        canvas.text((x, _UNDER_AXIS), str(place + 1), "middle", size=10)
    told = []
    for index, (length, shares) in enumerate(curves.items()):
        colour, dash = _LINES[index]
        places = [(x, height_of(share * 100)) for x, share in zip(across, shares, strict=False)]
        canvas.line(places, colour, 1.5, dash)
        for point in places:
            canvas.dot(point, colour, 2.2)
        name, x = text["length"].format(count=length), _LEFT + 86 * index
        canvas.line([(x, _CAPTION - 4), (x + 20, _CAPTION - 4)], colour, 1.5, dash)
        canvas.text((x + 24, _CAPTION), name)
        told.append(f"{name}: {', '.join(f'{share:.0%}' for share in shares)}")
    return Chart("serial", text["serial"], "· ".join(told), canvas.svg())


def _errors(series: Series, *, treated: bool) -> Chart | None:
    counts, names, canvas = series.errors(treated=treated), wording.words("errors"), Canvas()
    if not counts:
        return None
    text, kinds = wording.words("charts"), [error for error in ErrorClass if counts[error]]
    left, row = 138, min(26, (HEIGHT - 30) / len(kinds))
    for index, error in enumerate(kinds):
        y, width = _TOP - 4 + (index + 0.5) * row, (_RIGHT - left - 26) * counts[error] / max(counts.values())
        canvas.text((left - 6, y + 4), names[error], "end")
        canvas.box((left, y - row * 0.3), width, row * 0.6, BLUE)
        canvas.text((left + width + 4, y + 4), str(counts[error]), colour=INK)
    canvas.line([(left, _TOP - 4), (left, _TOP - 4 + len(kinds) * row)], MUTED)
    canvas.text((_RIGHT, _TOP + 12 + len(kinds) * row), text["error_count"], "end", size=10)
    told = ", ".join(f"{names[error]}: {counts[error]}" for error in kinds)
    return Chart("errors", _of_words(series, text["errors"], treated), told, canvas.svg())


def _of_words(series: Series, title: str, treated: bool) -> str:
    return f"{title}: {wording.words('charts')['treated'][treated]}" if series.drill == NAMING else title


def _independence(series: Series) -> Chart | None:
    visits = dict(list(series.independence.items())[-_MOST_BARS:])
    if not visits:
        return None
    text, names, canvas = wording.words("charts"), wording.words("independence"), Canvas()
    height_of = _scale(canvas, 100, "%")
    room = (_RIGHT - _LEFT) / len(visits)
    width = min(room * 0.7, 44)
    for index, (visit, counts) in enumerate(visits.items()):
        x, below = _LEFT + room * (index + 0.5), 0.0
        for result, colour in _SHADES.items():
            above = below + 100 * counts[result] / counts.total()
            top, height = height_of(above), height_of(below) - height_of(above)
            canvas.box((x - width / 2, top), width, height, colour)
            canvas.line([(x - width / 2, top), (x + width / 2, top)], WHITE)
            if height >= 12 and width >= 28:
                ink = WHITE if colour == BLUE else INK
                canvas.text((x, top + height / 2 + 3.5), f"{above - below:.0f}%", "middle", ink, 10)
            below = above
        canvas.text((x, _UNDER_AXIS), str(visit), "middle", INK)
    for x, (result, colour) in zip((14, 98, 192), _SHADES.items(), strict=True):
        canvas.box((x, _CAPTION - 9), 10, 10, colour)
        canvas.text((x + 14, _CAPTION), names[result])
    told = "· ".join(
        text["visit"].format(visit=visit)
        + ", ".join(f"{names[result]} {counts[result]}" for result in _SHADES)
        for visit, counts in visits.items()
    )
    return Chart("independence", _of_words(series, text["independence"], True), told, canvas.svg())
