"""Setting and removing a client's goals."""

import re
from dataclasses import replace
from typing import Any

from trainer.core.errors import BaouloError
from trainer.drills.catalogue import PROCEDURES
from trainer.greek.letters import bare
from trainer.reports import wording
from trainer.reports.goals import FIGURES, check_goal
from trainer.reports.records import Goal
from trainer.store import goals
from trainer.store.clients import Client, client_named
from trainer.store.database import Database

MOST_GOALS = 30


def goal_menu() -> list[dict[str, Any]]:
    return [
        {
            "drill": drill,
            "figures": [
                {"figure": name, "name": wording.figure_name(name), "unit": wording.unit(name), "most": most}
                for name, most in FIGURES[drill].items()
            ],
        }
        for drill in PROCEDURES
        if drill in FIGURES
    ]


def questions_of(client: Client) -> list[str]:
    return [question for question, _ in client.settings.questions]


def typed_goal(drill: str, figure: str, value: str, visits: int = 1, question: str = "") -> Goal:
    """With no figure it is the drill's usual one, or for a value such as "80%" its first percentage."""
    number = re.fullmatch(r"(\d{1,6}(?:[.,]\d{1,6})?) ?(%?)", value.strip())
    if not number:
        raise BaouloError("workbench.goal_needs_value")
    fitting = [name for name in FIGURES.get(drill, ()) if name in wording.PERCENTAGES or not number[2]]
    figure = figure or next(iter(fitting), "")
    return Goal(drill, figure, float(number[1].replace(",", ".")), visits, question)


def add_goal(database: Database, code: str, goal: Goal) -> None:
    """Setting the same goal again changes nothing."""
    check_goal(goal)
    with database.transaction():
        client = client_named(database, code)
        if goal.question:
            known = {bare(text).rstrip(";? "): text for text in questions_of(client)}
            if (wanted := bare(goal.question.strip()).rstrip(";? ")) not in known:
                raise BaouloError("workbench.goal_no_question", question=goal.question)
            goal = replace(goal, question=known[wanted])
        earlier = [each.goal for each in goals.load_goals(database, client.id)]
        if goal in earlier:
            return
        if len(earlier) >= MOST_GOALS:
            raise BaouloError("workbench.too_many_goals", most=MOST_GOALS)
        goals.add_goal(database, client.id, goal)


def delete_goal(database: Database, code: str, goal_id: int) -> None:
    goals.delete_goal(database, client_named(database, code).id, goal_id)
