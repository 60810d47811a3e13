"""A series as charts."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date
from math import ceil

from trainer.drills.catalogue import PROCEDURES
from trainer.drills.trial import ErrorClass, Result
from trainer.reports import wording
from trainer.reports.progress import Series
from trainer.reports.svg import AMBER, BLUE, GREY, HEIGHT, INK, MUTED, WHITE, WIDTH, Canvas

_LEFT, _RIGHT, _TOP, _BOTTOM = 38, WIDTH - 12, 14, HEIGHT - 40
_UNDER_AXIS, _CAPTION = _BOTTOM + 15, HEIGHT - 6
_MOST_CURVES = 3
_MOST_DAYS = 12
_MOST_DESCRIBED = 20
_LINES = ((BLUE, ""), ("#a8560a", "6,3"), (INK, "2,3"))
_SHADES = {Result.RIGHT: BLUE, Result.CUED: AMBER, Result.WRONG: GREY}


@dataclass(frozen=True, slots=True)
class Chart:
    kind: str
    """`progress`, `serial`, `errors` or `independence`."""
    title: str
    description: str
    """Its figures in words, for whoever cannot see it."""
    svg: str


def charts_of(series: Series) -> list[Chart]:
    """Those for which there is something to draw."""
    return [chart for draw in (_progress, _serial, _errors, _independence) if (chart := draw(series))]


def _scale(canvas: Canvas, highest: float, suffix: str = "") -> Callable[[float], float]:
    """Draws the grid, always from zero so that a small change looks small."""
    steps = (size * 10**power for power in range(12) for size in (1, 2, 5))
    step = 25 if suffix else next(step for step in steps if step * 5 >= highest)
    top = max(1, ceil(highest / step)) * step

    def height_of(value: float) -> float:
        return _BOTTOM - (_BOTTOM - _TOP) * value / top

    for value in range(0, top + 1, step):
        canvas.line([(_LEFT, height_of(value)), (_RIGHT, height_of(value))])
        canvas.text((_LEFT - 5, height_of(value) + 4), f"{value}{suffix}", "end")
    return height_of


def _spread(shares: Sequence[float]) -> list[float]:
    return [_LEFT + 16 + (_RIGHT - _LEFT - 32) * share for share in shares]


def _short(day: date) -> str:
    return f"{day.day}/{day.month}/{day:%y}"


def _progress(series: Series) -> Chart | None:
    points = series.points
    if not points:
        return None
    procedure, canvas = PROCEDURES[series.drill], Canvas()
    days, values = [day for day, _ in points], [value for _, value in points]
    highest = max(values) * 1.15
    height_of = _scale(canvas, highest)
    # Runs of one day share that day between them.
    times = [day.toordinal() + days[:index].count(day) / days.count(day) for index, day in enumerate(days)]
    if times != sorted(times):  # The clock was wrong, and the order is what is known.
        times = [float(index) for index in range(len(times))]
    start, length = min(times), max(times) - min(times)
    across = _spread([(time - start) / length if length else 0.5 for time in times])
    places = list(zip(across, map(height_of, values), strict=True))
    if len(places) > 1:
        canvas.line(places, BLUE, 1.5)
    for place in places:
        canvas.dot(place, BLUE, 3 if len(places) <= 30 else 1.5)
    for index in {0, len(places) - 1}:
        x, y = places[index]
        # A line that comes down to the point would cross a figure above it.
        beside = places[index - 1 if index else min(1, len(places) - 1)]
        below = beside[1] < y - 10 and y < _BOTTOM - 18
        canvas.text((x, y + 15 if below else y - 7), wording.number(values[index]), "middle", INK)
        canvas.text((x, _UNDER_AXIS), _short(days[index]), "middle")
    label = wording.sentence(wording.words("figures")[procedure.headline][0])
    told = ", ".join(
        f"{wording.day(day)}: {wording.number(value)}" for day, value in points[-_MOST_DESCRIBED:]
    )
    return Chart("progress", wording.words("units").get(procedure.headline, label), told, canvas.svg())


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


def _errors(series: Series) -> Chart | None:
    counts, names, canvas = series.errors, wording.words("errors"), Canvas()
    if not counts:
        return None
    left, row = 138, (HEIGHT - 30) / len(ErrorClass)
    for index, error in enumerate(ErrorClass):
        y, width = _TOP - 4 + index * row, (_RIGHT - left - 26) * counts[error] / max(counts.values())
        canvas.text((left - 6, y + 13), names[error], "end")
        canvas.box((left, y + 1), width, 16, BLUE)
        canvas.text((left + width + 4, y + 13), str(counts[error]), colour=INK)
    canvas.line([(left, _TOP - 6), (left, _TOP - 10 + len(ErrorClass) * row)], MUTED)
    canvas.text((_RIGHT, _CAPTION), wording.words("charts")["error_count"], "end")
    told = ", ".join(f"{names[error]}: {counts[error]}" for error in ErrorClass)
    return Chart("errors", wording.words("charts")["errors"], told, canvas.svg())


def _independence(series: Series) -> Chart | None:
    days = dict(list(series.independence.items())[-_MOST_DAYS:])
    if not days:
        return None
    names, canvas = wording.words("independence"), Canvas()
    height_of = _scale(canvas, 100, "%")
    room = (_RIGHT - _LEFT) / len(days)
    width = min(room * 0.7, 44)
    for index, (day, counts) in enumerate(days.items()):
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
        if len(days) <= 4 or index in (0, len(days) - 1):
            canvas.text((x, _UNDER_AXIS), _short(day), "middle")
    for x, (result, colour) in zip((14, 98, 192), _SHADES.items(), strict=True):
        canvas.box((x, _CAPTION - 9), 10, 10, colour)
        canvas.text((x + 14, _CAPTION), names[result])
    told = "· ".join(
        f"{wording.day(day)}: " + ", ".join(f"{names[result]} {counts[result]}" for result in _SHADES)
        for day, counts in days.items()
    )
    return Chart("independence", wording.words("charts")["independence"], told, canvas.svg())
