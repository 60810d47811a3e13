"""Goals: which can be set, how they read, and whether a record meets them."""

from collections.abc import Sequence
from dataclasses import dataclass

from trainer.core.errors import BaouloError
from trainer.reports import wording
from trainer.reports.progress import Point, Series, series_of
from trainer.reports.records import Goal, Record, SetGoal

MOST_VISITS = 10
_SPAN = {"longest": 12, "mean_span": 12}
FIGURES = {
    "span": _SPAN,
    "span-back": _SPAN,
    "pointing": _SPAN,
    "staircase": {"mean_span": 12, "longest": 12},
    "list": {"total": 75, "delayed": 15, "hits": 15},
    "sentences": {"verbatim": 10},
    "naming": {"named_treated": 100, "named_untreated": 100, "named_all": 100},
    "trunk": {"most_held": 15, "unaided": 100},
    "updating": {"most_held": 4, "unaided": 100},
    "spaced": {"interval_s": 960, "unaided": 100},
}
"""By drill, the figures that a goal may name, the usual one first, with the highest value of each."""


def check_goal(goal: Goal) -> None:
    if goal.drill not in FIGURES:
        raise BaouloError("workbench.goal_drill", drill=goal.drill, known=", ".join(FIGURES))
    figures = FIGURES[goal.drill]
    if goal.figure not in figures:
        raise BaouloError("workbench.goal_figure", drill=goal.drill, known=", ".join(figures))
    if not 0 < goal.at_least <= figures[goal.figure]:
        raise BaouloError("workbench.goal_value", most=figures[goal.figure])
    if not 1 <= goal.visits <= MOST_VISITS:
        raise BaouloError("workbench.goal_visits", most=MOST_VISITS)
    if goal.question and goal.drill != "spaced":
        raise BaouloError("workbench.goal_question")


def goal_text(goal: Goal) -> str:
    text = wording.words("goals")
    drill = wording.words("drills")[goal.drill] + (f" «{goal.question}»" if goal.question else "")
    return str(text["goal"]).format(
        drill=drill,
        figure=wording.figure_name(goal.figure),
        value=wording.amount(goal.figure, goal.at_least),
        visits=wording.counted(text["visits"], goal.visits),
    )


def concerns(goal: Goal, series: Series) -> bool:
    return goal.drill == series.drill and goal.question in ("", series.runs[0].protocol.get("question"))


def meeting(goal: Goal, points: Sequence[Point]) -> Sequence[Point]:
    """The first visits running that reached it; empty if there are none yet."""
    streak = _streaks(goal, points)
    return next((each for each in streak if len(each) == goal.visits), ())


def _streaks(goal: Goal, points: Sequence[Point]) -> list[Sequence[Point]]:
    """The run of successes that ends at each visit. A drill given twice in a visit counts by its last."""
    streaks: list[Sequence[Point]] = [()]
    for point in {point.visit: point for point in points}.values():
        streaks.append((*streaks[-1], point) if round(point.value, 6) >= goal.at_least else ())
    return streaks


@dataclass(frozen=True, slots=True)
class Standing:
    id: int
    text: str
    met: bool
    verdict: str
    detail: str


def standings(record: Record) -> list[Standing]:
    """As things stood at the end of the record, counting visits before its period too."""
    series = series_of(record.with_earlier()) if record.goals else []
    return [_standing(each, [one for one in series if concerns(each.goal, one)]) for each in record.goals]


def _standing(given: SetGoal, series: Sequence[Series]) -> Standing:
    """Visits under different protocols never add up to a goal."""
    goal, text = given.goal, wording.words("goals")
    measured = [(one, points) for one in series if (points := one.points_of(goal.figure))]
    if not measured:
        return Standing(given.id, goal_text(goal), False, text["not_met"], text["unmeasured"])
    one, points = max(measured, key=lambda entry: bool(meeting(goal, entry[1])))
    parts = []
    if met := meeting(goal, points):
        numbers = wording.in_a_row([str(point.visit) for point in met])
        parts.append(text["met_at"][len(met) > 1].format(visits=numbers, day=wording.day(met[-1].day)))
    elif so_far := len(_streaks(goal, points)[-1]):
        parts.append(text["so_far"].format(count=so_far, of=goal.visits))
    parts.append(
        text["latest"].format(value=wording.amount(goal.figure, points[-1].value), visit=points[-1].visit)
    )
    if len(measured) > 1:
        parts.append(text["under"].format(protocol=one.protocol))
    return Standing(given.id, goal_text(goal), bool(met), text["met" if met else "not_met"], " ".join(parts))
