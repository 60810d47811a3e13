"""Goals. How each stands comes with the client's page."""

from typing import Any

from fastapi import APIRouter

from trainer.app import clinic_goals
from trainer.reports.records import Goal
from trainer.store.clients import client_named
from trainer.web.routing import Body, TheHub
from trainer.web.workbench.routing import Code, Number

router = APIRouter(prefix="/clients/{client}/goals")


class NewGoal(Body):
    drill: str
    figure: str
    at_least: float
    visits: int = 1
    question: str = ""


@router.get("/menu")
def menu(hub: TheHub, code: Code) -> dict[str, Any]:
    questions = clinic_goals.questions_of(client_named(hub.database, code))
    return {"drills": clinic_goals.goal_menu(), "questions": questions}


@router.post("")
def add(hub: TheHub, code: Code, goal: NewGoal) -> None:
    clinic_goals.add_goal(hub.database, code, Goal(**dict(goal)))


@router.delete("/{goal}")
def delete(hub: TheHub, code: Code, goal: Number) -> None:
    clinic_goals.delete_goal(hub.database, code, goal)
